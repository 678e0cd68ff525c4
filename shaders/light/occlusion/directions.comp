// Writes the table of light/occlusion/directions.glsl, in one work group.
#include "light/environment.glsl"
#include "light/occlusion/maps.glsl"

layout(local_size_x = 2 * OCCLUSION_AXIS_COUNT) in;

layout(rgba32f) writeonly uniform imageBuffer directionRadiances;

const int DIRECTION_COUNT = 2 * OCCLUSION_AXIS_COUNT;

shared float luminances[DIRECTION_COUNT];

// Filters the environment with a Gaussian that is just wide enough for a small source between the directions to keep
// its power. The long tail of a GGX lobe of that width would light surfaces from directions that are dark.
vec3 filterEnvironment(mat3 basis) {
  const int TAP_COUNT = 64;
  const float TAP_ROUGHNESS = 0.125;  // of a lobe that is about as wide as the spacing of the taps
  const float STANDARD_DEVIATION = 0.35 * sqrt(4.0 * PI / float(DIRECTION_COUNT));
  vec3 total = vec3(0.0);
  for (int i = 0; i < TAP_COUNT; i++) {
    float radius = STANDARD_DEVIATION * sqrt(-2.0 * log(1.0 - (float(i) + 0.5) / float(TAP_COUNT)));
    vec2 offset = radius * vec2(cos(GOLDEN_ANGLE * float(i)), sin(GOLDEN_ANGLE * float(i)));
    total += sampleRadiance(normalize(basis * vec3(offset, 1.0)), TAP_ROUGHNESS);
  }
  return total / float(TAP_COUNT);
}

void main() {
  const float MIN_LUMINANCE = 1e-5;  // a black environment weighs all directions equally
  int index = int(gl_LocalInvocationIndex);
  vec3 radiance = filterEnvironment(getOcclusionAxis(index / 2).basis * (index % 2 == 0 ? 1.0 : -1.0));
  luminances[index] = luminance(radiance);
  barrier();

  float total = 0.0;
  for (int i = 0; i < DIRECTION_COUNT; i++) total += luminances[i];
  float maxIrradiance = max(4.0 * total / float(DIRECTION_COUNT), 1e-20);
  radiance /= maxIrradiance;
  imageStore(directionRadiances, index, vec4(radiance, luminance(radiance) + MIN_LUMINANCE));
  if (index == 0) imageStore(directionRadiances, DIRECTION_COUNT, vec4(maxIrradiance));
}
