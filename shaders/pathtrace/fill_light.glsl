// The environment's light that passes through walls and roofs.
#include "light/ambient_occlusion.glsl"
#include "light/environment.glsl"
#include "material/material.glsl"
#include "pathtrace/scatter.glsl"

uniform float contactDistance;  // nearer surfaces pass less, so corners and contacts stay dark

// Returns the fill light that a path receives through a surface. The surface passes only as much as it absorbs, so a
// closed room of any albedo reaches the brightness of the environment and no more, and keeps the light of its lamps.
// A sharp reflection gets none: it shows the surface as the camera does.
vec3 computeFillLight(Path path, MaterialParameters parameters, float hitDistance, bool isLastVertex) {
  const float BLUR_ROUGHNESS = 0.625;  // only the BSDF samples this light, so small sources would be noisy
  bool isAfterDiffuse = path.bsdfPdf > 0.0 && path.bsdfPdf < MAX_DIFFUSE_PDF;
  float absorptance = isLastVertex ? 1.0 : 1.0 - saturate(luminance(parameters.baseColor.rgb));
  float weight = fillLight * absorptance * smoothstep(0.0, contactDistance, hitDistance);
  return isAfterDiffuse ? weight * sampleRadiance(path.direction, BLUR_ROUGHNESS) : vec3(0.0);
}
