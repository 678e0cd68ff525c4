// Package runner runs the tasks of a command concurrently, and reports their progress and results.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"glimpse/client"
	"glimpse/client/report"
)

var errInterrupted = errors.New("interrupted")

// Options holds the flags that the render and diff commands share.
type Options struct {
	Parallel      int      `short:"j" default:"8" help:"Maximum number of models that are processed concurrently."`
	Report        []string `sep:"none" placeholder:"FILE" help:"Write a report as .json, JUnit .xml, or a self-contained .html contact sheet. Repeatable."`
	FailOnWarning bool     `help:"Exit with status 1 if any model has a warning."`
}

// CheckReportPaths returns an error if the format of a report is unknown.
func (options Options) CheckReportPaths() error {
	var errs []error
	for _, path := range options.Report {
		errs = append(errs, report.CheckPath(path))
	}
	return errors.Join(errs...)
}

// Environment is the server and the output streams of a command.
type Environment struct {
	Server    *client.Client
	Readiness client.Readiness
	// Stdout receives the summary. Stderr receives warnings, errors and progress.
	Stdout, Stderr io.Writer
}

// Task processes one model.
type Task struct {
	Name string
	// Run fills in entry, except for Passed. A returned error sets the status to failed. To fail with another status,
	// Run sets entry.Error.
	Run func(ctx context.Context, entry *report.Entry, onProgress func(fraction float64)) error
}

// Runner holds the state of one command.
type Runner struct {
	Report report.Report

	options   Options
	env       Environment
	startTime time.Time
	progress  *progressReporter
}

// New returns a runner for the command with the given name.
func New(command string, options Options, env Environment) *Runner {
	return &Runner{
		Report:    report.Report{Command: command, Renderer: env.Readiness.Renderer, Version: env.Readiness.Version},
		options:   options,
		env:       env,
		startTime: time.Now(),
	}
}

// RunTasks runs tasks and adds their entries to Report. It returns only an error that aborted the remaining tasks.
func (r *Runner) RunTasks(ctx context.Context, tasks []Task) error {
	r.progress = newProgressReporter(r.env.Stderr, len(tasks))
	defer r.progress.removeBar()
	for _, task := range tasks {
		r.Report.Files = append(r.Report.Files, &report.Entry{Name: task.Name, Status: report.NotDone})
	}

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(r.options.Parallel, 1))
	for index, task := range tasks {
		group.Go(func() error { return r.runTask(ctx, index, task) })
	}
	return group.Wait()
}

func (r *Runner) runTask(ctx context.Context, index int, task Task) error {
	if ctx.Err() != nil {
		return errInterrupted
	}
	entry := &report.Entry{Name: task.Name}
	startTime := time.Now()
	err := task.Run(ctx, entry, func(fraction float64) { r.progress.setFraction(index, fraction) })
	if abortErr := getAbortError(ctx, err); abortErr != nil {
		return abortErr
	}

	if err != nil {
		entry.Status = report.Failed
		entry.Error = err.Error()
	}
	if entry.Seconds == 0 {
		entry.Seconds = time.Since(startTime).Seconds()
	}
	if entry.Error == "" && r.options.FailOnWarning && len(entry.Warnings) > 0 {
		entry.Error = "the model has warnings (--fail-on-warning)"
	}
	entry.Passed = entry.Error == ""
	r.Report.Files[index] = entry

	for _, warning := range entry.Warnings {
		r.progress.printMessage(task.Name, "warning", warning)
	}
	if !entry.Passed {
		r.progress.printMessage(task.Name, "error", entry.Error)
	}
	r.progress.markFinished(index)
	return nil
}

// getAbortError returns an error if taskErr would recur for every remaining task.
func getAbortError(ctx context.Context, taskErr error) error {
	switch {
	case taskErr == nil:
		return nil
	case ctx.Err() != nil:
		return errInterrupted
	case client.StatusOf(taskErr) == http.StatusUnauthorized:
		return fmt.Errorf("%w; set GLIMPSE_API_KEY or --api-key", taskErr)
	case errors.Is(taskErr, client.ErrUnavailable):
		return fmt.Errorf("%w (see --patience)", taskErr)
	default:
		return nil
	}
}
