package engine_test

import (
	"bytes"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/internal/testutil/rendertest"
)

var shapesThumbnail = thumbnail.With("scene.sample", "shapes")

func TestDataStages_AreRefusedInInexactFormats(t *testing.T) {
	for _, test := range []struct{ stage, format, alternatives string }{
		{stage: "depth", format: "webp", alternatives: "use png"},
		{stage: "depth", format: "jpeg", alternatives: "use png"},
		{stage: "depth", format: "webm", alternatives: "use png"},
		{stage: "ids", format: "jpeg", alternatives: "use png or webp or exr"},
		{stage: "ids", format: "webm", alternatives: "use png or webp or exr"},
	} {
		body := shapesThumbnail.WithStage(test.stage).With("output.format", test.format, "output.quality", 100)
		_, err := rendertest.RenderOrError(t, nil, body)
		if apperr.KindOf(err) != apperr.InvalidInput || !strings.Contains(err.Error(), test.alternatives) {
			t.Errorf("%s as %s: the error is %v, expected %q", test.stage, test.format, err, test.alternatives)
		}
	}
}

func TestDataStages_IDsAreExactInWebP(t *testing.T) {
	ids := shapesThumbnail.WithStage("ids")
	actual := rendertest.PNG(t, nil, ids.With("output.format", "webp", "output.quality", 10))
	if count := actual.Differing(rendertest.PNG(t, nil, ids), 0); count > 0 {
		t.Errorf("%d pixels differ from those of the PNG", count)
	}
}

func TestDataStages_OnlyColorsAreTaggedAsSRGB(t *testing.T) {
	isTagged := map[string]bool{"final": true, "albedo": true, "depth": false, "ids": false, "normals": false}
	for stage, expected := range isTagged {
		header, _, _ := bytes.Cut(rendertest.Render(t, nil, shapesThumbnail.WithStage(stage)).Body, []byte("IDAT"))
		if actual := bytes.Contains(header, []byte("sRGB")); actual != expected {
			t.Errorf("%s: the presence of an sRGB chunk is %t, expected %t", stage, actual, expected)
		}
	}
}
