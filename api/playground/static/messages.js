import { createElement, formatCount, getElement } from "./dom.js";
import { notifyUpdate } from "./state.js";

/** @type {string[]} The field paths that the displayed error names, with list indices as in "views.0.time". */
let invalidPaths = [];

/** The latest warnings, as JSON. A list that the user has closed stays closed until it changes. */
let listedWarnings = "[]";

/** @param {string} text An error message, in which each violation starts with its field path and a colon. */
function parseFieldPaths(text) {
  const matches = [...text.matchAll(/(?:^|; )([\w.[\]]+):/g)];
  return matches.map(([, path]) => path.replace(/\[(\d+)\]/g, ".$1"));
}

/**
 * Shows an Error or a status text over the image. An empty string hides the message.
 * @param {unknown} content
 */
export function showMessage(content) {
  const isError = content instanceof Error;
  const text = isError ? content.message : String(content);
  getElement("p", "message-text").textContent = text;
  getElement("div", "message").classList.toggle("error", isError);
  getElement("div", "message").hidden = !content;

  invalidPaths = isError ? parseFieldPaths(text) : [];
  notifyUpdate();
}

export function clearError() {
  if (getElement("div", "message").classList.contains("error")) showMessage("");
}

/**
 * Returns whether the displayed error names the parameter at path, or a member or element of it.
 * @param {string} path
 */
export function isInvalid(path) {
  return invalidPaths.some((invalidPath) => `${invalidPath}.`.startsWith(`${path}.`));
}

/**
 * Lists a report's warnings. A list of several starts collapsed, so that it does not cover the image.
 * @param {string[]} warnings
 */
export function showWarnings(warnings) {
  if (JSON.stringify(warnings) === listedWarnings) return;
  listedWarnings = JSON.stringify(warnings);

  getElement("summary", "warning-count").textContent = formatCount(warnings.length, "warning");
  getElement("ul", "warning-list").replaceChildren(...warnings.map((warning) => createElement("li", {}, warning)));
  getElement("details", "warning-details").open = warnings.length === 1;
  getElement("div", "warnings").hidden = warnings.length === 0;
}

export function initMessages() {
  getElement("button", "close-message").onclick = () => showMessage("");
  getElement("button", "close-warnings").onclick = () => {
    getElement("div", "warnings").hidden = true;
  };
}
