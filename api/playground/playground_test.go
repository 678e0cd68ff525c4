package playground_test

import (
	"encoding/base64"
	"encoding/json/v2"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/gin-gonic/gin"

	"glimpse/api/playground"
	"glimpse/internal/testutil/browsertest"
	"glimpse/internal/testutil/servertest"
)

const apiKey = "s3cret"

// markupName is a node name that must be escaped both in HTML and in a shell command.
const markupName = `<img id=injected src=x onerror="alert('it ran')">`

// smallRequest renders quickly.
const smallRequest = `{"scene": {"sample": "shapes"}, "output": {"width": 96, "height": 64}}`

// The subtests share one browser and one server, whose startup takes longer than most of them.
func TestPlayground_InBrowser(t *testing.T) {
	t.Setenv("LC_ALL", "C.UTF-8") // Without a locale, Chromium cannot open a file whose name is not ASCII.
	server := servertest.Start(t, "--api-keys", apiKey, "--effects-dir", "../../examples/effects")
	page := pageDriver{Page: browsertest.Open(t, server.URL), t: t, server: server}
	checkLogin(page)
	t.Run("EditingSession", func(t *testing.T) { checkEditingSession(t, page.withTest(t)) })

	for _, subtest := range []struct {
		name string
		run  func(pageDriver)
	}{
		{"AddressHoldsRequest", checkAddress},
		{"AddressRejectsJobFields", checkAddressRejectsJobFields},
		{"ClickSelectsObject", checkPicking},
		{"UnnamedObjectsAndMaterialsAreTargets", checkUnnamedTargets},
		{"ModelFormatsLoad", checkModelFormats},
		{"EnvironmentLoadsWithModelAndResets", checkEnvironment},
		{"DirectoryChooserLoadsModel", checkDirectoryChooser},
		{"LatestSceneChoiceApplies", checkUploadCancellation},
		{"WarningsScrollAndClose", checkWarnings},
		{"ErrorsNameTheirCause", checkErrorMessages},
		{"NarrowWindowShowsImageAndError", checkNarrowWindow},
		{"KeyboardOperatesPage", checkKeyboard},
		{"CustomEffectHasControlsAndStages", checkCustomEffect},
		{"ListsAndVectorsAreEditable", checkListAndVectorControls},
		{"CameraPathMatrixAndIntrinsicsAreEditable", checkCameraControls},
		{"EveryParameterHasControl", checkControlCoverage},
		{"GeneratedViewsPreviewAsSheet", checkGeneratedViews},
		{"SaveMatchesRequest", checkSave},
		{"VideoFormatsPlayAndSave", checkVideoFormats},
		{"PathTracingShowsPreviewFirst", checkPathTracingPreview},
		{"NothingIsStoredPermanently", checkStorage},
		{"StoppedServerIsReported", checkStoppedServer},
	} {
		t.Run(subtest.name, func(t *testing.T) {
			page := page.withTest(t)
			page.openRequest(smallRequest)
			subtest.run(page)
			page.expectValue("document.querySelector('#injected')", "null")
		})
	}
}

func checkLogin(page pageDriver) {
	const reason = `document.getElementById("key-error").textContent`
	page.waitUntil("login.open")
	page.evalString(`key.value = "s3\u200bcret"`)
	page.sendKeys("key", kb.Enter)
	page.waitUntil("login.open && " + reason + `.includes("U+200B")`)

	page.evalString(`key.value = "wrong"`)
	page.sendKeys("key", kb.Enter)
	page.waitUntil("login.open && " + reason + `.includes("rejected")`)
	page.sendKeys("key", apiKey+kb.Enter)
}

// Each step starts from the state that the previous step leaves.
func checkEditingSession(t *testing.T, page pageDriver) {
	page.waitUntil("image.naturalWidth > 0 && progress.hidden && document.querySelectorAll('.passes .bar').length > 0")
	page.saveScreenshot("initial")
	page.expectImageChange(`"valley"`, func() { page.click("effects.scanner") })

	checkUploads(t, page)

	page.expectImageChange(`"azimuth"`, func() { page.Do(chromedp.DragAndDropXY(600, 300, 640, 280)) })
	page.expectImageChange(`"xray"`, func() { page.click("effects.xray") })
	page.sendKeys("effects.xray.targets", markupName+kb.Enter)
	page.expectImageChange(`"opacity"`, func() { page.click("effects.xray.opacity") })
	page.saveScreenshot("xray")

	checkCopyButtons(t, page)

	const stage = "xray.hidden_mask"
	page.expectImageChange(stage, func() { page.Do(chromedp.SetValue(chromedp.ID("stage"), stage)) })
	// Disabling an effect must also reset its stage, or the request becomes invalid.
	page.expectImageChange(`"output"`, func() { page.click("effects.xray") })
	page.expectImageChange(`"scanner"`, func() { page.click("effects.scanner") })
	page.expectImageChange(`"time"`, func() { page.click("time-slider") })

	checkVideoPlayback(page)

	if page.evalString("document.querySelector('#injected')") != "null" {
		t.Error("a node name was parsed as HTML")
	}
}

