import { getElement, setFillFraction } from "./dom.js";
import { addStateListener, getParameter, getResolvedParameter, setParameters, state } from "./state.js";

/** The range of the time slider, in seconds, until the report of a video provides the actual duration. */
const DEFAULT_DURATION = 12;

export function initTimeSlider() {
  const slider = getElement("input", "time-slider");
  const video = getElement("video", "video");

  /** @param {number} time In seconds. */
  function showTime(time) {
    const duration = getParameter("output.duration") ?? getResolvedParameter("output.duration") ?? DEFAULT_DURATION;
    slider.max = String(Math.max(time, duration));
    slider.valueAsNumber = time;
    setFillFraction(slider, time / Number(slider.max));
    getElement("output", "clock").value = `${time.toFixed(2)} s`;
  }

  slider.oninput = () => setParameters({ time: slider.valueAsNumber });
  video.ontimeupdate = () => {
    if (!video.paused) showTime(video.currentTime);
  };
  addStateListener("update", () => showTime(Number(getParameter("time") ?? getResolvedParameter("time")) || 0));
}

/**
 * Returns the valid values of output.stage for the enabled effects. The first is the default.
 * @param {Record<string, string[]>} stagesByEffect
 */
function listAvailableStages(stagesByEffect) {
  const stages = [...stagesByEffect[""]];
  for (const effect of Object.keys(state.request.effects ?? {})) {
    for (const stage of stagesByEffect[effect] ?? []) stages.push(`${effect}.${stage}`);
  }
  return stages;
}

/** @param {Record<string, string[]>} stagesByEffect The key of the stages that need no effect is "". */
export function initStageSelect(stagesByEffect) {
  const select = getElement("select", "stage");
  select.onchange = () => {
    setParameters({ "output.stage": select.selectedIndex > 0 ? select.value : undefined, "output.stages": undefined });
  };

  addStateListener("update", () => {
    const stages = listAvailableStages(stagesByEffect);
    const listedStages = [...select.options].map((option) => option.value);
    if (stages.join() !== listedStages.join()) {
      select.replaceChildren(...stages.map((stage) => new Option(`Stage: ${stage}`, stage)));
    }
    select.value = getParameter("output.stage") ?? getParameter("output.stages.0") ?? stages[0];
  });
}
