// Stores the request in the URL fragment, which the browser does not send to the server.

/** @import { JsonObject } from "./state.js" */
import { showMessage } from "./messages.js";
import { cancelUpload } from "./scene.js";
import { addStateListener, parseRequest, replaceRequest, state } from "./state.js";

/** Edits that are less than this far apart, as in a drag, share one history entry. */
const HISTORY_DEBOUNCE_MS = 400;

/** @type {number | undefined} */
let debounceTimer;

let isRestoring = false;

function formatFragment() {
  return `#${new URLSearchParams({ request: JSON.stringify(state.request) })}`;
}

function recordEdit() {
  if (isRestoring) return;
  if (debounceTimer === undefined && location.hash !== formatFragment()) history.pushState(null, "", formatFragment());

  clearTimeout(debounceTimer);
  debounceTimer = setTimeout(() => {
    debounceTimer = undefined;
    history.replaceState(null, "", formatFragment());
  }, HISTORY_DEBOUNCE_MS);
}

/**
 * Returns the request in the URL, if there is one. A link can come from anyone, so it must not set the fields that
 * only a job has, such as upload_url.
 * @param {string[]} fieldNames
 */
function readRequest(fieldNames) {
  const text = new URLSearchParams(location.hash.slice(1)).get("request");
  if (text === null) return undefined;

  const request = parseRequest(text);
  const unknownName = Object.keys(request).find((name) => !fieldNames.includes(name));
  if (unknownName !== undefined) throw new Error(`${JSON.stringify(unknownName)} is not a field of POST /render.`);
  return request;
}

/**
 * Loads the request in the URL, and from then on keeps the two equal.
 * @param {JsonObject} defaultRequest
 * @param {string[]} fieldNames The top-level fields of a request.
 */
export function initAddress(defaultRequest, fieldNames) {
  function restoreRequest() {
    clearTimeout(debounceTimer);
    debounceTimer = undefined;
    cancelUpload();

    isRestoring = true;
    try {
      replaceRequest(readRequest(fieldNames) ?? defaultRequest);
    } catch (error) {
      replaceRequest(defaultRequest);
      showMessage(new Error(`The request in the address is invalid. ${/** @type {Error} */ (error).message}`));
    }
    isRestoring = false;
  }

  addStateListener("edit", recordEdit);
  addEventListener("popstate", restoreRequest);
  restoreRequest();
}
