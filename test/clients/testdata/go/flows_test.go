package glimpseclient

import (
	"bytes"
	"context"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"
)

var shapesScene = &Scene{Sample: new(SceneSample("shapes"))}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newTestClient() *ClientWithResponses {
	addKey := func(_ context.Context, request *http.Request) error {
		request.Header.Set("Authorization", "Bearer "+os.Getenv("GLIMPSE_KEY"))
		return nil
	}
	return must(NewClientWithResponses(os.Getenv("GLIMPSE_URL"), WithRequestEditorFn(addKey)))
}

func expectEqual[T comparable](t *testing.T, name string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Fatalf("%s = %v, expected %v", name, actual, expected)
	}
}

func TestRender_ReturnsTypedReportAndError(t *testing.T) {
	client, position := newTestClient(), []float64{0, 2, 5}
	request := Request{
		Scene:   shapesScene,
		Camera:  &Camera{Position: &position},
		Effects: &Effects{Scanner: &Scanner{}},
		Output:  &Output{Width: new(int64(32)), Height: new(int64(32)), Format: new(OutputFormat("json"))},
	}
	response := must(client.RenderWithResponse(t.Context(), request))
	expectEqual(t, "status", response.StatusCode(), 200)
	if report := response.JSON200; !slices.Equal(report.Camera.Position, position) || report.Effects.Scanner.Points == 0 {
		t.Errorf("report = %s, expected the camera's position and the scanner's points", response.Body)
	}

	request.Camera.Fov = new(999.0)
	problem := must(client.RenderWithResponse(t.Context(), request)).ApplicationproblemJSONDefault
	expectEqual(t, "status", problem.Status, 422)
}

func TestAssets_AreStoredRenderedAndDeleted(t *testing.T) {
	client, ctx := newTestClient(), t.Context()
	model := bytes.NewReader(must(os.ReadFile(os.Getenv("MODEL_PATH"))))
	asset := must(client.PutAssetWithBodyWithResponse(ctx, nil, "application/octet-stream", model)).JSON200
	expectEqual(t, "triangles", asset.Counts.Triangles, 1)
	expectEqual(t, "listed ID", must(client.ListAssetsWithResponse(ctx, nil)).JSON200.Assets[0].Id, asset.Id)

	parameters := &RenderAssetParams{OutputWidth: new(int64(32)), CameraPosition: &[]float64{0, 0, 5}}
	thumbnail := must(client.RenderAssetWithResponse(ctx, asset.Id, parameters))
	expectEqual(t, "type", thumbnail.HTTPResponse.Header.Get("Content-Type"), "image/png")
	parameters.IfNoneMatch = thumbnail.Headers200.ETag
	expectEqual(t, "status", must(client.RenderAssetWithResponse(ctx, asset.Id, parameters)).StatusCode(), 304)
	expectEqual(t, "status", must(client.DeleteAssetWithResponse(ctx, asset.Id)).StatusCode(), 204)
}

func TestJobs_AreSubmittedPagedAndDeleted(t *testing.T) {
	client, ctx := newTestClient(), t.Context()
	for _, order := range []string{"1", "2"} {
		request := JobRequest{
			Scene:    shapesScene,
			Output:   &JobOutput{Width: new(int64(32)), Height: new(int64(32))},
			Metadata: &map[string]string{"order": order},
		}
		expectEqual(t, "status", must(client.SubmitJobWithResponse(ctx, nil, request)).StatusCode(), 202)
	}
	firstPage := must(client.ListJobsWithResponse(ctx, &ListJobsParams{Limit: new(1)})).JSON200
	job := &must(client.ListJobsWithResponse(ctx, &ListJobsParams{After: firstPage.Next})).JSON200.Jobs[0]
	expectEqual(t, "order", (*job.Metadata)["order"], "2")

	for job.Finished == nil {
		time.Sleep(20 * time.Millisecond)
		job = must(client.GetJobWithResponse(ctx, job.Id)).JSON200
	}
	expectEqual(t, "job status", job.Status, "succeeded")
	result := must(client.GetResultWithResponse(ctx, job.Id, &GetResultParams{Range: new("bytes=1-3")}))
	expectEqual(t, "bytes", string(result.Body), "PNG")
	expectEqual(t, "status", must(client.CancelJobWithResponse(ctx, job.Id)).StatusCode(), 204)
}
