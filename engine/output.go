package engine

import (
	"context"
	"image"
	"io"

	"glimpse/codec/encoding"
	"glimpse/codec/sink"
	"glimpse/internal/jsonutil"
	"glimpse/render/frame"
	"glimpse/render/post"
)

// maxInMemoryPixels is the number of pixels, over all images, above which an archive is written to a temporary file.
const maxInMemoryPixels = 1 << 26

// writeOutput draws and encodes every view, and returns the media type of what it wrote.
func (r *renderTask) writeOutput(ctx context.Context) (mediaType string, err error) {
	settings := r.plan.Settings
	pixelCount := settings.Size.X * settings.Size.Y * len(settings.Views) * len(r.request.Output.ListStages())
	w, err := r.task.CreateOutput(r.request.IsVideo() || r.request.IsArchive() && pixelCount > maxInMemoryPixels)
	if err != nil {
		return "", err
	}
	destination := sink.NewFile(w)
	if r.request.IsArchive() {
		destination = sink.NewZip(r.wrapArchiveWriter(w), r.engine.limits.MaxUnpacked)
	}
	if r.request.MeasuresObjects() {
		r.visibleObjects = make([][]VisibleObjectReport, len(settings.Views))
	}

	if r.request.IsReportOnly() {
		err = r.drawWithoutReadback(ctx)
	} else {
		err = r.addImagesInEachSize(ctx, destination)
	}
	if err == nil {
		r.warnAboutBlankImages()
		err = r.addMetadata(ctx, destination)
	}
	if err == nil {
		err = destination.Close()
	}
	return destination.MediaType(), sink.WrapFileError(err)
}

// addMetadata adds the JSON files. transforms.json is last, because data set tools take it as the mark of completion.
func (r *renderTask) addMetadata(ctx context.Context, destination sink.Sink) error {
	var artifacts []sink.Artifact
	if r.plan.Settings.CollectReport {
		textureSamples, err := r.sampleTextures(ctx)
		if err != nil {
			return err
		}
		artifacts = append(artifacts, newJSONArtifact("report.json", r.newReport(textureSamples)))
	}
	if r.request.Sprites != nil && r.request.IsArchive() {
		artifacts = append(artifacts, newJSONArtifact("atlas.json", r.newAtlas()))
	}
	if r.request.IsNeRF() && r.request.IsArchive() {
		artifacts = append(artifacts, newJSONArtifact("transforms.json", r.newTransforms()))
	}
	if len(artifacts) == 0 {
		return nil
	}
	return destination.Add(ctx, artifacts...)
}

func newJSONArtifact(name string, value any) sink.Artifact {
	write := func(_ context.Context, w io.Writer) error {
		data, err := jsonutil.Marshal(value)
		if err != nil {
			return err
		}
		_, err = w.Write(data)
		return err
	}
	return sink.Artifact{Name: name, MediaType: "application/json", Write: write}
}

// drawWithoutReadback draws every view, so that effects can take their measurements.
func (r *renderTask) drawWithoutReadback(ctx context.Context) error {
	if err := r.reserveDrawMemory(ctx); err != nil {
		return err
	}
	return r.drawAllViews(ctx, func(int, []post.Image) {})
}

// addImagesInEachSize starts with the largest size, whose memory also suffices for the others.
func (r *renderTask) addImagesInEachSize(ctx context.Context, destination sink.Sink) error {
	stems := r.request.ListFileStems()
	r.hasContent = make(contentFlags, len(stems))
	if err := r.reserveOutputMemory(ctx, len(stems)); err != nil {
		return err
	}
	if err := r.addImages(ctx, destination, stems); err != nil {
		return err
	}
	for _, size := range r.request.Output.ListSizes()[1:] {
		if err := r.withSize(ctx, size, func() error { return r.addImages(ctx, destination, stems) }); err != nil {
			return err
		}
	}
	return nil
}

// withSize calls run with a renderer of the same views in another size, and then restores the original one.
func (r *renderTask) withSize(ctx context.Context, size image.Point, run func() error) error {
	plan, effects, renderer, visibleObjects := r.plan, r.effects, r.renderer, r.visibleObjects
	settings := *plan.Settings
	settings.Size, settings.CollectReport = size, false
	settings.Outputs = settings.Outputs[:len(r.request.Output.ListStages())]
	r.plan = &frame.Plan{
		Settings:    &settings,
		Scene:       plan.Scene,
		Environment: plan.Environment,
		PoseAt:      plan.PoseAt,
		Memory:      plan.Memory,
	}
	r.visibleObjects = nil
	defer func() {
		for _, warning := range r.plan.Warnings() {
			plan.Warn("%s", warning)
		}
		r.plan, r.effects, r.renderer, r.visibleObjects = plan, effects, renderer, visibleObjects
	}()

	if err := r.createRenderer(ctx); err != nil {
		return err
	}
	defer r.renderer.Close()
	return run()
}

// addImages adds a file for each stage of each stem. A stem stands for a view, a sprite sheet or a video.
func (r *renderTask) addImages(ctx context.Context, destination sink.Sink, stems []string) error {
	encoders, err := r.createEncoders()
	if err != nil {
		return err
	}
	var stills *stillQueue
	if !r.request.IsVideo() {
		stills = r.startStillQueue(ctx, len(stems), encoders)
		defer stills.close()
	}

	var artifacts []sink.Artifact
	for stemIndex, stem := range stems {
		for stageIndex, name := range r.request.ListFileNames(stem, r.plan.Settings.Size) {
			encoder := encoders[stageIndex]
			var source encoding.FrameSource
			if stills != nil {
				source = stills.newSource(stemIndex, stageIndex)
			} else {
				video := r.newVideoSource(encoder)
				defer video.close()
				source = video.getFrame
			}
			artifacts = append(artifacts, sink.Artifact{
				Name:      name,
				MediaType: r.request.Format.MediaType,
				Large:     r.request.IsVideo(),
				Write:     func(ctx context.Context, w io.Writer) error { return r.encode(ctx, encoder, w, source) },
			})
		}
	}
	return destination.Add(ctx, artifacts...)
}
