package main

import (
	"encoding/json/v2"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

const peerFOVDegrees = 45

// getPeerRequest returns a request, without a source, that matches the camera, lighting and anti-aliasing of the
// peer scripts.
func (r *runner) getPeerRequest(model modelFile, size imageSize) (object, error) {
	if request, ok := r.peerRequests[model]; ok {
		return request.withSize(size), nil
	}

	bounds, err := r.fetchBounds(model)
	if err != nil {
		return nil, err
	}
	radius := bounds.Max.Sub(bounds.Min).Len() / 2
	request := object{
		"scene": object{"animation": "none"},
		"camera": object{
			"azimuth":   initialAzimuth,
			"elevation": 20,
			"fov":       peerFOVDegrees,
			"target":    bounds.Min.Add(bounds.Max).Mul(0.5),
			"distance":  radius / math.Sin(mgl64.DegToRad(peerFOVDegrees)/2),
		},
		"lighting": object{
			"sun":         object{"azimuth": 75, "elevation": 45, "intensity": 3},
			"environment": object{"preset": "uniform", "intensity": 0.3},
			"shadows":     true,
			"tone_map":    "none",
			// The peers draw no ambient occlusion.
			"ambient_occlusion": 0,
		},
		"output": object{"background": "#e6e6e6", "antialias": 4},
	}
	r.peerRequests[model] = request
	return request.withSize(size), nil
}

// fetchBounds returns the bounding box of a model. It uses a separate server, so that loading the model does not
// affect the caches and the memory of the server under test.
func (r *runner) fetchBounds(model modelFile) (scene.Box, error) {
	request := object{"output": object{"format": "json"}}.withModel(model).withSize(newSquareSize(16))

	var report struct {
		Bounds scene.Box `json:"bounds"`
	}
	err := r.withServer(cached, func(s *server) error {
		response, err := s.timeRender(request.toBody())
		if err != nil {
			return err
		}
		return json.Unmarshal(response.output, &report)
	})
	return report.Bounds, err
}
