package importer

import (
	"sync/atomic"

	"glimpse/internal/limits"
	"glimpse/scene"
)

// Budget bounds the memory of the decoded geometry and animation of one model. It is safe for concurrent use.
type Budget struct {
	// OnReserve, if set, is called with each reservation that is within the budget. It may block, or refuse it.
	OnReserve func(byteCount int64) error

	maxBytes      int64
	reservedBytes atomic.Int64
}

// NewBudget returns a budget of lim.MaxUnpacked bytes.
func NewBudget(lim limits.Limits) *Budget { return &Budget{maxBytes: lim.MaxUnpacked} }

// Reserve accounts for byteCount bytes. Call it before allocating them.
func (b *Budget) Reserve(byteCount int) error {
	if err := b.CheckTotal(b.reservedBytes.Add(int64(byteCount))); err != nil || b.OnReserve == nil {
		return err
	}
	return b.OnReserve(int64(byteCount))
}

// CheckTotal returns an error if totalBytes exceeds the whole budget. It reserves nothing.
func (b *Budget) CheckTotal(totalBytes int64) error {
	return limits.Check("max-unpacked", "bytes of geometry and animation once decoded", totalBytes, b.maxBytes)
}

// CheckDrawCounts checks the default scene of model against lim. countMesh and countInstances take an index into
// model.Meshes and model.Nodes, so an importer can pass the counts that a file declares before it decodes anything.
// Other scenes are checked when a request selects them.
func CheckDrawCounts(
	model *scene.Model, lim limits.Limits, countMesh func(int) scene.DrawCounts, countInstances func(int) int,
) error {
	meshCounts := make([]scene.DrawCounts, len(model.Meshes))
	for i := range meshCounts {
		meshCounts[i] = countMesh(i)
	}

	total := scene.DrawCounts{Nodes: int64(len(model.Nodes))}
	for _, node := range model.WalkNodes(model.Scenes[model.DefaultScene].Roots) {
		if mesh := model.Nodes[node].Mesh; mesh != scene.None {
			total.Add(meshCounts[mesh], max(1, countInstances(node)))
		}
	}
	return total.Check(lim)
}
