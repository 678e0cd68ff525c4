package pathtrace

import (
	"image"

	"glimpse/render/frame"
	"glimpse/render/gpu"
	"glimpse/shaders"
)

// The sizes of the records of pathtrace/path.glsl and pathtrace/extend.comp.
const (
	pathBytes    = 4 * 16
	resultBytes  = 16
	guideBytes   = 2 * 16
	bytesPerPath = 2*pathBytes + resultBytes + guideBytes
)

// The costs of one path in a dispatch, relative to shading one pixel. Most slots of a later queue are empty.
const (
	startCost    = 3
	firstHitCost = 6
	bounceCost   = 3
)

var accumulateShader = shaders.Load("pathtrace/accumulate.comp")

// batchParameters are the inputs of pathtrace/start.comp and pathtrace/extend.comp that change between dispatches.
type batchParameters struct {
	Paths       *gpu.Texture
	NextPaths   *gpu.Texture
	QueueSizes  *gpu.Buffer `glsl:"QueueSizes"`
	Results     *gpu.Texture
	Guides      *gpu.Texture
	TileRect    image.Rectangle
	FirstSample int
	BatchSize   int
	Vertex      int
}

type accumulateParameters struct {
	Results          *gpu.Texture
	Guides           *gpu.Texture
	Film             *gpu.Texture
	TileRect         image.Rectangle
	FilmRect         image.Rectangle
	BatchSampleCount int
	SampleWeight     float64
}

// tracer traces the paths of one frame in batches. Each dispatch extends every live path of a batch by one vertex.
type tracer struct {
	frame    *frame.Frame
	variant  extendVariant
	bindings gpu.Bindings
	batch    batchParameters
	guides   *gpu.Buffer // of batch.Guides
	capacity int         // of a batch, in paths

	tracedPathCount, totalPathCount int
}

// getBatchCapacity returns the number of paths that fills a GPU, or that stays in a CPU's cache.
func getBatchCapacity(caps gpu.Caps) int {
	if caps.CPUShaders {
		return 1 << 16
	}
	return 1 << 21
}

func newTracer(f *frame.Frame, rect image.Rectangle) *tracer {
	arena, tables := f.Arena, f.UploadBVH(f.GPU, f.Arena)
	size, settings := f.Settings.Size, f.Settings.PathTracing
	capacity := min(getBatchCapacity(f.GPU.Caps), size.X*size.Y*settings.SampleCount)
	guides := arena.Buffer(capacity * guideBytes)
	return &tracer{
		guides:         guides,
		frame:          f,
		variant:        selectExtendVariant(f, tables),
		bindings:       bindFrame(f, tables, buildEnvironmentDistribution(f, arena)),
		capacity:       capacity,
		totalPathCount: rect.Dx() * rect.Dy() * settings.SampleCount,
		batch: batchParameters{
			Paths:      arena.Buffer(capacity * pathBytes).View(gpu.RGBA32UI),
			NextPaths:  arena.Buffer(capacity * pathBytes).View(gpu.RGBA32UI),
			Results:    arena.Buffer(capacity * resultBytes).View(gpu.RGBA32F),
			Guides:     guides.View(gpu.RGBA32F),
			QueueSizes: arena.Buffer(gpu.R32UI.Size * countQueues(settings)),
		},
	}
}

// countQueues returns the number of queue sizes, which are indexed by vertex. The camera is vertex 0, and a path may
// find emitted light one vertex after its last bounce.
func countQueues(settings frame.PathTracing) int { return settings.MaxBounces + 2 }

// fillFilm traces all samples of the film's pixels.
func (t *tracer) fillFilm(film *film) {
	sampleCount := t.frame.Settings.PathTracing.SampleCount
	rowsPerTile := max(t.capacity/film.rect.Dx(), 1)
	for top := film.rect.Min.Y; top < film.rect.Max.Y; top += rowsPerTile {
		tile := image.Rect(film.rect.Min.X, top, film.rect.Max.X, top+rowsPerTile).Intersect(film.rect)
		samplesPerBatch := t.capacity / (tile.Dx() * tile.Dy())
		for firstSample := 0; firstSample < sampleCount; firstSample += samplesPerBatch {
			batchSampleCount := min(samplesPerBatch, sampleCount-firstSample)
			t.traceBatch(tile, firstSample, batchSampleCount)
			t.frame.GPU.Dispatch2D(accumulateShader, tile.Size(), gpu.BindStrict(accumulateParameters{
				Results:          t.batch.Results,
				Guides:           t.batch.Guides,
				Film:             film.texels,
				TileRect:         tile,
				FilmRect:         film.rect,
				BatchSampleCount: batchSampleCount,
				SampleWeight:     1 / float64(sampleCount),
			}))
			t.addProgress(tile.Dx() * tile.Dy() * batchSampleCount)
		}
	}
}

func (t *tracer) addProgress(pathCount int) {
	previousPercent := 100 * t.tracedPathCount / t.totalPathCount
	t.tracedPathCount = min(t.tracedPathCount+pathCount, t.totalPathCount) // regions overlap
	percent := 100 * t.tracedPathCount / t.totalPathCount
	if report := t.frame.Plan.ReportProgress; report != nil && percent > previousPercent {
		report(percent)
	}
}

func (t *tracer) traceBatch(tile image.Rectangle, firstSample, sampleCount int) {
	device, batch := t.frame.GPU, t.batch
	queueSizes := make([]int32, countQueues(t.frame.Settings.PathTracing))
	batch.QueueSizes.Fill(len(gpu.Bytes(queueSizes)), 0)
	batch.TileRect = tile
	batch.FirstSample = firstSample
	batch.BatchSize = tile.Dx() * tile.Dy() * sampleCount
	t.guides.Fill(batch.BatchSize*guideBytes, 0) // those of a camera ray that misses

	variant, cost, pathCount := t.variant, firstHitCost, batch.BatchSize
	device.Dispatch1D(getStartShader(variant), pathCount, gpu.Bind(batch), t.bindings, gpu.WithCost(startCost))
	for batch.Vertex = 1; batch.Vertex < len(queueSizes); batch.Vertex++ {
		// On a GPU, dispatching empty slots costs less than reading the queue's size.
		if device.Caps.SynchronousDispatch {
			batch.QueueSizes.Read(gpu.Bytes(queueSizes))
			pathCount = int(queueSizes[batch.Vertex])
		}
		if pathCount == 0 {
			return
		}
		batch.Paths, batch.NextPaths = batch.NextPaths, batch.Paths
		variant.isFirstHit = batch.Vertex == 1
		device.Dispatch1D(getExtendShader(variant), pathCount, gpu.Bind(batch), t.bindings, gpu.WithCost(cost))
		cost = bounceCost
	}
}
