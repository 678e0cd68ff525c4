package main

import (
	"bytes"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"glimpse/client"
)

// warmupRunCount is the number of untimed runs before a measurement. The peer scripts use the same number.
const warmupRunCount = 2

// measurement is the timing of one request, or the median timing of several.
type measurement struct {
	milliseconds float64
	stages       []metric
	output       []byte // response body of the last request
}

func (m measurement) getOutputKilobytes() float64 {
	return float64(len(m.output)) / 1000
}

// runFunc performs and times one run.
type runFunc func(runIndex int) (measurement, error)

// measureMedian performs the warm-up runs and runCount timed runs, and returns the median times. Run indices count
// down, so that the returned output is always that of index 0.
func measureMedian(runCount int, run runFunc) (measurement, error) {
	var measurements []measurement
	for runIndex := runCount + min(warmupRunCount, runCount) - 1; runIndex >= 0; runIndex-- {
		m, err := run(runIndex)
		if err != nil {
			return m, err
		}
		if runIndex < runCount {
			measurements = append(measurements, m)
		}
	}

	last := measurements[len(measurements)-1]
	result := measurement{
		milliseconds: computeMedian(measurements, func(m measurement) float64 { return m.milliseconds }),
		output:       last.output,
	}
	for _, stage := range last.stages {
		median := computeMedian(measurements, func(m measurement) float64 {
			match, _ := findMetric(m.stages, stage.Name)
			return match.Value
		})
		result.stages = append(result.stages, metric{Name: stage.Name, Value: median})
	}
	return result, nil
}

func computeMedian(measurements []measurement, getValue func(measurement) float64) float64 {
	var values []float64
	for _, m := range measurements {
		values = append(values, getValue(m))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// timeRequest measures a request until the last byte of its response, which it appends to buffer.
func (s *server) timeRequest(method, path string, body client.Body, buffer []byte) (measurement, error) {
	start := time.Now()
	response, err := s.Do(s.ctx, method, path, body)
	if err != nil {
		return measurement{}, err
	}
	defer response.Body.Close()

	output := bytes.NewBuffer(buffer)
	output.Grow(int(response.ContentLength) + bytes.MinRead)
	_, err = output.ReadFrom(response.Body)
	return measurement{
		milliseconds: getElapsedMilliseconds(start),
		stages:       append(parseServerTiming(response.Header), parseServerTiming(response.Trailer)...),
		output:       output.Bytes(),
	}, err
}

func (s *server) timeRender(body client.Body) (measurement, error) {
	return s.timeRequest(http.MethodPost, "/render", body, nil)
}

// newRenderRun returns a run that posts body. The server does not cache outputs, so every run renders.
func (s *server) newRenderRun(body client.Body) runFunc {
	return func(int) (measurement, error) { return s.timeRender(body) }
}

// measureRender returns the median timing of rendering request.
func (s *server) measureRender(runCount int, request object) (measurement, error) {
	return measureMedian(runCount, s.newRenderRun(request.toBody()))
}

func getElapsedMilliseconds(start time.Time) float64 {
	return time.Since(start).Seconds() * 1000
}

// parseServerTiming returns the entries of the Server-Timing headers that have a duration.
func parseServerTiming(header http.Header) []metric {
	var stages []metric
	for entry := range strings.SplitSeq(strings.Join(header.Values("Server-Timing"), ","), ",") {
		name, parameters, _ := strings.Cut(entry, ";")
		_, duration, _ := strings.Cut(parameters, "dur=")
		duration, _, _ = strings.Cut(duration, ";")
		if milliseconds, err := strconv.ParseFloat(duration, 64); err == nil {
			stages = append(stages, metric{Name: strings.TrimSpace(name), Value: milliseconds})
		}
	}
	return stages
}
