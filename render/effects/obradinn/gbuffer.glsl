// The layout of a G-buffer texel. It is all zeros where there is no surface.
//   x  reversedDepth
//   y  the shading normal and the face normal, in 16 bits each
//   z  a 16-bit ID of the object or face, 15 bits of brightness, and a bit that is set in shadow
//   w  four 8-bit thresholds
// Brightness is luminance to the power 1 / gamma.
#include "light/sphere.glsl"

uniform ivec4 gBufferRect;
uniform ivec4 bandRect;    // the pixels to draw; the rest of gBufferRect is a margin
uniform bool usesFaceIDs;  // otherwise IDs are those of objects

// Brightness is in fixed point, which is cheaper than a half float on llvmpipe.
const float BRIGHTNESS_STEP = 4.0 / 32768.0;
const uint ID_MASK = 0xffffu;

int getGBufferIndex(ivec2 pixel) { return linearIndex(pixel - gBufferRect.xy, gBufferRect.zw - gBufferRect.xy); }

uint packNormals(vec3 normal, vec3 faceNormal) {
  return packUnorm4x8(vec4(toOctahedron(normal), toOctahedron(faceNormal)));
}

uint packLighting(float brightness, bool isInShadow) {
  return uint(clamp(round(brightness / BRIGHTNESS_STEP), 0.0, 32767.0)) << 16 | uint(isInShadow) << 31;
}

bool isEmpty(uvec4 texel) { return texel.x == 0u; }
float getReversedDepth(uvec4 texel) { return uintBitsToFloat(texel.x); }
vec3 getNormal(uvec4 texel) { return fromOctahedron(unpackUnorm4x8(texel.y).xy); }
vec3 getFaceNormal(uvec4 texel) { return fromOctahedron(unpackUnorm4x8(texel.y).zw); }
uint getID(uvec4 texel) { return texel.z & ID_MASK; }
float getBrightness(uvec4 texel) { return float(texel.z >> 16 & 0x7fffu) * BRIGHTNESS_STEP; }
bool isShadowed(uvec4 texel) { return texel.z >> 31 != 0u; }
uint getThresholds(uvec4 texel) { return texel.w; }
