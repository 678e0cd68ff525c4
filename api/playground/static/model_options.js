// The sidebar's entries for the uploaded model and environment.

/** @import { FormRow } from "./form_row.js" */
import { fetchJson } from "./api.js";
import { createSelect } from "./controls.js";
import { getElement } from "./dom.js";
import { createFormRow } from "./form_row.js";
import { selectScene } from "./scene.js";
import { addStateListener, getParameter, notifyUpdate, setParameters } from "./state.js";

/**
 * @typedef {{id: string, clips: {name: string}[], cameras: string[], variants: string[], materials: string[]}} Asset
 *
 * @typedef {object} ModelEntries The models in a zip archive.
 * @property {string[]} names
 * @property {string} selected
 * @property {(entry: string) => void} open
 */

export const ENVIRONMENT_ASSET_PATH = "lighting.environment.asset";

/** @type {{asset: Asset, entry?: string, optionRows: FormRow[]} | undefined} The latest model that is an asset. */
let currentModel;

/** @type {string | undefined} The asset whose description was last requested. */
let requestedAssetId;

/**
 * Records an asset's file name, which the server does not store, for the lifetime of the tab.
 * @param {string} id
 * @param {string} label
 */
export function setAssetLabel(id, label) {
  sessionStorage.setItem(`asset:${id}`, label);
}

/** @param {string} id */
function getAssetLabel(id) {
  return sessionStorage.getItem(`asset:${id}`) ?? `Asset ${String(id).slice(0, 12)}`;
}

/** Returns the description of the request's model, if that is an asset. */
export function getSelectedModel() {
  return currentModel?.asset.id === getParameter("scene.asset") ? currentModel?.asset : undefined;
}

/**
 * Returns a row that selects one of names, or no row if there are none. An empty or duplicate name is listed by index.
 * @param {string} path
 * @param {string[]} names
 * @param {(value: any) => void} onChange
 * @returns {FormRow[]}
 */
function createOptionRows(path, names, onChange = (value) => setParameters({ [path]: value })) {
  if (names.length === 0) return [];
  const options = names.map((name, index) => (name && names.indexOf(name) === index ? name : `#${index}`));
  return [createFormRow(path, {}, createSelect(options, onChange), onChange)];
}

/**
 * @param {Asset} asset
 * @param {ModelEntries} [entries]
 */
export function setCurrentModel(asset, entries) {
  /** @param {string | undefined} name */
  const selectCamera = (name) => setParameters({ camera: name && { name } });

  const clipNames = asset.clips.map(({ name }) => name);
  const cameraRows = createOptionRows("camera.name", asset.cameras, selectCamera);
  cameraRows[0]?.element.querySelector("label")?.replaceChildren("Camera");
  const optionRows = [
    ...createOptionRows("scene.entry", entries?.names ?? [], entries?.open),
    ...createOptionRows("scene.animation", clipNames.length > 0 ? [...clipNames, "none"] : []),
    ...createOptionRows("scene.variant", asset.variants),
    ...cameraRows,
  ];

  currentModel = { asset, entry: entries?.selected, optionRows };
  requestedAssetId = asset.id;
  getElement("datalist", "clip-names").replaceChildren(...clipNames.map((name) => new Option(name)));
  getElement("button", "model").textContent = getAssetLabel(asset.id);
  getElement("div", "model-options").replaceChildren(...optionRows.map(({ element }) => element));
}

/**
 * Loads the description of an asset that the address or the editor names.
 * @param {string} id
 */
async function loadDescription(id) {
  requestedAssetId = id;
  const asset = await fetchJson("GET", `assets/${encodeURIComponent(id)}`);
  if (!asset.clips || id !== getParameter("scene.asset")) return;
  setCurrentModel(asset);
  notifyUpdate();
}

function updateModelOptions() {
  const assetId = getParameter("scene.asset");
  // The render reports an unknown asset.
  if (assetId && assetId !== requestedAssetId) loadDescription(assetId).catch(console.warn);

  const isSelected = getSelectedModel() !== undefined;
  if (currentModel && isSelected) currentModel.entry = getParameter("scene.entry");
  getElement("button", "model").hidden = !currentModel;
  getElement("button", "model").ariaPressed = String(isSelected);
  getElement("div", "model-options").hidden = !isSelected;
  for (const row of currentModel?.optionRows ?? []) row.update();

  const environmentId = getParameter(ENVIRONMENT_ASSET_PATH);
  getElement("button", "environment").hidden = !environmentId;
  getElement("button", "environment").textContent = environmentId ? getAssetLabel(environmentId) : "";
}

export function initModelOptions() {
  getElement("button", "model").onclick = () => {
    if (!getSelectedModel()) selectScene({ asset: currentModel?.asset.id, entry: currentModel?.entry });
  };
  getElement("button", "environment").onclick = () => setParameters({ [ENVIRONMENT_ASSET_PATH]: undefined });
  addStateListener("update", updateModelOptions);
}
