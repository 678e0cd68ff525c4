import { createElement, formatCount, getElement, setFillFraction } from "./dom.js";
import { addStateListener, state } from "./state.js";

/** @param {number} milliseconds */
function formatMilliseconds(milliseconds) {
  if (milliseconds < 10) return milliseconds.toFixed(2);
  if (milliseconds < 100) return milliseconds.toFixed(1);
  return milliseconds.toFixed(0);
}

/**
 * @param {string} className
 * @param {string} heading
 * @param {[string, number][]} timings Pairs of a name and a duration in milliseconds.
 */
function createBarChart(className, heading, timings) {
  const maxDuration = Math.max(...timings.map(([, duration]) => duration));
  const chart = createElement("div", { className }, createElement("h3", {}, heading));
  for (const [name, duration] of timings) {
    const bar = createElement("div", { className: "bar" });
    bar.append(createElement("span", {}, name), createElement("data", {}, formatMilliseconds(duration)));
    setFillFraction(bar, duration / maxDuration);
    chart.append(bar);
  }
  return chart;
}

export function initTimings() {
  addStateListener("update", () => {
    if (!state.report) return;

    const { frames, timings } = state.report;
    const { total, ...stages } = timings.stages;
    const summary = total === undefined ? formatCount(frames, "frame") : `${formatMilliseconds(total)} ms`;
    getElement("span", "total").textContent = summary;

    const sortedPasses = Object.entries(timings.passes).sort(([, a], [, b]) => b - a);
    getElement("div", "bars").replaceChildren(
      createBarChart("stages", "Stages, ms", Object.entries(stages)),
      createBarChart("passes", "Passes, ms per frame", sortedPasses),
    );
  });
}
