/** @import { ChangeHandler, Control } from "./controls.js" */
/** @import { Schema } from "./form.js" */
import { createElement } from "./dom.js";

/**
 * Creates a text area for the numbers of a matrix, row by row, so that one can be pasted in any notation. A wrong count
 * is left for the server to reject.
 * @param {Schema} schema
 * @param {ChangeHandler} onChange
 * @returns {Control}
 */
export function createMatrixInput({ maxItems: rowCount = 4, items }, onChange) {
  const columnCount = items?.maxItems ?? rowCount;
  const textArea = createElement("textarea", { rows: rowCount, wrap: "off", spellcheck: false });
  textArea.onchange = () => {
    const numbers = textArea.value.match(/-?\d*\.?\d+(e[+-]?\d+)?/gi)?.map(Number) ?? [];
    const rows = Object.values(Object.groupBy(numbers, (_, index) => Math.floor(index / columnCount)));
    onChange(rows.length > 0 ? rows : undefined);
  };

  /** @param {number} number */
  const roundElement = (number) => Number(number.toFixed(4));
  /** @param {number[][] | undefined} rows */
  const formatRows = (rows) => (Array.isArray(rows) ? rows.map((row) => [row].flat().join(" ")).join("\n") : "");
  return {
    elements: [textArea],
    update(value, /** @type {number[][] | undefined} */ defaultValue) {
      if (textArea !== document.activeElement) textArea.value = formatRows(value);
      textArea.placeholder = formatRows(defaultValue?.map((row) => row.map(roundElement)));
    },
  };
}
