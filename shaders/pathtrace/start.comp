// Starts each path of a batch, and queues it if its camera ray hits a surface.
#include "pathtrace/advance.glsl"
#include "pathtrace/camera.glsl"
#include "pathtrace/shadow_catcher.glsl"

uniform int batchSize;
uniform float groundShadowOpacity;

void main() {
  int pathIndex = GLOBAL_INDEX;
  if (pathIndex >= batchSize) return;
  Ray ray = generateCameraRay(pathIndex);
  Path path = Path(vec3(0.0), pathIndex, ray.direction, vec3(1.0), 0.0, 1.0, 0.0, PATH_SEES_BACKGROUND);
  float alpha = 1.0;
  if (!advancePath(path, ray, 1)) {
    alpha = 0.0;
#ifdef HAS_SHADOW_CATCHER
    Sampler state = createSampler(pathIndex, 1);
    float fade = computeEdgeFade(vec2(getPathPixel(pathIndex)) + 0.5);
    alpha = estimateGroundShadow(ray, state) * groundShadowOpacity * fade;
#endif
  }
  imageStore(results, pathIndex, discardNonFinite(vec4(0.0, 0.0, 0.0, alpha)));
}
