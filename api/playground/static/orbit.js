/** @import { JsonObject } from "./state.js" */
import { clamp, RADIANS_PER_DEGREE, roundPoint, roundToPrecision } from "./math.js";
import { getParameter, setParameters, state } from "./state.js";

/** @param {number} degrees */
function roundAngle(degrees) {
  return Math.round(10 * degrees) / 10;
}

/**
 * Returns the camera of the displayed image as orbit parameters.
 * @returns {JsonObject | undefined}
 */
export function getDisplayedOrbit() {
  if (!state.report) return undefined;

  const { position, target, distance } = state.report.camera;
  const [x, y, z] = position.map((coordinate, axis) => coordinate - target[axis]);
  return {
    azimuth: roundAngle(Math.atan2(x, z) / RADIANS_PER_DEGREE),
    elevation: roundAngle(Math.atan2(y, Math.hypot(x, z)) / RADIANS_PER_DEGREE),
    distance: roundToPrecision(distance, 4),
    target: roundPoint(target, distance),
  };
}

/**
 * Returns the orbit including the edits that have not been rendered yet.
 * @returns {JsonObject}
 */
function getRequestedOrbit() {
  return { ...getDisplayedOrbit(), ...getParameter("camera") };
}

/** If the displayed camera is specified by position, path or name, returns the orbit with the same view. */
function convertDisplayedCamera() {
  if (!state.report) return undefined;

  const { position, path, name, matrix } = state.report.request.camera ?? {};
  if (name) {
    const { fov, height } = state.report.camera;
    return { ...getDisplayedOrbit(), fov, height, projection: fov ? undefined : "orthographic" };
  }
  return position || path || matrix ? getDisplayedOrbit() : undefined;
}

/**
 * Changes orbit parameters, after converting any other kind of camera to an orbit. An automatically framed camera
 * stays automatic, which keeps the request valid for any model.
 * @param {JsonObject} changes
 */
export function updateOrbit(changes) {
  const { position, path, name, matrix, up, ...orbitFields } = getParameter("camera") ?? {};
  const convertedFields = orbitFields.azimuth === undefined ? convertDisplayedCamera() : undefined;
  setParameters({ camera: { ...convertedFields, ...orbitFields, ...changes } });
}

/**
 * @param {number} azimuthDelta In degrees.
 * @param {number} elevationDelta In degrees.
 */
export function rotateCamera(azimuthDelta, elevationDelta) {
  const orbit = getRequestedOrbit();
  const azimuth = orbit.azimuth + azimuthDelta;
  updateOrbit({
    azimuth: roundAngle(azimuth - 360 * Math.round(azimuth / 360)),
    elevation: roundAngle(clamp(orbit.elevation + elevationDelta, -90, 90)),
  });
}

/**
 * @param {number} deltaX Pointer movement to the right, as a fraction of the view height.
 * @param {number} deltaY Pointer movement downward, as a fraction of the view height.
 */
export function panCamera(deltaX, deltaY) {
  const orbit = getRequestedOrbit();
  const { height, fov = 0 } = state.report?.camera ?? {};
  const viewHeight = height ?? 2 * orbit.distance * Math.tan((fov * RADIANS_PER_DEGREE) / 2);

  const azimuth = orbit.azimuth * RADIANS_PER_DEGREE;
  const elevation = orbit.elevation * RADIANS_PER_DEGREE;
  const right = [Math.cos(azimuth), 0, -Math.sin(azimuth)];
  const up = [-Math.sin(elevation) * Math.sin(azimuth), Math.cos(elevation), -Math.sin(elevation) * Math.cos(azimuth)];

  const target = [0, 1, 2].map((axis) => orbit.target[axis] + viewHeight * (deltaY * up[axis] - deltaX * right[axis]));
  updateOrbit({ distance: orbit.distance, height, target: roundPoint(target, orbit.distance) });
}

/** @param {number} factor Scales the distance, or the height of an orthographic view. */
export function zoomCamera(factor) {
  const { distance, target, height } = getRequestedOrbit();
  const orthographicHeight = state.report?.camera.height;
  if (orthographicHeight) {
    updateOrbit({ target, height: roundToPrecision((height ?? orthographicHeight) * factor, 4) });
  } else {
    updateOrbit({ target, distance: roundToPrecision(distance * factor, 4) });
  }
}
