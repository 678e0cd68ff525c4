// Builds the tables of pathtrace/environment_sampling.glsl. Each invocation accumulates one row. With MARGINAL, one
// invocation then accumulates the totals of the rows.
#include "light/sphere.glsl"
#include "pathtrace/environment_grid.glsl"

layout(local_size_x = 8) in;

uniform sampler2D sky;
layout(r32f) uniform imageBuffer environmentCDF;

void main() {
  int row = int(gl_GlobalInvocationID.x);
  float total = 0.0;
#ifdef MARGINAL
  if (row > 0) return;
  for (int y = 0; y < ENVIRONMENT_GRID.y; y++) {
    total += imageLoad(environmentCDF, (y + 1) * ENVIRONMENT_GRID.x - 1).x;
    imageStore(environmentCDF, MARGINAL_CDF_OFFSET + y, vec4(total));
  }
#else
  float lod = max(log2(float(textureSize(sky, 0).x) / float(ENVIRONMENT_GRID.x)), 0.0);
  for (int x = 0; x < ENVIRONMENT_GRID.x; x++) {
    vec2 uv = (vec2(x, row) + 0.5) / vec2(ENVIRONMENT_GRID);
    // The minimum keeps every interval of the table from being empty.
    total += max(luminance(textureLod(sky, uv, lod).rgb), 1e-6) * sin(PI * uv.y);
    imageStore(environmentCDF, row * ENVIRONMENT_GRID.x + x, vec4(total));
  }
#endif
}
