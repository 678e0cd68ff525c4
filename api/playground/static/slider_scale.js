/** @import { Schema } from "./form.js" */
import { clamp } from "./math.js";

/** A maximum above this value is treated as no bound. */
const MAX_USEFUL_BOUND = 10000;

/** The slider position, from 0 to 1, at which a power curve puts a small typical value. */
const TYPICAL_POSITION = 0.3;

/**
 * Returns the useful part of a parameter's range: one turn in each direction for an angle, and a few times the
 * typical value for an unbounded length.
 * @param {Schema} schema
 * @param {number} typicalValue
 */
function getUsefulRange({ minimum, exclusiveMinimum = 0, maximum = Infinity }, typicalValue) {
  const isAngle = minimum !== undefined && minimum <= -360;
  if (isAngle) return { low: -360, high: 360 };

  const high = maximum > MAX_USEFUL_BOUND ? 4 * (typicalValue || 25) : maximum;
  return { low: minimum ?? exclusiveMinimum + high / 200, high };
}

/**
 * Returns the mapping between slider positions, from 0 to 1, and parameter values. It is a power curve that keeps
 * the typical value away from the start of the slider.
 * @param {Schema} schema
 * @param {number} typicalValue
 */
export function createSliderScale(schema, typicalValue) {
  const { low, high } = getUsefulRange(schema, typicalValue);
  const typicalFraction = (typicalValue - low) / (high - low);
  const isCurved = low >= 0 && typicalFraction > 0;
  const exponent = isCurved ? Math.max(1, Math.log(typicalFraction) / Math.log(TYPICAL_POSITION)) : 1;

  return {
    /** @param {number} position */
    toValue: (position) => low + (high - low) * position ** exponent,
    /** @param {number} value */
    toPosition: (value) => clamp((value - low) / (high - low), 0, 1) ** (1 / exponent),
  };
}
