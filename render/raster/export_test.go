package raster

import "glimpse/render/gpu"

// InvalidID is the ID of an empty sample.
const InvalidID = invalidID

// WithCulling returns job with culling forced on or off.
func WithCulling(job Job, enabled bool) Job {
	job.culling = cullNever
	if enabled {
		job.culling = cullAlways
	}
	return job
}

// CountCulledClusters returns the number of clusters that Rasterize skips for job.
func CountCulledClusters(arena *gpu.Arena, job Job) int {
	draws := *selectClusters(arena, job)
	compactList(&draws)
	return job.Draws.SolidCount + job.Draws.MaskedCount - draws.SolidCount - draws.MaskedCount
}

// CountClusters returns the length of the list of c, in units of a cluster.
func (c *Candidates) CountClusters() int { return c.draws.SolidCount + c.draws.MaskedCount }
