// For each cell of a grid on the unit square, evaluates the BSDF of draw 0 in one direction and draws one sample.
#include "light/bsdf.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform int gridSize;
uniform vec3 viewDirection, normal, clearcoatNormal;
layout(rgba32f) writeonly uniform imageBuffer results;  // bsdfProbe in bsdf_test.go

void main() {
  Material material = Material(fetchMaterialParameters(0), 0u, normal, clearcoatNormal, 1.0, vec3(0.0, 0.6, 0.8));
  BSDF bsdf = createBSDF(material, viewDirection, 0.0);

  ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
  int index = linearIndex(cell, ivec2(gridSize));
  vec2 u = (vec2(cell) + 0.5) / float(gridSize);

  // An equal-area map from the square to the sphere.
  float z = 2.0 * u.y - 1.0;
  vec3 direction = vec3(sqrt(1.0 - z * z) * vec2(cos(2.0 * PI * u.x), sin(2.0 * PI * u.x)), z);
  imageStore(results, 4 * index, vec4(direction, pdfBSDF(bsdf, direction)));
  imageStore(results, 4 * index + 1, vec4(evaluateBSDF(bsdf, direction), 0.0));

  // Multiples of the golden ratio, in 32-bit fixed point, form a low-discrepancy sequence.
  float lobeSelector = float((uint(index) * 0x9e3779b9u) >> 8) / 16777216.0;
  BSDFSample result = sampleBSDF(bsdf, vec3(u, lobeSelector));
  imageStore(results, 4 * index + 2, vec4(result.direction, result.pdf));
  imageStore(results, 4 * index + 3, vec4(result.weight, 0.0));
}
