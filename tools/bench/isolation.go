package main

import (
	"context"
	"errors"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"glimpse/client"
)

// thumbnailInterval spreads the thumbnails over the passes of the long request.
const thumbnailInterval = 37 * time.Millisecond

// runIsolationTable measures how much long requests delay a short one.
func (r *runner) runIsolationTable() {
	const method = "Milliseconds for the `shapes` sample at 128x128, while other connections repeat a long request."
	valley := newSampleRequest("valley").withSize(newSquareSize(4096))
	newValleyBenchmark := func(name string, connectionCount int) benchmark {
		return benchmark{name: name, measure: func(result *row) error {
			return r.measureIsolation(result, valley, connectionCount)
		}}
	}
	r.runTable("Isolation", method, []benchmark{
		newValleyBenchmark("thumbnail alone", 0),
		newValleyBenchmark("thumbnail beside valley at 4096x4096", 1),
		newValleyBenchmark("thumbnail beside four of those", 4),
		{name: "thumbnail beside shapes at 8192x8192", measure: func(result *row) error {
			return r.measureIsolation(result, newSampleRequest("shapes").withSize(newSquareSize(8192)), 1)
		}},
		r.newModelBenchmark("thumbnail beside 6k blended quads", "6k blended quads.glb",
			func(result *row, model modelFile) error {
				return r.measureIsolation(result, object{}.withModel(model), 1)
			}),
	})
}

func (r *runner) measureIsolation(result *row, longRequest object, connectionCount int) error {
	thumbnail := newSampleRequest("shapes").withSize(newSquareSize(128))
	return r.withServer(cached, func(s *server) error {
		if _, err := s.measureRender(1, thumbnail); err != nil {
			return err
		}
		ctx, cancel := context.WithCancel(s.ctx)
		defer cancel()
		var longRequests errgroup.Group
		for range connectionCount {
			longRequests.Go(func() error { return s.repeatRender(ctx, longRequest.toBody()) })
		}

		var maxMilliseconds float64
		median, err := measureMedian(r.selectWorkload(100, 10), func(int) (measurement, error) {
			time.Sleep(thumbnailInterval)
			m, err := s.timeRender(thumbnail.toBody())
			maxMilliseconds = max(maxMilliseconds, m.milliseconds)
			return m, err
		})
		cancel()
		result.addValue(timeColumn, median.milliseconds)
		result.addValue("Maximum", maxMilliseconds)
		return errors.Join(err, longRequests.Wait())
	})
}

// repeatRender posts body until ctx ends or a request fails.
func (s *server) repeatRender(ctx context.Context, body client.Body) error {
	for {
		response, err := s.Do(ctx, http.MethodPost, "/render", body)
		if errors.Is(err, context.Canceled) {
			return nil
		}
		if err != nil {
			return err
		}
		response.Body.Close()
	}
}
