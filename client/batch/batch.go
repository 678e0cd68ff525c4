// Package batch renders local model files through a server, and skips the outputs that are up to date.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"glimpse/client/models"
	"glimpse/client/output"
	"glimpse/client/report"
	"glimpse/client/runner"
	"glimpse/client/terminal"
	"glimpse/client/upload"
)

// Options holds the arguments and flags of the render command.
type Options struct {
	Inputs  []string       `arg:"" optional:"" help:"Model files, zip archives, directories to search, or glob patterns. Omit if the request specifies a scene."`
	Output  string         `short:"o" placeholder:"PATH" help:"An output file, whose extension sets the format, or a directory that mirrors the inputs. Default: renders/"`
	Request upload.Options `embed:""`
	Effect  []string       `placeholder:"NAME" predictor:"effect" help:"Enable an effect: scanner, xray or obra_dinn."`
	Format  string         `placeholder:"NAME" predictor:"format" help:"Output format: png, webm, mp4, gif, jpeg, webp, exr or json. Default: from the output's extension."`
	Unpack  bool           `help:"Extract each zip archive into a directory that is named after its model, as for a data set."`
	Models  models.Options `embed:""`
	Force   bool           `short:"f" help:"Also render the outputs that are up to date, and replace files that are not earlier outputs. An input is never replaced."`
	Prune   bool           `help:"Delete the unmodified earlier outputs whose model no longer exists."`
	Job     bool           `help:"Use the job queue, for renders that take longer than the server's --render-timeout. Ctrl-C cancels the jobs."`
	Runner  runner.Options `embed:""`
}

// Batch is a list of renders that share one request.
type Batch struct {
	options Options
	root    string
	shared  *upload.Shared
	items   []item
	// outputDirectory is empty if the output is one named file.
	outputDirectory string
	orphans         []string // the outputs that --prune deletes
	guard           *output.Guard
}

// Plan validates options and finds the models, without contacting a server. root is as for models.Model.Read.
func Plan(options Options, root string) (*Batch, error) {
	if err := options.Runner.CheckReportPaths(); err != nil {
		return nil, err
	}
	request, err := options.Request.BuildRequest(options.Effect, options.Format)
	if err != nil {
		return nil, err
	}
	found, err := findModels(options, request)
	if err != nil {
		return nil, err
	}

	b := &Batch{options: options, root: root}
	extension := request.GetOutputExtension()
	if options.Unpack {
		if extension != ".zip" || output.IsFileName(options.Output) {
			return nil, errors.New("--unpack requires an output directory, and a request that produces a zip archive")
		}
		extension = ""
	}
	if output.IsFileName(options.Output) {
		b.items, err = planFileOutput(found, options.Output, request)
	} else {
		b.outputDirectory = cmp.Or(options.Output, defaultOutputDirectory)
		b.items, err = planDirectoryOutput(found, b.outputDirectory, extension)
	}
	if err != nil {
		return nil, err
	}
	b.shared, err = upload.NewShared(request, root)
	if err != nil {
		return nil, err
	}
	if err := b.findOrphans(found); err != nil {
		return nil, err
	}
	return b, b.createGuard(found)
}

func (b *Batch) findOrphans(found []models.Model) error {
	if !b.options.Prune {
		return nil
	}
	if b.outputDirectory == "" || len(b.options.Inputs) == 0 {
		return errors.New("--prune requires input models and an output directory")
	}
	orphans, err := output.FindOrphans(b.outputDirectory, found)
	if err != nil {
		return fmt.Errorf("--prune: %w", err)
	}

	// When a.glb replaces a.gltf, the output of the deleted model is also that of the new one.
	isPlanned := map[string]bool{}
	for _, it := range b.items {
		isPlanned[strings.ToLower(it.outputPath)] = true
	}
	b.orphans = slices.DeleteFunc(orphans, func(path string) bool { return isPlanned[strings.ToLower(path)] })
	return nil
}

func (b *Batch) createGuard(found []models.Model) error {
	outputPaths := slices.Clone(b.orphans)
	for _, it := range b.items {
		outputPaths = append(outputPaths, it.outputPath)
	}
	inputs := output.Inputs{
		Models: found,
		Root:   b.root,
		Paths:  append(slices.Clone(b.shared.Sources.Paths), b.options.Request.Request),
	}

	var err error
	b.guard, err = output.NewGuard(inputs, outputPaths, b.options.Runner.Report)
	return err
}

// Run renders the batch, and returns an error if any render fails.
func (b *Batch) Run(ctx context.Context, env runner.Environment) error {
	tasks := make([]runner.Task, len(b.items))
	for i, it := range b.items {
		tasks[i].Name = cmp.Or(it.model.Path, it.outputPath)
		tasks[i].Run = func(ctx context.Context, entry *report.Entry, onProgress func(float64)) error {
			r := &itemRenderer{batch: b, env: env, item: it} // It holds the model's files, so it is created late.
			return r.renderItem(ctx, entry, onProgress)
		}
	}

	run := runner.New("render", b.options.Runner, env)
	err := run.RunTasks(ctx, tasks)
	if err == nil {
		run.Report.Pruned, err = b.removeOrphans(env)
	}
	return run.Finish(err, report.Rendered, report.Current, report.Failed)
}

func (b *Batch) removeOrphans(env runner.Environment) (removed []string, err error) {
	for _, path := range b.orphans {
		if b.guard.CheckNotInput(path) != nil {
			continue
		}
		if err := output.Remove(path); err != nil {
			return removed, fmt.Errorf("--prune: %w", err)
		}
		output.RemoveEmptyDirectories(path, b.outputDirectory)
		terminal.PrintMessage(env.Stderr, path, "pruned", "its model no longer exists")
		removed = append(removed, path)
	}
	return removed, nil
}
