export const RADIANS_PER_DEGREE = Math.PI / 180;

/**
 * @param {number} value
 * @param {number} minimum
 * @param {number} maximum
 */
export function clamp(value, minimum, maximum) {
  return Math.min(Math.max(value, minimum), maximum);
}

/**
 * @param {number} value
 * @param {number} significantDigits
 */
export function roundToPrecision(value, significantDigits) {
  return Number(value.toPrecision(significantDigits));
}

/**
 * Rounds a point to about a thousandth of its distance from the camera.
 * @param {number[]} point
 * @param {number} distance
 */
export function roundPoint(point, distance) {
  const decimalCount = clamp(3 - Math.floor(Math.log10(distance)), 0, 100);
  return point.map((coordinate) => Number(coordinate.toFixed(decimalCount)));
}
