package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"

	"glimpse/internal/testutil/browsertest"
	"glimpse/internal/testutil/servertest"
)

// crossOriginScript takes the server's URL, its key and a model. It returns what a page can read of each response.
const crossOriginScript = `(async (server, key, model) => {
	const call = (method, path, body, headers) =>
		fetch(server + path, {method, body, headers: {Authorization: "Bearer " + key, ...headers}});
	const asset = (await call("POST", "/assets", model)).headers.get("Location");
	const thumbnailPath = asset + "/render?output.width=8&output.height=8";
	const thumbnail = await call("GET", thumbnailPath);
	const revalidated = await call("GET", thumbnailPath, null, {"If-None-Match": thumbnail.headers.get("ETag")});
	const invalid = await call("POST", "/render", "{}", {"Content-Type": "application/json"});
	return [
		(await createImageBitmap(await thumbnail.blob())).width,
		thumbnail.headers.has("Server-Timing") && thumbnail.headers.has("X-Request-Id"),
		revalidated.status,
		(await invalid.json()).status,
		(await fetch(server + "/jobs")).status,
		(await call("DELETE", asset)).status,
	].join(" ");
})(%q, %q, %q).catch((error) => error.name)`

func TestCORS_BrowserReadsResponsesOnlyFromNamedOrigin(t *testing.T) {
	startSite := func() string {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, "<!doctype html><title>Shop</title>")
		}))
		t.Cleanup(site.Close)
		return site.URL
	}
	const apiKey = "s3cret"
	namedOrigin, otherOrigin := startSite(), startSite()
	server := servertest.Start(t, "--cors-origins", namedOrigin, "--api-keys", apiKey)
	script := fmt.Sprintf(crossOriginScript, server.URL, apiKey, buildQuad(1))

	page := browsertest.Open(t, namedOrigin)
	if actual, expected := browsertest.Eval[string](page, script), "8 true 304 422 401 204"; actual != expected {
		t.Errorf("the named origin read %q, expected %q", actual, expected)
	}
	page.Do(chromedp.Navigate(otherOrigin))
	if actual := browsertest.Eval[string](page, script); actual != "TypeError" {
		t.Errorf("another origin read %q, expected a TypeError", actual)
	}
}
