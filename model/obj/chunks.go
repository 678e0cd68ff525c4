package obj

import (
	"bytes"

	"glimpse/model/text"
	"glimpse/scene"
)

const chunkSize = 1 << 20 // in bytes

// indexCounts holds a number of indices for each scene.Topology.
type indexCounts [scene.Triangles + 1]int

type counts struct {
	positions, uvs, normals int
	colors                  int // the number of chunks in which a position has a color
	indices                 indexCounts
}

func (c *counts) add(other counts) {
	c.positions += other.positions
	c.uvs += other.uvs
	c.normals += other.normals
	c.colors += other.colors
	for topology, count := range other.indices {
		c.indices[topology] += count
	}
}

// chunk is a range of whole lines.
type chunk struct {
	start, end   int    // byte offsets
	counts       counts // of this chunk
	first        counts // of all earlier chunks
	stateChanges []stateChange

	lacksNormals bool // a corner has no normal
}

// stateChange is an "o", "g" or "usemtl" statement.
type stateChange struct {
	keyword  byte // its first letter
	argument []byte
	indices  indexCounts // of the chunk's preceding statements
}

// stateChangeBytes estimates the memory of a stateChange and of the part that it may begin.
const stateChangeBytes = 256

func splitChunks(data []byte) []chunk {
	var chunks []chunk
	for start := 0; start < len(data); {
		scanner := text.Scanner{Data: data, Offset: min(start+chunkSize, len(data))}
		scanner.ReadLine()
		chunks = append(chunks, chunk{start: start, end: scanner.Offset})
		start = scanner.Offset
	}
	return chunks
}

// forEachStatement calls process with the keyword and the rest of each line that is not blank. It adds the line number
// to an error.
func (r *reader) forEachStatement(c *chunk, process func(keyword []byte, arguments *text.Scanner) error) error {
	scanner := text.Scanner{Data: r.data[:c.end], Offset: c.start}
	var line text.Scanner
	for scanner.SkipSpace() {
		offset := scanner.Offset
		line = scanner.ReadLine()
		if err := process(line.ReadField(), &line); err != nil {
			return text.WithLineNumber(r.original, offset, err)
		}
	}
	return nil
}

// countStatements ignores the statements of curves, smoothing groups and display attributes.
func (r *reader) countStatements(c *chunk) error {
	return r.forEachStatement(c, func(keyword []byte, arguments *text.Scanner) error {
		switch string(keyword) {
		case "v":
			if c.counts.colors == 0 {
				c.counts.colors = min(1, arguments.CountFields()/6)
			}
			c.counts.positions++
		case "vt":
			c.counts.uvs++
		case "vn":
			c.counts.normals++
		case "f":
			c.counts.indices[scene.Triangles] += 3 * max(0, arguments.CountFields()-2)
		case "l":
			c.counts.indices[scene.Lines] += 2 * max(0, arguments.CountFields()-1)
		case "p":
			c.counts.indices[scene.Points] += arguments.CountFields()
		case "o", "g", "usemtl":
			argument := bytes.TrimSpace(arguments.Data[arguments.Offset:])
			change := stateChange{keyword: keyword[0], argument: argument, indices: c.counts.indices}
			c.stateChanges = append(c.stateChanges, change)
			return r.document.Session.Budget.Reserve(stateChangeBytes)
		case "curv", "surf":
			r.document.Session.Warnings.Addf("ignored free-form curves and surfaces: export them as polygons")
		}
		return nil
	})
}
