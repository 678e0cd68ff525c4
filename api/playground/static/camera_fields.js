// Keeps a camera valid when the form sets one of its mutually exclusive or interdependent members.

/** @import { JsonObject } from "./state.js" */
import { roundPoint, roundToPrecision } from "./math.js";
import { getParameter, setParameters, state } from "./state.js";

/** Matches the path of a member of the request's camera or of a view's, or of a member of its intrinsics. */
const CAMERA_FIELD_PATH = /^((?:views\.\d+\.)?camera\.)(\w+)(?:\.([a-z]+))?$/;

const ORBIT_FIELDS = ["azimuth", "elevation", "margin", "distance"];
const PLACEMENT_FIELDS = [...ORBIT_FIELDS, "position", "matrix", "path", "name"];
const REQUIRED_INTRINSICS = ["fx", "fy", "cx", "cy"];

/** The angle around the target between a new keyframe of a path and the previous one, in radians. */
const KEYFRAME_ANGLE = Math.PI / 4;

/** @type {Record<string, string[]>} For each member of a camera, the members that setting it removes. */
const CONFLICTS_BY_FIELD = {
  ...Object.fromEntries(ORBIT_FIELDS.map((name) => [name, PLACEMENT_FIELDS.slice(ORBIT_FIELDS.length)])),
  position: PLACEMENT_FIELDS,
  path: PLACEMENT_FIELDS,
  name: PLACEMENT_FIELDS,
  matrix: [...PLACEMENT_FIELDS, "target", "up"],
  target: ["matrix"],
  up: ["matrix"],
  intrinsics: ["fov", "height"],
  fov: ["intrinsics"],
  height: ["intrinsics"],
};

/**
 * Returns the intrinsics with one member changed. The required members start from those of the displayed image, and
 * resetting one of them resets all.
 * @param {JsonObject | undefined} intrinsics
 * @param {string} name
 * @param {unknown} value
 */
function changeIntrinsics(intrinsics, name, value) {
  if (value === undefined && (!intrinsics || REQUIRED_INTRINSICS.includes(name))) return undefined;
  const displayedEntries = Object.entries(state.report?.camera.intrinsics ?? {});
  const displayed = Object.fromEntries(displayedEntries.map(([key, number]) => [key, roundToPrecision(number, 4)]));
  return { ...(intrinsics ?? displayed), [name]: value };
}

/** @param {string} path */
export function isCameraField(path) {
  return CAMERA_FIELD_PATH.test(path);
}

/**
 * Sets a member of a camera, and removes the members that conflict with it.
 * @param {string} path A path that isCameraField accepts.
 * @param {unknown} value
 */
export function setCameraField(path, value) {
  const [, prefix, name, intrinsicName] = path.match(CAMERA_FIELD_PATH) ?? [];
  const newValue = intrinsicName ? changeIntrinsics(getParameter(prefix + name), intrinsicName, value) : value;
  const conflicts = newValue === undefined ? [] : (CONFLICTS_BY_FIELD[name] ?? []);
  setParameters({
    ...Object.fromEntries(conflicts.map((conflict) => [prefix + conflict, undefined])),
    [prefix + name]: newValue,
  });
}

/**
 * Returns the next keyframe of a camera path. The first is at the displayed camera, and each later one is further
 * around the target, so that the path moves as soon as it has two.
 * @param {JsonObject[]} keyframes
 */
export function createCameraKeyframe(keyframes) {
  const { position = [0, 0, 1], target = [0, 0, 0], distance = 1 } = state.report?.camera ?? {};
  const previous = keyframes.at(-1);
  if (!previous) return { time: 0, position: roundPoint(position, distance), target: roundPoint(target, distance) };

  const center = previous.target ?? target;
  const [x, y, z] = [0, 1, 2].map((axis) => (previous.position ?? position)[axis] - center[axis]);
  const [cos, sin] = [Math.cos(KEYFRAME_ANGLE), Math.sin(KEYFRAME_ANGLE)];
  const rotated = [x * cos + z * sin, y, z * cos - x * sin].map((offset, axis) => center[axis] + offset);
  return { time: (previous.time ?? 0) + 1, position: roundPoint(rotated, distance), target: previous.target };
}
