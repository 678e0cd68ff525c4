// Composites the ground shadow under the frame's color.
#include "light/edge_fade.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) uniform imageBuffer color;
uniform ivec2 colorSize;
uniform samplerBuffer groundShadow, contactShadow;
uniform ivec2 groundShadowSize, contactShadowSize;
uniform mat4 toGroundShadow, toContactShadow;
uniform float groundHeight, opacity;

float sampleShadowImage(samplerBuffer image, ivec2 size, mat4 toImage, vec3 position) {
  return bilinear(image, size, clamp((toImage * vec4(position, 1.0)).xy, vec2(-1.0), vec2(size))).x;
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  vec2 pixelCenter = vec2(pixel) + 0.5;
  vec3 origin = rayOrigin(pixelCenter);
  vec3 direction = rayDirection(pixelCenter);
  if (!inBounds(pixel, colorSize) || direction.y > -1e-6 || origin.y < groundHeight) return;

  vec3 intersection = origin + direction * (groundHeight - origin.y) / direction.y;
  float shadow = sampleShadowImage(groundShadow, groundShadowSize, toGroundShadow, intersection);
  shadow += (1.0 - shadow) * sampleShadowImage(contactShadow, contactShadowSize, toContactShadow, intersection);

  int index = linearIndex(pixel, colorSize);
  vec4 result = imageLoad(color, index);
  result.a += saturate(1.0 - result.a) * shadow * opacity * computeEdgeFade(pixelCenter);
  imageStore(color, index, result);
}
