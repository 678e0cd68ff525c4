// Fills one level of the environment atlas by convolving the environment with a GGX lobe (Karis 2013, "Real Shading
// in Unreal Engine 4") or with the cosine. Each sample reads a mip level that matches the spacing of the samples
// (Krivanek and Colbert 2008, "Real-time Shading with Filtered Importance Sampling").
#include "light/brdf.glsl"
#include "light/environment_atlas.glsl"
#include "light/sphere.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D equirect;
uniform int level, sampleCount;
layout(rgba16f) writeonly uniform image2D atlas;

struct FilterSample {
  vec3 direction;  // about +Z
  float pdf, weight;
};

// The samples form a Fibonacci lattice.
FilterSample getFilterSample(int index) {
  const float GOLDEN_RATIO_FRACTION = 0.618034;
  float u = level == 0 ? 0.0 : (float(index) + 0.5) / float(sampleCount);
  float phi = 2.0 * PI * fract(float(index) * GOLDEN_RATIO_FRACTION);

  // The view vector is the normal, so a half vector at angle theta reflects it to 2 * theta.
  float alpha = max(square(float(level) / float(ROUGHEST_LEVEL)), 1e-3);
  float NoH = sqrt((1.0 - u) / (1.0 + (alpha * alpha - 1.0) * u));

  bool isIrradiance = level == IRRADIANCE_LEVEL;
  float NoL = isIrradiance ? sqrt(1.0 - u) : 2.0 * NoH * NoH - 1.0;
  float pdf = isIrradiance ? NoL / PI : D_GGX(NoH, alpha) / 4.0;
  float weight = isIrradiance ? 1.0 : max(NoL, 0.0);
  return FilterSample(vec3(sqrt(saturate(1.0 - NoL * NoL)) * vec2(cos(phi), sin(phi)), NoL), pdf, weight);
}

void main() {
  AtlasRegion region = getAtlasRegion(level);
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  mat3 basis = orthonormalBasis(fromOctahedron(vec2(texel) / float(region.size - 1)));
  float sourceTexelSolidAngle = square(2.0 * PI / float(textureSize(equirect, 0).x));
  float targetTexelSolidAngle = 4.0 * PI / float(region.size * region.size);

  vec4 total = vec4(0.0);  // alpha is the sum of the weights
  for (int i = 0; i < sampleCount; i++) {
    FilterSample filterSample = getFilterSample(i);
    float solidAngle = max(1.0 / (float(sampleCount) * filterSample.pdf), targetTexelSolidAngle);
    float lod = 0.5 * log2(solidAngle / sourceTexelSolidAngle);
    vec3 radiance = textureLod(equirect, toEquirect(basis * filterSample.direction), lod).rgb;
    total += filterSample.weight * vec4(radiance, 1.0);
  }
  imageStore(atlas, region.origin + texel, total / total.a);
}
