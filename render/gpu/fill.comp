// Sets every 32-bit word in the first texelCount texels of a buffer to one value.
layout(local_size_x = 256) in;

layout(rgba32ui) writeonly uniform uimageBuffer target;
uniform int texelCount;
uniform uint word;

void main() {
  int i = int(gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x);
  if (i < texelCount) imageStore(target, i, uvec4(word));
}
