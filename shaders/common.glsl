// Utilities for all shaders.
//
// llvmpipe executes both sides of every branch and at least one iteration of every loop, and terminates a shader's
// loops after 65,535 iterations in total. To skip work, use a #define or a smaller dispatch instead of a branch.

const float PI = 3.14159265;

// The indices of this work group and this invocation in a gpu.Context.Dispatch1D.
#define GROUP_INDEX int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)
#define GLOBAL_INDEX (GROUP_INDEX * int(gl_WorkGroupSize.x * gl_WorkGroupSize.y) + int(gl_LocalInvocationIndex))

// Loops over i that are always unrolled. llvmpipe does not unroll a long body, and then indexes arrays lane by lane.
#define UNROLL_3(body) { const int i = 0; body; } { const int i = 1; body; } { const int i = 2; body; }
#define UNROLL_4(body) UNROLL_3(body) { const int i = 3; body; }

// Returns count, but hides it from llvmpipe's compiler, so that a loop to count stays a loop and can end early.
int getLoopBound(int count) { return SOFTWARE == 1 ? count * int(gl_NumWorkGroups.z) : count; }

#define saturate(x) clamp(x, 0.0, 1.0)

float min3(vec3 v) { return min(v.x, min(v.y, v.z)); }
float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
float sum(vec3 v) { return v.x + v.y + v.z; }
float sum(vec4 v) { return v.x + v.y + v.z + v.w; }
float square(float x) { return x * x; }
float linearStep(float edge0, float edge1, float x) { return saturate((x - edge0) / (edge1 - edge0)); }
float luminance(vec3 rgb) { return dot(rgb, vec3(0.2126, 0.7152, 0.0722)); }  // ITU-R BT.709

// Component-wise logical operators.
bvec4 maskAnd(bvec4 a, bvec4 b) { return mix(bvec4(false), a, b); }
bvec4 maskOr(bvec4 a, bvec4 b) { return mix(a, bvec4(true), b); }

// Returns normalize(v), or fallback if v is zero or not finite.
vec3 safeNormalize(vec3 v, vec3 fallback) {
  float squaredLength = dot(v, v);
  return squaredLength > 1e-36 && squaredLength < 1e36 ? v * inversesqrt(squaredLength) : fallback;
}

// Extreme material parameters can produce NaN, for which the comparison is false.
vec4 discardNonFinite(vec4 value) { return mix(vec4(0.0), value, lessThan(abs(value), vec4(1e30))); }

// Returns an orthonormal basis whose third column is the unit vector n.
// Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
mat3 orthonormalBasis(vec3 n) {
  float s = n.z < 0.0 ? -1.0 : 1.0;
  float a = -1.0 / (s + n.z);
  float b = n.x * n.y * a;
  return mat3(vec3(1.0 + s * n.x * n.x * a, s * b, -s * n.x), vec3(b, s + n.y * n.y * a, -n.y), n);
}

// The sRGB transfer functions on [0, 1]. pow is slow on llvmpipe, so it is approximated by a polynomial in a root of
// its argument. The error is below 0.05 / 255.
vec3 fromSRGB(vec3 encoded) {
  vec3 base = (encoded + 0.055) / 1.055;
  vec3 root = sqrt(base);
  vec3 curve = base * base * (((0.093388 * root - 0.326845) * root + 1.178123) * root + 0.055334);
  return mix(curve, encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec3 toSRGB(vec3 linear) {
  vec3 root = sqrt(sqrt(linear));
  vec3 curve = (((0.078419 * root - 0.328889) * root + 1.117410) * root + 0.197867) * root - 0.064808;
  return mix(curve, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}

// Returns the index of texel p in a row-major image.
int linearIndex(ivec2 p, ivec2 size) { return p.y * size.x + p.x; }

bool inBounds(ivec2 p, ivec2 size) { return all(lessThan(uvec2(p), uvec2(size))); }

// rect is (min.x, min.y, max.x, max.y), with an exclusive maximum.
bool inBounds(ivec2 p, ivec4 rect) { return inBounds(p - rect.xy, rect.zw - rect.xy); }

// Returns texel p of an image, with clamp-to-edge addressing.
vec4 fetchClamped(samplerBuffer image, ivec2 size, ivec2 p) {
  return texelFetch(image, linearIndex(clamp(p, ivec2(0), size - 1), size));
}

uvec4 fetchClamped(usamplerBuffer image, ivec2 size, ivec2 p) {
  return texelFetch(image, linearIndex(clamp(p, ivec2(0), size - 1), size));
}

// Samples an image with bilinear filtering. p is in texels, whose centers are at half-integers.
vec4 bilinear(samplerBuffer image, ivec2 size, vec2 p) {
  ivec2 i = ivec2(floor(p - 0.5));
  vec2 f = p - 0.5 - vec2(i);
  vec4 top = mix(fetchClamped(image, size, i), fetchClamped(image, size, i + ivec2(1, 0)), f.x);
  vec4 bottom = mix(fetchClamped(image, size, i + ivec2(0, 1)), fetchClamped(image, size, i + 1), f.x);
  return mix(top, bottom, f.y);
}
