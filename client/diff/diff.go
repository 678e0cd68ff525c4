// Package diff renders two versions of a model from the same cameras, and measures how much their appearance differs.
package diff

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"glimpse/client/models"
	"glimpse/client/output"
	"glimpse/client/report"
	"glimpse/client/runner"
	"glimpse/client/upload"
)

const defaultOutputDirectory = "diffs"

// Options holds the arguments and flags of the diff command.
type Options struct {
	Old       string         `arg:"" help:"The old model, or a directory of models."`
	New       string         `arg:"" help:"The new model, or a directory of models."`
	Output    string         `short:"o" placeholder:"PATH" help:"A directory for the comparison images or, for two models, a .png file. Default: diffs/"`
	Threshold float64        `default:"6" help:"The highest score that passes. A score is the mean difference in color (CIE94), normal, roughness or metallic in the region that differs most, and at least 100 if a texture is lost or inverted."`
	Request   upload.Options `embed:""`
	Models    models.Options `embed:""`
	Force     bool           `short:"f" help:"Replace files that are not earlier outputs. An input is never replaced."`
	Runner    runner.Options `embed:""`
}

// Diff is a list of comparisons that share one request.
type Diff struct {
	options Options
	root    string
	shared  *upload.Shared
	pairs   []pair
	// outputDirectory is empty if the output is one named file.
	outputDirectory string
	guard           *output.Guard
}

// Plan validates options and pairs the models, without contacting a server. root is as for models.Model.Read.
func Plan(options Options, root string) (*Diff, error) {
	if !(options.Threshold > 0) { // This also rejects NaN.
		return nil, fmt.Errorf("--threshold is %v, but must be greater than 0", options.Threshold)
	}
	if err := options.Runner.CheckReportPaths(); err != nil {
		return nil, err
	}
	request, err := buildRequest(options.Request)
	if err != nil {
		return nil, err
	}

	d := &Diff{options: options, root: root}
	d.shared, err = upload.NewShared(request, root)
	if err != nil {
		return nil, err
	}
	d.pairs, err = findPairs(options)
	if err != nil {
		return nil, err
	}
	outputPaths, err := d.assignOutputPaths()
	if err != nil {
		return nil, err
	}

	inputs := output.Inputs{Root: root, Paths: append(slices.Clone(d.shared.Sources.Paths), options.Request.Request)}
	for i, p := range d.pairs {
		d.pairs[i].outputPath = outputPaths[i]
		inputs.Models = append(inputs.Models, p.oldModel, p.newModel)
	}
	d.guard, err = output.NewGuard(inputs, outputPaths, options.Runner.Report)
	return d, err
}

func (d *Diff) assignOutputPaths() ([]string, error) {
	if path := d.options.Output; output.IsFileName(path) {
		if len(d.pairs) != 1 || upload.NormalizeFormat(filepath.Ext(path)) != "png" {
			return nil, fmt.Errorf("-o %s: specify a directory, ending in /, or for two models a .png file", path)
		}
		return []string{path}, nil
	}

	d.outputDirectory = cmp.Or(d.options.Output, defaultOutputDirectory)
	named := make([]models.Model, len(d.pairs))
	for i, p := range d.pairs {
		named[i] = p.getLatestModel()
	}
	return output.AssignPaths(named, d.outputDirectory, ".png")
}

// Run compares the pairs, and returns an error if a score exceeds the threshold or a new model cannot be rendered.
func (d *Diff) Run(ctx context.Context, env runner.Environment) error {
	tasks := make([]runner.Task, len(d.pairs))
	for i, p := range d.pairs {
		tasks[i].Name = p.getLatestModel().Path
		tasks[i].Run = func(ctx context.Context, entry *report.Entry, _ func(float64)) error {
			c := &comparison{diff: d, server: env.Server, pair: p, entry: entry}
			return c.compareModels(ctx)
		}
	}

	run := runner.New("diff", d.options.Runner, env)
	run.Report.Threshold = &d.options.Threshold
	err := run.RunTasks(ctx, tasks)
	return run.Finish(err,
		report.Different, report.Similar, report.Identical, report.Added, report.Removed, report.Failed)
}
