package diff

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"glimpse/client"
	"glimpse/client/output"
	"glimpse/client/report"
	"glimpse/model/vfs"
)

// comparison compares one pair, and records the result in entry.
type comparison struct {
	diff   *Diff
	server *client.Client
	pair   pair
	entry  *report.Entry
}

func (c *comparison) compareModels(ctx context.Context) error {
	if err := c.removeEarlierOutput(); err != nil {
		return err
	}
	if c.pair.newModel.Path == "" {
		c.entry.Status = report.Removed
		return nil
	}

	newVersion, err := c.readVersion(c.pair.newModel)
	if err != nil {
		return err
	}
	oldVersion, err := c.readVersion(c.pair.oldModel)
	if err != nil {
		return fmt.Errorf("%s: %w", c.pair.oldModel.Path, err)
	}
	if slices.EqualFunc(oldVersion.bundle.Files, newVersion.bundle.Files, isSameFile) {
		c.entry.Status = report.Identical
		return nil
	}

	c.entry.Warnings = slices.Concat(c.diff.shared.Sources.Warnings, newVersion.bundle.Warnings)
	if err := newVersion.fetchMeasurements(ctx); err != nil {
		return err
	}
	c.entry.Warnings = append(c.entry.Warnings, newVersion.measurements.Warnings...)
	c.entry.Stats = new(newVersion.measurements.ModelStats) // A copy does not keep the model's files in memory.
	if c.pair.oldModel.Path == "" {
		return c.renderAddedModel(ctx, newVersion)
	}

	err = oldVersion.fetchMeasurements(ctx)
	if client.StatusOf(err) == http.StatusUnprocessableEntity { // A change that repairs a model must pass.
		c.entry.Warnings = append(c.entry.Warnings, fmt.Sprintf("%s is not compared: %v", c.pair.oldModel.Path, err))
		return c.renderAddedModel(ctx, newVersion)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.pair.oldModel.Path, err)
	}
	c.entry.OldStats = new(oldVersion.measurements.ModelStats)
	if oldCount, newCount := c.entry.OldStats.Textures, c.entry.Stats.Textures; newCount < oldCount {
		// This is not an error, because optimizers merge duplicate textures and replace uniform ones with factors.
		warning := fmt.Sprintf("the number of textures decreased from %d to %d", oldCount, newCount)
		c.entry.Warnings = append(c.entry.Warnings, warning)
	}
	return c.compareVersions(ctx, oldVersion, newVersion)
}

// isSameFile ignores the name, which for a referenced file follows from the content of the model.
func isSameFile(a, b vfs.File) bool { return bytes.Equal(a.Data, b.Data) }

// removeEarlierOutput deletes the image from an earlier command, which would otherwise show an outdated difference.
func (c *comparison) removeEarlierOutput() error {
	path := c.pair.outputPath
	if _, isUnmodified := output.ReadStamp(path); !isUnmodified {
		return nil
	}
	if err := c.diff.guard.CheckNotInput(path); err != nil {
		return err
	}
	return output.Remove(path)
}

func (c *comparison) renderAddedModel(ctx context.Context, version *modelVersion) error {
	sheet, err := version.renderSheet(ctx, version.measurements.Views, nil)
	if err != nil {
		return err
	}
	c.entry.Status = report.Added
	return c.saveImage(stackRows(imageRow{label: "new", image: sheet}))
}

func (c *comparison) compareVersions(ctx context.Context, oldVersion, newVersion *modelVersion) error {
	views := slices.Clone(oldVersion.measurements.Views)
	for i, newView := range newVersion.measurements.Views {
		views[i].Camera = mergeCameras(views[i].Camera, newView.Camera)
	}

	var sheets [2]renderedSheets
	for i, version := range []*modelVersion{oldVersion, newVersion} {
		for index, stage := range comparedStages {
			var err error
			if sheets[i][index], err = version.renderSheet(ctx, views, stage.name); err != nil {
				return err
			}
		}
	}

	differences := computeDifferences(sheets[0], sheets[1])
	score := math.Round(10*differences.computeScore()) / 10
	changes := findTextureChanges(oldVersion.measurements.TextureSamples, newVersion.measurements.TextureSamples)
	if len(changes) > 0 {
		score = max(score, textureChangeScore)
		c.entry.Warnings = append(c.entry.Warnings, changes...)
	}
	threshold := c.diff.options.Threshold
	c.entry.Score = &score
	c.entry.Status = report.Similar
	if score > threshold {
		c.entry.Status = report.Different
		c.entry.Error = fmt.Sprintf("score %.1f exceeds --threshold %v: see %s", score, threshold, c.pair.outputPath)
	}
	heatMapLabel := strings.Join(append([]string{fmt.Sprintf("score %.1f", score)}, changes...), "; ")
	return c.saveImage(stackRows(
		imageRow{label: "old", image: sheets[0].getColor()},
		imageRow{label: "new", image: sheets[1].getColor()},
		imageRow{label: heatMapLabel, image: drawHeatMap(differences, sheets[1].getColor(), threshold)},
	))
}

func (c *comparison) saveImage(content image.Image) error {
	path := c.pair.outputPath
	if err := c.diff.guard.CheckOutput(path, c.diff.outputDirectory == "" || c.diff.options.Force); err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, content); err != nil {
		return err
	}
	if err := output.Save(path, &encoded, &output.Stamp{}, time.Now()); err != nil {
		return err
	}
	c.entry.Output = path
	return nil
}
