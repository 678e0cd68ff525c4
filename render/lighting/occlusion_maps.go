package lighting

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/scene"
	"glimpse/shaders"
)

const (
	wordBytes         = 4
	occlusionMapBytes = 2 * wordBytes * occlusionAxisCount * occlusionMapSize * occlusionMapSize
	// occlusionBatchClusters bounds the duration of a dispatch, and the size of the queue of large triangles.
	occlusionBatchClusters = 1 << 11
)

// occlusionMapVariant selects the code that light/occlusion/rasterize.comp is compiled with.
type occlusionMapVariant struct {
	drawsAllAxes, readsQueue, hasAlphaTest bool
}

var getOcclusionMapShader = shaders.Variants("light/occlusion/rasterize.comp",
	func(v occlusionMapVariant) map[string]bool {
		return map[string]bool{"ALL_AXES": v.drawsAllAxes, "FROM_QUEUE": v.readsQueue, "ALPHA_TEST": v.hasAlphaTest}
	})

// occlusionBoxParameters are the inputs of light/occlusion/maps.glsl.
type occlusionBoxParameters struct {
	OcclusionCenter   mgl64.Vec3
	OcclusionHalfSize mgl64.Vec3
	OcclusionIDShift  int
}

// occlusionMapParameters are the inputs with which shaders read the maps.
type occlusionMapParameters struct {
	OcclusionMaps *gpu.Texture
	Box           gpu.Bindings
}

// occlusionBatchParameters are the inputs of light/occlusion/rasterize.comp, apart from the scene and the box.
type occlusionBatchParameters struct {
	Depths          *gpu.Buffer `glsl:"Depths"`
	Queue           *gpu.Buffer `glsl:"Queue"`
	ClusterList     *gpu.Texture
	FirstCluster    int
	InvocationCount int
	OpensShells     bool
}

// drawOcclusionMaps returns the maps of key, in the applied pose of deviceScene. They belong to arena.
func drawOcclusionMaps(arena *gpu.Arena, deviceScene *gpuscene.Scene, key occlusionMapKey) gpu.Bindings {
	r := newOcclusionRasterizer(arena, deviceScene, key.bounds)
	r.opensShells = key.opensShells
	r.drawAll()
	return gpu.Bind(occlusionMapParameters{OcclusionMaps: r.depths.View(gpu.R32UI), Box: r.box})
}

func computeOcclusionBox(deviceScene *gpuscene.Scene, bounds scene.Box) occlusionBoxParameters {
	// The padding keeps jittered lookups at the faces of the box inside the maps, and gives a flat scene a volume.
	space := deviceScene.Space
	padding := max(0.02*bounds.Diagonal()*space.Scale, 1e-9)
	maxID := max(deviceScene.ClusterCount()*gpuscene.ClusterSize-1, 0)
	return occlusionBoxParameters{
		OcclusionCenter:   space.FromWorld(bounds.Center()),
		OcclusionHalfSize: bounds.Size().Mul(space.Scale / 2).Add(mgl64.Vec3{padding, padding, padding}),
		OcclusionIDShift:  max(bits.Len(uint(maxID))-occlusionIDBits, 0),
	}
}

// occlusionRasterizer draws a list into all occlusion maps at once. Package raster would fetch every triangle again
// for each map.
type occlusionRasterizer struct {
	arena  *gpu.Arena
	draws  *gpuscene.DrawList
	depths *gpu.Buffer
	box    gpu.Bindings

	opensShells bool
}

func newOcclusionRasterizer(arena *gpu.Arena, deviceScene *gpuscene.Scene, bounds scene.Box) occlusionRasterizer {
	return occlusionRasterizer{
		arena:  arena,
		draws:  deviceScene.ShadowCasters,
		depths: arena.Buffer(occlusionMapBytes),
		box:    gpu.Bind(computeOcclusionBox(deviceScene, bounds)),
	}
}

func (r occlusionRasterizer) drawAll() {
	r.depths.Fill(occlusionMapBytes, 0)
	r.draws.EnsureAlphaMaskMipmaps()
	solidCount, clusterCount := r.draws.SolidCount, r.draws.SolidCount+r.draws.MaskedCount
	for first := 0; first < solidCount; first += occlusionBatchClusters {
		r.drawBatch(first, min(solidCount-first, occlusionBatchClusters), false)
	}
	for first := solidCount; first < clusterCount; first += occlusionBatchClusters {
		r.drawBatch(first, min(clusterCount-first, occlusionBatchClusters), true)
	}
}

func (r occlusionRasterizer) drawBatch(firstCluster, clusterCount int, hasAlphaTest bool) {
	triangleCount := clusterCount * gpuscene.ClusterSize
	queue := r.arena.Buffer((1 + triangleCount) * wordBytes)
	defer r.arena.ReleaseBuffers(queue)
	dispatch := func(variant occlusionMapVariant, invocationCount int) {
		variant.hasAlphaTest = hasAlphaTest
		parameters := gpu.BindStrict(occlusionBatchParameters{
			Depths:          r.depths,
			Queue:           queue,
			ClusterList:     r.draws.ClusterIndices.View(gpu.R32UI),
			FirstCluster:    firstCluster,
			InvocationCount: invocationCount,
			OpensShells:     r.opensShells,
		})
		r.arena.Context.Dispatch1D(getOcclusionMapShader(variant), invocationCount,
			parameters, r.box, r.draws.Scene.Bindings)
	}
	if !r.arena.Context.Caps.SynchronousDispatch {
		dispatch(occlusionMapVariant{}, triangleCount*occlusionAxisCount)
		return
	}

	queueLength := []uint32{0}
	queue.Write(0, gpu.Bytes(queueLength))
	dispatch(occlusionMapVariant{drawsAllAxes: true}, triangleCount)
	queue.Read(gpu.Bytes(queueLength))
	dispatch(occlusionMapVariant{readsQueue: true}, int(queueLength[0])*occlusionAxisCount)
}
