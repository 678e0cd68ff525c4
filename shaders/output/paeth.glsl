// The Paeth predictor (Paeth 1991), for a source image that is stored with BITS bits per pixel.
#include "output/source.glsl"

// Returns the stored bytes of a pixel. Pixels above and left of the image are 0.
ivec4 fetchBytes(ivec2 pixel) {
  ivec4 bytes = ivec4(min(pixel.x, pixel.y) < 0 ? 0u : fetchSourcePixel(pixel)) >> ivec4(0, 8, 16, 24) & 255;
  return BITS == 16 ? ivec4(bytes.ra, 0, 0) : BITS == 24 ? ivec4(bytes.rgb, 0) : bytes;
}

// Returns the packed differences between a pixel's bytes and their predictions from three neighbors.
uint computeResidual(ivec4 bytes, ivec4 left, ivec4 up, ivec4 corner) {
  ivec4 leftError = abs(up - corner);
  ivec4 upError = abs(left - corner);
  ivec4 cornerError = abs(left + up - 2 * corner);
  ivec4 prediction = mix(corner, up, lessThanEqual(upError, cornerError));
  prediction = mix(prediction, left, lessThanEqual(leftError, min(upError, cornerError)));
  uvec4 residual = uvec4(bytes - prediction & 255) << uvec4(0, 8, 16, 24);
  return residual.x | residual.y | residual.z | residual.w;
}

// Returns the residuals of four consecutive pixels of a row.
uvec4 filterPixels(ivec2 first) {
  ivec4 left = fetchBytes(first - ivec2(1, 0));
  ivec4 corner = fetchBytes(first - 1);
  uvec4 residuals;
  UNROLL_4(
    ivec4 bytes = fetchBytes(first + ivec2(i, 0));
    ivec4 up = fetchBytes(first + ivec2(i, -1));
    residuals[i] = computeResidual(bytes, left, up, corner);
    left = bytes;
    corner = up)
  return residuals;
}
