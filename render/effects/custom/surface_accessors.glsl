// The part of accessors.glsl that reads the images of gbuffer.comp, at the current sample.
uniform usamplerBuffer glimpseDepths, glimpseNormals, glimpseAlbedos, glimpseObjects;

const float BACKGROUND_DEPTH = 1e30;

struct Selector {
  uint bit;
};

uint glimpseFetchSample(usamplerBuffer image, ivec2 pixel) {
  uvec4 words = texelFetch(image, glimpseGetIndex(pixel));
  return GLIMPSE_SELECT_SAMPLE(words);
}

// In scene space. Where there is no surface, it is the depth of the far plane.
float glimpseFetchEyeDepth(ivec2 pixel) {
  float reversedDepth = uintBitsToFloat(glimpseFetchSample(glimpseDepths, pixel));
  return reversedDepth > 0.0 ? eyeDepth(reversedDepth) : viewRange.y;
}

bool hasSurface(ivec2 pixel) { return glimpseFetchSample(glimpseDepths, pixel) != 0u; }

float getDepth(ivec2 pixel) {
  return hasSurface(pixel) ? glimpseFetchEyeDepth(pixel) * glimpseSceneToWorld.w : BACKGROUND_DEPTH;
}

vec3 getPosition(ivec2 pixel) {
  vec2 position = getSamplePosition(glimpseClamp(pixel));
  return glimpseToWorld(rayOrigin(position) + rayDirection(position) * glimpseFetchEyeDepth(pixel));
}

float getPixelFootprint(ivec2 pixel) { return pixelFootprint(glimpseFetchEyeDepth(pixel)) * glimpseSceneToWorld.w; }

vec3 getNormal(ivec2 pixel) {
  uint word = glimpseFetchSample(glimpseNormals, pixel);
  return word == 0u ? vec3(0.0) : fromOctahedron(unpackUnorm2x16(word));
}

vec3 getAlbedo(ivec2 pixel) { return fromSRGB(unpackUnorm4x8(glimpseFetchSample(glimpseAlbedos, pixel)).rgb); }

int getObjectID(ivec2 pixel) { return int(glimpseFetchSample(glimpseObjects, pixel) >> 8) - 1; }

bool isSelected(Selector selector, ivec2 pixel) {
  return (glimpseFetchSample(glimpseObjects, pixel) & selector.bit) != 0u;
}
