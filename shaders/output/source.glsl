// Reads a quantized post.Image at any pixel of the frame.
#include "frame.glsl"

uniform usamplerBuffer source;
uniform uint backgroundPixel;  // the value of every pixel outside activeRect
uniform uint opaqueAlphaMask;  // all alpha bits if the output is opaque, otherwise 0

uint fetchSourcePixel(ivec2 pixel) {
  return inBounds(pixel, activeRect) ? texelFetch(source, activePixelIndex(pixel)).x : backgroundPixel;
}
