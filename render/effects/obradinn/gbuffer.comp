// Lights the nearest surface of each pixel and writes the G-buffer. With WRITE_STAGE it also writes one of its
// intermediate values to target.
#include "geometry.glsl"
#include "projection.glsl"
#include "material/texture.glsl"
#include "lighting.glsl"

layout(rgba32ui) writeonly uniform uimageBuffer gBuffer;
uniform float albedoInfluence, inverseGamma;
uniform bool hasShadows, hasSolidShadows;

layout(r32ui) writeonly uniform uimageBuffer target;
uniform ivec2 targetSize;
uniform int stageIndex;
uniform vec3 boundsMin, boundsMax;

// Ambient occlusion also dims the sun by this fraction, or it would show only in shadows, which are mostly solid.
const float SUN_OCCLUSION = 0.5;
const float MIN_LAMP_LUMINANCE = 0.02;  // above this, emission and punctual lights end a shadow

struct SurfaceColors {
  vec3 diffuse;
  vec3 emissive;
};

// Reads only the base color and emissive textures. A normal map would turn plain surfaces into noise.
SurfaceColors sampleSurfaceColors(SurfaceInteraction surface) {
  MaterialParameters parameters = fetchMaterialParameters(surface.triangle.draw);
  vec4 vertexColor = interpolateVertexColor(surface.triangle, surface.barycentrics);
  SurfaceColors colors = SurfaceColors((parameters.baseColor * vertexColor).rgb, parameters.emissive);
#ifdef HAS_TEXTURES
  MaterialRecord header = fetchMaterialHeader(surface.triangle.draw);
  ivec2 pending = ivec2(INVALID_OFFSET);  // a stack of the indices of up to two texture records
  for (int i = 0; i < header.textureCount; i++) {
    if ((fetchTextureRecord(header, i).slots & (BASE_COLOR_MAP | EMISSIVE_MAP)) != 0u) pending = ivec2(i, pending.x);
  }
  for (; pending.x != INVALID_OFFSET; pending = ivec2(pending.y, INVALID_OFFSET)) {
    TextureRecord record = fetchTextureRecord(header, pending.x);
    vec4 texel = sampleTexture(record, computeUVFootprint(record, surface.triangle, surface.barycentrics));
    vec3 color = fromSRGB(texel.rgb);
    if ((record.slots & BASE_COLOR_MAP) != 0u) colors.diffuse *= color;
    if ((record.slots & EMISSIVE_MAP) != 0u) colors.emissive *= color;
  }
#endif
  return colors;
}

void main() {
  ivec2 pixel;
  if (!findCoveredPixel(pixel)) return;
  VisibilitySample nearest = findNearestSample(pixel);
  if (nearest.triangleID == INVALID_ID) return;
  ScreenTriangle triangle = fetchScreenTriangle(nearest.triangleID);
  SurfaceInteraction surface = reconstructSurface(triangle, nearest.position);
  SurfaceColors colors = sampleSurfaceColors(surface);

  // An exponent preserves the ratios between the parts of a dark model, which a linear blend with white would not.
  vec3 albedo = pow(clamp(colors.diffuse, 1e-4, 1.0), vec3(albedoInfluence));
  float falloff = computeFalloff(surface.position);
  float visibility = computeAmbientVisibility(surface);
  vec3 direct = falloff * mix(1.0, visibility, SUN_OCCLUSION) * evaluateBlinnPhong(surface, albedo, sunDirection);
  vec3 indirect = falloff * visibility * albedo * computeIndirectLight(surface.normal);
  vec3 lamps = colors.emissive + evaluatePunctualLights(surface, albedo);
  bool isInShadow = hasShadows && isInSunShadow(surface);
  vec3 radiance = indirect + (isInShadow ? vec3(0.0) : direct) + lamps;

  bool isLampLit = luminance(lamps) > MIN_LAMP_LUMINANCE;
  vec3 visibleRadiance = isInShadow && hasSolidShadows ? lamps : radiance;
  float brightness = pow(max(luminance(visibleRadiance), 1e-12), inverseGamma);
  uvec4 texel = uvec4(packGeometry(surface, nearest.reversedDepth), sampleThresholds(triangle, vec2(pixel) + 0.5));
  texel.z |= packLighting(brightness, isInShadow && !isLampLit);
  imageStore(gBuffer, getGBufferIndex(pixel), texel);

#ifdef WRITE_STAGE
  vec3 stages[] = {
    toSRGB(saturate(colors.diffuse)),
    surface.normal * 0.5 + 0.5,
    (surface.position - boundsMin) / max(boundsMax - boundsMin, 1e-6),
    unpackUnorm4x8(hashFaceNormal(surface.faceNormal)).rgb,
    toSRGB(saturate(indirect + direct + lamps)),
    vec3(isInShadow),
    toSRGB(saturate(radiance))
  };
  imageStore(target, linearIndex(pixel, targetSize), uvec4(packUnorm4x8(vec4(stages[stageIndex], 1.0))));
#endif
}
