// Finds the object and the surface point under a pixel, from the stages ids and depth.

/** @import { JsonObject, ObjectReport, Report } from "./state.js" */
import { renderStill } from "./api.js";
import { getElement } from "./dom.js";
import { isVideoRequest, toRasterizedRequest } from "./formats.js";
import { roundPoint } from "./math.js";
import { showMessage } from "./messages.js";
import { openObjectMenu } from "./object_menu.js";
import { readPngPixel } from "./png.js";
import { addStateListener, cloneWith } from "./state.js";
import { getDisplayedResult } from "./viewer.js";

const MAX_DEPTH_VALUE = 0xffff;

/** Increases with every click and edit, which makes the result of an earlier click obsolete. */
let pickGeneration = 0;

/**
 * @param {JsonObject} request
 * @param {"ids" | "depth"} stage
 * @param {{x: number, y: number}} pixel
 */
async function readStagePixel(request, stage, { x, y }) {
  // A depth range that the request sets would clamp the depth.
  const changes = { "output.stage": stage, "output.format": "png", "camera.near": undefined, "camera.far": undefined };
  const { file, report } = await renderStill(cloneWith(toRasterizedRequest(request), changes));
  return { bytes: await readPngPixel(file, x, y), report };
}

/**
 * Returns the point of the surface that a pixel shows, in scene units.
 * @param {JsonObject} request
 * @param {{x: number, y: number}} pixel
 */
async function findSurfacePoint(request, pixel) {
  const { bytes, report } = await readStagePixel(request, "depth", pixel);
  const { matrix, intrinsics, near, far, projection } = report.camera;
  const depth = near + ((256 * bytes[0] + bytes[1]) / MAX_DEPTH_VALUE) * (far - near);

  const scale = projection === "orthographic" ? 1 : depth;
  const viewX = (scale * (pixel.x + 0.5 - intrinsics.cx)) / intrinsics.fx;
  const viewY = (scale * (intrinsics.cy - pixel.y - 0.5)) / intrinsics.fy;
  const point = matrix.slice(0, 3).map((row) => row[0] * viewX + row[1] * viewY - row[2] * depth + row[3]);
  return roundPoint(point, Math.abs(depth));
}

/**
 * Returns an object's name if that identifies it, and otherwise its node index, which only the main model has.
 * @param {Report} report
 * @param {ObjectReport} object
 * @returns {string}
 */
function getSelector(report, { name, model, node }) {
  if (model > 0) return report.request.scene.add[model - 1].name || name;
  const isShared = report.objects.some((other) => other.name === name && (other.node !== node || other.model > 0));
  return !name || isShared || /^[#@]|[*?]/.test(name) ? `#${node}` : name;
}

/**
 * Opens the menu of the object that the displayed still shows at a point of the viewport.
 * @param {number} clientX
 * @param {number} clientY
 */
export async function pickObject(clientX, clientY) {
  const generation = ++pickGeneration;
  const displayed = getDisplayedResult();
  if (!displayed || isVideoRequest(displayed.request) || displayed.report.request.output.layout === "sheet") return;

  const image = getElement("img", "image");
  const { left, top, width, height } = image.getBoundingClientRect();
  const [u, v] = [(clientX - left) / width, (clientY - top) / height];
  if (!(u >= 0 && u < 1 && v >= 0 && v < 1)) return;
  const pixel = { x: Math.floor(u * image.naturalWidth), y: Math.floor(v * image.naturalHeight) };

  try {
    const { bytes, report } = await readStagePixel(displayed.request, "ids", pixel);
    const object = report.objects[65536 * bytes[0] + 256 * bytes[1] + bytes[2] - 1];
    if (!object || generation !== pickGeneration) return;

    const selector = getSelector(report, object);
    const findPoint = () => findSurfacePoint(displayed.request, pixel);
    openObjectMenu({ label: object.name || selector, selector, findPoint }, clientX, clientY);
  } catch (error) {
    if (generation === pickGeneration) showMessage(error);
  }
}

addStateListener("edit", () => pickGeneration++);
