package xray

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Settings holds every parameter of the effect.
type Settings struct {
	// Groups is not empty. A draw belongs to the first group that selects it.
	Groups []Group
	// Dim is the strength of the luminance compression of the scene, from 0 to 1.
	Dim float64
	// Scan may be nil unless a group has IsRevealedByScan.
	Scan Scan
}

// Scan is a wavefront that reveals targets.
type Scan interface {
	// HasReached reports whether the wavefront has met box, which is in world space, by time.
	HasReached(time float64, box scene.Box) bool
}

// Group is a set of targets with one style.
type Group struct {
	// Selector is empty to select the default targets.
	Selector []string
	// SelectorFieldPath identifies Selector in errors and warnings.
	SelectorFieldPath string
	Style             Style
	// IsRevealedByScan leaves each target out until Settings.Scan has reached it.
	IsRevealedByScan bool
}

// Style is the appearance of the occluded parts of a target.
type Style struct {
	Material     Material
	Color        mgl64.Vec3 // linear RGB
	Intensity    float64
	Opacity      float64
	Fill         float64
	OutlineWidth float64 // in pixels at an image height of 720
	FresnelPower float64
	// ShowsAllLayers draws every occluded surface instead of only the nearest.
	ShowsAllLayers bool

	// The parameters of MaterialLavaLamp.
	NoiseMapping NoiseMapping
	NoiseScale   float64
	Speed        float64 // in loops per second
	Thickness    float64
	// HasClassicBand thresholds the noise as it is, instead of equalizing its histogram first.
	HasClassicBand bool
}

// Material selects the shading of a highlight.
type Material int

// The materials of styles.glsl.
const (
	MaterialFlat Material = iota
	MaterialFresnel
	MaterialLavaLamp
)

// NoiseMapping selects the coordinates of the lava lamp's noise.
type NoiseMapping int

// The noise mappings of styles.glsl.
const (
	MappingPolar NoiseMapping = iota
	MappingPlanar
	MappingSolid
	MappingUV
)
