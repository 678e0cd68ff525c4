/** @import { JsonObject } from "./state.js" */
import { cloneWith, isObject } from "./state.js";

/** @typedef {{mediaType: string, still: boolean, video: boolean}} Format See outputFormat in form.go. */

/** The still formats that a browser displays. */
const DISPLAYABLE_STILL_FORMATS = ["png", "jpeg", "webp"];

/** The preview of generated views is a sheet within these limits, so that it is quick. */
const MAX_PREVIEW_VIEW_COUNT = 24;
const MAX_PREVIEW_VIEW_SIDE = 192;

/** @type {Map<string, Format>} */
let formats = new Map();

/** @param {Record<string, Format>} formatsByName */
export function initFormats(formatsByName) {
  formats = new Map(Object.entries(formatsByName));
}

/** @param {string} format */
export function getMediaType(format) {
  return formats.get(format)?.mediaType;
}

/** @param {JsonObject} request */
export function isVideoRequest({ output }) {
  const format = formats.get(output?.format);
  return Boolean(format?.video && (!format.still || output.duration));
}

/**
 * Returns whether the response to a request is a zip archive.
 * @param {JsonObject} request
 */
export function isArchiveRequest({ output, views, view_set: viewSet, sprites }) {
  const { format, report, layout, stages, sizes } = output ?? {};
  const hasFilePerView = (views?.length || viewSet) && layout !== "sheet";
  return format !== "json" && Boolean(report || hasFilePerView || sprites || stages?.length || sizes?.length);
}

/** @param {JsonObject} request */
export function getOutputFileName(request) {
  return `render.${isArchiveRequest(request) ? "zip" : (request.output?.format ?? "png")}`;
}

/**
 * Returns request if it is for a video, and otherwise the request for a WebM of the whole animation.
 * @param {JsonObject} request
 */
export function toVideoRequest(request) {
  return isVideoRequest(request) ? request : cloneWith(request, { "output.format": "webm", time: undefined });
}

/**
 * Returns the changes that turn a request with view_set or sprites into one for a small sheet.
 * @param {JsonObject} request
 */
function getSheetPreviewChanges({ output, view_set: viewSet }) {
  /** @type {Record<string, unknown>} */
  const changes = { "output.layout": "sheet" };
  if (viewSet?.count > MAX_PREVIEW_VIEW_COUNT) changes["view_set.count"] = MAX_PREVIEW_VIEW_COUNT;

  const defaultSide = viewSet ? MAX_PREVIEW_VIEW_SIDE : 0;
  const { width = defaultSide, height = defaultSide } = output ?? {};
  const scale = MAX_PREVIEW_VIEW_SIDE / Math.max(width, height);
  if (scale <= 1 && width > 0 && height > 0) {
    changes["output.width"] = Math.max(Math.round(scale * width), 1);
    changes["output.height"] = Math.max(Math.round(scale * height), 1);
  }
  return changes;
}

/**
 * Returns the request for a still that the browser can display, with its report. An unknown format is left for the
 * server to reject.
 * @param {JsonObject} request
 */
export function toStillRequest(request) {
  const output = request.output ?? {};
  if (!isObject(output)) throw new Error(`output: expected an object, not ${JSON.stringify(output)}`);

  const isDisplayable = DISPLAYABLE_STILL_FORMATS.includes(output.format) && !isVideoRequest(request);
  const format = isDisplayable || !formats.has(output.format) ? output.format : "png";
  return cloneWith(request, {
    "output.report": true,
    "output.format": format,
    "output.stage": output.stage ?? output.stages?.[0],
    "output.stages": undefined,
    "output.sizes": undefined,
    ...(request.view_set || request.sprites ? getSheetPreviewChanges(request) : {}),
  });
}

/**
 * Returns request without the parameters of the path tracer.
 * @param {JsonObject} request
 */
export function toRasterizedRequest(request) {
  if (!request.path_tracing) return request;
  const viewIndices = Array.isArray(request.views) ? [...request.views.keys()] : [];
  const paths = ["path_tracing", "camera.aperture", ...viewIndices.map((index) => `views.${index}.camera.aperture`)];
  return cloneWith(request, Object.fromEntries(paths.map((path) => [path, undefined])));
}
