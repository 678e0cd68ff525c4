package playground_test

import (
	"net/http"

	"github.com/chromedp/chromedp"

	"glimpse/internal/testutil/servertest"
)

func checkModelFormats(page pageDriver) {
	paths := writeTriangleInEachFormat(page.t)
	for _, path := range paths {
		page.loadFiles(path)
		page.expectValue("counts.textContent", "1 object\n1 triangle")
	}

	page.Do(chromedp.SetUploadFiles(chromedp.ID("files"), paths[:1]))
	page.waitForRender(`model.textContent == "triangle.obj"`)

	// The model stays available after a sample is chosen.
	page.expectImageChange(`"shapes"`, func() { page.clickSelector("#samples [name=shapes]") })
	page.expectImageChange(`"asset"`, func() { page.click("model") })
}

func checkEnvironment(page pageDriver) {
	page.loadFiles(writeOccludedSphere(page.t, "sphere"), writeEnvironment(page.t))
	page.expectValue("[model.textContent, environment.textContent]", "sphere.glb,red.hdr")
	page.expectImageChange(`"asset"`, func() { page.click("environment") })
	page.expectValue(requestScript+".lighting", "undefined")
}

func checkDirectoryChooser(page pageDriver) {
	page.Do(chromedp.SetUploadFiles(chromedp.ID("directory"), []string{writeTriangleDirectory(page.t)}))
	page.waitForRender(`objects.textContent == "triangle"`)
	page.expectValue("model.textContent", "modèle/")
}

func checkUploadCancellation(page pageDriver) {
	// The response to the upload reaches the page only after resumeUpload is called.
	page.evalString(`(() => {
		const originalFetch = fetch;
		window.fetch = async (path, options) => {
			if (!path.startsWith("assets?")) return originalFetch(path, options);
			window.fetch = originalFetch;
			const asset = await (await originalFetch(path, options)).json();
			await new Promise((resolve) => window.resumeUpload = resolve);
			return {ok: true, json: () => asset};
		};
	})()`)
	page.dropFiles(writeOccludedSphere(page.t, "sphere"))
	page.waitUntil("window.resumeUpload != undefined")
	page.clickSelector("#samples [name=shapes]")
	page.evalString("resumeUpload()")
	page.waitForRender("message.hidden")
	page.expectValue(requestScript+".scene.sample", "shapes")
}

// checkStorage checks what the previous subtests have left on the server.
func checkStorage(page pageDriver) {
	page.loadFiles(writeOccludedSphere(page.t, "sphere"))
	type listing struct {
		Assets []struct {
			Expires string `json:"expires"`
		} `json:"assets"`
		Jobs []any `json:"jobs"`
	}
	getListing := func(path string) listing {
		response := page.server.Get(path, "Authorization", "Bearer "+apiKey)
		return servertest.Decode[listing](page.t, response.ExpectStatus(page.t, http.StatusOK))
	}

	assets := getListing("/assets").Assets
	if len(assets) == 0 {
		page.t.Error("the server lists no asset")
	}
	for index, asset := range assets {
		if asset.Expires == "" {
			page.t.Errorf("asset %d does not expire", index)
		}
	}
	servertest.WaitUntil(page.t, "every job is deleted", func() bool { return len(getListing("/jobs").Jobs) == 0 })
}
