// Samples the result of frame.Frame.DrawAmbientOcclusion, in the view that it was drawn for.
#include "light/occlusion/directions.glsl"
#include "light/occlusion/grid.glsl"

uniform usamplerBuffer occlusionImage;
uniform float occlusionStrength;
uniform float fillLight;  // the fraction of the environment that passes through distant occluders

struct Occlusion {
  // The fractions of the environment's light that pass the distant occluders, for diffuse and for mirror reflection.
  float diffuse, specular;
  // The radiance of those occluders in an environment of intensity 1, and the fractions of the same lobes that they
  // cover. The diffuse one is not 1 - diffuse, which is weighted by the brightness of each direction.
  vec3 occluderRadiance;
  vec2 occluderCoverage;
  float contact;  // the fraction of both kinds of light that passes nearby occluders
  // The visibility of the sun's disk, and its weight against the result of sampleShadowMap.
  float softShadow, softShadowWeight;
};

const Occlusion NO_OCCLUSION = Occlusion(1.0, 1.0, vec3(0.0), vec2(0.0), 1.0, 1.0, 0.0);

// Applies fillLight and occlusionStrength to the filtered fields of an OcclusionTexel.
Occlusion createOcclusion(vec4 visibility, vec4 occluders, float softShadowWeight) {
  // The horizons count only in part, because the maps also contain the larger of their occluders.
  const float HORIZON_WEIGHT = 0.6;

  vec2 coverage = vec2(occluders.a, 1.0 - visibility.y) * (1.0 - fillLight);
  vec2 fill = (1.0 - visibility.xy) * fillLight;
  vec3 passed = vec3(visibility.xy + fill, 0.0);
  // Fill light passes the maps, so only the horizons give it shape.
  passed.z = mix(mix(1.0, visibility.z, HORIZON_WEIGHT), square(visibility.z), fill.x / max(passed.x, 1e-6));

  float strength = min(occlusionStrength, 1.0);
  passed = mix(vec3(1.0), passed, strength);
  vec3 darkening = mix(vec3(1.0), passed, max(occlusionStrength - 1.0, 0.0));
  passed *= darkening;
  return Occlusion(passed.x, passed.y, occluders.rgb * fetchMaxIrradiance(), coverage * strength * darkening.x,
                   passed.z, visibility.w, softShadowWeight);
}

// Interpolates the four nearest texels that lie on the surface. A surface that is too thin to have a texel takes the
// ambient occlusion around it, unless it isTransparent. Kopf et al. 2007, "Joint Bilateral Upsampling".
Occlusion sampleOcclusion(vec3 position, vec3 faceNormal, bool isTransparent) {
  const float TOLERANCE = 2.0;  // in cells
  vec4 projected = viewProjection * vec4(position, 1.0);
  vec2 gridPosition = (projected.xy / projected.w - occlusionOffset) / float(occlusionStep);
  ivec2 firstCell = ivec2(floor(gridPosition));
  vec2 fraction = gridPosition - vec2(firstCell);
  float tolerance = TOLERANCE * pixelFootprint(projected.w) * float(occlusionStep);
  SurfacePlane plane = createSurfacePlane(position, faceNormal, tolerance);
  float fallbackWeight = isTransparent ? 0.0 : 1e-3;

  float totalWeight = 1e-6;
  vec4 visibility = vec4(totalWeight);
  vec4 occluders = vec4(0.0);
  float softShadowWeight = 0.0;
  UNROLL_4(
    ivec2 corner = ivec2(i & 1, i >> 1);
    OcclusionTexel texel = fetchOcclusionTexel(occlusionImage, firstCell + corner);
    vec2 bilinearWeights = mix(1.0 - fraction, fraction, vec2(corner));
    float surfaceWeight = computeSurfaceWeight(texel, firstCell + corner, plane);
    float weight = (bilinearWeights.x * bilinearWeights.y + 0.01) * (surfaceWeight + fallbackWeight);
    weight = texel.normal == vec3(0.0) ? 0.0 : weight;
    visibility += texel.visibility * weight;
    occluders += texel.occluders * weight;
    softShadowWeight += texel.softShadowWeight * weight;
    totalWeight += weight)
  float scale = 1.0 / totalWeight;
  return createOcclusion(visibility * scale, occluders * scale, softShadowWeight / max(totalWeight, 0.02));
}
