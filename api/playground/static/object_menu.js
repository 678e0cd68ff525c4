import { getElement } from "./dom.js";
import { clamp } from "./math.js";
import { showMessage } from "./messages.js";
import { getDisplayedOrbit } from "./orbit.js";
import { addStateListener, getParameter, serializeScene, setParameters } from "./state.js";

/**
 * @typedef {object} Selection
 * @property {string} label
 * @property {string} selector Empty for an unnamed object of an unnamed added model.
 * @property {() => Promise<number[]>} [findPoint] Returns the origin of a scan. A material has none.
 */

const VIEWPORT_MARGIN = 8;

const menu = getElement("div", "object-menu");

/**
 * Returns the selector list at path without entry, or undefined if that is empty.
 * @param {string} path
 * @param {string} entry
 */
function removeSelector(path, entry) {
  const remaining = [getParameter(path) ?? []].flat().filter((other) => other !== entry);
  return remaining.length > 0 ? remaining : undefined;
}

/**
 * @param {string} path
 * @param {string} entry
 */
function addSelector(path, entry) {
  return [...(removeSelector(path, entry) ?? []), entry];
}

/** @param {Selection} selection */
function addXrayTarget({ selector }) {
  setParameters({ "effects.xray.targets": addSelector("effects.xray.targets", selector) });
}

/** @param {Selection} selection */
async function setScanOrigin({ findPoint }) {
  const scene = serializeScene();
  const origin = await findPoint?.();
  if (scene === serializeScene()) setParameters({ "effects.scanner.origin": origin });
}

/** @param {Selection} selection */
function focusCamera({ selector }) {
  const { position, path, name, matrix, up, target, distance, height, ...lensFields } = getParameter("camera") ?? {};
  const { azimuth, elevation } = getDisplayedOrbit() ?? {};
  setParameters({ camera: { ...lensFields, azimuth, elevation, focus: [selector] } });
}

/**
 * Hides an object and removes it from the other selectors, in which an entry that matches nothing is an error.
 * @param {Selection} selection
 */
function hideObject({ selector }) {
  setParameters({
    "scene.hide": addSelector("scene.hide", selector),
    "camera.focus": removeSelector("camera.focus", selector),
    "effects.xray.targets": removeSelector("effects.xray.targets", selector),
  });
}

/** @type {Record<string, (selection: Selection) => unknown>} By button ID. */
const ACTIONS = {
  "pick-xray": addXrayTarget,
  "pick-origin": setScanOrigin,
  "pick-focus": focusCamera,
  "pick-hide": hideObject,
};

/**
 * Opens the menu of actions for an object at a point of the viewport.
 * @param {Selection} selection
 * @param {number} clientX
 * @param {number} clientY
 */
export function openObjectMenu(selection, clientX, clientY) {
  getElement("b", "object-name").textContent = selection.label || "Unnamed object";
  for (const [id, action] of Object.entries(ACTIONS)) {
    const button = getElement("button", id);
    button.disabled = action === setScanOrigin ? !selection.findPoint : !selection.selector;
    button.onclick = () => {
      menu.hidePopover();
      Promise.resolve(action(selection)).catch(showMessage);
    };
  }

  menu.showPopover();
  const { clientWidth, clientHeight } = document.documentElement;
  const left = clamp(clientX + VIEWPORT_MARGIN, 0, clientWidth - menu.offsetWidth - VIEWPORT_MARGIN);
  const top = clamp(clientY + VIEWPORT_MARGIN, 0, clientHeight - menu.offsetHeight - VIEWPORT_MARGIN);
  menu.style.translate = `${left}px ${top}px`;
}

addStateListener("edit", () => menu.hidePopover());
