// Encodes and decodes each color.
#include "light/rgb9e5.glsl"

layout(local_size_x = 64) in;

uniform samplerBuffer colors;
layout(rgba32f) writeonly uniform imageBuffer results;

void main() {
  uint bits = packRGB9E5(texelFetch(colors, GLOBAL_INDEX).rgb);
  imageStore(results, GLOBAL_INDEX, vec4(getRGB9E5Mantissas(bits) * getRGB9E5Scale(bits), 0.0));
}
