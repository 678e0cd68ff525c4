package playground_test

import (
	"fmt"
	"image"
	"image/png"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"glimpse/internal/testutil/browsertest"
)

func checkWarnings(page pageDriver) {
	extensions := []string{markupName}
	for index := range 15 {
		extensions = append(extensions, fmt.Sprintf("VENDOR_extension_%d", index))
	}
	page.loadFiles(writeUnnamedTriangle(page.t, extensions...))
	page.expectValue("!warnings.hidden && warnings.offsetHeight < 50", "true")

	page.click("warning-count")
	point := browsertest.Eval[[]float64](page.Page, `((r) => [r.x + 40, r.y + 40])(warnings.getBoundingClientRect())`)
	wheel := func(params *input.DispatchMouseEventParams) {
		params.DeltaX, params.DeltaY = 1, 60 // Chromium requires both, and a zero is omitted.
	}
	page.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, point[0], point[1], wheel))
	page.waitUntil("warnings.firstElementChild.scrollTop > 0")
	page.expectValue(requestScript+".camera", "undefined")

	page.click("close-warnings")
	page.expectImageChange(`"azimuth"`, func() { page.sendKeys("view", kb.ArrowLeft) })
	page.expectValue("warnings.hidden", "true")
}

func checkErrorMessages(page pageDriver) {
	var encoded strings.Builder
	if err := png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		page.t.Fatal(err)
	}
	page.dropFiles(writeTempFile(page.t, "photo.png", encoded.String()))
	page.waitForError("photo.png is an image, not a model")

	page.typeRequest(`{"scene": {"sample": "shapes"}, "output": "png"}`)
	page.waitForError(`output: expected an object, not "png"`)

	page.typeRequest(`{"scene": {"sample": "shapes"}, "output": {"background": "red"}}`)
	page.waitForError(`expected transparent, environment or a color as #rrggbb, such as #ff0000, not "red"`)

	page.openRequest(`{"scene": {"sample": "shapes"}, "output": {"width": 96, "height": 64, "duration": 86400}}`)
	page.click("play")
	page.waitForError("frames")
	page.expectValue("[play.textContent, progress.hidden]", "Play WebM,true")
}

func checkNarrowWindow(page pageDriver) {
	defer page.Do(chromedp.EmulateReset())
	for _, width := range []int64{390, 900, 1400} {
		page.Do(chromedp.EmulateViewport(width, 800))
		page.openRequest(smallRequest)
		page.evalString("document.documentElement.scrollTop = 0")
		page.expectValue("view.getBoundingClientRect().top < 100", "true")
		page.evalString(`document.getElementById("output-card").parentElement.open = true`)
		page.Do(chromedp.SendKeys(chromedp.CSS(`[id="output.quality"] + input`), "500"+kb.Enter))
		page.waitForError("output.quality")

		page.expectValue("document.activeElement.ariaInvalid", "true")
		page.expectValue("document.documentElement.scrollWidth <= innerWidth", "true")
		page.expectValue(`[view, message, document.activeElement].map((element) => {
			const {x, y, width, top, bottom} = element.getBoundingClientRect();
			const isUncovered = element.contains(document.elementFromPoint(x + width / 2, y + 4));
			return top >= 0 && bottom <= innerHeight && isUncovered;
		})`, "true,true,true")
		page.saveScreenshot(fmt.Sprintf("width-%d", width))
		page.evalString("document.activeElement.blur()")
	}
}

func checkStoppedServer(page pageDriver) {
	page.server.Stop()
	page.sendKeys("view", kb.ArrowLeft)
	page.waitForError("Check that the server is running")
}
