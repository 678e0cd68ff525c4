// The lobes of glTF's material model, under their papers' names. Alpha is roughness squared.
#include "common.glsl"

// Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces".
float D_GGX(float NoH, float alpha) {
  float a2 = alpha * alpha;
  return a2 / (PI * square(saturate(1.0 - NoH * NoH) + NoH * NoH * a2));
}

// Heitz 2014, "Understanding the Masking-Shadowing Function in Microfacet-Based BRDFs".
float V_SmithGGXCorrelated(float NoV, float NoL, float alpha) {
  float a2 = alpha * alpha;
  return 0.5 / max(NoL * sqrt(mix(NoV * NoV, 1.0, a2)) + NoV * sqrt(mix(NoL * NoL, 1.0, a2)), 1e-6);
}

// The anisotropic forms take vectors in tangent space, and the alpha along its x and y.
// Burley 2012, "Physically-Based Shading at Disney".
float D_GGX(vec3 h, vec2 alpha) {
  vec3 stretched = vec3(h.xy / alpha, h.z);
  return 1.0 / (PI * alpha.x * alpha.y * square(dot(stretched, stretched)));
}

float V_SmithGGXCorrelated(vec3 v, vec3 l, vec2 alpha) {
  return 0.5 / max(l.z * length(vec3(alpha * v.xy, v.z)) + v.z * length(vec3(alpha * l.xy, l.z)), 1e-6);
}

// Schlick 1994, "An Inexpensive BRDF Model for Physically-based Rendering".
vec3 F_Schlick(vec3 f0, float f90, float VoH) {
  return mix(f0, vec3(f90), square(square(1.0 - VoH)) * (1.0 - VoH));
}

// Estevez and Kulla 2017, "Production Friendly Microfacet Sheen BRDF".
float D_Charlie(float NoH, float alpha) {
  return (2.0 + 1.0 / alpha) * pow(max(1.0 - NoH * NoH, 1e-4), 0.5 / alpha) / (2.0 * PI);
}

// Neubelt and Pettineo 2013, "Crafting a Next-Gen Material Pipeline for The Order: 1886".
float V_Neubelt(float NoV, float NoL) { return saturate(0.25 / (NoL + NoV - NoL * NoV + 1e-6)); }

// The GGX lobe's albedo as f0 * x + f90 * y. It is MaterialX's rational fit to that integral.
vec2 DFG(float NoV, float roughness) {
  vec3 cosinePowers = vec3(1.0, NoV, NoV * NoV);
  // Each matrix has a column for each power of NoV. Its rows are the numerators of x and y, and their denominators.
  const mat3x4 CONSTANT = mat3x4(0.1003, 0.9345, 1.0, 1.0, -0.6303, -2.323, -1.765, 0.2281, 29.34, 1.424, 28.96, 13.08);
  const mat3x4 LINEAR = mat3x4(9.748, 2.229, 8.263, 15.94, -2.038, -3.748, 11.53, -55.83, -26.44, 1.436, -36.11, 54.9);
  const mat3x4 QUADRATIC =
      mat3x4(-8.245, -0.7684, -7.507, 41.26, 19.99, 0.2913, 15.86, 300.2, -5.448, 0.6286, 33.37, -285.1);
  float alpha = square(roughness);
  vec4 terms = CONSTANT * cosinePowers + alpha * (LINEAR * cosinePowers + alpha * (QUADRATIC * cosinePowers));
  vec2 albedo = saturate(terms.xy / terms.zw);
  return albedo / max(albedo.x + albedo.y, 1.0);
}

// 1 / E - 1, where E is the albedo of a white single-scattering GGX lobe. It is a least-squares fit to that integral,
// and gives E within 2.2% for NoV above 0.25.
float relativeLostEnergyGGX(float NoV, float alpha) {
  const mat3 COEFFICIENTS = mat3(1.4904, -3.6566, 2.3188, -3.0168, 14.0876, -8.9914, 1.4408, -8.8784, 7.4668);
  return max(alpha * dot(vec3(1.0, alpha, alpha * alpha), COEFFICIENTS * vec3(1.0, NoV, NoV * NoV)), 0.0);
}

// The albedo of D_Charlie * V_Neubelt, fitted to its integral.
float sheenAlbedo(float NoV, float roughness) {
  return (1.395 - 0.925 * roughness) * exp(-NoV * (-0.180 + (1.655 - 0.095 / roughness) / roughness));
}

// Malley's method. u is uniform in the unit square, and the result is about +Z with density z / PI.
vec3 sampleCosineHemisphere(vec2 u) {
  float phi = 2.0 * PI * u.x;
  return vec3(sqrt(u.y) * vec2(cos(phi), sin(phi)), sqrt(1.0 - u.y));
}

// Returns a microfacet normal that is visible from v. The macroscopic normal is +Z.
// Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with Spherical Caps".
vec3 sampleVisibleGGX(vec3 v, vec2 alpha, vec2 u) {
  vec3 stretched = normalize(vec3(alpha * v.xy, v.z));
  float phi = 2.0 * PI * u.x;
  float z = (1.0 - u.y) * (1.0 + stretched.z) - stretched.z;
  vec3 h = vec3(sqrt(saturate(1.0 - z * z)) * vec2(cos(phi), sin(phi)), z) + stretched;
  return safeNormalize(vec3(alpha * h.xy, h.z), vec3(0.0, 0.0, 1.0));
}

vec3 sampleVisibleGGX(vec3 v, float alpha, vec2 u) { return sampleVisibleGGX(v, vec2(alpha), u); }

// The solid-angle density of the view vector reflected about sampleVisibleGGX, which is D * G1 / (4 * NoV).
// Heitz 2018, "Sampling the GGX Distribution of Visible Normals".
float pdfVisibleGGX(float NoV, float NoH, float alpha) {
  float denominator = 2.0 * (NoV + sqrt(mix(NoV * NoV, 1.0, alpha * alpha)));
  return NoH > 0.0 ? D_GGX(NoH, alpha) / max(denominator, 1e-12) : 0.0;
}

float pdfVisibleGGX(vec3 v, vec3 h, vec2 alpha) {
  return h.z > 0.0 ? D_GGX(h, alpha) / max(2.0 * (v.z + length(vec3(alpha * v.xy, v.z))), 1e-12) : 0.0;
}
