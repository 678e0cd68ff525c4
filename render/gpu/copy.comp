// Copies 32-bit words between buffers.
layout(local_size_x = 256) in;

layout(std430) readonly buffer Source { uint source[]; };
layout(std430) writeonly buffer Target { uint target[]; };
uniform int sourceOffset, targetOffset;  // in words
uniform int wordCount;

void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i < wordCount) target[targetOffset + i] = source[sourceOffset + i];
}
