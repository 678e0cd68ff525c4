package playground_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"glimpse/internal/testutil/browsertest"
	"glimpse/internal/testutil/servertest"
)

// saveOutput clicks Save, and returns the content of the download, whose name must be fileName.
func (d pageDriver) saveOutput(fileName string) []byte {
	d.t.Helper()
	directory := d.t.TempDir()
	params := browser.SetDownloadBehaviorParams{
		Behavior:     browser.SetDownloadBehaviorBehaviorAllow,
		DownloadPath: directory,
	}
	d.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, browser.SetDownloadBehavior, params)
		return err
	}))
	d.click("save")

	var content []byte
	servertest.WaitUntil(d.t, fileName+" is downloaded", func() bool {
		content, _ = os.ReadFile(filepath.Join(directory, fileName))
		return len(content) > 0
	})
	return content
}

// expectSaveMatchesEditor checks that Save gives the server's response to the request in the editor.
func (d pageDriver) expectSaveMatchesEditor(fileName string) {
	d.t.Helper()
	actual := d.saveOutput(fileName)
	response := d.server.Post("/render", d.evalString("json.value"), "Authorization", "Bearer "+apiKey)
	if expected := response.ExpectStatus(d.t, http.StatusOK).Body; !bytes.Equal(actual, expected) {
		d.t.Errorf("%s has %d bytes that differ from the response's %d", fileName, len(actual), len(expected))
	}
}

func checkSave(page pageDriver) {
	page.expectSaveMatchesEditor("render.png")

	page.openRequest(`{"scene": {"sample": "shapes"}, "output": {"width": 96, "height": 64, "format": "json"}}`)
	if report := page.saveOutput("render.json"); !bytes.Contains(report, []byte(`"triangles"`)) {
		page.t.Errorf("render.json is not a report: %.80q", report)
	}

	page.typeRequest(`{"scene": {"sample": "shapes"}, "output": {"width": 0}}`)
	page.waitForError("output.width")
	page.click("close-message")
	page.click("save")
	page.waitForError("output.width")

	page.typeRequest(`{"scene"`)
	page.expectValue(`["save", "copy-json", "copy-curl"].every((id) => document.getElementById(id).disabled)`, "true")
}

func checkVideoFormats(page pageDriver) {
	formatNames := browsertest.Eval[[]string](page.Page, `fetch("playground/form.json")
		.then((response) => response.json())
		.then(({formats}) => Object.keys(formats).filter((name) => formats[name].video))`)
	if !slices.Contains(formatNames, "webm") {
		page.t.Fatalf("video formats = %q; expected webm among them", formatNames)
	}

	for _, name := range formatNames {
		page.openRequest(fmt.Sprintf(`{"scene": {"sample": "shapes"},
			"output": {"width": 96, "height": 64, "duration": 0.1, "format": %q}}`, name))
		page.expectSaveMatchesEditor("render." + name)

		page.expectValue("play.textContent.toLowerCase()", "play "+name)
		page.click("play")
		page.waitForRender(`total.textContent == "3 frames" && (video.hidden || !video.paused)`)
		page.expectSaveMatchesEditor("render." + name)
	}
}

func checkPathTracingPreview(page pageDriver) {
	page.evalString(`new MutationObserver(([{target}]) => {
		if (!target.hidden) window.previewUrl = image.src;
	}).observe(document.getElementById("preview-badge"), {attributeFilter: ["hidden"]})`)
	page.expectImageChange(`"path_tracing"`, func() {
		page.typeRequest(`{"scene": {"sample": "shapes"}, "camera": {"aperture": 0.1}, ` +
			`"path_tracing": {"samples": 1}, "output": {"width": 48, "height": 32}}`)
	})
	page.expectValue(`previewUrl != image.src && document.getElementById("preview-badge").hidden`, "true")
	page.expectSaveMatchesEditor("render.png")
}

func checkGeneratedViews(page pageDriver) {
	page.openRequest(`{"scene": {"sample": "shapes"}, "view_set": {"count": 4},
		"output": {"width": 48, "height": 32, "stages": ["albedo", "depth"], "layout": "nerf"}}`)
	page.expectValue("[image.naturalWidth, image.naturalHeight, stage.value]", "96,64,albedo")
	if archive := page.saveOutput("render.zip"); !bytes.Contains(archive, []byte("transforms.json")) {
		page.t.Error("render.zip has no transforms.json")
	}

	page.openRequest(`{"scene": {"sample": "shapes"}, "output": {"width": 48, "height": 32}}`)
	page.click("sprites")
	page.waitForRender("image.naturalWidth == 8 * 48")

	page.openRequest(`{"scene": {"sample": "shapes"}, "output": {"width": 48, "height": 32, "format": "exr"}}`)
	page.expectSaveMatchesEditor("render.exr")
}
