package resolve

import (
	"image/color"
	"reflect"
	"slices"
	"testing"

	"glimpse/engine/effects"
	"glimpse/internal/limits"
	"glimpse/render"
	"glimpse/render/frame"
	"glimpse/request"
)

func mustResolveSettings(t *testing.T, original request.Request) render.Settings {
	t.Helper()
	withDefaults, err := ApplyDefaults(original, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	layout := newTestLayout(t)
	info := SceneInfo{Layout: layout, PoseAt: layout.Pose}
	settings, _, err := Settings(t.Context(), withDefaults, info, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func TestSettings_DefaultsDependOnFormatAndEffects(t *testing.T) {
	white, dark := color.NRGBA{R: 255, G: 255, B: 255, A: 255}, color.NRGBA{R: 0x1b, G: 0x1e, B: 0x24, A: 255}
	for _, test := range []struct {
		format     string
		effects    request.Effects
		background color.NRGBA
		toneMap    frame.ToneMap
		viewCount  int
	}{
		{format: "png", toneMap: frame.ToneMapNeutral, viewCount: 1},
		{format: "jpeg", background: white, toneMap: frame.ToneMapNeutral, viewCount: 1},
		{format: "webm", background: dark, toneMap: frame.ToneMapNeutral, viewCount: 180},
		{effects: request.Effects{XRay: &request.XRay{}}, background: dark, toneMap: frame.ToneMapACES, viewCount: 1},
	} {
		actual := mustResolveSettings(
			t,
			request.Request{Effects: test.effects, Output: request.Output{Format: test.format}},
		)
		if actual.Background.Color != test.background || actual.ToneMap != test.toneMap ||
			len(actual.Views) != test.viewCount {
			t.Errorf(
				"%+v: background %v, tone map %d, %d views",
				test,
				actual.Background,
				actual.ToneMap,
				len(actual.Views),
			)
		}
	}
}

func TestSettings_IsPure(t *testing.T) {
	newRequest := func() request.Request {
		return request.Request{
			Effects: request.Effects{Scanner: &request.Scanner{}},
			Views:   []request.View{{}, {Camera: request.Camera{Azimuth: new(90.0)}}},
		}
	}
	original := newRequest()
	first, second := mustResolveSettings(t, original), mustResolveSettings(t, original)
	if !reflect.DeepEqual(first, second) || !reflect.DeepEqual(original, newRequest()) {
		t.Errorf("resolving modified the request, or gave different settings: %+v", original)
	}
}

func TestStages_MatchTheRenderersAOVs(t *testing.T) {
	coreStages := []string{string(frame.Final)}
	for _, aov := range frame.GeometryAOVs {
		coreStages = append(coreStages, string(aov))
	}
	if !slices.Equal(coreStages, request.CoreStages) {
		t.Errorf("the renderer has %q, and the request declares %q", coreStages, request.CoreStages)
	}
	effectStages := map[string][]string{}
	for _, descriptor := range effects.Descriptors {
		effectStages[descriptor.Name] = descriptor.Stages
	}
	if !reflect.DeepEqual(effectStages, request.EffectStages) {
		t.Errorf("the effects have %q, and the request declares %q", effectStages, request.EffectStages)
	}
}
