// Samples a lighting.Environment. Directions are in scene space.
#include "light/environment_atlas.glsl"
#include "light/rgb9e5.glsl"
#include "light/sphere.glsl"

uniform usamplerBuffer environmentAtlas;  // prefiltered, in the format of pack_atlas.comp
uniform sampler2D sky;                    // equirectangular and unfiltered
uniform mat3 toEnvironment;
uniform float environmentIntensity;

vec3 sampleAtlas(vec2 octahedralUV, int level) {
  AtlasRegion region = getAtlasRegion(level);
  vec2 position = saturate(octahedralUV) * float(region.size - 1);
  ivec2 texel = ivec2(position);
  vec2 high = position - vec2(texel);
  vec2 low = 1.0 - high;
  vec4 weights = vec4(low.x, high.x, low.x, high.x) * vec4(low.yy, high.yy) * environmentIntensity;

  uvec4 quad = texelFetch(environmentAtlas, linearIndex(region.origin + texel, ATLAS_SIZE));
  vec3 radiance = vec3(0.0);
  UNROLL_4(radiance += getRGB9E5Mantissas(quad[i]) * (getRGB9E5Scale(quad[i]) * weights[i]))
  return radiance;
}

// The radiance from direction, convolved with the GGX lobe of roughness.
vec3 sampleRadiance(vec3 direction, float roughness) {
  vec2 uv = toOctahedron(toEnvironment * direction);
  float lod = saturate(roughness) * float(ROUGHEST_LEVEL);
  int level = min(int(lod), ROUGHEST_LEVEL - 1);
  return mix(sampleAtlas(uv, level), sampleAtlas(uv, level + 1), lod - float(level));
}

// The irradiance divided by PI, which is the radiance of a white Lambertian surface.
vec3 sampleIrradiance(vec3 normal) { return sampleAtlas(toOctahedron(toEnvironment * normal), IRRADIANCE_LEVEL); }

// The color of fog in a direction: the blurred environment just above the horizon.
vec3 sampleFogColor(vec3 direction) {
  const float ELEVATION = 0.04;
  const int LEVEL = 2;
  return sampleAtlas(toOctahedron(toEnvironment * vec3(direction.x, ELEVATION, direction.z)), LEVEL);
}

// The unfiltered radiance from direction.
vec3 sampleSky(vec3 direction) {
  return textureLod(sky, toEquirect(toEnvironment * direction), 0.0).rgb * environmentIntensity;
}
