// Classifies the ground at each grid point, and writes its icon.
#include "capture.glsl"
#include "noise.glsl"

layout(local_size_x = 64) in;

uniform samplerBuffer probes;  // probeRecord in classify.go
uniform int probeCount;
uniform vec3 origin;
uniform float dangerSlope, dangerDepth, iconLift, foliageLift;
uniform float dangerStep;
uniform float minLedgeDrop;  // between adjacent texels
uniform usamplerBuffer walls;  // the output of walls.comp
uniform ivec2 wallsSize;
uniform float frontRadii[FRONT_SEGMENT_COUNT + 1];  // at equal time steps over sweepDuration
uniform float sweepDuration;
layout(rgba32f) writeonly uniform imageBuffer icons;  // iconRecord in classify.go

// Keeps a ramp that is modeled exactly at a threshold from being rounded to both sides of it.
const float THRESHOLD_BIAS = 2e-4;
// The fraction of the icons that flash within a dangerous area. If all did, their flashes would cover it.
const float AREA_FLASH_FRACTION = 0.12;

const ivec2 NEIGHBOR_DIRECTIONS[4] = ivec2[](ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1));

float computeSlope(vec3 normal) { return atan(length(normal.xz), normal.y); }

// Returns the danger level of a texel from its slope and its water depth.
int computeLevel(ivec2 texel) {
  vec4 ground = fetchGround(texel);
  float waterDepth = computeWaterDepth(fetchWaterHeight(texel), ground.w);
  return int(2.0 * saturate(max(computeSlope(ground.xyz) / dangerSlope, waterDepth / dangerDepth) + THRESHOLD_BIAS));
}

// Reports whether the surface falls abruptly on the way to an adjacent grid point. A fall from something that is
// higher than the point, such as a branch, does not count.
bool hasLedge(ivec2 texel, ivec2 direction) {
  float startHeight = fetchSurfaceHeight(texel);
  float previousHeight = startHeight;
  bool isFound = false;
  for (int i = 1; i <= TEXELS_PER_CELL; i++) {
    float height = fetchSurfaceHeight(texel + i * direction);
    isFound = isFound || (height != NO_HEIGHT && previousHeight - height > minLedgeDrop &&
                          previousHeight < startHeight + dangerStep && height < startHeight - 0.5 * dangerStep);
    previousHeight = height;
  }
  return isFound;
}

// Returns the time at which the wavefront reaches a radius.
float computeArrivalTime(float radius) {
  float segments = 0.0;
  for (int i = 0; i < FRONT_SEGMENT_COUNT; i++) {
    segments += saturate((radius - frontRadii[i]) / max(frontRadii[i + 1] - frontRadii[i], 1e-20));
  }
  return sweepDuration * segments / float(FRONT_SEGMENT_COUNT);
}

// Returns the maximum over 3x3 texels, because blades of grass are thin from above.
float findFoliageHeight(ivec2 texel) {
  float height = NO_HEIGHT;
  for (int i = 0; i < 9; i++) height = max(height, fetchFoliageHeight(texel + ivec2(i % 3, i / 3) - 1));
  return height;
}

void main() {
  int index = GLOBAL_INDEX;
  if (index >= probeCount) return;
  vec4 probe = texelFetch(probes, 2 * index);
  float horizontalDistance = probe.z;
  bool isInSafeRadius = probe.w > 0.0;
  ivec2 texel = ivec2(texelFetch(probes, 2 * index + 1));

  vec4 ground = fetchGround(texel);
  float waterHeight = fetchWaterHeight(texel);
  float height = max(ground.w, waterHeight);
  int level = computeLevel(texel);

  bool isStep = fetchClamped(walls, wallsSize, texel / TEXELS_PER_CELL).x != 0u;
  int dangerousNeighborCount = 0;
  for (int i = 0; i < 4; i++) {
    isStep = isStep || hasLedge(texel, NEIGHBOR_DIRECTIONS[i]);
    dangerousNeighborCount += int(computeLevel(texel + TEXELS_PER_CELL * NEIGHBOR_DIRECTIONS[i]) == 2);
  }
  bool isIsolated = level == 2 && dangerousNeighborCount == 0;
  bool hasFlash = isIsolated || random(ivec3(texel, 0)) < AREA_FLASH_FRACTION;
  if (isStep) level = 2;

  uint surface = fetchBaseSurface(texel);
  bool hasSurface = surface != NO_SURFACE;
  float foliageHeight = findFoliageHeight(texel);
  if (surface == FOLIAGE && level > 0) {
    surface = GROUND;  // a steep lawn keeps its danger level
  } else if (hasSurface && !isStep && foliageHeight >= height - 1e-5) {
    surface = FOLIAGE;
    level = 0;
  }

  float iconHeight = surface == FOLIAGE ? foliageHeight + foliageLift : height + iconLift;
  float radius = length(vec2(horizontalDistance, (hasSurface ? height : 0.0) - origin.y));
  bool isVisible = hasSurface && (level == 2 || isInSafeRadius);
  float flipbookIndex = hasSurface ? float(3 * int(surface) + level) : -1.0;
  imageStore(icons, 3 * index, vec4(probe.x, iconHeight, probe.y, float(isVisible)));
  imageStore(icons, 3 * index + 1, vec4(flipbookIndex, horizontalDistance, radius, computeArrivalTime(radius)));
  float waterDepth = computeWaterDepth(waterHeight, ground.w);
  imageStore(icons, 3 * index + 2, vec4(computeSlope(ground.xyz), waterDepth, float(isStep), float(hasFlash)));
}
