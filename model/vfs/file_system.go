package vfs

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/model/format"
)

// FileSystem is a bundle opened for reading. If the bundle's first file is a zip, its entries replace it.
// It is safe for concurrent use.
type FileSystem struct {
	IsZip bool // whether the bundle's first file is a zip, other than a 3MF model

	mainName string     // of the bundle's first file
	index    *nameIndex // the files that a URI may resolve to
	readers  map[string]func() ([]byte, error)
}

// Open lists the files of bundle. It decompresses nothing.
func Open(bundle Bundle, lim limits.Limits) (*FileSystem, error) {
	if len(bundle) == 0 {
		return nil, apperr.Invalid("there is no file")
	}
	f := &FileSystem{
		IsZip:    bytes.HasPrefix(bundle[0].Data, []byte(zipMagic)) && !format.HasBinarySTLSize(bundle[0].Data),
		mainName: CleanPath(bundle[0].Name),
		readers:  map[string]func() ([]byte, error){},
	}
	// Of several files with one name, the first takes precedence.
	for _, file := range slices.Backward(bundle) {
		f.readers[CleanPath(file.Name)] = func() ([]byte, error) { return file.Data, nil }
	}

	if f.IsZip {
		archive, err := OpenZip(bundle[0].Data, lim)
		if err != nil {
			return nil, err
		}
		f.IsZip = !archive.isThreeMF()
		if f.IsZip {
			delete(f.readers, f.mainName)
			maps.Copy(f.readers, archive.readers)
		}
	}

	names := slices.Sorted(maps.Keys(f.readers))
	if !f.IsZip {
		names = slices.DeleteFunc(names, func(name string) bool { return name == f.mainName })
	}
	f.index = newNameIndex(names)
	return f, nil
}

// OpenZip lists the entries of a zip. It decompresses nothing.
func OpenZip(data []byte, lim limits.Limits) (*FileSystem, error) {
	f := &FileSystem{IsZip: true, readers: map[string]func() ([]byte, error){}}
	if err := f.addZipEntries(data, lim); err != nil {
		return nil, err
	}
	f.index = newNameIndex(slices.Sorted(maps.Keys(f.readers)))
	return f, nil
}

// isThreeMF reports whether the zip is itself a model.
func (f *FileSystem) isThreeMF() bool {
	isModelPart := func(name string) bool { return strings.EqualFold(path.Ext(name), ".model") }
	isPackage := f.readers["_rels/.rels"] != nil || f.readers["3D/3dmodel.model"] != nil
	return isPackage && slices.ContainsFunc(f.index.names, isModelPart)
}

// SelectModel returns the name of the model to load. For a zip, that is the model that entry names, or, if entry
// is empty, the only model or else the only glTF model. Otherwise it is the bundle's first file.
func (f *FileSystem) SelectModel(entry string) (string, error) {
	if !f.IsZip {
		return f.mainName, nil
	}

	models := slices.DeleteFunc(slices.Clone(f.index.names), func(name string) bool {
		return !format.HasModelExtension(name)
	})
	gltfModels := slices.DeleteFunc(slices.Clone(models), func(name string) bool {
		return !slices.Contains(format.GLTF.Extensions, strings.ToLower(path.Ext(name)))
	})
	switch {
	case len(models) == 0 && slices.ContainsFunc(f.index.names, format.HasConvertedExtension):
		return "", apperr.Invalid("%s", format.ConversionHint)
	case entry == "" && len(gltfModels) == 1:
		return gltfModels[0], nil
	case len(models) == 0:
		return "", apperr.Invalid("the zip contains no %s file among [%s]",
			format.DescribeExtensions(), apperr.QuoteNames(f.index.names))
	case entry == "" && len(models) == 1:
		return models[0], nil
	case entry == "":
		return "", apperr.Invalid(`the zip contains several models: set "entry" to one of %s`,
			apperr.QuoteNames(models))
	}

	name, err := newNameIndex(models).findName([]string{CleanPath(entry)})
	if err != nil {
		return "", apperr.Invalid(`"entry" is %.200q: set it to one of %s`, entry, apperr.QuoteNames(models))
	}
	return name, nil
}

// ResolveURI returns the name of the file that uri, which occurs in the file modelName, refers to. isExact is false
// if the name differs from the URI in letter case, Unicode normalization or directory.
func (f *FileSystem) ResolveURI(modelName, uri string) (name string, isExact bool, err error) {
	if name := GetDownloadPath(modelName, uri); name != f.mainName && f.readers[name] != nil {
		return name, true, nil
	}
	candidates := ListCandidatePaths(modelName, uri)
	name, err = f.index.findName(candidates)
	return name, slices.Contains(candidates, name), err
}

// ReadFile returns the content of a file whose name SelectModel or ResolveURI returned. It decompresses each zip entry
// at most once.
func (f *FileSystem) ReadFile(name string) ([]byte, error) { return f.readers[name]() }
