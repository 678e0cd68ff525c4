package main

import (
	"encoding/json/v2"
	"maps"

	"glimpse/client"
)

const (
	initialAzimuth = 30
	videoFPS       = 30
)

// object is a JSON object: a request or a part of one. Its with methods return modified copies.
type object map[string]any

// defaultOcclusion resets ambient occlusion to its default when it is merged into a request's lighting.
var defaultOcclusion = object{"ambient_occlusion": nil}

func newSampleRequest(name string) object {
	return object{"scene": object{"sample": name}}
}

// withFields returns a copy of o in which fields are merged into the member called name.
func (o object) withFields(name string, fields object) object {
	member := object{}
	if existing, ok := o[name].(object); ok {
		maps.Copy(member, existing)
	}
	maps.Copy(member, fields)

	result := object{}
	maps.Copy(result, o)
	result[name] = member
	return result
}

func (o object) withModel(model modelFile) object {
	return o.withFields("scene", object{"path": model.name})
}

func (o object) withSize(size imageSize) object {
	return o.withFields("output", object{"width": size.width, "height": size.height})
}

// withRunAzimuth rotates the camera by one degree per run.
func (o object) withRunAzimuth(runIndex int) object {
	return o.withFields("camera", object{"azimuth": initialAzimuth + runIndex%360})
}

// withTurntable requests a WebM video of one full rotation.
func (o object) withTurntable(frameCount int) object {
	output := object{"format": "webm", "fps": videoFPS, "duration": float64(frameCount) / videoFPS}
	return o.withFields("camera", object{"turntable": 360}).withFields("output", output)
}

func (o object) toJSON() []byte {
	text, err := json.Marshal(o)
	if err != nil {
		panic(err)
	}
	return text
}

func (o object) toBody() client.Body {
	return client.JSON(o.toJSON())
}
