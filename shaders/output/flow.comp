// Writes the motion of each pixel's surface point to the next frame, whose view and pose are bound.
#include "frame.glsl"
#include "view.glsl"
#include "scene/scene_triangle.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

uniform usamplerBuffer hits;  // a triangle ID, then the bits of three barycentric coordinates
uniform ivec2 hitsSize;
layout(rgba32f) writeonly uniform imageBuffer flow;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (!inBounds(texel, hitsSize)) return;
  int index = linearIndex(texel, hitsSize);
  uvec4 hit = texelFetch(hits, index);
  bool isCovered = hit.x != INVALID_ID;

  vec3 position = fetchSceneTriangle(isCovered ? hit.x : 0u).positions * uintBitsToFloat(hit.yzw);
  vec4 projected = viewProjection * vec4(position, 1.0);
  vec2 motion = projected.xy / projected.w - (vec2(activeRect.xy + texel) + 0.5);
  imageStore(flow, index, isCovered && projected.w > 0.0 ? vec4(motion, 0.0, 1.0) : vec4(0.0));
}
