import { getElement } from "./dom.js";

/** Matches a character that an HTTP header cannot carry. */
const INVALID_KEY_CHARACTER = /[^\x20-\x7e]/u;

/** @type {Promise<boolean> | undefined} Shared by the requests that are rejected while the dialog is open. */
let pendingPrompt;

/** Returns the API key, which is stored for the lifetime of the tab. */
export function getApiKey() {
  return sessionStorage.getItem("key");
}

/** @param {SubmitEvent} event */
function submitKey(event) {
  const key = getElement("input", "key").value.trim();
  const codePoint = key.match(INVALID_KEY_CHARACTER)?.[0].codePointAt(0);
  if (codePoint === undefined) {
    sessionStorage.setItem("key", key);
    return;
  }
  event.preventDefault();
  const name = `U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}`;
  getElement("p", "key-error").textContent = `The key contains ${name}, which is not printable ASCII.`;
  getElement("input", "key").select();
}

async function showLoginDialog() {
  const dialog = getElement("dialog", "login");
  getElement("p", "key-error").textContent = getApiKey() ? "The server rejected this key." : "";
  sessionStorage.removeItem("key");
  getElement("input", "key").value = "";
  dialog.onsubmit = submitKey;
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  pendingPrompt = undefined;
  return Boolean(getApiKey());
}

/**
 * Prompts for an API key, unless another has been entered since rejectedKey was sent.
 * @param {string | null} rejectedKey
 * @returns {Promise<boolean>} Whether there is a new key.
 */
export async function replaceApiKey(rejectedKey) {
  if (getApiKey() && getApiKey() !== rejectedKey) return true;
  pendingPrompt ??= showLoginDialog();
  return pendingPrompt;
}
