/**
 * Creates an element. A string child becomes a text node and is never parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Returns the element of page.html with the given tag and ID.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id
 */
export function getElement(tag, id) {
  return /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(`${tag}#${id}`));
}

/**
 * Sets how much of a slider's track or of a timing bar is filled.
 * @param {HTMLElement} element
 * @param {number} fraction From 0 to 1.
 */
export function setFillFraction(element, fraction) {
  element.style.setProperty("--fill-width", `${100 * fraction}%`);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Returns a datalist of values, to which input refers.
 * @param {HTMLInputElement} input
 * @param {string[]} values
 */
export function attachSuggestions(input, values) {
  const id = ["suggestions", ...values].join("-");
  input.setAttribute("list", id);
  return createElement("datalist", { id }, ...values.map((value) => new Option(value)));
}
