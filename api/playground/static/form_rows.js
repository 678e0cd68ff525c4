// Builds the rows for the members of an object or the elements of a list.

/** @import { Field, Schema } from "./form.js" */
/** @import { FormRow } from "./form_row.js" */
/** @import { JsonObject } from "./state.js" */
import { createCameraKeyframe, isCameraField, setCameraField } from "./camera_fields.js";
import { createControl } from "./controls.js";
import { createElement } from "./dom.js";
import { partitionFields } from "./form_layout.js";
import { createFormRow, formatLabel } from "./form_row.js";
import { roundPoint } from "./math.js";
import { isInvalid } from "./messages.js";
import { getDisplayedOrbit, updateOrbit } from "./orbit.js";
import { getParameter, setParameters, state } from "./state.js";

/** Mutually exclusive members of an object that has a source. */
const SOURCE_FIELDS = ["asset", "url", "path", "data", "file", "sample", "preset"];

/**
 * Applies a control's new value to the request, and removes the parameters that conflict with it.
 * @param {string} path
 * @param {unknown} value
 */
function applyChange(path, value) {
  const nameIndex = path.lastIndexOf(".") + 1;
  const [prefix, name] = [path.slice(0, nameIndex), path.slice(nameIndex)];
  if (value !== undefined && /^camera\.(azimuth|elevation|distance)$/.test(path)) {
    updateOrbit({ [name]: value });
  } else if (value !== undefined && path === "camera.margin") {
    updateOrbit({ margin: value, distance: undefined, target: undefined });
  } else if (isCameraField(path)) {
    setCameraField(path, value);
  } else if (value === undefined) {
    setParameters({ [path]: undefined });
  } else if (path === "output.stages") {
    setParameters({ "output.stage": undefined, [path]: value });
  } else if (SOURCE_FIELDS.includes(name) && !/^effects\.\w+\.$/.test(prefix)) {
    setParameters({ ...Object.fromEntries(SOURCE_FIELDS.map((other) => [prefix + other, undefined])), [path]: value });
  } else {
    setParameters({ [path]: value });
  }
}

/**
 * Returns the value to display for an unset parameter.
 * @param {string} path
 * @param {unknown} resolvedValue
 */
function getDisplayedDefault(path, resolvedValue) {
  // The report has no orbit fields for a camera that is specified by position, path or name.
  if (path.startsWith("camera.")) return getDisplayedOrbit()?.[path.slice("camera.".length)] ?? resolvedValue;
  if (path === "lighting.environment.preset" && getParameter("lighting.environment.asset")) return undefined;
  return resolvedValue;
}

/**
 * Returns the row for a parameter, or no row if it has no control.
 * @param {string} path
 * @param {Schema} schema
 * @returns {FormRow[]}
 */
function createParameterRow(path, schema) {
  /** @param {unknown} value */
  const onChange = (value) => applyChange(path, value);
  const control = createControl(schema, onChange);
  if (!control) return [];
  if (path === "sprites.clips") control.elements[0].setAttribute("list", "clip-names");

  /** @type {typeof control.update} */
  const update = (value, resolvedValue) => control.update(value, getDisplayedDefault(path, resolvedValue));
  return [createFormRow(path, schema, { elements: control.elements, update }, onChange)];
}

/**
 * Appends rows to element, and returns them as one row.
 * @param {HTMLElement} element
 * @param {FormRow[]} rows
 * @returns {FormRow}
 */
export function groupRows(element, rows) {
  element.append(...rows.map((row) => row.element));
  return { element, update: () => rows.forEach((row) => row.update()) };
}

/**
 * Returns a valid new element for a list.
 * @param {string} path
 * @param {JsonObject[]} items
 */
function createListItem(path, items) {
  const { position = [0, 0, 0], distance = 1 } = state.report?.camera ?? {};
  if (path === "lighting.punctual_lights") return { type: "point", position: roundPoint(position, distance) };
  if (path === "scene.add") return { sample: "shapes" };
  if (path.endsWith("camera.path")) return createCameraKeyframe(items);
  if (path.endsWith(".keyframes")) return { time: (items.at(-1)?.time ?? -1) + 1, position: [0, 0, 0] };
  if (path === "views") return { camera: { azimuth: (90 * items.length) % 360 } };
  return {};
}

/**
 * Returns the editor of a list of objects.
 * @param {string} path
 * @param {Field[]} itemFields
 * @returns {FormRow}
 */
export function createListRow(path, itemFields) {
  /** @returns {JsonObject[]} */
  const getItems = () => (Array.isArray(getParameter(path)) ? getParameter(path) : []);
  /** @param {JsonObject[]} items */
  const setItems = (items) => applyChange(path, items.length > 0 ? items : undefined);

  /** @param {number} index */
  function createItemRow(index) {
    const onclick = () => setItems(getItems().toSpliced(index, 1));
    const heading = createElement("h3", {}, String(index + 1), createElement("button", { onclick }, "Remove"));
    const element = createElement("div", { className: "list-item" }, heading);
    return groupRows(element, createMemberRows(`${path}.${index}`, itemFields));
  }

  const addButton = createElement("button", { id: path, className: "add" }, "Add");
  addButton.onclick = () => setItems([...getItems(), createListItem(path, getItems())]);

  /** @type {FormRow[]} */
  const itemRows = [];
  return {
    element: createElement("div", {}, addButton),
    update() {
      const itemCount = getItems().length;
      for (const row of itemRows.splice(itemCount)) row.element.remove();
      while (itemRows.length < itemCount) {
        const row = createItemRow(itemRows.length);
        addButton.before(row.element);
        itemRows.push(row);
      }
      for (const row of itemRows) row.update();
    },
  };
}

/**
 * Returns the rows of the scalar fields, followed by a heading and rows for each nested object or list.
 * @param {string} pathPrefix
 * @param {Field[]} fields
 * @returns {FormRow[]}
 */
export function createRows(pathPrefix, fields) {
  const scalarFields = fields.filter((field) => !field.fields && !field.itemFields);
  const rows = scalarFields.flatMap(({ name, schema }) => createParameterRow(pathPrefix + name, schema));
  for (const { name, schema, fields: members, itemFields } of fields.filter((field) => !scalarFields.includes(field))) {
    const path = pathPrefix + name;
    const heading = createElement("h3", { title: schema.description ?? "" }, formatLabel(name));
    const nestedRows = itemFields ? [createListRow(path, itemFields)] : createMemberRows(path, members ?? []);
    rows.push(groupRows(createElement("div", {}, heading), nestedRows));
  }
  return rows;
}

/**
 * Returns the rows of an object's common members, and a collapsed section with the others.
 * @param {string} path
 * @param {Field[]} fields
 * @returns {FormRow[]}
 */
export function createMemberRows(path, fields) {
  const { common, other } = partitionFields(path, fields);
  const rows = createRows(`${path}.`, common);
  if (other.length === 0) return rows;

  const details = createElement("details", { className: "more" }, createElement("summary", {}, "More"));
  const section = groupRows(details, createRows(`${path}.`, other));
  function update() {
    section.update();
    if (other.some(({ name }) => isInvalid(`${path}.${name}`))) details.open = true;
  }
  return [...rows, { element: details, update }];
}
