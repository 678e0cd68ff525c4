/** @import { RenderResult } from "./api.js" */
/** @import { JsonObject } from "./state.js" */
import { readRenderResult, renderStill, runJob } from "./api.js";
import { getElement } from "./dom.js";
import { toRasterizedRequest, toStillRequest, toVideoRequest } from "./formats.js";
import { clearError, showMessage, showWarnings } from "./messages.js";
import { addStateListener, cloneWith, notifyUpdate, serializeScene, setReport, state } from "./state.js";

/** The path tracer starts after the request has not changed for this long. */
const PATH_TRACING_DELAY_MS = 300;

/** @type {Record<string, string>} */
const FORMAT_LABELS = { webm: "WebM", webp: "WebP" };

const image = getElement("img", "image");
const video = getElement("video", "video");
const progressBar = getElement("progress", "progress");
const previewBadge = getElement("p", "preview-badge");
const playButton = getElement("button", "play");

let isRenderingStill = false;

/** Whether the request has changed since the latest still render started. */
let isStillStale = false;

/** Whether a video is rendering or playing. */
let isVideoActive = false;

/** Cancels the job of a video or a path-traced still. */
let jobController = new AbortController();

/** @type {(RenderResult & {request: JsonObject, url: string}) | undefined} */
let displayedResult;

/** Returns the request that the editor shows, and that Save and Copy use. */
export function getDisplayedRequest() {
  return isVideoActive ? toVideoRequest(state.request) : state.request;
}

/** Returns the displayed output and the request that was sent for it. */
export function getDisplayedResult() {
  return displayedResult;
}

/**
 * @param {JsonObject} request
 * @param {RenderResult} result
 */
async function displayResult(request, result) {
  const previousUrl = displayedResult?.url ?? "";
  const url = URL.createObjectURL(result.file);
  displayedResult = { ...result, request, url };

  // An img element plays a GIF or an animated WebP.
  const isVideo = result.file.type.startsWith("video/");
  (isVideo ? video : image).src = url;
  await (isVideo ? video.play() : image.decode()).catch((cause) => {
    throw new Error(`This browser cannot display ${result.file.name}. Save still works.`, { cause });
  });
  image.hidden = isVideo;
  video.hidden = !isVideo;
  URL.revokeObjectURL(previousUrl);

  showWarnings(result.report.warnings);
  setReport(result.report);
}

/**
 * Renders a request as a job and displays it, unless signal is aborted first.
 * @param {JsonObject} request
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} Whether the job failed.
 */
async function displayJob(request, signal) {
  progressBar.value = 0;
  progressBar.hidden = false;
  try {
    const archive = await runJob(request, (fraction) => (progressBar.value = fraction), signal);
    const result = await readRenderResult(archive);
    if (!signal.aborted) await displayResult(request, result);
    return false;
  } catch (error) {
    if (!signal.aborted) showMessage(error);
    return !signal.aborted;
  } finally {
    if (!signal.aborted) progressBar.hidden = true;
  }
}

/** @param {AbortSignal} signal */
async function displayPathTracedStill(signal) {
  await new Promise((resolve) => setTimeout(resolve, PATH_TRACING_DELAY_MS));
  if (signal.aborted) return;
  const hasFailed = await displayJob(toStillRequest(state.request), signal);
  if (!signal.aborted) previewBadge.hidden = !hasFailed;
}

/** @returns {Promise<boolean>} Whether the render succeeded. */
async function displayRasterizedStill() {
  const scene = serializeScene();
  try {
    const request = toRasterizedRequest(toStillRequest(state.request));
    const result = await renderStill(request);
    if (isVideoActive || scene !== serializeScene()) return true;
    await displayResult(request, result);
    previewBadge.hidden = !state.request.path_tracing;
    return true;
  } catch (error) {
    if (!isStillStale) showMessage(error);
    return false;
  }
}

/** Renders the current request. At most one render is in flight; edits made meanwhile are coalesced into the next. */
async function refreshStill() {
  isStillStale = true;
  progressBar.removeAttribute("value");
  progressBar.hidden = false;
  if (isRenderingStill) return;

  isRenderingStill = true;
  let hasSucceeded = false;
  while (isStillStale && !isVideoActive) {
    isStillStale = false;
    hasSucceeded = await displayRasterizedStill();
  }
  isRenderingStill = false;

  if (isVideoActive) return;
  if (hasSucceeded && state.request.path_tracing) displayPathTracedStill(jobController.signal);
  else progressBar.hidden = true;
}

/**
 * Cancels the current job, and switches between a still and a video.
 * @param {boolean} isVideo
 */
async function restartRendering(isVideo) {
  jobController.abort();
  jobController = new AbortController();
  isVideoActive = isVideo;
  video.pause();
  clearError();
  notifyUpdate();
  if (!isVideo) return refreshStill();

  const { signal } = jobController;
  const hasFailed = await displayJob(cloneWith(getDisplayedRequest(), { "output.report": true }), signal);
  if (hasFailed) isVideoActive = false;
  else if (!signal.aborted) previewBadge.hidden = true;
  notifyUpdate();
}

export function initViewer() {
  addStateListener("edit", () => restartRendering(false));
  playButton.onclick = () => restartRendering(!isVideoActive);
  addStateListener("update", () => {
    const { format } = toVideoRequest(state.request).output;
    playButton.textContent = isVideoActive ? "Stop" : `Play ${FORMAT_LABELS[format] ?? format.toUpperCase()}`;
    playButton.disabled = state.hasSyntaxError && !isVideoActive;
  });
}
