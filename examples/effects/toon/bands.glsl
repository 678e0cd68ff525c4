// Quantizes the light that a surface receives, and multiplies its base color by the result.
vec4 effect(ivec2 pixel) {
  vec4 color = getColor(pixel);
  if (!hasSurface(pixel)) return color.rgb == vec3(0.0) ? color : vec4(0.0);  // keeps a ground shadow

  // The ratio of radiance to albedo estimates the light, including cast shadows.
  vec3 albedo = getAlbedo(pixel);
  float illumination = luminance(color.rgb) / (max(color.a, 0.01) * (luminance(albedo) + 0.04));
  float sunlight = saturate(0.5 + 0.5 * dot(getNormal(pixel), getSunDirection()));
  float shade = min(linearStep(0.35, 0.95, sunlight), linearStep(0.2, 1.0, illumination));

  float levels = float(parameters.levels);
  float band = min(floor(shade * levels), levels - 1.0) / (levels - 1.0);
  return vec4((albedo + 0.02) * mix(parameters.shadow_tint, vec3(1.1), band), 1.0);
}
