package deferred

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/graph"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/shaders"
)

// geometryVariant selects the AOVs that output/geometry.comp writes.
type geometryVariant struct {
	hasDepth, hasNormals, hasAlbedo, hasIDs, hasPosition, hasRoughness, hasHits bool
	hasNormalMap, hasSingleTexelView                                            bool
}

var getGeometryShader = shaders.Variants("output/geometry.comp", func(v geometryVariant) map[string]bool {
	return map[string]bool{
		"WRITE_DEPTH":        v.hasDepth,
		"WRITE_NORMALS":      v.hasNormals,
		"WRITE_ALBEDO":       v.hasAlbedo,
		"WRITE_IDS":          v.hasIDs,
		"WRITE_POSITION":     v.hasPosition,
		"WRITE_ROUGHNESS":    v.hasRoughness,
		"WRITE_HITS":         v.hasHits,
		"SINGLE_TEXEL_VIEW":  v.hasSingleTexelView,
		"HAS_NORMAL_MAP":     v.hasNormalMap,
		"HAS_SPECULAR":       v.hasRoughness, // for specular-glossiness materials
		"HAS_OTHER_TEXTURES": true,
		"HAS_PER_TEXTURE_UV": true,
	}
})

type geometryParameters struct {
	ActiveRect     image.Rectangle
	DepthImage     *gpu.Image
	NormalImage    *gpu.Image
	AlbedoImage    *gpu.Image
	IDImage        *gpu.Image `glsl:"idImage"`
	PositionImage  *gpu.Image
	RoughnessImage *gpu.Image
	HitImage       *gpu.Image
	CameraForward  mgl64.Vec3
}

// newGeometryPass returns the pass that writes all requested geometry AOVs from one rasterization. It takes one sample
// per pixel and treats blended surfaces as opaque, so that no value is a mix of two surfaces.
func newGeometryPass(settings *frame.Settings) frame.Pass {
	var sources []frame.AOV
	var writes []graph.Resource
	name := "geometry" // every combination of names would be a series in the metrics
	for _, output := range settings.Outputs {
		source := output.AOV.GetSource()
		if slices.Contains(frame.GeometryAOVs, source) && !slices.Contains(sources, source) {
			sources = append(sources, source)
			writes = append(writes, source.Image())
		}
	}
	if len(sources) == 1 {
		name = string(sources[0])
	}
	execute := func(f *frame.Frame, resources graph.Scope) { drawGeometry(f, resources, sources) }
	return frame.Pass{Name: name, Phase: graph.ToneMap, Writes: writes, Execute: execute}
}

func drawGeometry(f *frame.Frame, resources graph.Scope, sources []frame.AOV) {
	// createImage returns nil for an AOV that is not requested.
	createImage := func(aov frame.AOV, format gpu.Format, clearValue uint32) *gpu.Image {
		if !slices.Contains(sources, aov) {
			return nil
		}
		target := f.NewImage(format)
		target.Buffer.Fill(target.Bytes(), clearValue)
		return resources.Set(aov.Image(), target)
	}
	const invalidTriangleID = math.MaxUint32
	parameters := geometryParameters{
		ActiveRect:     f.ActiveRect,
		CameraForward:  f.View.Camera.Forward(),
		DepthImage:     createImage(frame.Depth, gpu.R32F, math.Float32bits(float32(math.Inf(1)))),
		NormalImage:    createImage(frame.Normals, gpu.RGBA32F, 0),
		AlbedoImage:    createImage(frame.Albedo, gpu.RGBA32F, 0),
		IDImage:        createImage(frame.IDs, gpu.R32UI, 0),
		PositionImage:  createImage(frame.Position, gpu.RGBA32F, 0),
		RoughnessImage: createImage(frame.Roughness, gpu.RGBA32F, 0),
		HitImage:       createImage(frame.Flow, gpu.RGBA32UI, invalidTriangleID),
	}
	rasterizeGeometry(f, parameters)
	if hits := parameters.HitImage; hits != nil {
		resources.Set(frame.Flow.Image(), drawFlow(f, hits))
		f.Arena.ReleaseBuffers(hits.Buffer)
	}
}

func rasterizeGeometry(f *frame.Frame, parameters geometryParameters) {
	variant := geometryVariant{
		hasDepth:     parameters.DepthImage != nil,
		hasNormals:   parameters.NormalImage != nil,
		hasAlbedo:    parameters.AlbedoImage != nil,
		hasIDs:       parameters.IDImage != nil,
		hasPosition:  parameters.PositionImage != nil,
		hasRoughness: parameters.RoughnessImage != nil,
		hasHits:      parameters.HitImage != nil,

		hasSingleTexelView: f.Scene.FitsSingleTexelView(),
	}
	var slots gpuscene.SlotMask
	if variant.hasNormals && slices.ContainsFunc(f.Scene.Layout.Placements, hasNormalMap) {
		variant.hasNormalMap = true
		slots |= gpuscene.NewSlotMask(scene.NormalMap)
	}
	if variant.hasAlbedo {
		slots |= gpuscene.NewSlotMask(scene.BaseColorMap)
	}
	if variant.hasRoughness {
		slots = gpuscene.AllSlots // roughness may derive from a specular-glossiness map
	}

	for _, band := range raster.SplitIntoBands(f.CoveredRect, raster.Pattern{}) {
		f.CheckCanceled()
		job := raster.Job{Draws: f.Scene.Visible, View: f.View, Rect: band, Candidates: &f.CenterCandidates}
		visibility := raster.Rasterize(f.Arena, job)
		visibility.DispatchTextured(getGeometryShader(variant), slots, gpu.Bind(parameters))
		visibility.Release()
	}
}

// needsCenterCandidates reports whether the geometry pass will rasterize the same triangles as an opaque tile.
func needsCenterCandidates(f *frame.Frame) bool {
	isGeometry := func(output frame.Output) bool { return slices.Contains(frame.GeometryAOVs, output.AOV) }
	return !f.CenterCandidates.IsFilled() && len(f.Scene.Blended.Draws) == 0 &&
		slices.ContainsFunc(f.Settings.Outputs, isGeometry)
}

func hasNormalMap(placement scene.Placement) bool {
	for index := range placement.Model.Materials {
		if placement.Model.Materials[index].Textures[scene.NormalMap] != nil {
			return true
		}
	}
	return false
}
