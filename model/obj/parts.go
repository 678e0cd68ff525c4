package obj

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/apperr"
	"glimpse/model/mesh"
	"glimpse/scene"
)

// partKey identifies the elements that form one primitive.
type partKey struct {
	object, group, material string
	topology                scene.Topology
}

type part struct {
	partKey
	ranges [][2]int // the start and end of each run in the file's indices of that topology
}

// groupParts assigns all elements to parts, in order of first use, and checks their counts.
func (r *reader) groupParts() error {
	var state partKey
	var start indexCounts
	partIndices := map[partKey]int{}
	endRun := func(end indexCounts) {
		for state.topology = scene.Triangles; state.topology >= scene.Points; state.topology-- {
			if end[state.topology] == start[state.topology] {
				continue
			}
			if _, ok := partIndices[state]; !ok {
				partIndices[state] = len(r.parts)
				r.parts = append(r.parts, part{partKey: state})
			}
			current := &r.parts[partIndices[state]]
			current.ranges = append(current.ranges, [2]int{start[state.topology], end[state.topology]})
		}
		start = end
	}

	for _, c := range r.chunks {
		for _, change := range c.stateChanges {
			end := c.first
			end.add(counts{indices: change.indices})
			endRun(end.indices)
			state.applyChange(change)
		}
	}
	endRun(r.total.indices)

	indices := r.total.indices
	triangleCount := indices[scene.Triangles]/3 + indices[scene.Lines] + 2*indices[scene.Points]
	if len(r.parts) == 0 {
		triangleCount = 2 * r.total.positions
	}
	return r.document.CheckCounts(len(r.parts), triangleCount)
}

func (k *partKey) applyChange(change stateChange) {
	switch argument := string(change.argument); change.keyword {
	case 'o':
		k.object, k.group = argument, ""
	case 'g':
		k.group = argument
	default:
		k.material = argument
	}
}

// getName joins the names of the object and the group, so that a selector can match either.
func (k *partKey) getName() string {
	if k.object == "" || k.group == "" || strings.HasPrefix(k.group, k.object) {
		return cmp.Or(k.group, k.object)
	}
	return k.object + " " + k.group
}

// addObjects adds an object for each distinct pair of object and group. A file with only vertices is a point cloud.
func (r *reader) addObjects() error {
	if r.total.positions == 0 {
		return apperr.Invalid(`the OBJ has no vertices ("v" statements)`)
	}
	if len(r.parts) == 0 {
		cloud := mesh.Mesh{Positions: r.mesh.Positions, Colors: r.mesh.Colors}
		if r.total.normals == r.total.positions {
			cloud.Normals.Values = r.mesh.Normals.Values
		}
		return r.document.AddPointCloud(&cloud)
	}

	sources, err := r.buildSourcePrimitives()
	if err != nil {
		return err
	}
	var extractors [len(sources)]*mesh.Extractor
	for topology, source := range sources {
		extractors[topology] = mesh.NewExtractor(source, r.document.Session.Budget)
	}

	model := r.document.Model()
	meshIndices := map[[2]string]int{}
	for _, current := range r.parts {
		indices := current.gatherIndices(sources[current.topology].Indices)
		primitive, err := extractors[current.topology].Extract(indices, r.materialIndices[current.material])
		if err != nil {
			return err
		}
		key := [2]string{current.object, current.group}
		if _, ok := meshIndices[key]; !ok {
			meshIndices[key] = len(model.Meshes)
			r.document.AddObject(current.getName())
		}
		target := &model.Meshes[meshIndices[key]]
		target.Primitives = append(target.Primitives, primitive)
	}
	return nil
}

func (p *part) gatherIndices(all []uint32) []uint32 {
	indices := slices.Clip(all[p.ranges[0][0]:p.ranges[0][1]])
	for _, run := range p.ranges[1:] {
		indices = append(indices, all[run[0]:run[1]]...)
	}
	return indices
}

// buildSourcePrimitives returns all elements of each topology.
func (r *reader) buildSourcePrimitives() (sources [scene.Triangles + 1]scene.Primitive, err error) {
	indicesByTopology := map[scene.Topology][]uint32{scene.Points: r.pointIndices, scene.Lines: r.lineIndices}
	for topology, indices := range indicesByTopology {
		sources[topology] = scene.Primitive{
			Topology: topology, Indices: indices, Positions: r.mesh.Positions, Colors: r.mesh.Colors.Values,
		}
	}
	if err := r.generateMissingNormals(); err != nil {
		return sources, err
	}
	if len(r.document.Model().Images) == 0 {
		r.mesh.UVs = mesh.Attribute[mgl32.Vec2]{}
	}
	sources[scene.Triangles], err = r.mesh.ToPrimitive(r.document.Session)
	return sources, err
}

// generateMissingNormals completes a file in which only some corners have normals.
func (r *reader) generateMissingNormals() error {
	if !slices.ContainsFunc(r.chunks, func(c chunk) bool { return c.lacksNormals }) {
		return nil
	}
	generated, err := mesh.GenerateNormals(r.mesh.Positions, r.mesh.Indices, r.document.Session.Budget)
	if err != nil {
		return err
	}
	if generated.Indices == nil {
		generated.Indices = r.mesh.Indices
	}

	normals := &r.mesh.Normals
	for corner, index := range normals.Indices {
		if index == noNormal {
			normals.Indices[corner] = uint32(len(normals.Values)) + generated.Indices[corner]
		}
	}
	normals.Values = append(normals.Values, generated.Values...)
	return nil
}
