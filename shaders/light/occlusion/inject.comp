// Lights a subset of the occlusion maps' texels as surface elements, and adds them to their cells of the bounce volume.
// The sums are integers, so they do not depend on the order of the invocations.
// Dachsbacher and Stamminger 2005, "Reflective Shadow Maps".
#include "material/texture.glsl"
#include "light/occlusion/bounce_volume.glsl"
#include "light/occlusion/map_rays.glsl"

layout(local_size_x = 64) in;

layout(std430) buffer Sums { uint sums[]; };  // four for each bin

const int SURFELS_PER_SIDE = OCCLUSION_MAP_SIZE / SURFEL_SPACING;

struct Surfel {
  vec3 position, normal;
  float projectedArea;  // relative to that of a typical texel
  SceneTriangle triangle;
};

// The change in depth per texel along offset, from the side on which it is smaller.
float computeDepthSlope(int axisIndex, int side, ivec2 texel, ivec2 offset, float depth) {
  float forward = decodeOcclusionDepth(fetchOcclusionKey(axisIndex, side, texel + offset)) - depth;
  float backward = depth - decodeOcclusionDepth(fetchOcclusionKey(axisIndex, side, texel - offset));
  float slope = abs(forward) < abs(backward) ? forward : backward;
  // A surface that is one texel wide has no neighbor.
  return abs(slope) < OCCLUSION_DEPTH_RANGE / 64.0 ? slope : 0.0;
}

Surfel createSurfel(int axisIndex, int side, ivec2 texel, uint key) {
  OcclusionAxis axis = getOcclusionAxis(axisIndex);
  float sideSign = 1.0 - 2.0 * float(side);
  float depth = decodeOcclusionDepth(key);
  vec2 slopes = vec2(computeDepthSlope(axisIndex, side, texel, ivec2(1, 0), depth),
                     computeDepthSlope(axisIndex, side, texel, ivec2(0, 1), depth));

  Surfel surfel;
  vec3 projected = vec3(vec2(texel) + 0.5 - OCCLUSION_MAP_CENTER, sideSign * depth);
  surfel.position = occlusionCenter + axis.basis * (projected / axis.scale);
  surfel.triangle = fetchSceneTriangle(decodeOcclusionTriangleID(key));
  // The slopes are unreliable on thin parts, so they serve only if the key does not identify the triangle.
  mat3 p = surfel.triangle.positions;
  vec3 normal = occlusionIDShift == 0 ? cross(p[1] - p[0], p[2] - p[0]) * axis.basis
                                      : vec3(-slopes, sideSign) * axis.scale;
  surfel.normal = axis.basis * safeNormalize(normal * sign(normal.z) * sideSign, vec3(0.0, 0.0, sideSign));
  surfel.projectedArea = 1.0 / (axis.scale.x * axis.scale.y * square(getOcclusionTexelSize()));
  return surfel;
}

// The mean albedo of a triangle. A metal counts as a diffuse surface of its color.
vec3 estimateAlbedo(SceneTriangle triangle) {
  const float DIELECTRIC_REFLECTANCE = 0.04;
  Barycentrics footprint = Barycentrics(vec3(1.0 / 3.0), vec3(-0.5, 0.5, 0.0), vec3(-0.5, 0.0, 0.5));
  vec3 color = fetchMaterialParameters(triangle.draw).baseColor.rgb * interpolateVertexColor(triangle, footprint).rgb;

  MaterialRecord header = fetchMaterialHeader(triangle.draw);
  TextureRecord record = fetchTextureRecord(header, 0);
  if ((header.slots & BASE_COLOR_MAP) != 0u) {
    color *= fromSRGB(sampleTexture(record, computeUVFootprint(record, triangle, footprint)).rgb);
  }
  return mix(saturate(color), vec3(1.0), DIELECTRIC_REFLECTANCE);
}

// Returns the irradiance from the environment, divided by PI, and the cosine-weighted visibility. occludedDirections
// are those in which the surfel sees other surfaces. It tests every other axis, starting at firstAxis.
vec4 computeDirectLight(Surfel surfel, int firstAxis, out DirectionSums occludedDirections) {
  vec3 position = surfel.position + 0.1 * getOcclusionTexelSize() * surfel.normal;
  vec2 jitter = vec2(0.0);
  vec4 visible = vec4(0.0);
  float total = 0.0;
  occludedDirections = createDirectionSums(surfel.normal);
  for (int i = firstAxis; i < OCCLUSION_AXIS_COUNT; i += 2) {
    jitter = advanceJitter(jitter);
    MapRay ray = traceMapRay(i, position, surfel.normal, jitter);
    float cosine = dot(ray.direction, surfel.normal);
    total += cosine;
    visible += ray.isOccluded ? vec4(0.0) : cosine * vec4(ray.radiance.rgb, 1.0);
    addDirection(occludedDirections, ray.direction, ray.isOccluded ? cosine : 0.0);
  }
  return visible / total;
}

void addToBin(int binIndex, vec4 value) {
  const float FIXED_POINT_SCALE = 4096.0;
  uvec4 bits = uvec4(ivec4(value * FIXED_POINT_SCALE + 0.5));
  UNROLL_4(atomicAdd(sums[4 * binIndex + i], bits[i]))
}

void main() {
  const float MIN_VISIBILITY = 0.2;  // bounds the weight of one surfel, which would flicker in an animation
  int direction = GLOBAL_INDEX / (SURFELS_PER_SIDE * SURFELS_PER_SIDE);
  int index = GLOBAL_INDEX % (SURFELS_PER_SIDE * SURFELS_PER_SIDE);
  if (direction >= 2 * OCCLUSION_AXIS_COUNT) return;
  ivec2 phase = ivec2(direction, direction / SURFEL_SPACING) % SURFEL_SPACING;
  ivec2 texel = ivec2(index % SURFELS_PER_SIDE, index / SURFELS_PER_SIDE) * SURFEL_SPACING + phase;
  uint key = fetchOcclusionKey(direction / 2, direction % 2, texel);
  if (key == 0u) return;

  Surfel surfel = createSurfel(direction / 2, direction % 2, texel, key);
  vec3 albedo = estimateAlbedo(surfel.triangle);
  DirectionSums occludedDirections;
  vec4 direct = computeDirectLight(surfel, (index + index / SURFELS_PER_SIDE) & 1, occludedDirections);
  // The surfel's own occluders are assumed to resemble it, so further bounces form a geometric series.
  vec3 radiance = saturate(albedo * direct.rgb / max(1.0 - albedo * (1.0 - direct.a), 0.02));

  // The density of the texels on a surface is proportional to its visibility.
  vec4 value = vec4(radiance, 1.0) * surfel.projectedArea / max(direct.a, MIN_VISIBILITY);
  int firstBin = getBounceCellIndex(findBounceCell(surfel.position));
  // Only surfaces that the surfel sees can see it, so the outside of a bowl adds nothing to the light within.
  // Bins that the surfel does not face get nothing either, because their light would pass under a thin wall.
  mat2x3 sumsBySign = splitBySign(occludedDirections);
  bvec3 isNegative = lessThan(surfel.normal, vec3(0.0));
  vec3 weights = mix(sumsBySign[0], sumsBySign[1], isNegative) * abs(surfel.normal);
  UNROLL_3(addToBin(firstBin + 2 * i + int(isNegative[i]), value * weights[i]))
}
