// Keyboard navigation between the sections of the page.

import { getElement } from "./dom.js";

/** @type {Record<string, number>} */
const ARROW_DIRECTIONS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/**
 * Handles an arrow key on one of items by focusing its neighbor.
 * @param {KeyboardEvent} event
 * @param {Element[]} items
 */
function moveFocus(event, items) {
  const index = items.findIndex((item) => item.contains(/** @type {Node} */ (event.target)));
  const direction = ARROW_DIRECTIONS[event.key];
  if (index < 0 || !direction || event.altKey) return;
  event.preventDefault();
  const neighbor = items[(index + direction + items.length) % items.length];
  /** @type {HTMLElement} */ (neighbor.querySelector("input") ?? neighbor).focus();
}

/** @param {KeyboardEvent} event */
function handleFormKey(event) {
  const header = /** @type {HTMLElement} */ (event.target).closest(".card")?.querySelector("summary");
  if (event.key === "Escape") (header?.querySelector("input") ?? header)?.focus();
  else moveFocus(event, [...document.querySelectorAll(".card > summary")]);
}

export function initKeyboardNavigation() {
  getElement("aside", "form").onkeydown = handleFormKey;
  for (const id of ["objects", "materials", "object-menu"]) {
    const list = getElement("div", id);
    list.onkeydown = (event) => moveFocus(event, [...list.querySelectorAll("button:enabled")]);
  }
  // A link would replace the request in the URL fragment.
  for (const button of getElement("nav", "skip-links").querySelectorAll("button")) {
    button.onclick = () => /** @type {HTMLElement} */ (document.querySelector(button.value)).focus();
  }
}
