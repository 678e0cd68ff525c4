// Samples the shadow maps of punctual lights in a lighting.ShadowAtlasCache.
#include "light/light_list.glsl"
#include "light/shadow.glsl"

uniform usamplerBuffer atlasDepths, atlasFaces;
uniform int faceSize;            // in texels
uniform int shadowedLightCount;  // they follow the sun in the light list

// The faces are in the order +X, -X, +Y, -Y, +Z, -Z.
int selectCubeFace(vec3 direction) {
  vec3 size = abs(direction);
  if (size.x >= max(size.y, size.z)) return direction.x > 0.0 ? 0 : 1;
  if (size.y >= size.z) return direction.y > 0.0 ? 2 : 3;
  return direction.z > 0.0 ? 4 : 5;
}

// The visibility of a light that has a shadow map, with the receiver plane of projectShadowReceiver.
float sampleShadowAtlas(IncidentLight light, vec3 position, vec3 faceNormal) {
  const float MIN_COSINE = 0.1;  // limits the slope of the plane
  const float FILTER_RADIUS = 2.0;
  int index = light.shadowIndex + (light.hasShadowCube ? selectCubeFace(-light.direction) : 0);
  ShadowFaceRecord face = loadShadowFaceRecord(atlasFaces, index * SHADOW_FACE_RECORD_ROWS);
  mat4 rows = mat4(face.xRow, face.yRow, face.depthRow, face.wRow);

  float texelsPerUnit = length(face.xRow.xyz - 0.5 * float(faceSize) * face.wRow.xyz);  // at w = 1
  float texelSize = abs(dot(face.wRow, vec4(position, 1.0))) / texelsPerUnit;
  vec4 projected = vec4(position + (2.0 * faceNormal + 1.5 * light.direction) * texelSize, 1.0) * rows;
  vec3 center = projected.xyz / max(projected.w, 1e-12);

  // The derivatives of center along two tangents, up to a common factor, span the plane in the map.
  vec3 normal = normalize(faceNormal + light.direction * max(MIN_COSINE - dot(faceNormal, light.direction), 0.0));
  mat3 basis = orthonormalBasis(normal);
  vec4 tangent = vec4(basis[0], 0.0) * rows;
  vec4 bitangent = vec4(basis[1], 0.0) * rows;
  vec3 mapNormal = cross(tangent.xyz - center * tangent.w, bitangent.xyz - center * bitangent.w);

  int rowStride = faceSize / 2;
  center.xy = clamp(center.xy, 0.0, float(faceSize));
  vec2 depthSlope = -mapNormal.xy / mapNormal.z;
  ShadowReceiver receiver = ShadowReceiver(center, depthSlope, vec3(0.0), index * rowStride * rowStride);
  return filterShadowMap(atlasDepths, ivec2(faceSize), rowStride, receiver, FILTER_RADIUS);
}
