package raster

import (
	"slices"

	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/shaders"
)

// maxCandidateClusters bounds the memory of a list of candidates, and of its copy on the host, to 16 MiB each.
const maxCandidateClusters = 1 << 17

var (
	listCandidatesShader = shaders.Load("raster/triangles.comp", "BINNED", "LISTS_CANDIDATES")
	binCandidatesShader  = shaders.Load("raster/triangles.comp", "BINNED", "READS_CANDIDATES")
)

// Candidates holds the triangles of a job that may cover the center of a pixel. Most triangles of a dense mesh cover
// none, and on a CPU setting them up again would be most of the cost of a second rasterization. The zero value is
// empty, and stays so on a GPU.
type Candidates struct {
	// draws has triangle IDs in place of cluster indices, and counts them in units of a cluster.
	draws *gpuscene.DrawList
}

// IsFilled reports whether a job has filled c, which may be nil.
func (c *Candidates) IsFilled() bool { return c != nil && c.draws != nil }

type candidateParameters struct{ CenterCandidates *gpu.Texture }

// selectBinShader sets the shader that bins the triangles of the job. finish must be called after its last dispatch.
func (bn *binner) selectBinShader() (finish func()) {
	job, clusterCount := bn.target.Job, bn.draws.SolidCount+bn.draws.MaskedCount
	bn.trianglesShader = binTrianglesShader
	if job.Candidates.IsFilled() {
		bn.trianglesShader = binCandidatesShader
	}
	canReadBack := bn.arena.Context.Caps.SynchronousDispatch && clusterCount <= maxCandidateClusters
	if job.CenterCandidates == nil || !canReadBack {
		return func() {}
	}

	buffer := bn.arena.Buffer(clusterCount * gpuscene.ClusterSize * wordBytes)
	bn.trianglesShader = listCandidatesShader
	bn.jobBindings = append(bn.jobBindings, gpu.Bind(candidateParameters{CenterCandidates: buffer.View(gpu.R32UI)}))
	return func() {
		draws := *bn.draws
		draws.ClusterIndices = buffer
		compactCandidates(&draws)
		job.CenterCandidates.draws = &draws
	}
}

// compactCandidates removes the entries that are invalidID, except for padding to whole clusters.
func compactCandidates(draws *gpuscene.DrawList) {
	ids := make([]uint32, (draws.SolidCount+draws.MaskedCount)*gpuscene.ClusterSize)
	draws.ClusterIndices.Read(gpu.Bytes(ids))

	compacted := ids[:0]
	appendCandidates := func(part []uint32) (clusterCount int) {
		start := len(compacted)
		compacted = append(compacted, slices.DeleteFunc(part, func(id uint32) bool { return id == invalidID })...)
		for len(compacted)%gpuscene.ClusterSize != 0 {
			compacted = append(compacted, invalidID)
		}
		return (len(compacted) - start) / gpuscene.ClusterSize
	}
	solidLength := draws.SolidCount * gpuscene.ClusterSize
	draws.SolidCount = appendCandidates(ids[:solidLength])
	draws.MaskedCount = appendCandidates(ids[solidLength:])
	draws.ClusterIndices.Write(0, gpu.Bytes(compacted))
}
