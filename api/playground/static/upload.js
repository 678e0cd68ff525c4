import { fetchJson } from "./api.js";
import { getElement } from "./dom.js";
import { showMessage } from "./messages.js";
import { ENVIRONMENT_ASSET_PATH, setAssetLabel, setCurrentModel } from "./model_options.js";
import { cancelUpload, selectScene } from "./scene.js";
import { setParameters } from "./state.js";
import { createZip, listZipEntries } from "./zip.js";

/** The server deletes an upload after one day. */
const ASSET_TTL_SECONDS = 24 * 60 * 60;

/**
 * Stores a file as an asset, and returns its description.
 * @param {File} file
 * @param {AbortSignal} signal
 * @param {string} [entry] The model to use in a zip archive.
 */
async function uploadAsset(file, signal, entry = "") {
  const query = new URLSearchParams({ entry, ttl: String(ASSET_TTL_SECONDS) });
  const asset = await fetchJson("POST", `assets?${query}`, { body: file, signal });
  signal.throwIfAborted();
  setAssetLabel(asset.id, file.name);
  return asset;
}

/**
 * Runs an upload in place of the one in progress, and shows its status.
 * @param {(signal: AbortSignal) => Promise<void>} upload
 */
async function runUpload(upload) {
  const signal = cancelUpload();
  const clearStatus = () => showMessage("");
  showMessage("Uploading…");
  signal.addEventListener("abort", clearStatus);
  try {
    await upload(signal);
    if (!signal.aborted) clearStatus();
  } catch (error) {
    if (!signal.aborted) showMessage(error);
  }
  signal.removeEventListener("abort", clearStatus);
}

/**
 * Returns the paths of the models in a zip archive, glTF first, without the "._" metadata files that macOS adds.
 * @param {Blob} file
 */
async function listModelEntries(file) {
  const entries = await listZipEntries(file);
  const names = entries.map(({ name }) => name).filter((name) => !/(^|\/)\._/.test(name));
  return [/\.(glb|gltf)$/i, /\.(obj|stl|ply|3mf)$/i].flatMap((pattern) => names.filter((name) => pattern.test(name)));
}

/**
 * Uploads a model, and returns the scene that refers to it.
 * @param {File} file
 * @param {AbortSignal} signal
 * @param {string} [entry]
 */
async function uploadModel(file, signal, entry) {
  const names = await listModelEntries(file);
  if (names.length > 1) entry ??= names[0];
  const asset = await uploadAsset(file, signal, entry);
  if (!asset.clips) {
    throw new Error(`${file.name} is an image, not a model. Choose a .glb, .gltf, .obj, .stl, .ply, .3mf or .zip.`);
  }

  /** @param {string} name */
  const open = (name) => runUpload(async (nextSignal) => selectScene(await uploadModel(file, nextSignal, name)));
  setCurrentModel(asset, entry ? { names, selected: entry, open } : undefined);
  return { asset: asset.id, entry };
}

/**
 * Returns the only file, or a zip archive of several, which is named after their directory if they have one.
 * @param {File[]} files
 */
async function bundleFiles(files) {
  if (files.length === 1) return files[0];
  const directory = files[0].name.match(/^[^/]+\//)?.[0];
  return new File([await createZip(files)], directory ?? `${files.length} files`);
}

/**
 * Uses the first .hdr file as the environment, and the files of other types as the model.
 * @param {File[]} files Each file's name is its relative path.
 * @param {AbortSignal} signal
 */
async function openFiles(files, signal) {
  const environmentFiles = files.filter(({ name }) => /\.hdr$/i.test(name));
  const modelFiles = files.filter((file) => !environmentFiles.includes(file));

  /** @type {Record<string, unknown>} */
  const changes = {};
  if (environmentFiles.length > 0) {
    changes["lighting.environment.preset"] = undefined;
    changes[ENVIRONMENT_ASSET_PATH] = (await uploadAsset(environmentFiles[0], signal)).id;
  }
  if (modelFiles.length > 0) selectScene(await uploadModel(await bundleFiles(modelFiles), signal), changes);
  else setParameters(changes);
}

/**
 * Returns a dropped file, or the files in a dropped directory except hidden ones, named by their relative paths.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function collectFiles(entry) {
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }

  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  while (true) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) {
      if (!child.name.startsWith(".")) files.push(...(await collectFiles(child)));
    }
  }
}

/** @param {DragEvent} event */
function handleDrag(event) {
  event.preventDefault();
  document.body.classList.toggle("dragging", event.type === "dragover");
}

/** @param {DragEvent} event */
function handleDrop(event) {
  handleDrag(event);
  const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return;
  runUpload(async (signal) => {
    const files = (await Promise.all(entries.map(collectFiles))).flat();
    if (files.length === 0) throw new Error("The directory has no files.");
    await openFiles(files, signal);
  });
}

/** @param {HTMLInputElement} input */
function openChosenFiles(input) {
  const files = [...(input.files ?? [])]
    .map((file) => new File([file], file.webkitRelativePath || file.name))
    .filter(({ name }) => !name.includes("/."));
  input.value = "";
  if (files.length > 0) runUpload((signal) => openFiles(files, signal));
}

export function initUploads() {
  for (const input of [getElement("input", "files"), getElement("input", "directory")]) {
    input.onchange = () => openChosenFiles(input);
  }
  document.ondragover = handleDrag;
  document.ondragleave = handleDrag;
  document.ondrop = handleDrop;
}
