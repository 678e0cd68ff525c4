// Accessors for a raster.Visibility. Binding one with the prefix x sets xIDs, xDepths, xLayout and xRect.
//
// Each texel is an element of four samples: those of one pixel or, with one sample per pixel, those of 2x2 pixels.
// A buffer layout is (x and y of the first element, elements per row, log2 of an element's width in pixels).
#include "common.glsl"

uniform vec4 sampleX, sampleY;  // the sample positions within a pixel

// Packs two coordinates in [0, 65535].
uint packCoordinates(ivec2 p) { return uint(p.x | (p.y << 16)); }
ivec2 unpackCoordinates(uint bits) { return ivec2(bits & 0xffffu, bits >> 16); }

int elementIndex(ivec4 bufferLayout, ivec2 element) {
  return (element.y - bufferLayout.y) * bufferLayout.z + element.x - bufferLayout.x;
}

// Returns the triangle IDs of a pixel's four samples. A single sample is repeated.
uvec4 fetchIDs(usamplerBuffer ids, ivec4 bufferLayout, ivec2 pixel) {
  uvec4 element = texelFetch(ids, elementIndex(bufferLayout, pixel >> bufferLayout.w));
  uvec2 row = (pixel.y & 1) == 0 ? element.xy : element.zw;
  return bufferLayout.w == 0 ? element : uvec4((pixel.x & 1) == 0 ? row.x : row.y);
}

// With raster.Job.MergesLayers, xOpticalDepths holds the sum of -log2(1 - alpha) over the surfaces at each sample.
// It is in fixed point, so that it does not depend on the order of summation.
const float OPTICAL_DEPTH_SCALE = 65536.0;
const float MAX_OPTICAL_DEPTH = 16.0;

// Returns the alpha of the composite of all surfaces at each of a pixel's four samples.
vec4 fetchMergedAlphas(usamplerBuffer opticalDepths, ivec4 bufferLayout, ivec2 pixel) {
  return 1.0 - exp2(-vec4(fetchIDs(opticalDepths, bufferLayout, pixel)) / OPTICAL_DEPTH_SCALE);
}

// Returns the reversed depths of a pixel's four samples. An empty sample has depth 0.
vec4 fetchReversedDepths(usamplerBuffer depths, ivec4 bufferLayout, ivec2 pixel) {
  return uintBitsToFloat(fetchIDs(depths, bufferLayout, pixel));
}
