/** @import { Schema } from "./form.js" */
import { attachSuggestions, createElement, setFillFraction } from "./dom.js";
import { clamp, roundToPrecision } from "./math.js";
import { createMatrixInput } from "./matrix_control.js";
import { createSelectorInput } from "./selector_control.js";
import { createSliderScale } from "./slider_scale.js";

/**
 * @typedef {object} Control
 * @property {HTMLElement[]} elements
 * @property {(value: any, defaultValue: any) => void} update Displays value, or defaultValue if value is undefined.
 *
 * @typedef {(value: unknown) => void} ChangeHandler Receives undefined to restore the server's default.
 */

/** The arrow keys change a number of at least this magnitude by 1, and a smaller one by 0.1. */
const MIN_UNIT_STEP_VALUE = 5;

/**
 * Returns the control for a parameter, or undefined if its type has none.
 * @param {Schema} schema
 * @param {ChangeHandler} onChange
 */
export function createControl(schema, onChange) {
  if (schema.enum) return createSelect(schema.enum, onChange);
  if (schema.type === "boolean") return createSwitch(onChange);
  if (schema.type === "number" || schema.type === "integer") return createSlider(schema, onChange);
  if (schema.items?.type === "number") return createVectorInput(schema, onChange);
  if (schema.items?.items?.type === "number") return createMatrixInput(schema, onChange);
  if (schema.items?.type === "integer") return createIntegerListInput(onChange);
  if (schema.items?.type === "string") return createSelectorInput(schema.items.enum, onChange);
  if (schema.pattern?.includes("#")) return createColorInput(schema.pattern.match(/\b[a-z]{3,}\b/g) ?? [], onChange);
  if (schema.type === "string") return createTextInput(onChange);
  return undefined;
}

/**
 * Displays value in an input, unless the user is typing in it, and defaultValue as its placeholder.
 * @param {HTMLInputElement} input
 * @param {unknown} value
 * @param {unknown} defaultValue
 */
function updateTextInput(input, value, defaultValue) {
  if (input !== document.activeElement) input.value = String(value ?? "");
  const placeholder = typeof defaultValue === "number" ? roundToPrecision(defaultValue, 4) : defaultValue;
  input.placeholder = String(placeholder ?? "auto");
}

/**
 * Creates a number input in which the arrow keys step from the displayed value, even if that is the placeholder.
 * @param {Schema} schema
 */
function createNumberInput({ type, minimum = -Infinity, maximum = Infinity }) {
  const input = createElement("input", { type: "number", step: "any" });
  input.onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();

    const value = parseFloat(input.value || input.placeholder) || 0;
    const step = type === "integer" || Math.abs(value) >= MIN_UNIT_STEP_VALUE ? 1 : 0.1;
    const steppedValue = value + (event.key === "ArrowUp" ? step : -step);
    input.valueAsNumber = clamp(roundToPrecision(steppedValue, 12), minimum, maximum);
    input.dispatchEvent(new Event("change"));
  };
  return input;
}

/**
 * @param {ChangeHandler} onChange
 * @returns {Control}
 */
function createTextInput(onChange) {
  const input = createElement("input", { type: "text" });
  input.onchange = () => onChange(input.value || undefined);
  return { elements: [input], update: (value, defaultValue) => updateTextInput(input, value, defaultValue ?? "") };
}

/**
 * Creates an input for integers separated by commas. Any other word is left for the server to reject.
 * @param {ChangeHandler} onChange
 */
function createIntegerListInput(onChange) {
  return createTextInput((text) => {
    const words = String(text ?? "").match(/[^\s,]+/g);
    onChange(words?.map((word) => (/^-?\d+$/.test(word) ? Number(word) : word)));
  });
}

/**
 * @param {unknown[]} options
 * @param {ChangeHandler} onChange
 * @returns {Control}
 */
export function createSelect(options, onChange) {
  const select = createElement("select", {}, ...options.map((option) => new Option(String(option))));
  select.onchange = () => onChange(options[select.selectedIndex]);
  return {
    elements: [select],
    update(value, defaultValue) {
      select.selectedIndex = options.indexOf(value ?? defaultValue);
    },
  };
}

/**
 * @param {ChangeHandler} onChange
 * @returns {Control}
 */
export function createSwitch(onChange) {
  const checkbox = createElement("input", { type: "checkbox", role: "switch" });
  checkbox.onchange = () => onChange(checkbox.checked);
  return {
    elements: [checkbox],
    update(value, defaultValue) {
      checkbox.checked = Boolean(value ?? defaultValue);
    },
  };
}

/**
 * @param {Schema} schema
 * @param {ChangeHandler} onChange
 * @returns {Control}
 */
function createSlider(schema, onChange) {
  let scale = createSliderScale(schema, schema.default ?? 0);

  // The number input is the tab stop.
  const slider = createElement("input", { type: "range", min: "0", max: "1", step: "0.0025", tabIndex: -1 });
  slider.oninput = () => {
    const value = scale.toValue(slider.valueAsNumber);
    onChange(schema.type === "integer" ? Math.round(value) : roundToPrecision(value, 3));
  };

  const numberInput = createNumberInput(schema);
  numberInput.onchange = () => onChange(numberInput.value ? numberInput.valueAsNumber : undefined);

  return {
    elements: [slider, numberInput],
    update(value, defaultValue) {
      const isUnset = value === undefined;
      const isFocused = slider === document.activeElement;
      if (isUnset || (!isFocused && value > scale.toValue(1))) {
        scale = createSliderScale(schema, value ?? schema.default ?? defaultValue ?? 0);
      }
      if (isUnset || !isFocused) {
        slider.valueAsNumber = scale.toPosition(value ?? defaultValue ?? 0) || 0;
      }
      setFillFraction(slider, slider.valueAsNumber);
      updateTextInput(numberInput, value, defaultValue);
    },
  };
}

/**
 * @param {Schema} schema
 * @param {ChangeHandler} onChange
 * @returns {Control}
 */
function createVectorInput({ minItems = 0, maxItems = 3 }, onChange) {
  const inputs = Array.from({ length: maxItems }, () => createNumberInput({}));
  for (const input of inputs) {
    input.onchange = () => {
      // The unset components of a 3D vector are 0. A range needs both of its ends.
      const components = inputs
        .map(({ value, placeholder }) => parseFloat(value || placeholder))
        .map((component) => (minItems === 3 ? component || 0 : component))
        .filter((component) => !isNaN(component));
      if (components.length >= minItems) onChange(components);
    };
  }
  return {
    elements: inputs,
    update(value, defaultValue) {
      inputs.forEach((input, index) => updateTextInput(input, value?.[index], value ? "" : defaultValue?.[index]));
    },
  };
}

/**
 * @param {string[]} keywords Values that the parameter accepts besides a color.
 * @param {ChangeHandler} onChange
 * @returns {Control}
 */
function createColorInput(keywords, onChange) {
  const picker = createElement("input", { type: "color" });
  picker.oninput = () => onChange(picker.value);

  const textInput = createElement("input", { type: "text" });
  textInput.onchange = () => onChange(textInput.value || undefined);

  return {
    elements: [picker, textInput, ...(keywords.length > 0 ? [attachSuggestions(textInput, keywords)] : [])],
    update(value, defaultValue) {
      picker.value = String(value ?? defaultValue).match(/^#[0-9a-f]{6}$/i)?.[0] ?? "#000000";
      updateTextInput(textInput, value, defaultValue);
    },
  };
}
