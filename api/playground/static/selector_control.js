/** @import { ChangeHandler, Control } from "./controls.js" */
import { attachSuggestions, createElement } from "./dom.js";

/**
 * Creates an editor for a list of strings.
 * @param {unknown[] | undefined} options The strings to suggest. The default is the names in the scene.
 * @param {ChangeHandler} onChange
 * @returns {Control}
 */
export function createSelectorInput(options, onChange) {
  /** @type {string[]} */
  let names = [];

  const input = createElement("input", { type: "text", placeholder: "add a name" });
  const suggestions = options ? [attachSuggestions(input, options.map(String))] : [];
  if (!options) input.setAttribute("list", "names");
  input.onchange = () => {
    const name = input.value;
    input.value = "";
    if (name) onChange([...names, name]);
  };

  /**
   * @param {string} name
   * @param {number} index
   */
  function createChip(name, index) {
    const removeName = () => onChange(names.length > 1 ? names.toSpliced(index, 1) : undefined);
    return createElement("button", { className: "chip removable", title: "Remove", onclick: removeName }, name);
  }

  return {
    elements: [input, ...suggestions],
    update(value) {
      const newNames = Array.isArray(value) ? value.map(String) : [];
      if (JSON.stringify(newNames) === JSON.stringify(names)) return;
      names = newNames;
      while (input.previousSibling) input.previousSibling.remove();
      input.before(...names.map(createChip));
    },
  };
}
