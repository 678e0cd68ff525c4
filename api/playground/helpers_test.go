package playground_test

import (
	"context"
	"crypto/rand"
	"encoding/json/v2"
	"fmt"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"glimpse/internal/testutil/browsertest"
	"glimpse/internal/testutil/servertest"
)

// requestScript is a JavaScript expression for the request in the JSON editor.
const requestScript = "JSON.parse(json.value)"

// toDataURLScript is a JavaScript function that encodes the pixels of an ImageBitmap as a data URL.
const toDataURLScript = `(bitmap) => {
	const canvas = Object.assign(document.createElement("canvas"), {width: bitmap.width, height: bitmap.height});
	canvas.getContext("2d").drawImage(bitmap, 0, 0);
	return canvas.toDataURL();
}`

// pageDriver operates the playground with simulated mouse and keyboard input. The expressions that it evaluates
// refer to elements by their IDs, which the browser exposes as global variables.
type pageDriver struct {
	*browsertest.Page
	t      *testing.T
	server *servertest.Server
}

func (d pageDriver) withTest(t *testing.T) pageDriver {
	return pageDriver{Page: d.WithTB(t), t: t, server: d.server}
}

func (d pageDriver) evalString(expression string) string {
	d.t.Helper()
	return browsertest.Eval[string](d.Page, "String("+expression+")")
}

// waitUntil waits for a JavaScript condition, and fails the test if the page shows an error.
func (d pageDriver) waitUntil(condition string) {
	d.t.Helper()
	servertest.WaitUntil(d.t, condition, func() bool {
		if message := d.evalString(`document.querySelector("#message.error")?.textContent ?? ""`); message != "" {
			d.t.Fatalf("the page shows an error: %s", message)
		}
		return d.evalString(condition) == "true"
	})
}

// waitUntilIgnoringErrors waits for a JavaScript condition, even if the page shows an error.
func (d pageDriver) waitUntilIgnoringErrors(condition string) {
	d.t.Helper()
	servertest.WaitUntil(d.t, condition, func() bool { return d.evalString(condition) == "true" })
}

func (d pageDriver) click(id string) {
	d.t.Helper()
	d.Do(chromedp.Click(chromedp.CSS(fmt.Sprintf("[id=%q]", id))))
}

func (d pageDriver) clickSelector(selector string) {
	d.t.Helper()
	d.Do(chromedp.Click(chromedp.CSS(selector)))
}

// expectValue checks the value of a JavaScript expression, converted to a string.
func (d pageDriver) expectValue(expression, expected string) {
	d.t.Helper()
	if actual := d.evalString(expression); actual != expected {
		d.t.Errorf("%s = %q; expected %q", expression, actual, expected)
	}
}

// waitForError waits until the page shows an error that contains substring.
func (d pageDriver) waitForError(substring string) {
	d.t.Helper()
	d.waitUntilIgnoringErrors(fmt.Sprintf(`message.matches(".error") && message.textContent.includes(%q)`, substring))
}

// waitForRender waits until a JavaScript condition is true and the request is displayed.
func (d pageDriver) waitForRender(condition string) {
	d.t.Helper()
	d.waitUntil("image.naturalWidth > 0 && progress.hidden && " + condition)
}

func formatFragment(request string) string {
	return "#" + url.Values{"request": {request}}.Encode()
}

// openRequest navigates to the address of a request, and waits for its render.
func (d pageDriver) openRequest(request string) {
	d.t.Helper()
	d.evalString(fmt.Sprintf(`new Promise((resolve) => {
		addEventListener("popstate", resolve, {once: true});
		location.hash = %q;
	})`, formatFragment(request)+"&nonce="+rand.Text()))
	d.waitForRender("true")
}

// typeRequest replaces the text of the JSON editor. It types the last character, which causes an input event.
func (d pageDriver) typeRequest(text string) {
	d.t.Helper()
	d.evalString(fmt.Sprintf("json.focus(), json.value = %q", text[:len(text)-1]))
	d.sendKeys("json", text[len(text)-1:])
}

// loadFiles drops files, and waits for the render of a request with other assets.
func (d pageDriver) loadFiles(paths ...string) {
	d.t.Helper()
	previousRequest := d.evalString("json.value")
	d.dropFiles(paths...)
	d.waitForRender(fmt.Sprintf("json.value != %q", previousRequest))
}

func (d pageDriver) sendKeys(id, keys string) {
	d.t.Helper()
	d.Do(chromedp.SendKeys(chromedp.CSS(fmt.Sprintf("[id=%q]", id)), keys))
}

// dropFiles simulates dragging files or directories from the desktop onto the page.
func (d pageDriver) dropFiles(paths ...string) {
	d.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	eventTypes := []input.DispatchDragEventType{
		input.DispatchDragEventTypeDragEnter,
		input.DispatchDragEventTypeDragOver,
		input.DispatchDragEventTypeDrop,
	}
	for _, eventType := range eventTypes {
		params := input.DispatchDragEventParams{Type: eventType, X: 600, Y: 300, Data: data}
		d.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, input.DispatchDragEvent, params)
			return err
		}))
	}
}

// readPixels returns the pixels of a JavaScript image source, such as an element or a Blob, as a data URL.
func (d pageDriver) readPixels(sourceExpression string) string {
	d.t.Helper()
	return browsertest.Eval[string](d.Page, "createImageBitmap("+sourceExpression+").then("+toDataURLScript+")")
}

// expectImageChange runs action, waits for a render whose request contains requestFragment, and checks that the
// displayed pixels have changed.
func (d pageDriver) expectImageChange(requestFragment string, action func()) {
	d.t.Helper()
	previousPixels := d.readPixels("image")
	previousURL := d.evalString("image.src")
	action()

	quoted, _ := json.Marshal(requestFragment)
	d.waitUntil(fmt.Sprintf("image.src != %q && progress.hidden && json.value.includes(%s)", previousURL, quoted))
	if d.readPixels("image") == previousPixels {
		d.t.Errorf("the image did not change with %s", requestFragment)
	}
}

// clickCopyButton clicks a button and returns the text that it puts on the clipboard.
func (d pageDriver) clickCopyButton(id string) string {
	d.t.Helper()
	d.evalString(`addEventListener("copy", (event) => window.copiedText = event.clipboardData.getData("text/plain"))`)
	d.click(id)
	return d.evalString("copiedText")
}

// saveScreenshot writes a screenshot, which go test keeps if it runs with -artifacts.
func (d pageDriver) saveScreenshot(name string) {
	d.t.Helper()
	screenshot := browsertest.Run(d.Page, chromedp.CaptureScreenshot())
	writeFile(d.t, filepath.Join(d.t.ArtifactDir(), name+".png"), screenshot)
}
