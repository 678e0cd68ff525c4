package service

import (
	"context"
	"slices"
	"time"

	"glimpse/codec"
	"glimpse/internal/apperr"
	"glimpse/internal/memfile"
	"glimpse/request"
	"glimpse/service/dispatch"
	"glimpse/service/source"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
	"glimpse/worker/protocol"
)

// maxStillViews is the number of views above which a request takes about as long as a video.
const maxStillViews = 16

// Rendering is the output of Render.
type Rendering struct {
	File   File
	Stages []protocol.Timing
	// GetSummary is set, in place of Stages, if the render is still in progress. File.Content then returns its error,
	// if it fails. After io.EOF, GetSummary returns the stages, and the warnings that File.Warnings lacks.
	GetSummary func() (stages []protocol.Timing, warnings []string)
	// Release frees File.Content, and cancels a render in progress. It must be called exactly once.
	Release func()
}

// Render reads a submission and renders it. timeout starts when the submission has been read.
func (s *Service) Render(
	ctx context.Context, caller tenant.Tenant, submission Submission, timeout time.Duration,
) (*Rendering, error) {
	start := time.Now()
	resolver := s.resolver.ForTenant(caller)
	upload := resolver.NewUpload()
	parsed, err := s.readSubmission(submission, upload, resolver.Budget())
	if err == nil && (parsed.Delivery != (request.Delivery{}) || parsed.Metadata != nil) {
		err = apperr.Invalid(
			"metadata, webhook and output.upload_url require POST /jobs: POST /render returns the file")
	}
	if err != nil {
		upload.Close()
		return nil, err
	}

	ctx, cancel := withRenderTimeout(ctx, timeout)
	command := dispatch.RenderCommand{
		Tenant:         caller,
		Request:        &parsed.Request,
		RequestJSON:    parsed.JSON,
		Attachments:    source.Attachments{Upload: upload},
		WorkClass:      chooseWorkClass(&parsed.Request),
		UploadDuration: time.Since(start),
	}
	render := func(onPartialOutput func(*pool.Result)) (*pool.Result, error) {
		defer upload.Close()
		defer cancel()
		command.OnPartialOutput = onPartialOutput
		return s.dispatcher.Render(ctx, command)
	}
	if submission.AcceptsStream && parsed.CountViews() > 1 {
		return streamRendering(render, cancel, resolver.Budget())
	}
	result, err := render(nil)
	if err != nil {
		return nil, err
	}
	return newRendering(result, resolver.Budget()), nil
}

// streamRendering calls render in the background, and returns when it has partial output or has finished.
func streamRendering(
	render func(onPartialOutput func(*pool.Result)) (*pool.Result, error), cancel func(), budget *memfile.Budget,
) (*Rendering, error) {
	stream := newOutputStream(budget)
	go func() { stream.finish(render(stream.update)) }()

	file, isPartial := stream.waitForStart()
	if !isPartial {
		result, err := stream.takeResult()
		if err != nil {
			return nil, err
		}
		return newRendering(result, budget), nil
	}
	return &Rendering{
		File: file,
		GetSummary: func() ([]protocol.Timing, []string) {
			wasSent := func(warning string) bool { return slices.Contains(file.Warnings, warning) }
			return stream.current.Stages, slices.DeleteFunc(stream.current.Warnings, wasSent)
		},
		Release: func() {
			cancel()
			stream.close()
		},
	}, nil
}

func chooseWorkClass(r *request.Request) pool.WorkClass {
	// The default format and the report are not animated.
	format := codec.SelectFormat(r.Output.Format, r.Output.Duration != nil)
	if format.Animated || r.CountViews() > maxStillViews {
		return pool.Video
	}
	return pool.Still
}

// newRendering counts result against the budget until it is released, because a slow client keeps it in memory.
func newRendering(result *pool.Result, budget *memfile.Budget) *Rendering {
	releaseBudget := budget.Reserve(result.Size)
	return &Rendering{
		File: File{
			ContentType: result.ContentType,
			Size:        result.Size,
			Content:     result.Body(),
			Warnings:    result.Warnings,
		},
		Stages: result.Stages,
		Release: func() {
			result.Close()
			releaseBudget()
		},
	}
}
