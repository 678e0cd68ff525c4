package playground_test

import (
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"glimpse/internal/testutil/browsertest"
)

func checkKeyboard(page pageDriver) {
	page.expectImageChange(`"target"`, func() {
		page.Do(chromedp.Focus(chromedp.ID("view")))
		page.Do(chromedp.KeyEvent(kb.ArrowLeft, chromedp.KeyModifiers(chromedp.ModifierShift)))
	})
	page.expectImageChange(`"shapes"`, func() { page.sendKeys("view", kb.Home) })
	page.expectValue(requestScript+".camera", "undefined")

	page.sendKeys("view", kb.Enter)
	page.waitUntil(isMenuOpenScript + ` && document.activeElement.id == "pick-xray"`)
	page.Do(chromedp.KeyEvent(kb.Escape))

	page.sendKeys("effects.scanner", kb.ArrowDown)
	page.expectValue("document.activeElement.id", "effects.xray")
	page.expectValue("getComputedStyle(document.activeElement).outlineStyle", "solid")

	// The step starts from the default of 80, which the input displays as its placeholder.
	page.evalString(`document.getElementById("output-card").parentElement.open = true`)
	page.Do(chromedp.SendKeys(chromedp.CSS(`[id="output.quality"] + input`), kb.ArrowUp+kb.Escape))
	page.expectValue(requestScript+".output.quality", "81")
	page.expectValue("document.activeElement.id", "output-card")
}

func checkListAndVectorControls(page pageDriver) {
	const listPath = "lighting.punctual_lights"
	page.click("lighting-card")
	page.expectImageChange(`"point"`, func() { page.click(listPath) })
	page.expectImageChange(`"intensity"`, func() { page.click(listPath + ".0.intensity") })
	page.expectImageChange(`"shapes"`, func() { page.clickSelector(".list-item h3 button") })
	page.expectValue(requestScript+".lighting", "undefined")

	page.click("scene-card")
	page.expectImageChange(`"rotation"`, func() { page.sendKeys("scene.rotation", "90"+kb.Enter) })
	page.expectValue(requestScript+".scene.rotation", "90,0,0")
}

func checkCustomEffect(page pageDriver) {
	page.expectImageChange(`"outline"`, func() { page.click("effects.outline") })
	page.expectImageChange(`"vase"`, func() { page.sendKeys("effects.outline.targets", "vase"+kb.Enter) })
	page.expectImageChange(`"fill"`, func() { page.click("effects.outline.fill") })

	const stage = "outline.mask"
	page.expectImageChange(stage, func() { page.Do(chromedp.SetValue(chromedp.ID("stage"), stage)) })
}

func checkCameraControls(page pageDriver) {
	const cameraKeys = "Object.keys(" + requestScript + ".camera)"
	page.expectImageChange(`"azimuth"`, func() { page.sendKeys("view", kb.ArrowLeft) })
	page.click("camera-card")
	page.evalString(`document.querySelector("#camera-card ~ div .more").open = true`)

	page.click("camera.path")
	page.waitForRender(cameraKeys + ` == "path"`)
	page.click("camera.path")
	page.waitForRender(requestScript + ".camera.path.length == 2")
	page.expectImageChange(`"path"`, func() { page.click("time-slider") })

	const matrix = "[[1, 0, 0, 0], [0, 1, 0, .5], [0, 0, 1, 8e0], [0, 0, 0, 1]]"
	page.expectImageChange(`"matrix"`, func() { page.sendKeys("camera.matrix", matrix+kb.Tab) })
	page.expectValue("JSON.stringify("+requestScript+".camera)",
		`{"matrix":[[1,0,0,0],[0,1,0,0.5],[0,0,1,8],[0,0,0,1]]}`)

	page.expectImageChange(`"intrinsics"`, func() {
		page.Do(chromedp.SendKeys(chromedp.CSS(`[id="camera.intrinsics.cx"] + input`), "30"+kb.Enter))
	})
	page.expectValue("["+requestScript+".camera.intrinsics].map(({cx, cy}) => [cx, cy])", "30,32")
	page.saveScreenshot("camera")
	page.expectImageChange(`"matrix"`, func() { page.clickSelector(`[title="Reset Focal length X"]`) })
	page.expectValue(cameraKeys, "matrix")
}

// checkControlCoverage lists the parameters without an element. Those of a list's elements use the same controls.
func checkControlCoverage(page pageDriver) {
	const script = `fetch("playground/form.json").then((response) => response.json()).then(({fields}) => {
		const listPaths = (fields, prefix) => fields.flatMap(({name, fields}) =>
			fields ? listPaths(fields, prefix + name + ".") : [prefix + name]);
		const isUpload = (path) => /\.(data|file)$/.test(path);
		return listPaths(fields, "").filter((path) => !isUpload(path) && !document.getElementById(path)).join(" ");
	})`
	// The sidebar has controls for these if the model offers a choice, and the toolbar has the stage.
	const expected = "scene.asset scene.sample scene.entry scene.variant scene.animation camera.name output.stage"
	if actual := browsertest.Eval[string](page.Page, script); actual != expected {
		page.t.Errorf("parameters without a control = %q; expected %q", actual, expected)
	}
}
