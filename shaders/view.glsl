// The camera of a raster.View. Positions are in scene space, and the pixel origin is the top left corner. Depth is
// stored reversed: it is 1 at the near plane, decreases towards 0, and is linear in screen space.
#include "common.glsl"

uniform mat4 viewProjection;             // scene space to (x * w, y * w, reversedDepth * w, w), with x and y in pixels
uniform mat3 rayOrigins, rayDirections;  // applied to (x, y, 1)
uniform vec2 viewSize;                   // in pixels
uniform vec2 viewRange;                  // the near and far eye depths
uniform bool orthographic;

vec3 rayOrigin(vec2 pixel) { return rayOrigins * vec3(pixel, 1.0); }

// The direction is not normalized: it advances by one unit of eye depth.
vec3 rayDirection(vec2 pixel) { return rayDirections * vec3(pixel, 1.0); }

float eyeDepth(float reversedDepth) {
  return orthographic ? mix(viewRange.y, viewRange.x, reversedDepth) : viewRange.x / reversedDepth;
}

vec3 reconstructPosition(vec2 pixel, float reversedDepth) {
  return rayOrigin(pixel) + rayDirection(pixel) * eyeDepth(reversedDepth);
}

// Returns the width of one pixel, in scene space, at an eye depth.
float pixelFootprint(float depth) { return length(rayOrigins[0] + rayDirections[0] * depth); }
