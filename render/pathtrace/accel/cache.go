package accel

import (
	"sync"

	"glimpse/internal/apperr"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
)

// peakBytesPerTriangle covers a triangle's records on the host and on the device, and its share of the builder.
const peakBytesPerTriangle = 280

// Tables is the acceleration structure and the emitter list of one pose, in host memory.
type Tables struct {
	nodes        []nodeRecord
	triangles    []triangleRecord
	instances    []instanceRecord // empty if the merged mesh is the root
	emitters     []emitterRecord
	root         int32
	emitterPower float64
}

// DeviceTables is a Tables on the device.
type DeviceTables struct {
	// Bindings holds the inputs of pathtrace/trace.glsl and the emitter list of pathtrace/light_sampling.glsl.
	Bindings     gpu.Bindings
	HasInstances bool
	HasEmitters  bool
}

type tableParameters struct {
	BVHNodes     *gpu.Texture `glsl:"bvhNodes"`
	BVHTriangles *gpu.Texture `glsl:"bvhTriangles"`
	BVHInstances *gpu.Texture `glsl:"bvhInstances"`
	BVHRoot      int          `glsl:"bvhRoot"`
	Emitters     *gpu.Texture
	EmitterCount int
	EmitterPower float64
}

func (tables *Tables) upload(arena *gpu.Arena) DeviceTables {
	return DeviceTables{
		HasInstances: len(tables.instances) > 0,
		HasEmitters:  len(tables.emitters) > 0,
		Bindings: gpu.Bind(tableParameters{
			BVHNodes:     arena.BufferOf(gpu.Bytes(tables.nodes)).View(gpu.RGBA32UI),
			BVHTriangles: arena.BufferOf(gpu.Bytes(tables.triangles)).View(gpu.RGBA32UI),
			BVHInstances: arena.BufferOf(gpu.Bytes(tables.instances)).View(gpu.RGBA32UI),
			BVHRoot:      int(tables.root),
			Emitters:     arena.BufferOf(gpu.Bytes(tables.emitters)).View(gpu.RGBA32UI),
			EmitterCount: len(tables.emitters),
			EmitterPower: tables.emitterPower,
		}),
	}
}

// Cache holds a scene's structure, and the device tables of its pose at time 0. The zero value is ready for use.
type Cache struct {
	classifyOnce, buildOnce sync.Once
	structure               *structure

	initialTables *Tables // nil once uploaded

	arena               *gpu.Arena
	initialDeviceTables DeviceTables
}

// CheckSize returns an error if the device cannot address the tables of s.
func (c *Cache) CheckSize(s *gpuscene.Scene) error {
	const maxItemCount = gpu.MaxViewTexels / 4 // there are fewer nodes than items, and a node has 4 rows
	if count := c.countItems(s); count > maxItemCount {
		return apperr.New(apperr.LimitExceeded,
			"path_tracing: the scene has %d distinct triangles, which exceeds the limit of %d", count, maxItemCount)
	}
	return nil
}

// EstimateBytes returns the peak memory of building and uploading the tables of one pose of s.
func (c *Cache) EstimateBytes(s *gpuscene.Scene) int64 {
	return int64(c.countItems(s)) * peakBytesPerTriangle
}

func (c *Cache) countItems(s *gpuscene.Scene) int {
	c.classify(s)
	return c.structure.countStoredTriangles() + len(c.structure.instancedDraws)
}

func (c *Cache) classify(s *gpuscene.Scene) {
	c.classifyOnce.Do(func() { c.structure = classifyDraws(s) })
}

// Prepare does the host's work for a pose of s, on any goroutine. The function that it returns runs on the GL thread,
// and takes memory from the given arena unless the tables are cached.
func (c *Cache) Prepare(s *gpuscene.Scene, pose *gpuscene.Pose) func(*gpu.Context, *gpu.Arena) DeviceTables {
	c.classify(s)
	initialPose := s.PoseAt(0)
	c.buildOnce.Do(func() {
		c.structure.buildTrees()
		c.initialTables = c.structure.fit(initialPose.Pose)
	})
	if pose == initialPose {
		return c.getInitialDeviceTables
	}
	tables := c.structure.fit(pose.Pose)
	return func(_ *gpu.Context, frameArena *gpu.Arena) DeviceTables { return tables.upload(frameArena) }
}

func (c *Cache) getInitialDeviceTables(device *gpu.Context, _ *gpu.Arena) DeviceTables {
	defer device.Lock(c)()
	if c.initialTables != nil {
		c.arena.Release() // frees the buffers of an earlier upload that failed
		c.arena = device.NewArena()
		c.initialDeviceTables = c.initialTables.upload(c.arena)
		c.initialTables = nil
	}
	return c.initialDeviceTables
}

// Bytes estimates the memory of the cache. No request may be using it.
func (c *Cache) Bytes() int64 {
	const topologyBytesPerTriangle, tableBytesPerTriangle = 10, 88
	if c.structure == nil || len(c.structure.mergedTree.order) == 0 {
		return 0
	}
	return int64(c.structure.countStoredTriangles()) * (topologyBytesPerTriangle + tableBytesPerTriangle)
}

// Release frees the device memory of the cache.
func (c *Cache) Release() { c.arena.Release() }
