/** @import { ChangeHandler, Control } from "./controls.js" */
/** @import { Schema } from "./form.js" */
import { createElement } from "./dom.js";
import { isInvalid } from "./messages.js";
import { getParameter, getResolvedParameter } from "./state.js";

/** @typedef {{element: HTMLElement, update: () => void}} FormRow */

/** @type {Record<string, string>} */
const LABEL_OVERRIDES = {
  xray: "X-ray",
  obra_dinn: "Obra Dinn",
  fov: "Field of view",
  fps: "Frame rate",
  add: "Added models",
  fx: "Focal length X",
  fy: "Focal length Y",
  cx: "Principal point X",
  cy: "Principal point Y",
};

/**
 * Converts a field name such as icon_hsv to a label such as "Icon HSV".
 * @param {string} name
 */
export function formatLabel(name) {
  const words = name.replaceAll("_", " ").replace(/\b(hsv|lod|url)\b/, (acronym) => acronym.toUpperCase());
  return LABEL_OVERRIDES[name] ?? words[0].toUpperCase() + words.slice(1);
}

/**
 * Lays out a control with its label and a reset button. Call update after the request or the report changes.
 * @param {string} path
 * @param {Schema} schema
 * @param {Control} control
 * @param {ChangeHandler} onChange
 * @returns {FormRow}
 */
export function createFormRow(path, schema, control, onChange) {
  const label = formatLabel(path.slice(path.lastIndexOf(".") + 1));
  for (const input of control.elements) input.ariaLabel = label;
  control.elements[0].id = path;

  const element = createElement(
    "div",
    { className: "control", title: schema.description ?? "" },
    createElement("label", { htmlFor: path }, label),
    createElement("div", {}, ...control.elements),
    createElement("button", { title: `Reset ${label}`, onclick: () => onChange(undefined) }, "↺"),
  );

  return {
    element,
    update() {
      const value = getParameter(path);
      element.classList.toggle("modified", value !== undefined);
      for (const input of control.elements) input.ariaInvalid = String(isInvalid(path));
      control.update(value, getResolvedParameter(path) ?? schema.default);
    },
  };
}