func checkUploads(t *testing.T, page pageDriver) {
	directory := writeTriangleDirectory(t)

	// This render completes after the upload has failed, and must not clear the upload's error.
	page.sendKeys("view", kb.ArrowLeft)
	page.dropFiles(filepath.Join(directory, "triangle.gltf"))
	page.waitUntilIgnoringErrors(`progress.hidden && message.textContent.includes("positions.bin")`)

	page.expectImageChange(`"asset"`, func() {
		page.dropFiles(directory)
		page.waitUntilIgnoringErrors(`!message.matches(".error")`)
	})
	if actual := page.evalString("objects.textContent"); actual != "triangle" {
		t.Errorf("object list = %q; expected triangle", actual)
	}

	page.expectImageChange(`"asset"`, func() { page.dropFiles(writeOccludedSphere(t, markupName)) })
	if actual := page.evalString("objects.firstChild.textContent"); actual != markupName {
		t.Errorf("first object = %q; expected %q", actual, markupName)
	}
}

// checkCopyButtons checks the copied JSON, and that the copied curl command reproduces the displayed image.
func checkCopyButtons(t *testing.T, page pageDriver) {
	if actual, expected := page.clickCopyButton("copy-json"), page.evalString("json.value"); actual != expected {
		t.Errorf("copied JSON = %q; expected %q", actual, expected)
	}

	curlCommand := page.clickCopyButton("copy-curl")
	if strings.Contains(curlCommand, apiKey) {
		t.Error("the curl command contains the API key")
	}
	shell := exec.Command("sh", "-c", curlCommand)
	shell.Dir = t.TempDir()
	shell.Env = append(os.Environ(), "GLIMPSE_API_KEY="+apiKey)
	if output, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%s\n%v: %s", curlCommand, err, output)
	}
	png, err := os.ReadFile(filepath.Join(shell.Dir, "render.png"))
	if err != nil {
		t.Fatal(err)
	}

	// The content security policy forbids fetching the displayed blob, so the images are compared as pixels.
	encoded := base64.StdEncoding.EncodeToString(png)
	blob := fmt.Sprintf(`new Blob([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))])`, encoded)
	if page.readPixels(blob) != page.readPixels("image") {
		t.Errorf("the curl command does not reproduce the displayed image:\n%s", curlCommand)
	}
}

func checkVideoPlayback(page pageDriver) {
	page.typeRequest(`{"scene": {"sample": "shapes"}, "output": {"width": 96, "height": 64, "duration": 0.2}}`)
	page.click("play")
	page.waitUntil("!video.hidden && video.videoWidth == 96 && video.currentTime > 0")
}

// getResource requests path from a router that has only the playground's routes.
func getResource(t *testing.T, path string) *httptest.ResponseRecorder {
	t.Helper()
	gin.SetMode(gin.TestMode)
	router := gin.New()
	playground.Mount(router)

	response := httptest.NewRecorder()
	router.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	if response.Code != http.StatusOK {
		t.Fatalf("GET %s: status %d", path, response.Code)
	}
	return response
}

func TestFormSpec_ListsStagesOfEveryEffect(t *testing.T) {
	type field struct {
		Name   string  `json:"name"`
		Fields []field `json:"fields"`
	}
	var spec struct {
		Fields []field             `json:"fields"`
		Stages map[string][]string `json:"stages"`
	}
	if err := json.Unmarshal(getResource(t, "/playground/form.json").Body.Bytes(), &spec); err != nil {
		t.Fatal(err)
	}

	var effects []field
	for _, topLevel := range spec.Fields {
		if topLevel.Name == "effects" {
			effects = topLevel.Fields
		}
	}
	if len(effects) == 0 || len(spec.Stages[""]) == 0 {
		t.Fatalf("the form has %d effects and the core stages %q", len(effects), spec.Stages[""])
	}
	for _, effect := range effects {
		if len(spec.Stages[effect.Name]) == 0 {
			t.Errorf("the form has no stages for %s", effect.Name)
		}
	}
}

func TestPage_UsesOnlyItsOwnOrigin(t *testing.T) {
	response := getResource(t, "/")
	if strings.Contains(response.Body.String(), "//") {
		t.Error("the page contains an absolute URL")
	}
	if response.Header().Get("Content-Security-Policy") == "" {
		t.Error("the page has no Content-Security-Policy header")
	}
}
