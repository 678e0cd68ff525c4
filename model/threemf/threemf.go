// Package threemf imports 3MF files: the core specification, and its materials and production extensions.
package threemf

import (
	"cmp"
	"context"
	"encoding/xml"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/model/format"
	"glimpse/model/importer"
	"glimpse/model/mesh"
	"glimpse/model/vfs"
	"glimpse/scene"
)

const defaultRootPart = "3D/3dmodel.model"

// metersPerUnit converts to meters, the unit of glTF, so that added models have the right relative size.
var metersPerUnit = map[string]float64{
	"micron": 1e-6, "millimeter": 1e-3, "": 1e-3, "centimeter": 1e-2, "inch": 0.0254, "foot": 0.3048, "meter": 1,
}

// Importer implements model.Importer for .3mf files.
type Importer struct{}

// Format returns format.ThreeMF.
func (Importer) Format() *format.Format { return format.ThreeMF }

// reader converts one package.
type reader struct {
	document *mesh.Document
	files    *vfs.FileSystem
	parts    map[string]*modelPart // by file name

	triangleCount   int // stored in all parts so far
	materialIndices map[materialKey]int32
	meshes          []*object // parallel to the model's meshes
}

// Parse reads the XML of the parts that the build refers to, and creates the nodes and the materials.
func (Importer) Parse(ctx context.Context, data []byte, session *importer.Session) (importer.Document, error) {
	files, err := vfs.OpenZip(data, session.Limits)
	if err != nil {
		return nil, err
	}
	r := &reader{
		document:        mesh.NewDocument(session),
		files:           files,
		parts:           map[string]*modelPart{},
		materialIndices: map[materialKey]int32{},
	}
	r.document.OnDecode = r.decodeMeshes

	root, err := r.getPart(ctx, r.findRootPart())
	if err != nil {
		return nil, err
	}
	scale, ok := metersPerUnit[root.unit]
	if !ok {
		return nil, apperr.Invalid("%s: %.40q is not a 3MF unit", root.name, root.unit)
	}
	for _, item := range root.items {
		item.transform = mgl64.Scale3D(scale, scale, scale).Mul4(item.transform)
		if _, err := r.addNode(ctx, root, item, 0); err != nil {
			return nil, err
		}
	}
	return r.document, nil
}

// findRootPart returns the target of the package's 3D model relationship, or else the conventional name.
func (r *reader) findRootPart() string {
	var relationships struct {
		Elements []struct {
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	const maxRelationshipsSize = 1 << 20
	file, err := r.readFile("_rels/.rels")
	if err == nil && len(file.Data) < maxRelationshipsSize && xml.Unmarshal(file.Data, &relationships) == nil {
		for _, relationship := range relationships.Elements {
			if strings.HasSuffix(relationship.Type, "/3dmodel") {
				return relationship.Target
			}
		}
	}
	return defaultRootPart
}

// readFile takes a path from the root of the package.
func (r *reader) readFile(path string) (vfs.File, error) {
	name, _, err := r.files.ResolveURI("", strings.TrimLeft(path, "/"))
	if err != nil {
		return vfs.File{}, apperr.Invalid("the 3MF has no part %.200q", path)
	}
	data, err := r.files.ReadFile(name)
	return vfs.File{Name: name, Data: data}, err
}

func (r *reader) getPart(ctx context.Context, path string) (*modelPart, error) {
	file, err := r.readFile(path)
	if err != nil {
		return nil, err
	}
	if r.parts[file.Name] == nil {
		r.parts[file.Name], err = r.parsePart(ctx, file)
	}
	return r.parts[file.Name], apperr.WithFieldPath(apperr.QuoteNames([]string{file.Name}), err)
}

// maxComponentDepth is far above the nesting of a real assembly, and ends the recursion for a cycle.
const maxComponentDepth = 256

// addNode adds the nodes of the object that reference, which occurs in part, refers to. It returns the first.
func (r *reader) addNode(ctx context.Context, part *modelPart, reference objectReference, depth int) (int, error) {
	model := r.document.Model()
	err := cmp.Or(ctx.Err(), r.document.CheckCounts(len(model.Nodes)+1, 0))
	if err == nil && reference.path != "" {
		part, err = r.getPart(ctx, reference.path)
	}
	if err != nil {
		return 0, err
	}
	target := part.objects[reference.objectID]
	if target == nil || depth > maxComponentDepth {
		return 0, apperr.Invalid("%.200q: line %d: object %d is missing, or is its own component",
			reference.partName, reference.line, reference.objectID)
	}

	if len(target.mesh.Indices) > 0 && target.meshIndex == scene.None {
		target.meshIndex = len(r.meshes)
		r.meshes = append(r.meshes, target)
	}
	node := scene.NewNode(target.name)
	node.Matrix = &reference.transform
	node.Mesh = target.meshIndex
	index := len(model.Nodes)
	model.Nodes = append(model.Nodes, node)

	for _, component := range target.components {
		child, err := r.addNode(ctx, part, component, depth+1)
		if err != nil {
			return 0, err
		}
		model.Nodes[index].Children = append(model.Nodes[index].Children, child)
	}
	return index, nil
}

func (r *reader) decodeMeshes(ctx context.Context) error {
	model, session := r.document.Model(), r.document.Session
	model.Meshes = make([]scene.Mesh, len(r.meshes))
	jobs := make([]importer.Job, len(r.meshes))
	for i, source := range r.meshes {
		jobs[i] = func() error {
			primitive, err := source.mesh.ToPrimitive(session)
			if err != nil {
				return err
			}
			model.Meshes[i].Name = source.name
			model.Meshes[i].Primitives, err = mesh.SplitByMaterial(primitive, source.materials, session.Budget)
			return err
		}
	}
	return importer.RunJobs(ctx, jobs)
}
