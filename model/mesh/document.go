package mesh

import (
	"context"
	"slices"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/model/importer"
	"glimpse/pixel"
	"glimpse/scene"
)

// Document is an importer.Document with one scene, which an importer fills.
type Document struct {
	Session *importer.Session
	// OnDecode completes the geometry. It must not add images, or change the materials that have textures.
	OnDecode func(ctx context.Context) error

	model          scene.Model
	imageReaders   []func() (importer.EncodedImage, error)
	imageIndices   map[[2]string]int // by referrer and file name
	derivedIndices map[derivedImageKey]int
}

// NewDocument returns an empty document.
func NewDocument(session *importer.Session) *Document {
	document := &Document{
		Session:        session,
		imageIndices:   map[[2]string]int{},
		derivedIndices: map[derivedImageKey]int{},
	}
	document.model.Scenes = []scene.Scene{{}}
	return document
}

// Model implements importer.Document.
func (d *Document) Model() *scene.Model { return &d.model }

// ReadImage implements importer.Document.
func (d *Document) ReadImage(index int) (importer.EncodedImage, error) {
	return d.imageReaders[index]()
}

// DecodeGeometry implements importer.Document.
func (d *Document) DecodeGeometry(ctx context.Context) error {
	if err := d.OnDecode(ctx); err != nil {
		return err
	}
	d.model.Scenes[0].Roots = d.model.Roots()
	return nil
}

// AddImage adds an image that read returns on demand, and returns its index.
func (d *Document) AddImage(read func() (importer.EncodedImage, error)) int {
	d.imageReaders = append(d.imageReaders, read)
	d.model.Images = append(d.model.Images, pixel.Image{})
	return len(d.model.Images) - 1
}

// AddImageFile returns the index of the image that the file referrerName calls fileName. It adds each image once.
func (d *Document) AddImageFile(referrerName, fileName string) int {
	key := [2]string{referrerName, fileName}
	if _, ok := d.imageIndices[key]; !ok {
		d.imageIndices[key] = d.AddImage(func() (importer.EncodedImage, error) {
			file, err := d.Session.ReadReferenceFrom(referrerName, fileName)
			return importer.EncodedImage{Label: apperr.QuoteNames([]string{fileName}), Data: file.Data}, err
		})
	}
	return d.imageIndices[key]
}

type derivedImageKey struct {
	operation importer.ImageOperation
	sources   [2]int
}

// AddDerivedImage returns the index of the result of operation on two images, of which one may be scene.None.
func (d *Document) AddDerivedImage(operation importer.ImageOperation, sources [2]int) int {
	key := derivedImageKey{operation: operation, sources: sources}
	if _, ok := d.derivedIndices[key]; !ok {
		d.derivedIndices[key] = d.AddImage(func() (importer.EncodedImage, error) { return d.readDerivedImage(key) })
	}
	return d.derivedIndices[key]
}

func (d *Document) readDerivedImage(key derivedImageKey) (importer.EncodedImage, error) {
	derived := importer.EncodedImage{Operation: key.operation}
	var labels []string
	for i, index := range slices.Backward(key.sources[:]) {
		if index == scene.None {
			continue
		}
		source, err := d.ReadImage(index)
		if err != nil {
			return importer.EncodedImage{}, err
		}
		derived.Data, derived.Sources[i] = source.Data, source.Data
		labels = append(labels, source.Label)
	}
	derived.Label = strings.Join(labels, " or ")
	return derived, nil
}

// AddMaterial returns the index of the added material.
func (d *Document) AddMaterial(material scene.Material) int {
	d.model.Materials = append(d.model.Materials, material)
	return len(d.model.Materials) - 1
}

// AddObject adds a mesh, and a root node that draws it.
func (d *Document) AddObject(name string, primitives ...scene.Primitive) {
	node := scene.NewNode(name)
	node.Mesh = len(d.model.Meshes)
	d.model.Meshes = append(d.model.Meshes, scene.Mesh{Name: name, Primitives: primitives})
	d.model.Nodes = append(d.model.Nodes, node)
}

// CheckCounts checks the counts that a file declares against the limits.
func (d *Document) CheckCounts(objectCount, triangleCount int) error {
	counts := scene.DrawCounts{Nodes: int64(objectCount), Triangles: int64(triangleCount)}
	return counts.Check(d.Session.Limits)
}
