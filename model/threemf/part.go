package threemf

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/apperr"
	"glimpse/model/mesh"
	"glimpse/model/text"
	"glimpse/model/vfs"
	"glimpse/scene"
)

// modelPart is the content of one .model file.
type modelPart struct {
	name    string
	unit    string
	objects map[int]*object
	items   []objectReference // of the build
}

type object struct {
	name       string
	components []objectReference
	mesh       mesh.Mesh
	materials  []int32 // for each triangle
	meshIndex  int     // in the model, or scene.None until a node uses it

	// The property of the triangles that have none.
	groupID, propertyIndex int
}

// objectReference is a build item or a component.
type objectReference struct {
	path      string // of the part that contains the object, if that is another one
	objectID  int
	transform mgl64.Mat4

	partName string // with line, the location of the reference
	line     int
}

// elementBytes holds the memory that each element adds to the budget. Any other element is ignored.
var elementBytes = map[string]int{
	"vertex": 12, "triangle": 16, "color": 16, "tex2coord": 8, "multi": 64, "base": 64, "composite": 64,
	"model": 0, "object": 512, "component": 256, "item": 256, "texture2d": 256, "beamlattice": 0,
	"basematerials": 256, "colorgroup": 256, "texture2dgroup": 256, "multiproperties": 256, "compositematerials": 256,
}

// minReservationBytes amortizes the cost of a reservation.
const minReservationBytes = 1 << 16

// partParser reads one part. It needs no tree, because the specification defines each resource before its first use.
type partParser struct {
	*reader
	part         *modelPart
	textures     map[int]*scene.Texture
	groups       map[int]*propertyGroup
	line         int
	pendingBytes int // allocated, but not reserved yet

	// The latest object and group. Each starts as a placeholder, which absorbs misplaced elements.
	object *object
	group  *propertyGroup
}

func (r *reader) parsePart(ctx context.Context, file vfs.File) (*modelPart, error) {
	p := &partParser{
		reader:   r,
		part:     &modelPart{name: file.Name, objects: map[int]*object{}},
		textures: map[int]*scene.Texture{},
		groups:   map[int]*propertyGroup{},
		object:   &object{groupID: absent},
		group:    &propertyGroup{},
	}
	decoder := xml.NewDecoder(bytes.NewReader(text.TrimBOM(file.Data)))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }

	for isComplete := false; ctx.Err() == nil; {
		token, err := decoder.RawToken()
		p.line, _ = decoder.InputPos()
		if errors.Is(err, io.EOF) && isComplete {
			return p.part, nil
		}
		if err != nil {
			return nil, apperr.Invalid("line %d: the XML is invalid or cut short: %.200v", p.line, err)
		}

		switch element := token.(type) {
		case xml.StartElement:
			if err := p.readElement(element); err != nil {
				return nil, apperr.WithFieldPath(fmt.Sprintf("line %d: <%s>", p.line, element.Name.Local), err)
			}
		case xml.EndElement:
			isComplete = element.Name.Local == "model"
		}
	}
	return nil, ctx.Err()
}

func (p *partParser) readElement(element xml.StartElement) error {
	name := element.Name.Local
	byteCount, isKnown := elementBytes[name]
	// The slice extension has its own <vertex>, with a prefix.
	if !isKnown || name == "vertex" && element.Name.Space != "" && len(element.Attr) < 3 {
		return nil
	}
	p.pendingBytes += byteCount
	if p.pendingBytes >= minReservationBytes {
		if err := p.document.Session.Budget.Reserve(p.pendingBytes); err != nil {
			return err
		}
		p.pendingBytes = 0
	}

	a := &attributeReader{attributes: element.Attr}
	switch name {
	case "vertex":
		position := mgl32.Vec3{a.getFloat("x"), a.getFloat("y"), a.getFloat("z")}
		p.object.mesh.Positions = append(p.object.mesh.Positions, position)
	case "triangle":
		return p.readTriangle(a)
	case "model":
		p.part.unit = strings.ToLower(a.getString("unit"))
	case "object":
		p.object = &object{
			name:          a.getString("name"),
			meshIndex:     scene.None,
			groupID:       a.getIndex("pid", absent),
			propertyIndex: a.getIndex("pindex", 0),
		}
		p.part.objects[a.getIndex("id", absent)] = p.object
	case "component":
		p.object.components = append(p.object.components, p.readReference(a))
	case "item":
		p.part.items = append(p.part.items, p.readReference(a))
	case "beamlattice":
		p.document.Session.Warnings.Addf("ignored the 3MF's beam lattices")
	default:
		p.readProperty(name, a)
	}
	return a.err
}

func (p *partParser) readReference(a *attributeReader) objectReference {
	return objectReference{
		path:      a.getString("path"),
		objectID:  a.getIndex("objectid", absent),
		transform: a.getTransform(),
		partName:  p.part.name,
		line:      p.line,
	}
}

func (p *partParser) readTriangle(a *attributeReader) error {
	p.triangleCount++
	if int64(p.triangleCount) > p.document.Session.Limits.MaxTriangles {
		return p.document.CheckCounts(0, p.triangleCount)
	}
	m := &p.object.mesh
	for _, name := range [...]string{"v1", "v2", "v3"} {
		index := a.getIndex(name, absent)
		if index == absent || index >= len(m.Positions) {
			a.setInvalid(name, fmt.Sprintf("below the number of vertices, %d", len(m.Positions)))
		}
		m.Indices = append(m.Indices, uint32(index))
	}

	groupID, first := a.getIndex("pid", p.object.groupID), a.getIndex("p1", absent)
	if first == absent {
		groupID, first = p.object.groupID, p.object.propertyIndex
	}
	propertyIndices := [3]int{first, a.getIndex("p2", first), a.getIndex("p3", first)}
	if a.err != nil {
		return a.err
	}
	return p.applyProperties(groupID, propertyIndices)
}
