// The list of lighting.LightListCache: the sun, the punctual lights that have shadow maps, and then the others. Without
// HAS_PUNCTUAL_LIGHTS, the list is assumed to hold only the sun.
#include "common.glsl"
#include "light/records.glsl"

uniform usamplerBuffer lights;
uniform int lightCount;

// The light that reaches a point from one source, ignoring occlusion.
struct IncidentLight {
  vec3 direction;  // toward the light
  vec3 illuminance;
  int shadowIndex;  // or NO_SHADOW
  bool hasShadowCube;
};

LightRecord fetchLight(int index) { return loadLightRecord(lights, index * LIGHT_RECORD_ROWS); }

IncidentLight getDirectionalLight(LightRecord light) {
  return IncidentLight(-light.direction, light.color, light.shadowIndex, light.shadowFaceCount > 1);
}

// The attenuation is that of KHR_lights_punctual.
IncidentLight getIncidentLight(int index, vec3 position) {
  LightRecord light = fetchLight(index);
  IncidentLight incident = getDirectionalLight(light);

#ifdef HAS_PUNCTUAL_LIGHTS
  bool isDirectional = light.inverseRange < 0.0;
  vec3 toLight = light.position - position;
  float distanceSquared = max(dot(toLight, toLight), 1e-10);
  incident.direction = isDirectional ? incident.direction : toLight * inversesqrt(distanceSquared);

  float rangeWindow = saturate(1.0 - square(distanceSquared * light.inverseRange * light.inverseRange));
  float distanceAttenuation = isDirectional ? 1.0 : rangeWindow / distanceSquared;
  float cosine = dot(light.direction, -incident.direction);
  incident.illuminance *= distanceAttenuation * square(saturate(cosine * light.coneScale + light.coneOffset));
#endif
  return incident;
}
