// Fetches the thresholds that a pixel's tone is compared with. They are never filtered, because the mean of several
// thresholds tends to 0.5, which would remove the intermediate tones.
#include "common.glsl"

uniform usamplerBuffer thresholdMaps;  // one byte per cell
uniform vec3 mainMap, bayerMap;        // the width, the height, and the offset in thresholdMaps
uniform float sampleOffset;            // from a pixel's center along each axis; 0 without supersampling
uniform mat3 sphereRays;               // maps (x, y, 1) to a direction
uniform float cellsPerRadian, dotSpacing;
uniform bool hasLOD;

const float FRACTAL_MAP_SIDE = 128.0;

// The directions from a pixel's center to its four samples.
const vec4 CORNER_X = vec4(-1.0, 1.0, -1.0, 1.0), CORNER_Y = vec4(-1.0, -1.0, 1.0, 1.0);

struct PatternCoordinates {
  vec2 position;  // in cells
  mat2 jacobian;  // its derivatives by pixel x and y
};

uint fetchThreshold(vec3 map, vec2 position) {
  vec2 wrapped = floor(position) - floor((floor(position) + 0.5) / map.xy) * map.xy;
  ivec2 cell = clamp(ivec2(wrapped), ivec2(0), ivec2(map.xy) - 1);
  int offset = int(map.z) + linearIndex(cell, ivec2(map.xy));
  return (texelFetch(thresholdMaps, offset >> 2).x >> ((offset & 3) * 8)) & 255u;
}

// Returns one byte for each of a pixel's four samples.
uint fetchThresholds(vec3 map, PatternCoordinates coordinates) {
  uint thresholds = 0u;
  for (int i = 0; i < 4; i++) {
    vec2 position = coordinates.position + coordinates.jacobian * vec2(CORNER_X[i], CORNER_Y[i]) * sampleOffset;
    thresholds |= fetchThreshold(map, position) << (8 * i);
  }
  return thresholds;
}

// With supersampling, each sample has a cell of its own.
PatternCoordinates projectToScreen(vec2 pixel) {
  float scale = sampleOffset > 0.0 ? 2.0 : 1.0;
  return PatternCoordinates(pixel * scale, mat2(scale));
}

// Lucas Pope's sphere around the camera. Each band of latitude holds a whole number of copies of the map.
PatternCoordinates projectToSphere(vec3 map, vec2 pixel) {
  vec3 ray = sphereRays * vec3(pixel, 1.0);
  float radius = max(length(ray.xz), 1e-9);
  float row = -atan(ray.y, radius) * cellsPerRadian;
  float bandLatitude = (floor(row / map.y) + 0.5) * map.y / cellsPerRadian;
  float copyCount = max(round(2.0 * PI * cellsPerRadian * cos(bandLatitude) / map.x), 1.0);
  float columnsPerRadian = copyCount * map.x / (2.0 * PI);
  float column = atan(ray.x, 1e-20 - ray.z) * columnsPerRadian;

  vec3 east = vec3(-ray.z, 0.0, ray.x) / radius;
  vec3 south = vec3(ray.x * ray.y / radius, -radius, ray.z * ray.y / radius);
  mat2x3 rayDerivatives = mat2x3(sphereRays);
  vec2 columnGradient = east * rayDerivatives * columnsPerRadian / radius;
  vec2 rowGradient = south * rayDerivatives * cellsPerRadian / dot(ray, ray);
  return PatternCoordinates(vec2(column, row), transpose(mat2(columnGradient, rowGradient)));
}

// Scales each axis by the power of two that makes a cell 1.25 to 2.5 pixels wide, so that cells stay square on a plane
// at a grazing angle.
PatternCoordinates applyLOD(PatternCoordinates coordinates) {
  // This is slightly below 1.25, so that a plane at a round scale is not on the boundary between two levels.
  const float MIN_CELL_SIZE = 1.249;

  mat2 jacobian = coordinates.jacobian;
  mat2 gradients = transpose(jacobian);
  vec2 cellsPerPixel = max(vec2(length(gradients[0]), length(gradients[1])), 1e-18);
  vec2 scale = hasLOD ? exp2(-ceil(log2(MIN_CELL_SIZE * cellsPerPixel))) : vec2(1.0);
  return PatternCoordinates(coordinates.position * scale, mat2(jacobian[0] * scale, jacobian[1] * scale));
}

// Returns the larger and the smaller singular value of m.
vec2 computeSingularValues(mat2 m) {
  float squaredNorm = dot(m[0], m[0]) + dot(m[1], m[1]);
  float area = abs(determinant(m));
  float larger = 0.5 * (sqrt(squaredNorm + 2.0 * area) + sqrt(max(squaredNorm - 2.0 * area, 0.0)));
  return vec2(larger, area / max(larger, 1e-18));
}

// Rune Skovbo Johansen's surface-stable fractal dithering. The map with 16 dots equals four copies of the map with
// 4 dots at the next level, so approaching a surface only adds dots.
uint fetchFractalThresholds(PatternCoordinates coordinates) {
  // On a slanted surface, rows of dots that are closer than this many pixels would alias.
  const float MIN_ROW_SPACING = 2.5;

  vec2 stretch = computeSingularValues(coordinates.jacobian);
  float spacing = max(stretch.y * dotSpacing, stretch.x * min(dotSpacing, MIN_ROW_SPACING));
  float level = log2(4.0 * max(spacing, 1e-18));
  float dotCount = round(16.0 * exp2(-2.0 * fract(level)));
  float scale = FRACTAL_MAP_SIDE * exp2(-floor(level));
  vec3 map = vec3(FRACTAL_MAP_SIDE, FRACTAL_MAP_SIDE, (dotCount - 4.0) * FRACTAL_MAP_SIDE * FRACTAL_MAP_SIDE);
  return fetchThresholds(map, PatternCoordinates(coordinates.position * scale, coordinates.jacobian * scale));
}
