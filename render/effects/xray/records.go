package xray

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
)

// styleRecord is a Style in one frame, as loadStyle in styles.glsl reads it: four RGBA32F texels.
type styleRecord struct {
	color     mgl32.Vec3
	intensity float32

	opacity, fill, outlineWidth, fresnelPower float32

	material, noiseMapping, hasClassicBand, _ float32

	phase, thickness, noiseScale, _ float32
}

// targetRecord is a target in one frame, as loadTarget in styles.glsl reads it: two RGBA32F texels.
type targetRecord struct {
	center     mgl32.Vec3 // in scene space
	noiseScale float32    // scales the target's diagonal to 2

	groupIndex float32
	_          [3]float32
}

// tableParameters are the inputs of styles.glsl.
type tableParameters struct {
	StyleTable  *gpu.Texture
	TargetTable *gpu.Texture
}

func (x *XRay) uploadTables(f *frame.Frame) gpu.Bindings {
	styles := make([]styleRecord, len(x.settings.Groups))
	for index, group := range x.settings.Groups {
		styles[index] = newStyleRecord(f, group.Style)
	}
	targets := make([]targetRecord, max(len(x.targets.list), 1)) // a buffer cannot be empty
	for index, target := range x.targets.list {
		targets[index] = newTargetRecord(f, target)
	}
	return gpu.Bind(tableParameters{
		StyleTable:  f.Arena.BufferOf(gpu.Bytes(styles)).View(gpu.RGBA32F),
		TargetTable: f.Arena.BufferOf(gpu.Bytes(targets)).View(gpu.RGBA32F),
	})
}

func newStyleRecord(f *frame.Frame, style Style) styleRecord {
	record := styleRecord{
		color:        toVec32(style.Color),
		intensity:    float32(style.Intensity),
		opacity:      float32(style.Opacity),
		fill:         float32(style.Fill),
		outlineWidth: float32(f.Settings.ScaleToOutputHeight(style.OutlineWidth)),
		fresnelPower: float32(style.FresnelPower),
		material:     float32(style.Material),
		noiseMapping: float32(style.NoiseMapping),
		phase:        float32(fract(style.Speed * f.Time)),
		thickness:    float32(style.Thickness),
		noiseScale:   float32(style.NoiseScale),
	}
	if style.HasClassicBand {
		record.hasClassicBand = 1
	}
	return record
}

func newTargetRecord(f *frame.Frame, t target) targetRecord {
	// Using the size at time 0 keeps the pattern from pulsing with a walk cycle. The clamp follows real growth.
	bounds := computeBounds(f.Pose.Pose, t.draws)
	initialSize := computeBounds(f.Scene.PoseAt(0).Pose, t.draws).Diagonal()
	size := mgl64.Clamp(initialSize, bounds.Diagonal()/2, bounds.Diagonal()*2)
	return targetRecord{
		center:     toVec32(f.Scene.Space.FromWorld(bounds.Center())),
		noiseScale: float32(2 / max(size*f.Scene.Space.Scale, 1e-9)),
		groupIndex: float32(t.groupIndex),
	}
}

func toVec32(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
