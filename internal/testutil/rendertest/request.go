package rendertest

import (
	"encoding/json/v2"
	"fmt"
	"maps"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// Request builds the JSON of a render request. Its methods return a modified copy, and the zero value is empty.
type Request struct{ root map[string]any }

// NewRequest returns a request for an image of width x height pixels.
func NewRequest(width, height int) Request { return Request{}.WithSize(width, height) }

// With sets fields, given as alternating dotted paths and values. A nil value is an explicit null.
func (r Request) With(pathsAndValues ...any) Request {
	for index := 0; index < len(pathsAndValues); index += 2 {
		names := strings.Split(pathsAndValues[index].(string), ".")
		patch := map[string]any{names[len(names)-1]: pathsAndValues[index+1]}
		for depth := len(names) - 2; depth >= 0; depth-- {
			patch = map[string]any{names[depth]: patch}
		}
		r.root = mergeObjects(r.root, patch)
	}
	return r
}

// WithJSON merges in the JSON object that format and args produce.
func (r Request) WithJSON(format string, args ...any) Request {
	var patch map[string]any
	if err := json.Unmarshal(fmt.Appendf(nil, format, args...), &patch); err != nil {
		panic(fmt.Errorf("parsing %q: %w", format, err))
	}
	return Request{root: mergeObjects(r.root, patch)}
}

// WithSize sets the size of the output in pixels.
func (r Request) WithSize(width, height int) Request {
	return r.With("output.width", width, "output.height", height)
}

// WithStage sets output.stage.
func (r Request) WithStage(stage string) Request { return r.With("output.stage", stage) }

// WithCamera places the camera at position, facing target.
func (r Request) WithCamera(position, target mgl64.Vec3) Request {
	return r.With("camera.position", position, "camera.target", target)
}

// WithOrthographic sets an orthographic projection of the given height in world units.
func (r Request) WithOrthographic(height float64) Request {
	return r.With("camera.projection", "orthographic", "camera.height", height)
}

// WithSun sets the sun's direction in degrees.
func (r Request) WithSun(azimuth, elevation float64) Request {
	return r.With("lighting.sun.azimuth", azimuth, "lighting.sun.elevation", elevation)
}

// String returns the request as JSON.
func (r Request) String() string { return string(Must(json.Marshal(r.root, json.Deterministic(true)))) }

// mergeObjects returns base with patch merged in at every depth. It modifies neither.
func mergeObjects(base, patch map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, base)
	for name, value := range patch {
		patchObject, isPatchObject := value.(map[string]any)
		baseObject, isBaseObject := merged[name].(map[string]any)
		if isPatchObject && isBaseObject {
			value = mergeObjects(baseObject, patchObject)
		}
		merged[name] = value
	}
	return merged
}
