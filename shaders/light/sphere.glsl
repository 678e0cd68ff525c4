// Parameterizations of the sphere of directions over the unit square.
#include "common.glsl"

// The center of an equirectangular image is +X, and its top is +Y.
vec2 toEquirect(vec3 direction) {
  float longitude = atan(direction.z, direction.x + 1e-20);  // atan(0, 0) is undefined
  float polarAngle = acos(clamp(direction.y, -1.0, 1.0));
  return vec2(0.5 + longitude / (2.0 * PI), polarAngle / PI);
}

vec3 fromEquirect(vec2 uv) {
  float longitude = (uv.x - 0.5) * 2.0 * PI;
  float polarAngle = uv.y * PI;
  return vec3(sin(polarAngle) * cos(longitude), cos(polarAngle), sin(polarAngle) * sin(longitude));
}

// The octahedral map unfolds the lower hemisphere into the corners of the square.
// Cigolle et al. 2014, "A Survey of Efficient Representations for Independent Unit Vectors".
vec2 foldOctahedron(vec2 p) { return (1.0 - abs(p.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(p, vec2(0.0))); }

vec2 toOctahedron(vec3 direction) {
  vec3 p = direction * (1.0 / sum(abs(direction)));
  return (p.y < 0.0 ? foldOctahedron(p.xz) : p.xz) * 0.5 + 0.5;
}

vec3 fromOctahedron(vec2 uv) {
  vec2 p = uv * 2.0 - 1.0;
  float y = 1.0 - abs(p.x) - abs(p.y);
  return normalize(vec3(y < 0.0 ? foldOctahedron(p) : p, y).xzy);
}
