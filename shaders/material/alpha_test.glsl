// The per-sample alpha test of MASK materials.
#include "scene/screen_triangle.glsl"
#include "material/texture.glsl"

// Returns the alpha at four samples. x and y are their positions and center is a point near them, all in pixels.
vec4 computeSampleAlphas(ScreenTriangle triangle, vec2 center, vec4 x, vec4 y) {
  MaterialRecord header = fetchMaterialHeader(triangle.scene.draw);
  MaterialParameters parameters = fetchMaterialParameters(triangle.scene.draw);
  Barycentrics barycentrics = computeBarycentrics(triangle, center);
  vec4 alpha = vec4(parameters.baseColor.a * interpolateVertexColor(triangle.scene, barycentrics).a);

  TextureRecord baseColor = fetchTextureRecord(header, 0);
  UVFootprint footprint = computeUVFootprint(baseColor, triangle.scene, barycentrics);
  if ((header.slots & BASE_COLOR_MAP) != 0u) {
    vec2 dx = footprint.dx * getTextureSize(baseColor);
    vec2 dy = footprint.dy * getTextureSize(baseColor);
    // The samples are at most half a pixel apart, so they resolve a finer level than the pixel does.
    float lod = 0.5 * log2(abs(dx.x * dy.y - dx.y * dy.x)) - 0.5;
    MipLevelRecord level = fetchMipLevel(baseColor, int(clamp(lod, 0.0, 16.0)));

    for (int i = 0; i < 4; i++) {
      vec2 uv = footprint.uv + footprint.dx * (x[i] - center.x) + footprint.dy * (y[i] - center.y);
      alpha[i] *= sampleBilinear(level, uv, baseColor.flags).a;
    }
  }
  return alpha;
}

// Returns which of four samples pass. The parameters are those of computeSampleAlphas.
bvec4 alphaTest(ScreenTriangle triangle, vec2 center, vec4 x, vec4 y) {
  float cutoff = fetchMaterialParameters(triangle.scene.draw).alphaCutoff;
  return greaterThanEqual(computeSampleAlphas(triangle, center, x, y), vec4(cutoff));
}
