package gltf

import (
	"bytes"
	"math"

	"glimpse/internal/limits"
	"glimpse/model/gltf/container"
	"glimpse/model/importer"
	"glimpse/scene"
)

// checkJSONMemory rejects JSON that would need too much memory once parsed: "{}" expands to over 100 times its size.
func checkJSONMemory(jsonText []byte, lim limits.Limits) error {
	const bytesPerObject, bytesPerValue = 512, 48
	countToken := func(token string) int64 { return int64(bytes.Count(jsonText, []byte(token))) }

	objectCount := countToken("{") + countToken("null")
	if objectCount > lim.MaxNodes {
		// --max-nodes is the more specific limit, so report it first.
		if err := checkNodeCount(jsonText, lim); err != nil {
			return err
		}
	}

	valueCount := countToken(",") + countToken("[")
	estimate := bytesPerObject*objectCount + bytesPerValue*valueCount
	return limits.Check("max-unpacked", "bytes to hold the model's JSON", estimate, lim.MaxUnpacked)
}

// checkNodeCount counts the nodes without allocating memory for them.
func checkNodeCount(jsonText []byte, lim limits.Limits) error {
	var doc struct {
		Nodes []struct{} `json:"nodes"`
	}
	if err := container.Unmarshal(jsonText, &doc); err != nil {
		return err
	}
	counts := scene.DrawCounts{Nodes: int64(len(doc.Nodes))}
	return counts.Check(lim)
}

// checkDeclaredCounts checks the counts in the JSON against the limits, before any buffer is decoded.
func (r *reader) checkDeclaredCounts() error {
	countInstances := func(node int) int { return r.countInstances(&r.doc.Nodes[node]) }
	if err := importer.CheckDrawCounts(r.model, r.session.Limits, r.countDeclaredDraws, countInstances); err != nil {
		return err
	}

	var totalBytes float64 // can overflow an int64
	for i := range r.doc.Accessors {
		accessor := &r.doc.Accessors[i]
		totalBytes += decodedComponentSize * float64(accessor.Count) * float64(max(1, accessor.countComponents()))
	}
	for _, view := range r.doc.BufferViews {
		if compressed := view.getCompression(); compressed != nil {
			totalBytes += float64(compressed.Count) * float64(compressed.ByteStride)
		}
	}
	return r.session.Budget.CheckTotal(int64(min(totalBytes, math.MaxInt64/2)))
}

func (r *reader) countDeclaredDraws(mesh int) scene.DrawCounts {
	var counts scene.DrawCounts
	for _, primitive := range r.doc.Meshes[mesh].Primitives {
		storedCount := r.getElementCount(valueOr(primitive.Indices, primitive.Attributes["POSITION"]))
		topology, indexCount := getListLayout(primitive.getMode(), storedCount)
		counts.Add(scene.DrawCounts{Draws: 1, Triangles: topology.Triangles(indexCount)}, 1)
	}
	return counts
}

// getElementCount returns the declared count of an accessor, or 0 if the index is out of range. Reading the accessor
// reports that error.
func (r *reader) getElementCount(accessor jsonInt) int {
	if int(accessor) >= len(r.doc.Accessors) {
		return 0
	}
	return int(r.doc.Accessors[accessor].Count)
}
