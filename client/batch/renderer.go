package batch

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"glimpse/client"
	"glimpse/client/output"
	"glimpse/client/report"
	"glimpse/client/runner"
	"glimpse/client/upload"
	"glimpse/model/vfs"
)

// itemRenderer renders one item of a batch.
type itemRenderer struct {
	batch *Batch
	env   runner.Environment
	item  item

	files vfs.Bundle
	stamp output.Stamp
}

func (r *itemRenderer) renderItem(ctx context.Context, entry *report.Entry, onProgress func(float64)) error {
	canReplaceAny := r.batch.outputDirectory == "" || r.batch.options.Force
	// SaveDirectory checks each file of a directory.
	if err := r.batch.guard.CheckOutput(r.item.outputPath, canReplaceAny || r.batch.options.Unpack); err != nil {
		return err
	}
	model, err := r.item.model.Read(r.batch.root)
	if err != nil {
		return err
	}
	r.files = model.Files
	entry.Warnings = slices.Concat(r.batch.shared.Sources.Warnings, model.Warnings)

	entry.Status, err = r.updateOutput(ctx, onProgress)
	if err != nil {
		return err
	}
	entry.Output = r.item.outputPath
	entry.Warnings = append(entry.Warnings, r.stamp.Warnings...)
	entry.Seconds = r.stamp.Seconds

	if len(r.batch.options.Runner.Report) > 0 && r.stamp.Stats == nil {
		if err := r.addStatsToStamp(ctx); err != nil {
			return fmt.Errorf("measuring the model for --report: %w", err)
		}
	}
	entry.Stats = r.stamp.Stats
	return nil
}

// updateOutput renders the output unless it is current, and sets r.stamp.
func (r *itemRenderer) updateOutput(ctx context.Context, onProgress func(float64)) (report.Status, error) {
	modelPath, outputPath := r.item.model.Path, r.item.outputPath
	fingerprint := r.batch.shared.ComputeFingerprint(r.files, r.env.Readiness)
	if !r.batch.options.Force && fingerprint != nil {
		if stamp, ok := output.ReadStamp(outputPath); ok && bytes.Equal(stamp.Fingerprint, fingerprint) {
			r.stamp = stamp
			if r.stamp.SetModelPath(modelPath, outputPath) {
				return report.Current, output.WriteStamp(outputPath, r.stamp)
			}
			return report.Current, nil
		}
	}

	r.stamp = output.Stamp{Fingerprint: fingerprint}
	r.stamp.SetModelPath(modelPath, outputPath)
	startTime := time.Now()
	return report.Rendered, r.sendRequest(ctx, nil, onProgress, func(result client.Result) error {
		content := eofNotifier{reader: result.Content, onEOF: func() { r.stamp.Warnings = result.ListWarnings() }}
		if r.batch.options.Unpack {
			return r.batch.guard.SaveDirectory(outputPath, content, r.batch.options.Force, &r.stamp, startTime)
		}
		return output.Save(outputPath, content, &r.stamp, startTime)
	})
}

// eofNotifier calls onEOF when reader has been read to its end.
type eofNotifier struct {
	reader io.Reader
	onEOF  func()
}

func (n eofNotifier) Read(p []byte) (int, error) {
	count, err := n.reader.Read(p)
	if errors.Is(err, io.EOF) {
		n.onEOF()
	}
	return count, err
}

func (r *itemRenderer) addStatsToStamp(ctx context.Context) error {
	err := r.sendRequest(ctx, buildStatsOverrides(r.batch.shared.Request), nil, func(result client.Result) error {
		return json.UnmarshalRead(result.Content, &r.stamp.Stats)
	})
	if err != nil {
		return err
	}
	return output.WriteStamp(r.item.outputPath, r.stamp)
}

// buildStatsOverrides reduces request to a minimal render of its scene, whose response is the server's report. The
// upload has the same files, so the worker finds the model in its cache.
func buildStatsOverrides(request upload.Request) map[string]any {
	overrides := map[string]any{}
	for name := range request {
		if name != "scene" && name != "time" {
			overrides[name] = nil
		}
	}
	overrides["output"] = map[string]any{"format": "json", "stage": "ids", "width": 1, "height": 1}
	return overrides
}

func (r *itemRenderer) sendRequest(
	ctx context.Context, overrides map[string]any, onProgress func(float64), consume func(client.Result) error,
) error {
	body, err := r.batch.shared.BuildBody(r.files, overrides)
	if err != nil {
		return err
	}
	if r.batch.options.Job {
		return r.env.Server.RenderAsJob(ctx, body, onProgress, consume)
	}
	return r.env.Server.Render(ctx, body, consume)
}
