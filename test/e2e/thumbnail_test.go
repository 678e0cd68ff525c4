package e2e

import (
	"net/url"
	"testing"
)

const (
	thumbnailQuery  = "/render?output.width=32&output.height=32&lighting.tone_map=none"
	drawCountMetric = `glimpse_stage_duration_seconds_count{stage="draw"}`
)

func TestThumbnails_AreCacheableAndPrivate(t *testing.T) {
	server := startParallelServer(t, "--api-keys", "owner,other")
	owner := withKey(server, "owner")
	assetPath := "/assets/" + putAsset(t, owner, buildQuad(3))
	path := assetPath + thumbnailQuery

	response := owner.Get(path)
	expectColor(t, response, 3)
	etag := response.Header.Get("ETag")
	if response.Header.Get("Cache-Control") != "max-age=86400" || response.Header.Get("Vary") != "Authorization" {
		t.Errorf("headers = %v, expected a max-age that varies by Authorization", response.Header)
	}

	reorderedPath := assetPath + "/render?lighting.tone_map=none&output.height=32&output.width=32"
	owner.Get(reorderedPath, "If-None-Match", `"other", `+etag).ExpectStatus(t, 304)
	if actual := server.Metric(drawCountMetric); actual != 1 {
		t.Errorf("renders = %v, expected none for the conditional request", actual)
	}
	owner.Get(path+"&camera.azimuth=10", "If-None-Match", etag).ExpectStatus(t, 200)

	server.Get(path, "If-None-Match", etag).ExpectStatus(t, 401)
	withKey(server, "other").Get(path, "If-None-Match", etag).ExpectStatus(t, 404)
	for query, fragment := range map[string]string{
		"&width=1":          "unknown field",
		"&camera.fov=wide":  "camera.fov",
		"&camera.name=none": "none",
		"&scene.asset=a":    "more than once",

		"&lighting.environment.url=" + url.QueryEscape(server.URL): "only asset and sample",
	} {
		if header := owner.Get(path+query).ExpectStatus(t, 422, fragment).Header; header.Get("ETag") != "" {
			t.Errorf("%s: the error has cache headers: %v", query, header)
		}
	}

	owner.Delete(assetPath).ExpectStatus(t, 204)
	owner.Get(path, "If-None-Match", etag).ExpectStatus(t, 404)
}
