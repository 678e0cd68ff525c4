package lighting

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
)

// LightSettings describe the lights of a frame.
type LightSettings struct {
	SunDirection mgl64.Vec3 // unit vector toward the sun
	SunColor     mgl64.Vec3 // linear, multiplied by the intensity
	SunHasShadow bool
	// PunctualLights follow the sun in the list. The first ShadowedLightCount of them have faces in the shadow atlas.
	PunctualLights     []scene.PosedLight
	ShadowedLightCount int
}

// LightListCache caches the recent light lists of a scene. The zero value is ready for use on the GL thread.
type LightListCache struct{ resourceCache[string] }

// lightListParameters are the inputs of light/light_list.glsl.
type lightListParameters struct {
	Lights     *gpu.Texture
	LightCount int
}

// GetBindings returns the list of the sun and the punctual lights, as light/light_list.glsl reads it.
func (l *LightListCache) GetBindings(context *gpu.Context, space gpuscene.Space, settings LightSettings) gpu.Bindings {
	records, faceCount := []lightRecord{newSunRecord(settings)}, 0
	for index, light := range settings.PunctualLights {
		record := newPunctualRecord(light, space)
		if index < settings.ShadowedLightCount {
			record.shadowIndex = int32(faceCount)
			record.shadowFaceCount = int32(countFaces(light))
			faceCount += countFaces(light)
		}
		records = append(records, record)
	}

	return l.getOrCreate(context, string(gpu.Bytes(records)), nil, func(arena *gpu.Arena) gpu.Bindings {
		return gpu.Bind(lightListParameters{
			Lights:     arena.BufferOf(gpu.Bytes(records)).View(gpu.RGBA32UI),
			LightCount: len(records),
		})
	})
}

func newDirectionalRecord(direction, color mgl64.Vec3) lightRecord {
	return lightRecord{
		direction:    toFloat32(direction),
		color:        toFloat32(color),
		coneOffset:   1,
		inverseRange: directionalRange,
		shadowIndex:  noShadowIndex,
	}
}

func newSunRecord(settings LightSettings) lightRecord {
	record := newDirectionalRecord(settings.SunDirection.Mul(-1), settings.SunColor)
	if settings.SunHasShadow {
		record.shadowIndex = 0
	}
	return record
}

func newPunctualRecord(light scene.PosedLight, space gpuscene.Space) lightRecord {
	color := light.Color.Mul(light.Intensity)
	if light.Kind == scene.Directional {
		return newDirectionalRecord(light.Direction, color)
	}

	record := lightRecord{
		direction: toFloat32(light.Direction),
		// The shader divides by the squared distance in scene space.
		color:       toFloat32(color.Mul(space.Scale * space.Scale)),
		coneOffset:  1,
		position:    toFloat32(space.FromWorld(light.Position)),
		shadowIndex: noShadowIndex,
	}
	if light.Range > 0 {
		record.inverseRange = float32(1 / (light.Range * space.Scale))
	}
	if light.Kind == scene.Spot {
		const minCosineRange = 0.001 // from KHR_lights_punctual
		coneScale := 1 / max(minCosineRange, math.Cos(light.InnerCone)-math.Cos(light.OuterCone))
		record.coneScale = float32(coneScale)
		record.coneOffset = float32(-math.Cos(light.OuterCone) * coneScale)
	}
	return record
}

func toFloat32(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}
