/** @import { JsonObject } from "./state.js" */
import { postRender, runJob } from "./api.js";
import { createElement, getElement } from "./dom.js";
import { getOutputFileName, isArchiveRequest, isVideoRequest } from "./formats.js";
import { showMessage } from "./messages.js";
import { addStateListener, cloneWith, state } from "./state.js";
import { getDisplayedRequest, getDisplayedResult } from "./viewer.js";

/** How long a download's blob URL stays valid. The browser reads it after click returns. */
const DOWNLOAD_URL_LIFETIME_MS = 60_000;

/**
 * Returns the response body for a request. It reuses the displayed file if that is the whole response.
 * @param {JsonObject} request
 * @param {(fraction: number) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<Blob>}
 */
async function fetchOutput(request, onProgress, signal) {
  const displayed = getDisplayedResult();
  const reportRequest = cloneWith(request, { "output.report": true });
  const isDisplayed = displayed && JSON.stringify(displayed.request) === JSON.stringify(reportRequest);
  if (isDisplayed && !isArchiveRequest(request)) return displayed.file;

  if (isVideoRequest(request) || request.path_tracing || request.view_set) return runJob(request, onProgress, signal);
  const response = await postRender(request);
  return response.blob();
}

/**
 * @param {Blob} blob
 * @param {string} fileName
 */
function downloadBlob(blob, fileName) {
  const url = URL.createObjectURL(blob);
  createElement("a", { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_URL_LIFETIME_MS);
}

/**
 * Downloads the output of the displayed request. Meanwhile button shows the progress, and a click on it cancels.
 * @param {HTMLButtonElement} button
 */
async function saveOutput(button) {
  const request = getDisplayedRequest();
  const controller = new AbortController();
  /** @param {number} fraction */
  const showProgress = (fraction) => button.replaceChildren(`${Math.round(100 * fraction)}%`);
  button.onclick = () => controller.abort();

  try {
    const blob = await fetchOutput(request, showProgress, controller.signal);
    downloadBlob(blob, getOutputFileName(request));
  } catch (error) {
    if (!controller.signal.aborted) showMessage(error);
  }
  button.textContent = "Save";
  button.onclick = () => saveOutput(button);
}

export function initSaveButton() {
  const button = getElement("button", "save");
  button.onclick = () => saveOutput(button);
  addStateListener("update", () => {
    button.disabled = state.hasSyntaxError;
  });
}
