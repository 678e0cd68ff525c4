package obradinn

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
)

// Settings holds every parameter of the effect as a plain value. Sizes in pixels are in the effect's own pixels,
// except for PixelSize.
type Settings struct {
	Dither   Dither
	Lighting Lighting
	Tone     Tone
	Edges    Edges

	// PixelSize is the side of one effect pixel, in output pixels.
	PixelSize             int
	DarkColor, LightColor color.NRGBA
	// HasGlow is set if earlier passes add light to frame.Color. That light then replaces the scene's tones.
	HasGlow bool
}

// Dither holds the parameters of the conversion from tones to two colors.
type Dither struct {
	Space DitherSpace
	// Thresholds is the pattern of every space but FractalSpace.
	Thresholds ThresholdMap
	// BayerDraws, if not nil, is true at the index of each draw that uses an 8x8 Bayer matrix instead.
	BayerDraws []bool
	// Frequency is the number of cells per world unit in WorldSpace, and per UV unit in UVSpace.
	Frequency float64
	// HasLOD scales the cells of those two spaces by powers of two, so that they stay about two pixels wide.
	HasLOD bool
	// DotSpacing is the distance between the dots of FractalSpace.
	DotSpacing float64
	// IsSupersampled compares each pixel with 2x2 thresholds.
	IsSupersampled bool
	// IsSoft averages those comparisons. Otherwise their majority selects one of the two colors.
	IsSoft bool
}

// DitherSpace is the coordinate space of the pattern.
type DitherSpace int

// The dither spaces.
const (
	WorldSpace   DitherSpace = iota // projected onto surfaces in their rest pose
	ScreenSpace                     // one cell per pixel
	SphereSpace                     // on a sphere around the camera
	FractalSpace                    // on surfaces, with dots that subdivide as the camera approaches
	UVSpace                         // the first set of texture coordinates
)

// Lighting holds the parameters of the Blinn-Phong model. Intensities are relative to the sun's.
type Lighting struct {
	Ambient float64
	// Fill is the intensity of a light from the sun's direction that casts no shadow.
	Fill      float64
	Specular  float64
	Shininess float64
	Falloff   Falloff
	// AlbedoInfluence is the exponent of the base color: at 0 every surface is white.
	AlbedoInfluence float64
	ShadowStyle     ShadowStyle
	ShadowMapSize   int // the side, in texels
}

// Falloff dims the sun and the indirect light with the distance from a point in world space.
type Falloff struct {
	Center mgl64.Vec3
	// Stops is the attenuation at an infinite distance, as a power of two. Half of it applies at Radius.
	Stops, Radius float64
}

// ShadowStyle selects the tone of surfaces that the sun does not reach.
type ShadowStyle int

// The shadow styles.
const (
	SolidShadows    ShadowStyle = iota // the dark color
	DitheredShadows                    // the ambient light
	NoShadows
)

// Tone holds the curve from luminance to the fraction of light pixels:
//
//	tone = 0.5 + Contrast * ((Gain * exposure * luminance)^(1 / Gamma) - 0.5)
type Tone struct {
	// Gain is 0 to fit it to the first frame.
	Gain  float64
	Gamma float64
	// Contrast is AutomaticContrast to fit it together with the gain.
	Contrast float64
	// Sky is the tone of the sky at the horizon.
	Sky float64
}

// AutomaticContrast is a value of Tone.Contrast.
const AutomaticContrast = -1

// Edges holds the parameters of the lines.
type Edges struct {
	Mode        EdgeMode
	CreaseAngle float64 // in degrees
	Width       int
	Color       EdgeColor
}

// EdgeMode selects where lines are drawn.
type EdgeMode int

// The edge modes.
const (
	CreaseEdges EdgeMode = iota // silhouettes, creases and object boundaries
	FaceEdges                   // every change of the face normal
	NoEdges
)

// EdgeColor selects the color of lines.
type EdgeColor int

// The edge colors.
const (
	InvertedEdges EdgeColor = iota // light in dark regions, and dark in light regions
	DarkEdges
	LightEdges
)

// ComputeResolution returns the number of effect pixels that cover outputSize.
func ComputeResolution(outputSize image.Point, pixelSize int) image.Point {
	return outputSize.Add(image.Pt(pixelSize-1, pixelSize-1)).Div(pixelSize)
}
