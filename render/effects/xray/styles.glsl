// The style of each group and the record of each target, in one frame. See records.go.
uniform samplerBuffer styleTable, targetTable;

const int MATERIAL_FLAT = 0, MATERIAL_FRESNEL = 1, MATERIAL_LAVA_LAMP = 2;
const int MAPPING_POLAR = 0, MAPPING_PLANAR = 1, MAPPING_SOLID = 2, MAPPING_UV = 3;

struct Style {
  vec3 color;
  float intensity, opacity, fill, outlineWidth, fresnelPower;
  int material, noiseMapping;
  bool hasClassicBand;
  float phase;  // of the lava lamp's loop, in [0, 1)
  float thickness, noiseScale;
};

struct Target {
  vec3 center;
  float noiseScale;  // scales the target's diagonal to 2
  int groupIndex;
};

Style loadStyle(int groupIndex) {
  vec4 color = texelFetch(styleTable, 4 * groupIndex);
  vec4 factors = texelFetch(styleTable, 4 * groupIndex + 1);
  vec4 modes = texelFetch(styleTable, 4 * groupIndex + 2);
  vec4 lava = texelFetch(styleTable, 4 * groupIndex + 3);
  return Style(color.rgb, color.w, factors.x, factors.y, factors.z, factors.w,
               int(modes.x), int(modes.y), modes.z != 0.0, lava.x, lava.y, lava.z);
}

Target loadTarget(int targetIndex) {
  vec4 transform = texelFetch(targetTable, 2 * targetIndex);
  return Target(transform.xyz, transform.w, int(texelFetch(targetTable, 2 * targetIndex + 1).x));
}
