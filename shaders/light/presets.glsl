// The built-in environments. Each get*Radiance function returns the radiance from a unit direction.
#include "noise.glsl"

vec3 getUniformRadiance(vec3 direction) { return vec3(1.0); }

// A rectangular light with soft edges. The angles are in degrees, and halfSize holds the tangents of its half angles.
float evaluateSoftbox(vec3 direction, float azimuth, float elevation, vec2 halfSize) {
  float phi = radians(azimuth);
  float theta = radians(elevation);
  vec3 axis = vec3(cos(theta) * sin(phi), sin(theta), cos(theta) * cos(phi));
  vec3 right = vec3(cos(phi), 0.0, -sin(phi));

  vec2 projected = vec2(dot(direction, right), dot(direction, cross(axis, right)));
  vec2 position = abs(projected) / max(dot(direction, axis), 1e-3) / halfSize;
  vec2 edgeFade = 1.0 - smoothstep(0.8, 1.1, position);
  return edgeFade.x * edgeFade.y * (1.0 - 0.15 * dot(position, position));
}

// A gray room with a lit floor, key, fill and rim lights, and an overhead light. The lights reach below the horizon,
// which is what upright metal reflects toward a raised camera. The side opposite the key light and the nadir are dim,
// so that white objects show their shape, and the dark gaps between the lights outline reflections.
vec3 getStudioRadiance(vec3 direction) {
  float keySide = 0.5 + 0.5 * dot(direction.xz, vec2(0.9, 0.436));
  float floorLight = smoothstep(0.05, 0.45, -direction.y) * (1.0 - 0.6 * smoothstep(0.8, 1.0, -direction.y));
  float ground = 0.12 + (0.14 + 0.66 * keySide * keySide) * floorLight;
  float walls = 0.07 + 0.07 * saturate(direction.y) + 0.08 * keySide;
  float softboxes = 2.5 * evaluateSoftbox(direction, 88.0, 6.0, vec2(0.24, 0.80)) +
                    2.4 * evaluateSoftbox(direction, -20.0, -6.0, vec2(0.12, 0.85)) +
                    4.4 * evaluateSoftbox(direction, 172.0, 12.0, vec2(0.17, 0.75)) +
                    2.8 * evaluateSoftbox(direction, -128.0, 14.0, vec2(0.26, 0.65)) +
                    1.3 * evaluateSoftbox(direction, 30.0, 82.0, vec2(0.46, 0.40));
  return vec3(mix(ground, walls, smoothstep(-0.1, 0.05, direction.y)) + softboxes);
}

// A light tent: bright all around and brighter above, with two broad lights that leave soft highlights.
vec3 getSoftRadiance(vec3 direction) {
  float tent = mix(0.40, 0.68, smoothstep(-0.7, 0.7, direction.y));
  float key = pow(saturate(dot(direction, vec3(0.79, 0.5, 0.35))), 6.0);
  float fill = pow(saturate(dot(direction, vec3(-0.6, 0.3, 0.74))), 10.0);
  return vec3(tent + 1.1 * key + 0.5 * fill);
}

// A nearly black room with a warm key light at the side and two cool rim lights behind the subject.
vec3 getDramaticRadiance(vec3 direction) {
  const vec3 WARM = vec3(1.0, 0.9, 0.78);
  const vec3 COOL = vec3(0.66, 0.8, 1.0);
  return COOL * (0.07 + 0.04 * direction.y) +
         WARM * 3.0 * evaluateSoftbox(direction, 100.0, 22.0, vec2(0.22, 0.55)) +
         COOL * 12.0 * evaluateSoftbox(direction, -108.0, 18.0, vec2(0.12, 0.7)) +
         COOL * 7.0 * evaluateSoftbox(direction, 175.0, 35.0, vec2(0.10, 0.6)) +
         COOL * 0.8 * evaluateSoftbox(direction, -20.0, 0.0, vec2(0.12, 0.7));
}

// Fractional Brownian motion.
float getCloudDensity(vec2 position) {
  const int OCTAVE_COUNT = 6;
  const mat2 ROTATE_AND_DOUBLE = mat2(1.6, 1.2, -1.2, 1.6);

  float density = 0.0;
  float amplitude = 0.5;
  for (int octave = 0; octave < OCTAVE_COUNT; octave++) {
    density += amplitude * valueNoise(position, octave);
    position = ROTATE_AND_DOUBLE * position;
    amplitude *= 0.52;
  }
  return density;
}

// Returns how much of the sky clouds cover in a direction (x), and how brightly they are lit (y).
vec2 evaluateClouds(vec3 direction) {
  vec2 position = 1.3 * direction.xz / (max(direction.y, 0.0) + 0.16) + 7.0;
  float density = getCloudDensity(position);
  // A directional derivative of the density approximates self-shadowing.
  float illumination = saturate(0.55 + 4.0 * (density - getCloudDensity(position * 1.012 + 0.04)));
  float coverage = smoothstep(0.44, 0.64, density) * smoothstep(0.0, 0.2, direction.y);
  return vec2(coverage, illumination * (1.0 - 0.7 * smoothstep(0.56, 0.8, density)));
}

// A blue sky with scattered clouds over dark ground. The sun is not included, because it is in the light list.
vec3 getOutdoorRadiance(vec3 direction) {
  const vec3 ZENITH = vec3(0.13, 0.27, 0.60);
  const vec3 HORIZON = vec3(0.62, 0.70, 0.78);
  const vec3 GROUND = vec3(0.17, 0.17, 0.14);
  const vec3 SHADED_CLOUD = vec3(0.52, 0.57, 0.66);
  const vec3 LIT_CLOUD = vec3(1.05, 1.03, 1.0);

  vec2 clouds = evaluateClouds(direction);
  vec3 clearSky = mix(ZENITH, HORIZON, exp(-3.6 * max(direction.y, 0.0)));
  vec3 sky = mix(clearSky, mix(SHADED_CLOUD, LIT_CLOUD, clouds.y), clouds.x);
  return mix(sky, GROUND, 1.0 - smoothstep(-0.45, -0.02, direction.y));
}

// An evening sky that glows at an azimuth of 75 degrees, where the default camera has the sun.
vec3 getSunsetRadiance(vec3 direction) {
  const vec3 GLOW_DIRECTION = vec3(0.956, 0.14, 0.256);
  const vec3 ZENITH = vec3(0.17, 0.28, 0.55);
  const vec3 FAR_HORIZON = vec3(0.66, 0.47, 0.46);
  const vec3 NEAR_HORIZON = vec3(1.7, 0.72, 0.24);
  const vec3 GLOW = vec3(3.0, 1.7, 0.6);
  const vec3 GROUND = vec3(0.13, 0.115, 0.12);
  const vec3 SHADED_CLOUD = vec3(0.30, 0.24, 0.38);
  const vec3 LIT_CLOUD = vec3(1.05, 0.55, 0.42);

  float sunSide = saturate(0.5 + 0.5 * dot(direction, GLOW_DIRECTION));
  vec3 horizon = mix(FAR_HORIZON, NEAR_HORIZON, pow(sunSide, 3.0));
  vec3 clearSky = mix(ZENITH, horizon, exp(-4.0 * max(direction.y, 0.0))) + GLOW * pow(sunSide, 48.0);
  vec2 clouds = evaluateClouds(direction);
  vec3 sky = mix(clearSky, mix(SHADED_CLOUD, LIT_CLOUD, clouds.y * (0.6 + 0.4 * sunSide)), 0.8 * clouds.x);
  return mix(sky, GROUND, 1.0 - smoothstep(-0.45, -0.02, direction.y));
}
