// Package model loads model files into a scene.Model.
//
// Load opens the input, detects the format and runs that format's Importer. Everything that does not depend on the
// format is shared: zip files, limits, warnings, image decoding and mesh post-processing.
//
// To add a format, implement Importer in a new package, append it to importers, and add a row to format.All.
package model

import (
	"cmp"
	"context"
	"time"

	"glimpse/internal/limits"
	"glimpse/model/format"
	"glimpse/model/importer"
	"glimpse/model/vfs"
	"glimpse/scene"
)

// Options configures Load.
type Options struct {
	// Entry selects a model in a zip that contains several.
	Entry  string
	Limits limits.Limits
	// IgnoreMissingFiles omits a missing or unreadable texture with a warning, instead of failing.
	IgnoreMissingFiles bool
	// UpAxis is the vertical axis of the file, "y" or "z". If it is empty, the convention of the format applies.
	UpAxis string

	// ReserveMemory, if set, is called before each large allocation for decoded geometry, animations or images. It may
	// block, and must be safe for concurrent use. An error aborts the load.
	ReserveMemory func(byteCount int64) error

	// OnImageSizes, if set, is called when the model has its materials and its images have their sizes, which are
	// within Limits. It may set the Pix of an image to the memory to decode into, such as a mapped GPU buffer.
	// Nothing writes to that memory after Load returns.
	OnImageSizes func(*scene.Model)

	// OnMeshesDecoded, if set, is called after OnImageSizes, when the meshes are final. Images may still be decoding,
	// so a geometry upload that starts here overlaps them. An error aborts the load.
	OnMeshesDecoded func() error
}

// Timing holds the durations of the two stages of Load.
type Timing struct {
	Parse  time.Duration // reading the structure of the file
	Decode time.Duration // decoding geometry, animations and images
}

// Load reads the model in bundle, whose first file is a model or a zip that contains one. The result shares no memory
// with bundle. The Timing is valid even if Load fails.
func Load(ctx context.Context, bundle vfs.Bundle, options Options) (*scene.Model, Timing, error) {
	if err := ctx.Err(); err != nil {
		return nil, Timing{}, err
	}
	session := &importer.Session{
		Limits:             options.Limits,
		Budget:             importer.NewBudget(options.Limits),
		Warnings:           &importer.Warnings{},
		IgnoreMissingFiles: options.IgnoreMissingFiles,
	}

	start := time.Now()
	document, err := parseBundle(ctx, bundle, &options, session)
	timing := Timing{Parse: time.Since(start)}
	if err != nil {
		return nil, timing, err
	}

	err = decodeDocument(ctx, document, options, session)
	timing.Decode = time.Since(start) - timing.Parse
	if err != nil {
		return nil, timing, err
	}

	model := document.Model()
	model.Warnings = session.Warnings.List()
	return model, timing, nil
}

// parseBundle selects the model file in bundle and parses it with the importer for its format. It completes
// session and options.UpAxis.
func parseBundle(
	ctx context.Context, bundle vfs.Bundle, options *Options, session *importer.Session,
) (importer.Document, error) {
	files, err := vfs.Open(bundle, options.Limits)
	if err != nil {
		return nil, err
	}
	name, err := files.SelectModel(options.Entry)
	if err != nil {
		return nil, err
	}
	if options.Entry != "" && !files.IsZip {
		session.Warnings.Addf(`ignored "entry": the file is not a zip`)
	}

	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	data = format.ConvertUTF16(data)
	fileFormat, err := format.Detect(name, data)
	if err != nil {
		return nil, err
	}
	formatImporter, err := findImporter(fileFormat)
	if err != nil {
		return nil, err
	}

	session.Budget.OnReserve = options.ReserveMemory
	options.UpAxis = cmp.Or(options.UpAxis, fileFormat.UpAxis)
	session.Files = files
	session.ModelName = name
	return formatImporter.Parse(ctx, data, session)
}

// decodeDocument decodes the images and the geometry concurrently. An image error takes precedence over any other.
func decodeDocument(
	ctx context.Context, document importer.Document, options Options, session *importer.Session,
) error {
	imageJobs, err := prepareImageJobs(ctx, document, session)
	if err != nil {
		return err
	}
	if options.ReserveMemory != nil {
		if err := options.ReserveMemory(sumImageBytes(document.Model())); err != nil {
			return err
		}
	}
	if options.OnImageSizes != nil {
		options.OnImageSizes(document.Model())
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	imageResult := make(chan error, 1)
	go func() {
		err := importer.RunJobs(ctx, imageJobs)
		if err != nil {
			cancel()
		}
		imageResult <- err
	}()

	meshErr := decodeMeshes(ctx, document, options, session)
	return cmp.Or(<-imageResult, meshErr)
}

func sumImageBytes(model *scene.Model) (byteCount int64) {
	for _, image := range model.Images {
		byteCount += int64(image.Format.RowBytes(image.Width) * image.Height)
	}
	return byteCount
}

func decodeMeshes(ctx context.Context, document importer.Document, options Options, session *importer.Session) error {
	if err := document.DecodeGeometry(ctx); err != nil {
		return err
	}
	if options.UpAxis == "z" {
		rotateToYUp(document.Model())
	}
	if err := postProcessMeshes(document.Model(), session); err != nil {
		return err
	}
	if options.OnMeshesDecoded == nil {
		return nil
	}
	return options.OnMeshesDecoded()
}
