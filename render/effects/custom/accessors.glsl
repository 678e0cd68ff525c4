// The functions that a custom effect can call. Images are buffers that may contain another request's data outside
// their bounds, so every accessor clamps its pixel. Names that start with glimpse are not part of the interface.
#include "view.glsl"
#include "noise.glsl"
#include "light/sphere.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform ivec2 glimpseResolution;
uniform float glimpseTime;
uniform int glimpseSeed;
uniform vec3 glimpseSunDirection, glimpseSubjectMin, glimpseSubjectMax;
uniform vec4 glimpseSceneToWorld;  // a translation and a scale
uniform vec4 sampleX, sampleY;

int glimpseSampleIndex = 0;  // of the current call of effect

// Dynamic indexing is slow on llvmpipe.
#define GLIMPSE_SELECT_SAMPLE(v) \
  (glimpseSampleIndex == 0 ? v.x : glimpseSampleIndex == 1 ? v.y : glimpseSampleIndex == 2 ? v.z : v.w)

ivec2 glimpseClamp(ivec2 pixel) { return clamp(pixel, ivec2(0), glimpseResolution - 1); }
int glimpseGetIndex(ivec2 pixel) { return linearIndex(glimpseClamp(pixel), glimpseResolution); }
vec3 glimpseToWorld(vec3 position) { return glimpseSceneToWorld.xyz + glimpseSceneToWorld.w * position; }

ivec2 getResolution() { return glimpseResolution; }
float getPixelScale() { return float(glimpseResolution.y) / 720.0; }
float getTime() { return glimpseTime; }
int getSeed() { return glimpseSeed; }
vec3 getSunDirection() { return glimpseSunDirection; }
vec3 getBoundsMin() { return glimpseSubjectMin; }
vec3 getBoundsMax() { return glimpseSubjectMax; }

vec2 getSamplePosition(ivec2 pixel) {
  return vec2(pixel) + vec2(GLIMPSE_SELECT_SAMPLE(sampleX), GLIMPSE_SELECT_SAMPLE(sampleY));
}

vec3 getViewDirection(ivec2 pixel) { return -normalize(rayDirection(getSamplePosition(pixel))); }

#ifdef GLIMPSE_AFTER_TONE_MAP
uniform usamplerBuffer glimpseSource;

vec4 getColor(ivec2 pixel) {
  vec4 encoded = unpackUnorm4x8(texelFetch(glimpseSource, glimpseGetIndex(pixel)).x);
  return vec4(fromSRGB(encoded.rgb), 1.0) * encoded.a;
}
#else
uniform samplerBuffer glimpseSource;

vec4 getColor(ivec2 pixel) { return texelFetch(glimpseSource, glimpseGetIndex(pixel)); }
#endif

#include "surface_accessors.glsl"
