// The means of a pixel's samples. Each is premultiplied by coverage.
#include "common.glsl"

// The rows of a pixel in the film.
const int FILM_COLOR = 0;         // radiance and alpha
const int FILM_ALBEDO = 1;        // the lit albedo of pathtrace/guides.glsl, and coverage
const int FILM_GEOMETRY = 2;      // normal and depth
const int FILM_MOMENTS = 3;       // two moments of the demodulated luminance, and two of the residual alpha
const int FILM_UNLIT = 4;         // the part of FILM_COLOR from unlit surfaces that the camera sees directly
const int FILM_ROWS = 5;

// Radiance is divided by this before it is filtered, so that texture detail is not blurred. The constant stands for the
// specular reflection of a black surface.
vec3 getDemodulationFactor(vec4 albedo) { return albedo.rgb + 0.05 * albedo.a + 1e-6; }

// Returns the noisy part of a color: the demodulated radiance, and the alpha that differs from geometric coverage.
vec4 demodulate(vec4 color, vec4 albedo) { return vec4(color.rgb / getDemodulationFactor(albedo), color.a - albedo.a); }

vec4 remodulate(vec4 signal, vec4 albedo) {
  return vec4(signal.rgb * getDemodulationFactor(albedo), signal.a + albedo.a);
}
