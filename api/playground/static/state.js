/**
 * @typedef {Record<string, any>} JsonObject A request or an object in it, as defined by the server's schema.
 * @typedef {[number, number, number]} Vec3
 *
 * @typedef {{name: string, model: number, node: number, bounds: {min: Vec3, max: Vec3}}} ObjectReport
 *
 * @typedef {object} CameraReport
 * @property {Vec3} position
 * @property {Vec3} target
 * @property {number[][]} matrix From camera to world space, as rows.
 * @property {{fx: number, fy: number, cx: number, cy: number}} intrinsics
 * @property {string} projection
 * @property {number} distance
 * @property {number} near
 * @property {number} far
 * @property {number} [fov]
 * @property {number} [height]
 *
 * @typedef {object} Report The server's report on the displayed image or video.
 * @property {JsonObject} request
 * @property {Record<string, JsonObject>} effects
 * @property {CameraReport} camera
 * @property {ObjectReport[]} objects
 * @property {number} triangles
 * @property {number} frames
 * @property {string[]} warnings
 * @property {{stages: Record<string, number>, passes: Record<string, number>}} timings
 */

export const state = {
  /** @type {JsonObject} The parameters that the user has set, without defaults. */
  request: {},
  /** @type {Report | undefined} */
  report: undefined,
  /** Whether the JSON editor holds a text that is not a request, and therefore differs from request. */
  hasSyntaxError: false,
};

/** Matches the paths at which an empty object has a meaning: an object with a switch, and a list element. */
const SIGNIFICANT_EMPTY_PATH = /^(effects\.[^.]+|path_tracing|view_set|sprites)$|\.\d+$/;

const stateEvents = new EventTarget();

/**
 * Registers a listener. "edit" fires when the request changes; "update" fires when the request or the report changes.
 * @param {"edit" | "update"} eventType
 * @param {() => void} listener
 */
export function addStateListener(eventType, listener) {
  stateEvents.addEventListener(eventType, listener);
}

/** Fires "update", so that every view displays the current state. */
export function notifyUpdate() {
  stateEvents.dispatchEvent(new Event("update"));
}

/** @param {JsonObject} request */
export function replaceRequest(request) {
  state.request = request;
  state.hasSyntaxError = false;
  stateEvents.dispatchEvent(new Event("edit"));
  notifyUpdate();
}

/** @param {Report | undefined} report */
export function setReport(report) {
  state.report = report;
  notifyUpdate();
}

/**
 * @param {JsonObject} root
 * @param {string} path
 * @returns {any}
 */
function getAtPath(root, path) {
  return path.split(".").reduce((object, name) => object?.[name], root);
}

/** @param {unknown} value */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {string} text
 * @returns {JsonObject}
 */
export function parseRequest(text) {
  const request = JSON.parse(text);
  if (!isObject(request)) throw new Error("The request must be a JSON object.");
  return request;
}

/**
 * Sets or, if value is undefined, deletes a nested member. Objects on the path that become empty are deleted.
 * @param {JsonObject} object The object at the first depth segments of path.
 * @param {string[]} path
 * @param {unknown} value
 */
function setAtPath(object, path, value, depth = 0) {
  const name = path[depth];
  if (depth === path.length - 1) {
    if (value === undefined) delete object[name];
    else object[name] = value;
    return;
  }
  if (typeof object[name] !== "object" || object[name] === null) {
    if (value === undefined) return;
    object[name] = {};
  }

  setAtPath(object[name], path, value, depth + 1);
  const isEmpty = Object.keys(object[name]).length === 0;
  if (isEmpty && !SIGNIFICANT_EMPTY_PATH.test(path.slice(0, depth + 1).join("."))) delete object[name];
}

/**
 * Returns the value that the user has set for a parameter, or undefined.
 * @param {string} path A field path such as "lighting.sun.azimuth".
 */
export function getParameter(path) {
  return getAtPath(state.request, path);
}

/**
 * Returns the value that the server used for a parameter in the latest render.
 * @param {string} path
 * @returns {any}
 */
export function getResolvedParameter(path) {
  const { report } = state;
  if (!report) return undefined;

  const [section, effect, name, nestedName] = path.split(".");
  const effectParameters = section === "effects" && !nestedName ? report.effects[effect]?.parameters : undefined;
  const effectValue = (effectParameters?.groups?.[0] ?? effectParameters)?.[name];
  return effectValue ?? getAtPath(report.request, path) ?? getAtPath({ camera: report.camera }, path);
}

/** Returns a string that changes whenever the request's scene does. */
export function serializeScene() {
  return JSON.stringify(getParameter("scene"));
}

/**
 * Returns a copy of a request with changes applied.
 * @param {JsonObject} original
 * @param {Record<string, unknown>} changes Values by field path. An undefined value deletes the field.
 */
export function cloneWith(original, changes) {
  const request = structuredClone(original);
  for (const [path, value] of Object.entries(changes)) setAtPath(request, path.split("."), value);
  return request;
}

/** @param {Record<string, unknown>} changes Values by field path. An undefined value deletes the field. */
export function setParameters(changes) {
  replaceRequest(cloneWith(state.request, changes));
}
