// Occlusion by nearby surfaces, from the horizons in the view's depth.
// Jimenez et al. 2016, "Practical Realtime Strategies for Accurate Indirect Occlusion".
#include "light/occlusion/grid.glsl"

uniform samplerBuffer cellDepths;

float fetchCellDepth(ivec2 cell) {
  return inBounds(cell, occlusionRect) ? texelFetch(cellDepths, getCellIndex(cell)).x : EMPTY_DEPTH;
}

// The point that is shaded.
struct Receiver {
  ivec2 cell;
  vec3 position, normal, viewDirection;
  float cellSize;  // in scene space
  vec2 noise;      // stratified over 4 x 4 cells
};

struct NearOcclusion {
  float visibility;
  vec3 bentNormal;
};

// The cosine between the view direction and the horizon in a direction of the screen. minCosine is that of the
// tangent plane, toward which an occluder fades with its distance.
float findHorizon(Receiver receiver, vec2 direction, float radius, float minCosine, float jitter) {
  const int STEP_COUNT = 3;
  const float MIN_OFFSET = 1.2;  // in cells
  vec3 origin = receiver.position + 0.2 * receiver.cellSize * receiver.normal;

  // A sample is rounded to a cell beside the slice, so it is also tested against the tangent plane itself.
  float maxCosine = minCosine;
  UNROLL_3(
    float offset = MIN_OFFSET + square((float(i) + jitter) / float(STEP_COUNT)) * radius / receiver.cellSize;
    ivec2 cell = receiver.cell + ivec2(floor(direction * offset + 0.5));
    vec3 toSample = getCellPosition(cell, fetchCellDepth(cell)) - origin;
    float distanceToSample = length(toSample);
    float weight = saturate(2.0 - 2.0 * distanceToSample / (radius + 2.0 * receiver.cellSize));
    weight *= saturate(8.0 * dot(toSample, receiver.normal) / distanceToSample);
    maxCosine = max(maxCosine, mix(minCosine, dot(toSample, receiver.viewDirection) / distanceToSample, weight)))
  return maxCosine;
}

// Four times the cosine-weighted arcs from the view direction to the signed angles of two horizons.
vec2 integrateArcs(vec2 horizonAngles, float normalAngle) {
  return cos(normalAngle) + 2.0 * horizonAngles * sin(normalAngle) - cos(2.0 * horizonAngles - normalAngle);
}

NearOcclusion computeNearOcclusion(Receiver receiver, float radius) {
  const int SLICE_COUNT = 2;
  vec3 v = receiver.viewDirection;
  vec3 right = normalize(rayOrigins[0] + rayDirections[0]);
  vec3 down = normalize(rayOrigins[1] + rayDirections[1]);

  float total = 1e-6;
  float occluded = 0.0;
  vec3 bend = vec3(0.0);
  for (int slice = 0; slice < SLICE_COUNT; slice++) {
    float angle = (float(slice) + receiver.noise.x) * PI / float(SLICE_COUNT);
    vec2 direction = vec2(cos(angle), sin(angle));
    vec3 tangent = right * direction.x + down * direction.y;
    tangent = normalize(tangent - v * dot(tangent, v));

    vec2 sliceNormal = vec2(dot(receiver.normal, tangent), max(dot(receiver.normal, v), 1e-3));
    float sliceWeight = length(sliceNormal);
    float sine = sliceNormal.x / sliceWeight;
    float normalAngle = asin(clamp(sine, -1.0, 1.0));

    float jitter = fract(receiver.noise.y + 0.5 * float(slice));
    vec2 cosines = vec2(findHorizon(receiver, direction, radius, -sine, jitter),
                        findHorizon(receiver, -direction, radius, sine, jitter));
    vec2 open = integrateArcs(normalAngle + vec2(0.5, -0.5) * PI, normalAngle) * sliceWeight;
    vec2 visible = integrateArcs(acos(clamp(cosines, -1.0, 1.0)) * vec2(1.0, -1.0), normalAngle) * sliceWeight;
    vec2 lost = max(open - visible, 0.0);
    total += open.x + open.y;
    occluded += lost.x + lost.y;
    bend += tangent * (lost.y - lost.x);
  }

  bend -= receiver.normal * dot(bend, receiver.normal);
  return NearOcclusion(saturate(1.0 - occluded / total), normalize(receiver.normal + 2.5 * bend / total));
}
