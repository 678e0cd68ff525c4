/** @import { JsonObject, Report } from "./state.js" */
import { getApiKey, replaceApiKey } from "./auth.js";
import { getMediaType } from "./formats.js";
import { listZipEntries } from "./zip.js";

/**
 * @typedef {object} RenderResult
 * @property {File} file The first image or the video.
 * @property {Report} report
 */

const JOB_POLL_INTERVAL_MS = 150;

/**
 * Sends a request to the server, and prompts for an API key if one is required. On failure it throws an Error with
 * the server's message.
 * @param {string} method
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
export async function fetchApi(method, path, options) {
  const apiKey = getApiKey();
  const headers = apiKey ? { Authorization: `Bearer ${apiKey}` } : undefined;
  const response = await fetch(path, { ...options, method, headers }).catch((cause) => {
    throw new Error(`The connection to ${location.host} failed. Check that the server is running.`, { cause });
  });
  if (response.ok) return response;
  if (response.status === 401 && (await replaceApiKey(apiKey))) return fetchApi(method, path, options);

  if (response.headers.get("Content-Type") !== "application/problem+json") {
    throw new Error(`The server responded with status ${response.status}.`);
  }
  const problem = await response.json();
  throw new Error(problem.detail);
}

/**
 * Calls fetchApi and parses the response as JSON.
 * @param {string} method
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function fetchJson(method, path, options) {
  const response = await fetchApi(method, path, options);
  return response.json();
}

/**
 * Reads the response to a request that sets output.report: a zip archive whose first entry is the output.
 * @param {Blob} archive
 * @returns {Promise<RenderResult>}
 */
export async function readRenderResult(archive) {
  const entries = await listZipEntries(archive);
  const reportBlob = await entries[entries.findLastIndex(({ name }) => name === "report.json")].readRaw();
  const report = JSON.parse(await reportBlob.text());

  const { format } = report.request.output;
  const file = new File([await entries[0].readRaw()], `render.${format}`, { type: getMediaType(format) });
  return { file, report };
}

/**
 * Returns the durations in a Server-Timing header, in milliseconds, by stage.
 * @param {string} header
 */
function parseServerTiming(header) {
  const matches = [...header.matchAll(/(\w+);dur=([\d.]+)/g)];
  return Object.fromEntries(matches.map(([, stage, duration]) => [stage, Number(duration)]));
}

/** @param {JsonObject} request */
export function postRender(request) {
  return fetchApi("POST", "render", { body: JSON.stringify(request) });
}

/** @param {JsonObject} request Must set output.report. */
export async function renderStill(request) {
  const response = await postRender(request);
  const result = await readRenderResult(await response.blob());
  // The report lacks the stages that run outside the worker. A streamed response has no such header.
  const serverTiming = response.headers.get("Server-Timing");
  if (serverTiming) {
    result.report.timings.stages = parseServerTiming(serverTiming);
  }
  return result;
}

/**
 * Deletes a job and its result. The first DELETE of a job that has not ended only cancels it.
 * @param {string} jobPath
 */
async function deleteJob(jobPath) {
  const response = await fetchApi("DELETE", jobPath, { keepalive: true });
  if (response.status !== 204) await fetchApi("DELETE", jobPath, { keepalive: true });
}

/**
 * Renders a request as a job, which reports progress and has a longer timeout, and then deletes the job.
 * @param {JsonObject} request
 * @param {(fraction: number) => void} onProgress
 * @param {AbortSignal} [signal] Cancels the job.
 */
export async function runJob(request, onProgress, signal) {
  let job = await fetchJson("POST", "jobs", { body: JSON.stringify(request) });
  const jobPath = `jobs/${job.id}`;
  const cleanUp = () => deleteJob(jobPath).catch(console.warn);
  addEventListener("pagehide", cleanUp);

  try {
    while (job.status === "queued" || job.status === "running") {
      signal?.throwIfAborted();
      onProgress(job.progress.done / (job.progress.total || 1));
      await new Promise((resolve) => setTimeout(resolve, JOB_POLL_INTERVAL_MS));
      job = await fetchJson("GET", jobPath);
    }
    if (job.status !== "succeeded") throw new Error(job.error?.detail ?? `The job was ${job.status}.`);
    const response = await fetchApi("GET", `${jobPath}/result`, { signal });
    return await response.blob();
  } finally {
    removeEventListener("pagehide", cleanUp);
    cleanUp();
  }
}
