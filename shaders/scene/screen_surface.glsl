// Reconstructs the surface at a sample of a visibility buffer.
#include "scene/screen_triangle.glsl"
#include "scene/surface.glsl"

SurfaceInteraction reconstructSurface(ScreenTriangle triangle, vec2 pixel, Barycentrics barycentrics) {
  vec3 viewDirection = -normalize(rayDirection(pixel));
  // The ray through pixel may miss the triangle's plane, so the face is determined from the camera position.
  vec3 planeToViewer = orthographic ? viewDirection : rayOrigins[2] - triangle.scene.positions[0];
  return createSurfaceInteraction(triangle.scene, barycentrics, viewDirection, planeToViewer);
}

SurfaceInteraction reconstructSurface(ScreenTriangle triangle, vec2 pixel) {
  return reconstructSurface(triangle, pixel, computeBarycentrics(triangle, pixel));
}

SurfaceInteraction reconstructSurface(uint id, vec2 pixel) {
  return reconstructSurface(fetchScreenTriangle(id), pixel);
}
