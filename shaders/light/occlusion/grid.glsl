// The grid of the occlusion image: one texel for each cell of occlusionStep x occlusionStep pixels of the view.
#include "view.glsl"

uniform ivec4 occlusionRect;  // in cells
uniform int occlusionStep;
uniform vec2 occlusionOffset;  // the position of a texel's sample in its cell, in pixels

const ivec2 CELL_BLOCK_SIZE = ivec2(4, 2);  // of covered_cells.glsl

vec2 getCellSample(ivec2 cell) { return vec2(cell * occlusionStep) + occlusionOffset; }

// A cell outside occlusionRect is clamped to it.
int getCellIndex(ivec2 cell) {
  ivec2 size = occlusionRect.zw - occlusionRect.xy;
  return linearIndex(clamp(cell - occlusionRect.xy, ivec2(0), size - 1), size);
}

vec3 getCellPosition(ivec2 cell, float depth) {
  vec2 pixel = getCellSample(cell);
  return rayOrigin(pixel) + rayDirection(pixel) * depth;
}

// The eye depth of a cell that has no surface.
const float EMPTY_DEPTH = 1e12;

struct OcclusionTexel {
  float depth;  // eye depth
  vec3 normal;  // 0 if the cell has no surface
  // The visibility of the environment in the occlusion maps for diffuse and for specular reflection, the visibility
  // within the horizons, and the visibility of the sun's disk.
  vec4 visibility;
  // The radiance of the occluders in the maps, as a fraction of fetchMaxIrradiance, and the cosine-weighted fraction of
  // the hemisphere that they cover.
  vec4 occluders;
  float softShadowWeight;
};

// Fractions are stored as square roots, which keeps dark gradients free of bands.
uvec4 packOcclusionTexel(OcclusionTexel texel) {
  return uvec4(floatBitsToUint(texel.depth), packSnorm4x8(vec4(texel.normal, texel.softShadowWeight)),
               packUnorm4x8(sqrt(saturate(texel.visibility))), packUnorm4x8(sqrt(saturate(texel.occluders))));
}

// unpackUnorm4x8 converts from unsigned integers and divides, both of which are slow on llvmpipe.
vec4 unpackSquareRoots(uint bits) {
  vec4 roots = vec4(ivec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u));
  return roots * roots * (1.0 / (255.0 * 255.0));
}

OcclusionTexel fetchOcclusionTexel(usamplerBuffer image, ivec2 cell) {
  uvec4 bits = texelFetch(image, getCellIndex(cell));
  vec4 normalAndWeight = vec4(ivec4(bits.y) << ivec4(24, 16, 8, 0) >> 24) * (1.0 / 127.0);
  return OcclusionTexel(uintBitsToFloat(bits.x), normalAndWeight.xyz, unpackSquareRoots(bits.z),
                        unpackSquareRoots(bits.w), normalAndWeight.w);
}

// The tangent plane of a surface. A point at an eye depth on the ray of a cell has the signed distance
// dot(originTerms + depth * directionTerms, vec3(cell, 1)) from it, in multiples of a tolerance.
struct SurfacePlane {
  vec3 normal, originTerms, directionTerms;
};

SurfacePlane createSurfacePlane(vec3 position, vec3 normal, float tolerance) {
  mat3 toPixel = mat3(occlusionStep, 0.0, 0.0, 0.0, occlusionStep, 0.0, occlusionOffset, 1.0);
  vec3 scaledNormal = normal / tolerance;
  vec3 originTerms = scaledNormal * rayOrigins * toPixel - vec3(0.0, 0.0, dot(position, scaledNormal));
  return SurfacePlane(normal, originTerms, scaledNormal * rayDirections * toPixel);
}

// From 1 for a texel that continues the surface of plane, to 0 for one on another surface.
float computeSurfaceWeight(OcclusionTexel texel, ivec2 cell, SurfacePlane plane) {
  float planeDistance = dot(plane.originTerms + texel.depth * plane.directionTerms, vec3(cell, 1.0));
  return saturate(1.25 - 1.25 * abs(planeDistance)) * saturate(2.0 * dot(texel.normal, plane.normal) - 0.6);
}
