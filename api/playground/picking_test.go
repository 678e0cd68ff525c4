package playground_test

import (
	"fmt"

	"github.com/chromedp/chromedp"
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/browsertest"
)

const isMenuOpenScript = `document.getElementById("object-menu").matches(":popover-open")`

// clickImage clicks the image at the fractions u and v of its width and height, and waits for the object menu.
func (d pageDriver) clickImage(u, v float64) {
	d.t.Helper()
	point := browsertest.Eval[[]float64](d.Page, fmt.Sprintf(
		`((rect) => [rect.x + %v * rect.width, rect.y + %v * rect.height])(image.getBoundingClientRect())`, u, v))
	d.Do(chromedp.MouseClickXY(point[0], point[1]))
	d.waitUntil(isMenuOpenScript)
}

func checkPicking(page pageDriver) {
	page.loadFiles(writeOccludedSphere(page.t, markupName))
	// From behind, the sphere is in front of the wall, whose back face is at z = -0.1. The view is 2 units high there.
	page.openRequest(fmt.Sprintf(`{
		"scene": {"asset": %q},
		"camera": {"position": [0, 0, -5.1], "target": [0, 0, 0], "fov": 22.62},
		"output": {"width": 192, "height": 128}
	}`, page.evalString(requestScript+".scene.asset")))

	page.clickImage(5.0/6, 0.25)
	page.expectValue(`document.getElementById("object-name").textContent`, "wall")
	page.click("pick-origin")
	page.waitForRender(`json.value.includes("origin")`)
	origin := browsertest.Eval[[3]float64](page.Page, requestScript+".effects.scanner.origin")
	if expected := (mgl64.Vec3{-1, 0.5, -0.1}); expected.Sub(origin).Len() > 0.03 {
		page.t.Errorf("origin = %v; expected %v", origin, expected)
	}
	page.expectImageChange(`"output"`, func() { page.click("effects.scanner") })

	page.clickImage(0.5, 0.5)
	page.expectValue(`document.getElementById("object-name").textContent`, markupName)
	page.expectImageChange(`"focus"`, func() { page.click("pick-focus") })
	page.expectValue(requestScript+".camera.focus", markupName)

	page.clickImage(0.5, 0.5)
	page.click("pick-xray")
	page.waitForRender(`json.value.includes("targets")`)
	page.expectValue(requestScript+".effects.xray.targets", markupName)

	// Hiding must remove the object from the focus and the targets, or the request becomes invalid.
	page.clickImage(0.5, 0.5)
	page.expectImageChange(`"hide"`, func() { page.click("pick-hide") })
	page.expectValue("objects.textContent", "wall")
}

func checkUnnamedTargets(page pageDriver) {
	page.loadFiles(writeUnnamedTriangle(page.t))
	page.click("effects.xray")
	page.waitForRender(`!warnings.hidden && warnings.innerText.includes("effects.xray")`) // Nothing is occluded.

	page.clickSelector("#objects button")
	page.click("pick-xray")
	page.waitForRender(`json.value.includes("#0")`)
	page.clickSelector("#materials button")
	page.click("pick-xray")
	page.waitForRender(`json.value.includes("injected")`)
	page.expectValue(requestScript+".effects.xray.targets", "#0,"+markupName)
}
