/** @import { JsonObject } from "./state.js" */
import { getApiKey } from "./auth.js";
import { getElement } from "./dom.js";
import { getOutputFileName } from "./formats.js";
import { showMessage } from "./messages.js";
import { addStateListener, parseRequest, replaceRequest, state } from "./state.js";
import { getDisplayedRequest } from "./viewer.js";

const MAX_INLINE_OBJECT_LENGTH = 40;
const COPY_FEEDBACK_MS = 1200;

/**
 * Formats a value as indented JSON, with short nested objects and arrays on one line.
 * @param {unknown} value
 * @returns {string}
 */
function formatJson(value, indent = "") {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);

  const memberIndent = `${indent}  `;
  const isArray = Array.isArray(value);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([name, member]) => (isArray ? "" : `${JSON.stringify(name)}: `) + formatJson(member, memberIndent));

  const [open, close] = isArray ? "[]" : "{}";
  const singleLine = open + members.join(", ") + close;
  if (indent && singleLine.length < MAX_INLINE_OBJECT_LENGTH) return singleLine;
  return `${open}\n${memberIndent}${members.join(`,\n${memberIndent}`)}\n${indent}${close}`;
}

/** @param {string} text */
function quoteForShell(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** @param {JsonObject} request */
function formatCurlCommand(request) {
  const words = ["curl", "--fail-with-body", quoteForShell(new URL("render", location.href).href)];
  if (getApiKey()) words.push("-H", '"Authorization: Bearer $GLIMPSE_API_KEY"');
  words.push("-o", quoteForShell(getOutputFileName(request)));
  words.push("-d", quoteForShell(formatJson(request)));
  return words.join(" ");
}

/**
 * Copies text to the clipboard. It uses execCommand because navigator.clipboard is unavailable over plain HTTP,
 * which is how a server on the local network is reached.
 * @param {string} text
 * @returns {boolean} Whether the text was copied.
 */
function copyToClipboard(text) {
  /** @param {ClipboardEvent} event */
  const onCopy = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", onCopy, { once: true });
  return document.execCommand("copy");
}

/**
 * @param {string} id
 * @param {(request: JsonObject) => string} formatRequest
 */
function initCopyButton(id, formatRequest) {
  const button = getElement("button", id);
  const label = button.textContent;
  button.onclick = () => {
    const isCopied = copyToClipboard(formatRequest(getDisplayedRequest()));
    button.textContent = isCopied ? "Copied" : "Not copied";
    setTimeout(() => button.replaceChildren(label), COPY_FEEDBACK_MS);
  };
  addStateListener("update", () => {
    button.disabled = state.hasSyntaxError;
  });
}

/** Sets up the JSON editor and its copy buttons. */
export function initRequestEditor() {
  const editor = getElement("textarea", "json");
  let isTyping = false;
  addStateListener("update", () => {
    editor.ariaInvalid = String(state.hasSyntaxError);
    if (!isTyping && !state.hasSyntaxError) editor.value = formatJson(getDisplayedRequest());
  });
  for (const eventType of ["focusout", "popstate", "drop"]) {
    addEventListener(eventType, () => (isTyping = false), { capture: true });
  }
  editor.oninput = () => {
    isTyping = true;
    try {
      replaceRequest(parseRequest(editor.value));
    } catch (error) {
      state.hasSyntaxError = true;
      showMessage(error);
    }
  };

  initCopyButton("copy-json", formatJson);
  initCopyButton("copy-curl", formatCurlCommand);
}
