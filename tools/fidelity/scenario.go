package main

import (
	"context"
	"encoding/json/v2"
	"image"
	"os"
	"path/filepath"

	"glimpse/codec"
	"glimpse/engine"
	"glimpse/engine/local"
	"glimpse/engine/task"
	"glimpse/internal/limits"
	"glimpse/request"
)

// scenario is one test case of the suite. Its paths are relative to the corpus directory.
type scenario struct {
	Name               string            `json:"name"`
	Model              string            `json:"model"`
	Environment        string            `json:"environment"`
	ImageSize          [2]int            `json:"imageSize"`
	Eye                request.Vec3      `json:"eye"`
	Target             request.Vec3      `json:"target"`
	VerticalFOVDegrees float64           `json:"verticalFovDegrees"`
	Time               *float64          `json:"time"`   // nil for the rest pose
	ReferencePaths     map[string]string `json:"images"` // by renderer
}

// readScenarios reads the scenarios of the Khronos suite.
func readScenarios(corpusDirectory string) ([]scenario, error) {
	text, err := os.ReadFile(filepath.Join(corpusDirectory, "reference", "fidelity", "scenarios.json"))
	if err != nil {
		return nil, err
	}
	var scenarios []scenario
	err = json.Unmarshal(text, &scenarios)
	return scenarios, err
}

// look is the part of the lighting that differs between comparisons.
type look struct {
	ambientOcclusion float64
	toneMap          string
}

func (s scenario) buildRequest(l look) request.Request {
	return request.Request{
		Time:   s.Time,
		Camera: request.Camera{Position: &s.Eye, Target: &s.Target, FOV: &s.VerticalFOVDegrees},
		Lighting: request.Lighting{
			Environment:      request.Environment{Source: request.Source{Path: s.Environment}},
			Sun:              request.Sun{Intensity: new(0.0)},
			Shadows:          new(false),
			AmbientOcclusion: &l.ambientOcclusion,
			ToneMap:          l.toneMap,
		},
		Output: request.Output{
			Width:     &s.ImageSize[0],
			Height:    &s.ImageSize[1],
			Antialias: new(16), // The references are downsampled from a higher resolution.
		},
	}
}

// render renders the scenario with Glimpse.
func (s scenario) render(
	ctx context.Context, renderer *engine.Engine, corpusDirectory string, l look,
) (*image.NRGBA, error) {
	model, err := local.Input(filepath.Join(corpusDirectory, s.Model))
	if err != nil {
		return nil, err
	}
	environment, err := local.Input(filepath.Join(corpusDirectory, s.Environment))
	if err != nil {
		return nil, err
	}

	result, err := renderer.RenderToMemory(ctx, task.Task{
		Request: s.buildRequest(l),
		Inputs: map[string]task.Input{
			request.SceneFieldPath:       model,
			request.EnvironmentFieldPath: environment,
		},
	})
	if err != nil {
		return nil, err
	}
	return decodeImage(result.Body)
}

// readReferences returns the scenario's reference images by renderer.
func (s scenario) readReferences(corpusDirectory string) (map[string]*image.NRGBA, error) {
	references := map[string]*image.NRGBA{}
	for _, renderer := range referenceRenderers {
		path := s.ReferencePaths[renderer]
		if path == "" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(corpusDirectory, path))
		if err != nil {
			return nil, err
		}
		references[renderer], err = decodeImage(data)
		if err != nil {
			return nil, err
		}
	}
	return references, nil
}

func decodeImage(data []byte) (*image.NRGBA, error) {
	decoded, err := codec.Decode(data, limits.Default())
	if err != nil {
		return nil, err
	}
	return decoded.NRGBA(), nil
}
