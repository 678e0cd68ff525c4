// Which parameters have a control, and in which order. Any parameter that is not named here is under "More".

/** @import { Field } from "./form.js" */

/** Paths of the parameters that have no row in a card: the sidebar, the toolbar or an upload sets them. */
const HIDDEN_PATHS = [
  /^scene\.(asset|sample|entry|variant|animation)$/,
  /^camera\.name$/,
  /^output\.stage$/,
  /\.(data|file)$/,
];

/** @type {Record<string, string[]>} The members that come first, by the path of their object without list indices. */
const COMMON_FIELDS = {
  scene: ["hide", "up_axis", "rotation", "ignore_missing_files"],
  "scene.add": ["sample", "asset", "name", "translation", "rotation", "scale", "drop"],
  camera: ["azimuth", "elevation", "distance", "fov", "projection", "focus", "aperture", "turntable"],
  lighting: ["exposure", "tone_map", "ambient_occlusion", "shadows", "environment", "ground_shadow", "punctual_lights"],
  "lighting.environment": ["preset", "asset", "intensity", "rotation"],
  "lighting.punctual_lights": ["type", "position", "direction", "color", "intensity"],
  output: ["format", "width", "height", "background", "quality", "duration", "fps"],
  "views.camera": ["azimuth", "elevation"],
  "effects.scanner": ["origin", "range", "arc", "color", "intensity", "line_spacing", "icons", "sweep_duration"],
  "effects.xray": ["targets", "material", "color", "intensity", "opacity", "reveal"],
  "effects.xray.groups": ["targets", "material", "color"],
  "effects.obra_dinn": ["palette", "dither_space", "dither_pattern", "pixel_size", "gain", "contrast", "edges"],
};

/**
 * Splits the members of an object into those that are always displayed and those under "More".
 * @param {string} path
 * @param {Field[]} fields
 */
export function partitionFields(path, fields) {
  const visibleFields = fields.filter(({ name }) => !HIDDEN_PATHS.some((pattern) => pattern.test(`${path}.${name}`)));
  const commonNames = COMMON_FIELDS[path.replace(/\.\d+/g, "")];
  if (!commonNames) return { common: visibleFields, other: [] };
  return {
    common: commonNames.flatMap((name) => visibleFields.filter((field) => field.name === name)),
    other: visibleFields.filter(({ name }) => !commonNames.includes(name)),
  };
}
