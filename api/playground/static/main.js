/** @import { Field } from "./form.js" */
/** @import { Format } from "./formats.js" */
import { initAddress } from "./address.js";
import { fetchJson } from "./api.js";
import { initCameraInput } from "./camera_input.js";
import { getElement } from "./dom.js";
import { buildForm, getField } from "./form.js";
import { initFormats } from "./formats.js";
import { initKeyboardNavigation } from "./keyboard.js";
import { initMessages, showMessage } from "./messages.js";
import { initModelOptions } from "./model_options.js";
import { initObjectList } from "./object_list.js";
import { initRequestEditor } from "./request_editor.js";
import { initSaveButton } from "./save.js";
import { buildSampleButtons } from "./scene.js";
import { initTimings } from "./timings.js";
import { initStageSelect, initTimeSlider } from "./toolbar.js";
import { initUploads } from "./upload.js";
import { initViewer } from "./viewer.js";

const MIN_SIZE_STEPS = 10;

/** Returns the largest even 16:9 size that the viewer displays unscaled. Scaling would distort a dither pattern. */
function getInitialOutputSize() {
  const { clientWidth, clientHeight } = getElement("div", "view");
  const stepCount = Math.max(Math.floor(Math.min(clientWidth / 32, clientHeight / 18)), MIN_SIZE_STEPS);
  return { width: 32 * stepCount, height: 18 * stepCount };
}

async function showRendererName() {
  const { renderer, software } = await fetchJson("GET", "readyz");
  const label = getElement("p", "renderer");
  label.textContent = software ? `On the CPU: ${renderer}` : renderer;
  label.classList.toggle("software", Boolean(software));
}

async function main() {
  /** @type {{fields: Field[], stages: Record<string, string[]>, formats: Record<string, Format>}} */
  const { fields, stages, formats } = await fetchJson("GET", "playground/form.json");
  const sampleNames = getField(getField(fields, "scene").fields, "sample").schema.enum ?? [];

  initFormats(formats);
  initMessages();
  initViewer();
  initSaveButton();
  buildForm(fields);
  buildSampleButtons(sampleNames.map(String));
  initStageSelect(stages);
  initTimeSlider();
  initModelOptions();
  initObjectList();
  initTimings();
  initRequestEditor();
  initCameraInput();
  initKeyboardNavigation();
  initUploads();

  const defaultRequest = { scene: { sample: "valley" }, effects: { scanner: {} }, output: getInitialOutputSize() };
  initAddress(defaultRequest, fields.map(({ name }) => name));
  document.querySelector("details.enabled")?.toggleAttribute("open", true);
  await showRendererName();
}

main().catch(showMessage);
