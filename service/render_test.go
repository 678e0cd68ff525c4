package service

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/request"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
)

func newDataRequestPart(scene string) Part {
	return newPart(RequestField, `{"scene": {"data": "`+base64.StdEncoding.EncodeToString([]byte(scene))+`"}}`)
}

func TestRender_PassesEachKindOfUploadToWorker(t *testing.T) {
	largeScene := strings.Repeat("a", 2*maxHeapJSONBytes)
	for expected, submission := range map[string]Submission{
		"scene part": newSubmission(newPart("other", "other"), newPart(SceneField, "scene part")),
		"file":       newSubmission(newPart(RequestField, `{"scene": {"file": "a"}}`), newPart("a", "file")),
		"data":       newSubmission(newDataRequestPart("data")),
		largeScene:   newSubmission(newDataRequestPart(largeScene)),
	} {
		rendering, err := newTestService(t).Render(t.Context(), tenant.Tenant{}, submission, testTimeout)
		requireNoError(t, err)
		expectContent(t, rendering.File, expected)
		rendering.Release()
	}
}

func TestRender_ReservesOnlyOutputUntilRelease(t *testing.T) {
	service := newTestService(t)
	submission := newSubmission(newPart(SceneField, "model"), newPart("texture", "texels"))
	rendering, err := service.Render(t.Context(), tenant.Tenant{}, submission, testTimeout)
	requireNoError(t, err)
	defer rendering.Release()

	if actual := service.resolver.Budget().Used(); actual != rendering.File.Size {
		t.Errorf("%d bytes are reserved, expected %d", actual, rendering.File.Size)
	}
	if stages := rendering.Stages; len(stages) != 2 || stages[0].Name != "queue" || stages[1].Name != "fetch" {
		t.Errorf("stages = %v, expected queue and fetch", stages)
	}
}

func TestRender_RejectsInvalidSubmission(t *testing.T) {
	withRequest := func(requestJSON string) Submission {
		return newSubmission(newPart(SceneField, "model"), newPart(RequestField, requestJSON))
	}
	for fragment, test := range map[string]struct {
		submission Submission
		kind       apperr.Kind
	}{
		"two parts are named scene": {
			submission: newSubmission(newPart(SceneField, "a"), newPart(SceneField, "b")),
			kind:       apperr.InvalidInput,
		},
		"two parts are named request": {
			submission: newSubmission(newPart(RequestField, ""), newPart(RequestField, "{}")),
			kind:       apperr.InvalidInput,
		},
		"invalid scene": {submission: newSubmission(newPart(SceneField, invalidScene)), kind: apperr.InvalidInput},
		"POST /jobs":    {submission: withRequest(`{"webhook": "http://a.invalid/"}`), kind: apperr.InvalidInput},
		"--max-frames":  {submission: withRequest(`{"views": [{}, {}, {}]}`), kind: apperr.LimitExceeded},
		"--queue-bytes": {submission: Submission{Size: testBudgetBytes + 1}, kind: apperr.LimitExceeded},
	} {
		_, err := newTestService(t).Render(t.Context(), tenant.Tenant{}, test.submission, testTimeout)
		expectError(t, err, test.kind, fragment)
	}
}

func TestRender_TimeoutNamesFlag(t *testing.T) {
	_, err := newTestService(t).Render(t.Context(), tenant.Tenant{}, newSubmission(newPart(SceneField, "model")), 0)
	expectError(t, err, apperr.LimitExceeded, "--render-timeout")
}

func TestChooseWorkClass_SeparatesLongRenders(t *testing.T) {
	for _, test := range []struct {
		format    string
		viewCount int
		expected  pool.WorkClass
	}{
		{format: "", expected: pool.Still},
		{format: "json", expected: pool.Still},
		{format: "webm", expected: pool.Video},
		{format: "png", viewCount: maxStillViews, expected: pool.Still},
		{format: "png", viewCount: maxStillViews + 1, expected: pool.Video},
	} {
		r := request.Request{Output: request.Output{Format: test.format}}
		r.Views = slices.Grow(r.Views, test.viewCount)[:test.viewCount]
		if actual := chooseWorkClass(&r); actual != test.expected {
			t.Errorf("%+v: class = %v", test, actual)
		}
	}
}
