package playground_test

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
)

func checkAddress(page pageDriver) {
	page.loadFiles(writeOccludedSphere(page.t, "sphere"))
	page.openRequest(page.evalString("json.value")) // Ends the history entry of the upload.
	previousRequest := page.evalString("json.value")

	page.click("effects.obra_dinn")
	page.waitForRender(`location.hash.includes("obra_dinn")`)
	request, pixels := page.evalString("json.value"), page.readPixels("image")
	if address := page.evalString("location.href"); strings.Contains(address, apiKey) {
		page.t.Errorf("the address %s contains the API key", address)
	}

	page.Do(chromedp.Reload())
	page.waitForRender(`model.textContent == "sphere.glb"`)
	page.expectValue("json.value", request)
	if page.readPixels("image") != pixels {
		page.t.Error("the image differs after a reload")
	}

	page.evalString("history.back()")
	page.waitForRender(fmt.Sprintf("json.value == %q", previousRequest))
	page.evalString("history.forward()")
	page.waitForRender(fmt.Sprintf("json.value == %q", request))
}

func checkAddressRejectsJobFields(page pageDriver) {
	request := fmt.Sprintf(`{"scene": {"sample": "shapes"}, "upload_url": %q}`, page.server.URL)
	page.evalString(fmt.Sprintf("location.hash = %q", formatFragment(request)))
	page.waitForError(`"upload_url" is not a field`)
	page.expectValue(requestScript+".upload_url", "undefined")
}
