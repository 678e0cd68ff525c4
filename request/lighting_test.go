package request

import (
	"strings"
	"testing"
)

func TestParse_RejectsInvalidLighting(t *testing.T) {
	for fields, expected := range map[string]string{
		`"ground_shadow": {"opacity": 2}`:              "lighting.ground_shadow.opacity: expected number <= 1",
		`"ground_shadow": {"blur": 1}`:                 "lighting.ground_shadow.blur: unknown field",
		`"ground_shadow": 1`:                           "lighting.ground_shadow: ",
		`"punctual_lights": [{"position": [0, 0, 0]}]`: "type",
		`"punctual_lights": [{"type": "spot"}]`:        "lighting.punctual_lights[0]: position: a spot light needs one",
		`"punctual_lights": [{"type": "directional"}]`: "direction: a directional light needs one",

		`"punctual_lights": [{"type": "directional", "direction": [0, 0, 0]}]`:                 "must not be [0, 0, 0]",
		`"punctual_lights": [{"type": "spot", "position": [0, 0, 0], "inner_cone_angle": 50}]`: "50 exceeds outer",
	} {
		_, err := Parse([]byte(`{"scene": {"sample": "shapes"}, "lighting": {`+fields+`}}`), "")
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: the error is %v, expected %q", fields, err, expected)
		}
	}
}
