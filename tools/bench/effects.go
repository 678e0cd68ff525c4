package main

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"glimpse/client"
)

func (r *runner) runEffectsSuite() {
	benchmarks := []benchmark{
		r.newSampleEffectBenchmark("scanner", "valley"),
		r.newSampleEffectBenchmark("xray", "warehouse"),
		r.newSampleEffectBenchmark("obra_dinn", "ship"),
		r.newModelBenchmark("all three on "+trimExtension(terrain2mModel), terrain2mModel, r.measureAllEffects),
	}
	const method = "A 1080p PNG with and without the effect. GPU and pass times are means from `/metrics`, under load."
	r.runTable("Effects", method, benchmarks)
}

func (r *runner) newSampleEffectBenchmark(effect, sample string) benchmark {
	return benchmark{
		name: effect + " on " + sample,
		measure: func(result *row) error {
			return r.measureEffects(result, newSampleRequest(sample), object{effect: object{}})
		},
	}
}

func (r *runner) measureAllEffects(result *row, terrain modelFile) error {
	character, err := r.installModel(cesiumManModel)
	if err != nil {
		return err
	}
	// The character is half below the terrain, so that x-ray has an occluded part to highlight.
	addition := object{"path": character.name, "name": "guard", "scale": 0.3, "translation": []float64{0, 0.2, 0}}
	request := object{"scene": object{"add": []object{addition}}}.withModel(terrain)

	return r.measureEffects(result, request, object{
		"scanner":   object{},
		"xray":      object{"targets": []string{"guard"}},
		"obra_dinn": object{},
	})
}

// measureEffects compares request with and without effects.
func (r *runner) measureEffects(result *row, request, effects object) error {
	request = request.withSize(size1080p)
	return r.withServer(cached, func(s *server) error {
		baseWall, baseGPU, err := r.measureWallAndGPUTime(s, request)
		if err != nil {
			return err
		}
		effectWall, effectGPU, err := r.measureWallAndGPUTime(s, request.withFields("effects", effects))
		if err != nil {
			return err
		}

		result.addValue("Baseline ms", baseWall.milliseconds)
		result.addValue("Effect ms", effectWall.milliseconds)
		result.addRatio("Ratio", effectWall.milliseconds, baseWall.milliseconds)
		result.addValue("Baseline GPU ms", baseGPU.milliseconds)
		result.addValue("Effect GPU ms", effectGPU.milliseconds)
		result.addValue("Added GPU ms", effectGPU.milliseconds-baseGPU.milliseconds)
		result.Stages = effectGPU.stages
		return r.saveOutput(result.Name+".png", effectWall.output)
	})
}

func (r *runner) measureWallAndGPUTime(s *server, request object) (wall, gpu measurement, err error) {
	// The first render compiles the shaders.
	if _, err := s.measureRender(1, request); err != nil {
		return wall, gpu, err
	}
	gpu, err = r.measureGPUTime(s, request)
	if err != nil {
		return wall, gpu, err
	}
	wall, err = s.measureRender(r.Runs, request)
	return wall, gpu, err
}

// measureGPUTime returns the mean time of each pass. It measures under load, because an idle GPU lowers its clocks.
func (r *runner) measureGPUTime(s *server, request object) (measurement, error) {
	before, err := s.scrapePassTotals()
	if err != nil {
		return measurement{}, err
	}
	connectionCount := max(r.results.Cores/2, 1)
	if _, err := s.generateLoad(connectionCount, r.getLoadDuration(), []client.Body{request.toBody()}); err != nil {
		return measurement{}, err
	}
	after, err := s.scrapePassTotals()
	if err != nil {
		return measurement{}, err
	}

	var result measurement
	for _, pass := range slices.Sorted(maps.Keys(after)) {
		count := after[pass].count - before[pass].count
		if count == 0 {
			continue
		}
		milliseconds := 1000 * (after[pass].seconds - before[pass].seconds) / count
		result.milliseconds += milliseconds
		result.stages = append(result.stages, metric{Name: pass, Value: milliseconds})
	}
	return result, nil
}

// passTotal is the sum and the count of a pass's duration histogram.
type passTotal struct {
	seconds, count float64
}

var passTotalPattern = regexp.MustCompile(`(?m)^glimpse_gpu_pass_duration_seconds_(sum|count)\{pass="(\w+)"\} (\S+)$`)

// scrapePassTotals reads the totals of each pass from /metrics.
func (s *server) scrapePassTotals() (map[string]passTotal, error) {
	response, err := s.timeRequest(http.MethodGet, "/metrics", client.Body{}, nil)
	if err != nil {
		return nil, err
	}

	totals := map[string]passTotal{}
	for _, match := range passTotalPattern.FindAllStringSubmatch(string(response.output), -1) {
		series, pass := match[1], match[2]
		value, err := strconv.ParseFloat(match[3], 64)
		if err != nil {
			return nil, err
		}

		total := totals[pass]
		if series == "sum" {
			total.seconds = value
		} else {
			total.count = value
		}
		totals[pass] = total
	}
	return totals, nil
}
