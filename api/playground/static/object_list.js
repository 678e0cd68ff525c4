/** @import { Selection } from "./object_menu.js" */
/** @import { Report } from "./state.js" */
import { createElement, formatCount, getElement } from "./dom.js";
import { roundPoint } from "./math.js";
import { getSelectedModel } from "./model_options.js";
import { openObjectMenu } from "./object_menu.js";
import { addStateListener, state } from "./state.js";

const MAX_LISTED_NAMES = 300;

/**
 * Returns one selection for each object name, and for each unnamed node of the main model.
 * @param {Report} report
 */
function listObjects({ objects, camera }) {
  /** @type {Map<string, Selection>} */
  const selections = new Map();
  for (const { name, model, node, bounds } of objects) {
    const selector = name || (model === 0 ? `#${node}` : "");
    if (!selector || selections.has(selector)) continue;

    // The scanner projects an origin [x, z] onto the ground.
    const findPoint = async () => roundPoint([0, 2].map((i) => (bounds.min[i] + bounds.max[i]) / 2), camera.distance);
    selections.set(selector, { label: selector, selector, findPoint });
    if (selections.size === MAX_LISTED_NAMES) break;
  }
  return [...selections.values()];
}

/** @param {string[]} names */
function listMaterials(names) {
  const uniqueNames = [...new Set(names.filter(Boolean))].slice(0, MAX_LISTED_NAMES);
  return uniqueNames.map((name) => ({ label: name, selector: name }));
}

/**
 * Lists selections as buttons. The list is one tab stop, and the arrow keys move in it.
 * @param {HTMLElement} list
 * @param {Selection[]} selections
 */
function showSelections(list, selections) {
  const buttons = selections.map((selection, index) => {
    const button = createElement("button", { className: "chip", tabIndex: index === 0 ? 0 : -1 }, selection.label);
    button.title = selection.label;
    button.onclick = () => {
      const { left, bottom } = button.getBoundingClientRect();
      openObjectMenu(selection, left, bottom);
    };
    return button;
  });
  list.replaceChildren(...buttons);
}

export function initObjectList() {
  /** @type {{report?: Report, materials?: string[]}} */
  let listed = {};
  addStateListener("update", () => {
    const { report } = state;
    const materials = getSelectedModel()?.materials;
    if (!report || (report === listed.report && materials === listed.materials)) return;
    listed = { report, materials };

    const counts = [formatCount(report.objects.length, "object"), formatCount(report.triangles, "triangle")];
    getElement("p", "counts").textContent = counts.join("\n");

    const objectSelections = listObjects(report);
    const materialSelections = listMaterials(materials ?? []);
    showSelections(getElement("div", "objects"), objectSelections);
    showSelections(getElement("div", "materials"), materialSelections);
    getElement("h2", "materials-heading").hidden = materialSelections.length === 0;

    const options = [...materialSelections, ...objectSelections].map(({ selector }) => new Option(selector));
    getElement("datalist", "names").replaceChildren(...options);
  });
}
