/** @import { JsonObject } from "./state.js" */
import { postRender } from "./api.js";
import { createElement, getElement } from "./dom.js";
import { sceneDependentPaths } from "./form.js";
import { showWarnings } from "./messages.js";
import { addStateListener, getParameter, setParameters, setReport, state } from "./state.js";

const THUMBNAIL_SIZE = { width: 192, height: 128 };

/** Cancels the upload in progress. */
let uploadController = new AbortController();

/** Cancels the upload in progress, so that it cannot replace a later choice. Returns the signal for the next upload. */
export function cancelUpload() {
  uploadController.abort();
  uploadController = new AbortController();
  return uploadController.signal;
}

/**
 * Replaces the scene, and resets the parameters that depend on the previous scene's units or names.
 * @param {JsonObject} scene
 * @param {Record<string, unknown>} [changes] Other values to set, by field path.
 */
export function selectScene(scene, changes) {
  const resets = Object.fromEntries(sceneDependentPaths.map((path) => [path, undefined]));
  cancelUpload();
  showWarnings([]);
  setParameters({ scene, ...resets, ...changes });
  setReport(undefined);
}

/**
 * @param {string} sample
 * @param {HTMLImageElement} image
 */
async function loadThumbnail(sample, image) {
  const response = await postRender({ scene: { sample }, output: THUMBNAIL_SIZE });
  image.src = URL.createObjectURL(await response.blob());
}

/** @param {string[]} sampleNames */
export function buildSampleButtons(sampleNames) {
  /** @type {{sample: string, image: HTMLImageElement}[]} */
  const pendingThumbnails = [];

  for (const sample of sampleNames) {
    const image = createElement("img", { alt: "" });
    const button = createElement("button", { name: sample, onclick: () => selectScene({ sample }) }, image, sample);
    getElement("div", "samples").append(button);
    pendingThumbnails.push({ sample, image });
    addStateListener("update", () => {
      button.ariaPressed = String(getParameter("scene.sample") === sample);
    });
  }

  addStateListener("update", async () => {
    if (!state.report) return; // Thumbnails must not delay the first render.
    for (const { sample, image } of pendingThumbnails.splice(0)) {
      await loadThumbnail(sample, image).catch(console.warn);
    }
  });
}
