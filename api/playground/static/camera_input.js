import { getElement } from "./dom.js";
import { panCamera, rotateCamera, zoomCamera } from "./orbit.js";
import { pickObject } from "./picking.js";
import { setParameters, state } from "./state.js";

const DEGREES_PER_VIEW_HEIGHT = 150;
const VIEW_HEIGHTS_PER_KEY_PRESS = 1 / 30;
const ZOOM_PER_KEY_PRESS = 0.9;
const ZOOM_PER_WHEEL_PIXEL = 0.001;

/** A pointer that moves fewer pixels than this clicks instead of dragging. */
const DRAG_THRESHOLD = 4;

const view = getElement("div", "view");

/**
 * @param {number} deltaX Movement to the right, as a fraction of the view height.
 * @param {number} deltaY Movement downward, as a fraction of the view height.
 * @param {boolean} isPan
 */
function moveCamera(deltaX, deltaY, isPan) {
  if (isPan) panCamera(deltaX, deltaY);
  else rotateCamera(-DEGREES_PER_VIEW_HEIGHT * deltaX, DEGREES_PER_VIEW_HEIGHT * deltaY);
}

function resetCamera() {
  setParameters({ camera: undefined });
}

function pickCenter() {
  const { left, top, width, height } = view.getBoundingClientRect();
  pickObject(left + width / 2, top + height / 2);
}

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEY_BINDINGS = {
  ArrowLeft: (event) => moveCamera(-VIEW_HEIGHTS_PER_KEY_PRESS, 0, event.shiftKey),
  ArrowRight: (event) => moveCamera(VIEW_HEIGHTS_PER_KEY_PRESS, 0, event.shiftKey),
  ArrowUp: (event) => moveCamera(0, -VIEW_HEIGHTS_PER_KEY_PRESS, event.shiftKey),
  ArrowDown: (event) => moveCamera(0, VIEW_HEIGHTS_PER_KEY_PRESS, event.shiftKey),
  "+": () => zoomCamera(ZOOM_PER_KEY_PRESS),
  "-": () => zoomCamera(1 / ZOOM_PER_KEY_PRESS),
  Home: resetCamera,
  Enter: pickCenter,
};

/** @param {PointerEvent} downEvent */
function startDrag(downEvent) {
  let previousEvent = downEvent;
  view.setPointerCapture(downEvent.pointerId);
  view.onpointermove = (event) => {
    const deltaX = event.clientX - previousEvent.clientX;
    const deltaY = event.clientY - previousEvent.clientY;
    if (previousEvent === downEvent && Math.hypot(deltaX, deltaY) < DRAG_THRESHOLD) return;
    previousEvent = event;
    moveCamera(deltaX / view.clientHeight, deltaY / view.clientHeight, event.shiftKey || downEvent.button !== 0);
  };
  view.onclick = (event) => {
    if (previousEvent === downEvent && event.detail <= 1) pickObject(event.clientX, event.clientY);
  };
}

/** Binds the pointer, the wheel and the keyboard to the camera and to object picking. */
export function initCameraInput() {
  view.onpointerdown = (event) => {
    if (state.report) startDrag(event);
  };
  view.onlostpointercapture = () => {
    view.onpointermove = null;
  };
  view.oncontextmenu = (event) => event.preventDefault();
  view.ondblclick = resetCamera;
  view.onwheel = (event) => {
    event.preventDefault();
    if (state.report) zoomCamera(Math.exp(event.deltaY * ZOOM_PER_WHEEL_PIXEL));
  };
  view.onkeydown = (event) => {
    const action = KEY_BINDINGS[event.key];
    if (!state.report || !action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  };
}
