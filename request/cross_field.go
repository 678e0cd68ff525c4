package request

import (
	"cmp"
	"fmt"
	"strings"

	"glimpse/internal/apperr"
)

// validateCrossField checks the rules that involve several fields, which a schema cannot express.
func (r *Request) validateCrossField() error {
	if err := r.validateSources(); err != nil {
		return err
	}
	for i, light := range r.Lighting.PunctualLights {
		if err := light.validate(); err != nil {
			return apperr.WithFieldPath(fmt.Sprintf("lighting.punctual_lights[%d]", i), err)
		}
	}
	if r.Effects.XRay != nil && r.Effects.Scanner == nil && r.Effects.XRay.needsScanner() {
		return apperr.Invalid(
			`effects.xray: reveal: "scanner" needs the scanner; add "scanner": {} to effects, or use "always"`)
	}
	for i := range r.Views {
		if err := r.Views[i].Camera.validate(); err != nil {
			return apperr.WithFieldPath(fmt.Sprintf("views[%d].camera", i), err)
		}
	}
	return cmp.Or(
		apperr.WithFieldPath("camera", r.Camera.validate()),
		apperr.WithFieldPath("output", r.Output.validate()),
		r.validateViews(),
	)
}

func (o *Output) validate() error {
	for i, width := range o.Sizes {
		if width < 1 {
			return apperr.Invalid("sizes[%d]: expected a width of at least 1, not %d", i, width)
		}
	}
	return checkExclusive("choice of stages", []alternative{
		{name: "stage", isSet: o.Stage != ""},
		{name: "stages", isSet: len(o.Stages) > 0},
	})
}

func (r *Request) validateSources() error {
	if err := r.Scene.validateSource(); err != nil {
		return apperr.WithFieldPath(SceneFieldPath, err)
	}
	for i := range r.Scene.Add {
		if err := r.Scene.Add[i].validate(); err != nil {
			return apperr.WithFieldPath(AddedModelFieldPath(i), err)
		}
	}
	for _, source := range r.Sources() {
		if err := checkExclusive("source", source.listAlternatives()); err != nil {
			return apperr.WithFieldPath(source.FieldPath, err)
		}
	}

	environment := &r.Lighting.Environment
	preset := alternative{name: "preset", isSet: environment.Preset != ""}
	err := checkExclusive("source", append(environment.listAlternatives(), preset))
	return apperr.WithFieldPath(EnvironmentFieldPath, err)
}

func (m *Model) validateSource() error {
	if !m.IsSet() && m.Sample == "" {
		return apperr.Invalid(`no source: set one of asset, url, path, data, file or sample, ` +
			`as in {"scene": {"sample": "shapes"}}, or upload a multipart file named scene`)
	}
	sample := alternative{name: "sample", isSet: m.Sample != ""}
	return checkExclusive("source", append(m.listAlternatives(), sample))
}

func (a *Addition) validate() error {
	return cmp.Or(
		a.validateSource(),
		checkIncreasingTimes("keyframes", a.Keyframes, func(key Keyframe) float64 { return key.Time }),
		checkExclusive("position", []alternative{
			{name: "translation", isSet: a.Translation != nil},
			{name: "keyframes", isSet: len(a.Keyframes) > 0},
		}),
	)
}

func checkIncreasingTimes[Key any](fieldName string, keys []Key, getTime func(Key) float64) error {
	for i := 1; i < len(keys); i++ {
		if previous, current := getTime(keys[i-1]), getTime(keys[i]); current <= previous {
			return apperr.Invalid("%s[%d].time: %v must be greater than the previous keyframe's time, %v",
				fieldName, i, current, previous)
		}
	}
	return nil
}

func (c *Camera) validate() error {
	if err := checkIncreasingTimes("path", c.Path, func(key CameraKey) float64 { return key.Time }); err != nil {
		return err
	}

	if err := c.validateDepthRange(); err != nil {
		return err
	}
	hasMatrix := c.Matrix != nil
	if hasMatrix {
		if err := c.validateMatrix(); err != nil {
			return err
		}
	}

	// A reported camera repeats its matrix as a position and a distance.
	hasOrbit := c.Azimuth != nil || c.Elevation != nil || c.Margin != nil || c.Distance != nil && !hasMatrix
	return checkExclusive("camera placement", []alternative{
		{name: "an orbit (azimuth, elevation, margin, distance)", isSet: hasOrbit},
		{name: "position", isSet: c.Position != nil && !hasMatrix},
		{name: "matrix", isSet: hasMatrix},
		{name: "path", isSet: len(c.Path) > 0},
		{name: "name", isSet: c.Name != ""},
	})
}

// alternative is one of several mutually exclusive fields.
type alternative struct {
	name  string
	isSet bool
}

func (s *Source) listAlternatives() []alternative {
	return []alternative{
		{name: "asset", isSet: s.Asset != ""},
		{name: "url", isSet: s.URL != ""},
		{name: "path", isSet: s.Path != ""},
		{name: "data", isSet: s.Data != nil},
		{name: "file", isSet: s.File != ""},
	}
}

// checkExclusive returns an error if more than one alternative is set.
func checkExclusive(subject string, alternatives []alternative) error {
	var setNames []string
	for _, candidate := range alternatives {
		if candidate.isSet {
			setNames = append(setNames, candidate.name)
		}
	}
	if len(setNames) > 1 {
		return apperr.Invalid("specify one %s, not %s", subject, strings.Join(setNames, " and "))
	}
	return nil
}
