/** @import { FormRow } from "./form_row.js" */
import { createSwitch } from "./controls.js";
import { createElement, getElement } from "./dom.js";
import { formatLabel } from "./form_row.js";
import { createListRow, createMemberRows, createRows, groupRows } from "./form_rows.js";
import { isInvalid } from "./messages.js";
import { addStateListener, getParameter, serializeScene, setParameters } from "./state.js";

/**
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {unknown[]} [enum]
 * @property {any} [default]
 * @property {number} [minimum]
 * @property {number} [exclusiveMinimum]
 * @property {number} [maximum]
 * @property {string} [pattern]
 * @property {Schema} [items]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 *
 * @typedef {{name: string, schema: Schema, fields?: Field[], itemFields?: Field[]}} Field
 */

/** Paths of the parameters that depend on a scene's units or object names. buildForm adds those of the effects. */
export const sceneDependentPaths = ["camera", "time", "lighting.punctual_lights"];

/** The top-level fields that have a card, in order. A field that is not listed comes last. */
const CARD_ORDER = ["path_tracing", "camera", "lighting", "output", "scene", "views"];

/** @type {Record<string, string[]>} For each top-level object with a switch, the fields that enabling it removes. */
const CONFLICTS_BY_SWITCH = { path_tracing: [], view_set: ["views", "sprites"], sprites: ["views", "view_set"] };

/**
 * Creates a collapsible card for an object or a list.
 * @param {string} path
 * @param {Field} field
 * @param {FormRow[]} extraRows
 */
function createCard(path, { name, schema, fields = [], itemFields }, extraRows = []) {
  const rows = itemFields ? [createListRow(path, itemFields)] : createMemberRows(path, fields);
  const body = groupRows(createElement("div"), [...rows, ...extraRows]);
  const card = createElement(
    "details",
    { name: "cards", className: "card" },
    createElement("summary", { id: `${path}-card` }, formatLabel(name)),
    createElement("p", {}, schema.description ?? ""),
    body.element,
  );
  addStateListener("update", () => {
    body.update();
    card.classList.toggle("invalid", isInvalid(path));
  });
  return card;
}

/**
 * Returns whether an effect's parameter is a length, a point or a selector, which have no fixed bound or default.
 * @param {Schema} schema
 */
function isSceneDependent(schema) {
  const isUnbounded = schema.items !== undefined || (schema.type === "number" && schema.maximum === undefined);
  return isUnbounded && schema.default === undefined;
}

/**
 * Creates the card of an effect or of another optional object, with a switch that adds its object to the request.
 * @param {string} path
 * @param {Field} effect
 */
function createSwitchedCard(path, effect) {
  const card = createCard(path, effect);
  for (const { name, schema } of effect.fields ?? []) {
    if (isSceneDependent(schema)) sceneDependentPaths.push(`${path}.${name}`);
  }

  // Enabling the effect again restores its parameters, unless the scene has changed.
  let saved = { scene: "", parameters: {} };
  const effectSwitch = createSwitch((isEnabled) => {
    /** @type {Record<string, unknown>} */
    const changes = {};
    if (isEnabled) {
      changes[path] = saved.scene === serializeScene() ? saved.parameters : {};
      for (const conflict of CONFLICTS_BY_SWITCH[path] ?? []) changes[conflict] = undefined;
    } else {
      saved = { scene: serializeScene(), parameters: getParameter(path) };
      changes[path] = undefined;
    }
    if (String(getParameter("output.stage")).startsWith(`${effect.name}.`)) changes["output.stage"] = undefined;
    if (path === "path_tracing" && !isEnabled) changes["camera.aperture"] = undefined;

    card.open = Boolean(isEnabled);
    setParameters(changes);
  });

  const [checkbox] = effectSwitch.elements;
  checkbox.id = path;
  checkbox.ariaLabel = formatLabel(effect.name);
  card.querySelector("summary")?.append(checkbox);

  addStateListener("update", () => {
    const isEnabled = Boolean(getParameter(path));
    card.classList.toggle("enabled", isEnabled);
    effectSwitch.update(isEnabled, false);
  });
  return card;
}

/**
 * @param {Field[]} fields
 * @param {string} name
 */
export function getField(fields, name) {
  return /** @type {Required<Field>} */ (fields.find((field) => field.name === name));
}

/** @param {Field[]} fields The top-level fields of a request. */
export function buildForm(fields) {
  const timeRows = createRows("", [getField(fields, "time"), getField(fields, "seed")]);
  const otherFields = fields.filter(({ name, fields }) => fields && name !== "effects" && !CARD_ORDER.includes(name));
  const cards = [...CARD_ORDER.map((name) => getField(fields, name)), ...otherFields].map((field) =>
    field.name in CONFLICTS_BY_SWITCH
      ? createSwitchedCard(field.name, field)
      : createCard(field.name, field, field.name === "scene" ? timeRows : []),
  );

  getElement("aside", "form").append(
    createElement("h2", {}, "Effects"),
    ...getField(fields, "effects").fields.map((effect) => createSwitchedCard(`effects.${effect.name}`, effect)),
    createElement("h2", {}, "Settings"),
    ...cards,
  );
}
