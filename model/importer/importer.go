// Package importer holds what the importers of all formats share: the types that they exchange with model.Load, the
// memory budget, warnings, parallel jobs and vertex utilities. It is separate from package model, which imports the
// importers.
package importer

import (
	"context"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/model/vfs"
	"glimpse/scene"
)

// Session is the environment of one load. It is safe for concurrent use.
type Session struct {
	Files     *vfs.FileSystem
	ModelName string // the name of the model file in Files
	Limits    limits.Limits
	Budget    *Budget
	Warnings  *Warnings
	// IgnoreMissingFiles makes a missing or unreadable texture a warning.
	IgnoreMissingFiles bool
}

// ReadReference returns the content of the file that uri, which occurs in the model file, refers to. It adds a warning
// if the file's name matches only approximately.
func (s *Session) ReadReference(uri string) ([]byte, error) {
	file, err := s.ReadReferenceFrom(s.ModelName, uri)
	return file.Data, err
}

// ReadReferenceFrom is ReadReference for a uri that occurs in the file referrerName.
func (s *Session) ReadReferenceFrom(referrerName, uri string) (vfs.File, error) {
	name, isExact, err := s.Files.ResolveURI(referrerName, uri)
	if err != nil {
		return vfs.File{}, err
	}
	if !isExact {
		s.Warnings.Addf("there is no file %.200q: used %.200q", uri, name)
	}
	data, err := s.Files.ReadFile(name)
	return vfs.File{Name: name, Data: data}, err
}

// HandleTextureError takes the result of locating or decoding a texture. If the texture is missing or unreadable, it
// returns nil and adds a warning if IgnoreMissingFiles is set, and otherwise names that option in the error.
func (s *Session) HandleTextureError(err error) error {
	if apperr.KindOf(err) != apperr.InvalidInput {
		return err
	}
	if !s.IgnoreMissingFiles {
		return apperr.Invalid("%v; %s", err, textureErrorHint)
	}
	s.Warnings.Addf("drew without a texture: %.300v", err)
	return nil
}

const textureErrorHint = "set scene.ignore_missing_files to draw without this texture"

// IsTextureError reports whether err is from HandleTextureError.
func IsTextureError(err error) bool {
	return err != nil && strings.HasSuffix(err.Error(), textureErrorHint)
}

// HasTextures reports whether any slot of material has a texture.
func HasTextures(material *scene.Material) bool {
	return material.Textures != [scene.SlotCount]*scene.Texture{}
}

// Document is a parsed model file whose geometry and images may not be decoded yet.
type Document interface {
	// Model returns the model under construction. Its materials are complete, and Images has a zero element for each
	// image of the file.
	Model() *scene.Model

	// ReadImage returns the encoded data of Images[index]. It is called concurrently, and only for images that a
	// material uses.
	ReadImage(index int) (EncodedImage, error)

	// DecodeGeometry completes everything in the model except Images, which are decoded at the same time. It may leave
	// a primitive without indices, or with non-finite positions, which model.Load then removes.
	DecodeGeometry(ctx context.Context) error
}

// EncodedImage is an image in a format that package codec decodes.
type EncodedImage struct {
	Label string // identifies the image in an error message
	Data  []byte

	// Operation, unless it is CopyImage, computes the image from the encoded Sources. Data then only gives its size.
	Operation ImageOperation
	Sources   [2][]byte
}
