package model

import (
	"context"
	"fmt"

	"glimpse/model/format"
	"glimpse/model/gltf"
	"glimpse/model/importer"
	"glimpse/model/obj"
	"glimpse/model/ply"
	"glimpse/model/stl"
	"glimpse/model/threemf"
)

// Importer reads one model file format.
type Importer interface {
	// Format returns the element of format.All that the importer reads.
	Format() *format.Format

	// Parse reads the structure and the materials of the model file in data. It checks every limit that counts and
	// headers can decide, and leaves the expensive decoding to the methods of the result.
	Parse(ctx context.Context, data []byte, session *importer.Session) (importer.Document, error)
}

// importers has one element for each of format.All.
var importers = []Importer{
	gltf.Importer{},
	obj.Importer{},
	stl.Importer{},
	ply.Importer{},
	threemf.Importer{},
}

func findImporter(fileFormat *format.Format) (Importer, error) {
	for _, candidate := range importers {
		if candidate.Format() == fileFormat {
			return candidate, nil
		}
	}
	return nil, fmt.Errorf("no importer for the format %s", fileFormat.Name)
}
