package scanner

import "github.com/go-gl/mathgl/mgl64"

// Settings holds every parameter of a scan. Lengths are in world units, and sizes in pixels are for an image height
// of 720.
type Settings struct {
	Sector Sector
	// Range is the final radius of the wavefront.
	Range float64
	// Surfaces holds the surface type of each draw.
	Surfaces []Surface
	Wave     WaveSettings
	Icons    IconSettings
	Timeline Timeline
}

// WaveSettings holds the appearance of the wave.
type WaveSettings struct {
	// Color is the linear radiance of the rings, the glow and the silhouettes.
	Color        mgl64.Vec3
	SideSoftness float64

	LineSpacing float64
	LineWidth   float64 // in pixels

	// IsFrontSnapped draws the white line on the outermost ring instead of on the wavefront.
	IsFrontSnapped bool
	FrontWidth     float64 // in pixels
	FrontIntensity float64

	Glow        float64
	GlowWidth   float64
	Darken      float64
	DarkenWidth float64
	// Dim is the strength of the luminance compression of the scanned area, from 0 to 1.
	Dim float64

	// NearFade is the distances from the origin between which lines fade in.
	NearFade [2]float64
	// TrailFade is the distances behind the wavefront between which lines fade out.
	TrailFade [2]float64

	Silhouette      float64
	SilhouetteWidth float64 // in pixels
}

// IconSettings holds the classification of the ground and the appearance of its icons.
type IconSettings struct {
	// IsEnabled draws the icons. The report and the capture stages do not depend on it.
	IsEnabled bool
	Opacity   float64

	DangerRadius float64 // of the grid
	SafeRadius   float64 // beyond it, only dangerous ground has icons
	Spacing      float64
	Size         float64
	Lift         float64
	FoliageLift  float64

	DangerSlope float64 // in radians
	DangerDepth float64
	DangerStep  float64 // the height of the lowest dangerous wall or ledge

	HSVOffset   mgl64.Vec3
	Flicker     float64
	FlickerRate float64 // in hertz
	DangerFlash float64
}
