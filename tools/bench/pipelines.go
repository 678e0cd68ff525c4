package main

import (
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"glimpse/client"
)

const maxConcurrentSubmissions = 16

// runPipelinesTable measures startup and batch processing.
func (r *runner) runPipelinesTable() {
	const method = "Startup has a warm shader cache. Jobs render one triangle at 32x32, and are timed from the first " +
		"submission to the last completion. The command renders the first directory of `--models` at 512x512."
	r.runTable("Pipelines", method, []benchmark{
		{name: "startup to first image", measure: r.measureStartup},
		r.newModelBenchmark("small jobs", "1 triangle.glb", r.measureSmallJobs),
		{name: "a directory in one command", measure: r.measureBatchCommand},
	})
}

func (r *runner) measureStartup(result *row) error {
	median, err := measureMedian(r.getSlowRunCount(), func(int) (measurement, error) {
		var firstRender measurement
		err := r.withServer(cached, func(s *server) (err error) {
			firstRender, err = s.timeRender(newSampleRequest("shapes").toBody())
			firstRender.milliseconds = getElapsedMilliseconds(s.startTime)
			return err
		})
		return firstRender, err
	})
	result.addTiming(median)
	return err
}

func (r *runner) measureSmallJobs(result *row, model modelFile) error {
	body := object{"lighting": object{"shadows": false}}.withModel(model).withSize(newSquareSize(32)).toBody()
	jobCount := r.selectWorkload(2000, 200)

	return r.withServer(cached, func(s *server) error {
		if _, err := s.timeRender(body); err != nil {
			return err
		}
		start := time.Now()
		if err := s.runJobs(jobCount, body); err != nil {
			return err
		}
		milliseconds := getElapsedMilliseconds(start)
		result.addValue(timeColumn, milliseconds)
		result.addValue("Jobs per second", 1000*float64(jobCount)/milliseconds)
		return nil
	})
}

// runJobs submits body jobCount times and waits until every job has succeeded.
func (s *server) runJobs(jobCount int, body client.Body) error {
	jobIDs := make([]string, jobCount)
	var group errgroup.Group
	group.SetLimit(maxConcurrentSubmissions)
	for i := range jobIDs {
		group.Go(func() (err error) {
			jobIDs[i], err = s.Submit(s.ctx, body)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}

	for _, jobID := range jobIDs {
		if err := s.WaitForJob(s.ctx, jobID, nil); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) measureBatchCommand(result *row) error {
	return r.withServer(cached, func(s *server) error {
		command, err := r.timeClientCommand(s, r.Models[0], filepath.Join(r.tempDirectory, "batch"))
		result.addTiming(command)
		result.Note = string(getLastLine(command.output))
		return err
	})
}
