// The scattering model of glTF: a diffuse and a GGX lobe under optional sheen and clearcoat layers. It depends on
// neither the view nor the lights, so every integrator can use it. Directions are unit vectors that point away from
// the surface.
//
// evaluateBSDF, sampleBSDF and pdfBSDF cover reflection and diffuse transmission. Specular transmission only removes
// energy from the diffuse lobe here; light/transmission.glsl adds the transmitted light.
#include "material/material.glsl"
#include "light/brdf.glsl"
#include "light/iridescence.glsl"

const float CLEARCOAT_F0 = 0.04;  // for an index of refraction of 1.5

// The orientation and width of a GGX lobe.
struct GGXLobe {
  vec3 normal;
  float roughness;
  float NoV;  // clamped to be positive
};

struct BSDF {
  vec3 viewDirection;

  GGXLobe specular;
  vec3 diffuseColor, f0;
  float f90, metallic, transmission;
  vec3 multiScatterGain;  // on the specular lobe

  // With HAS_ANISOTROPY, the tangent frame of the specular lobe and its alpha along the tangent and the bitangent.
  mat3 tangentFrame;
  vec2 anisotropicAlpha;
  float anisotropy;

  // The fraction of the diffuse lobe that is transmitted, and the color of that fraction.
  float diffuseTransmission;
  vec3 diffuseTransmissionColor;

  vec3 sheenColor;
  float sheenRoughness;

  GGXLobe clearcoat;
  float clearcoatWeight;

  // The fraction of light that passes through the clearcoat, and through both the clearcoat and the sheen.
  float clearcoatTransmittance, layerTransmittance;
};

// Widens a lobe by the curvature within the footprint, which prevents specular aliasing. The minimum keeps the
// highlight of a punctual light from shrinking to a point.
// Tokuyoshi and Kaplanyan 2019, "Improved Geometric Specular Antialiasing".
float filterRoughness(float roughness, float normalVariance) {
  const float MIN_ROUGHNESS = 0.05;
  float alphaSquared = square(square(max(roughness, MIN_ROUGHNESS)));
  return sqrt(sqrt(saturate(alphaSquared + min(0.15 * normalVariance, 0.1))));
}

GGXLobe createGGXLobe(vec3 normal, float roughness, vec3 viewDirection, float normalVariance) {
  return GGXLobe(normal, filterRoughness(roughness, normalVariance), clamp(dot(normal, viewDirection), 1e-3, 1.0));
}

// KHR_materials_anisotropy widens the specular lobe along the tangent.
void applyAnisotropy(inout BSDF bsdf, Material material) {
  vec3 normal = material.normal;
  vec3 bitangent = safeNormalize(cross(normal, material.anisotropyDirection), vec3(0.0));
  bool hasTangent = bitangent != vec3(0.0);
  bsdf.tangentFrame = hasTangent ? mat3(cross(bitangent, normal), bitangent, normal) : orthonormalBasis(normal);
  bsdf.anisotropy = hasTangent ? material.parameters.anisotropy : 0.0;
  float alpha = square(bsdf.specular.roughness);
  bsdf.anisotropicAlpha = vec2(mix(alpha, 1.0, square(bsdf.anisotropy)), alpha);
}

// Turquin 2019, "Practical multiple scattering compensation for microfacet models".
vec3 computeMultiScatterGain(BSDF bsdf) {
  float lostEnergy = relativeLostEnergyGGX(bsdf.specular.NoV, square(bsdf.specular.roughness));
#ifdef HAS_ANISOTROPY
  lostEnergy = 0.5 * (lostEnergy + relativeLostEnergyGGX(bsdf.specular.NoV, bsdf.anisotropicAlpha.x));
#endif
  return 1.0 + bsdf.f0 * lostEnergy;
}

// Returns the directional albedo of the specular lobe's strongest channel.
float computeSpecularAlbedo(BSDF bsdf) {
  vec2 dfg = DFG(bsdf.specular.NoV, bsdf.specular.roughness);
  return saturate(max3(bsdf.f0 * dfg.x + bsdf.f90 * dfg.y));
}

BSDF createBSDF(Material material, vec3 viewDirection, float normalVariance) {
  const float MIN_SHEEN_ROUGHNESS = 0.07;
  MaterialParameters parameters = material.parameters;

  BSDF bsdf;
  bsdf.viewDirection = viewDirection;
  bsdf.specular = createGGXLobe(material.normal, parameters.roughness, viewDirection, normalVariance);
  bsdf.metallic = parameters.metallic;
  bsdf.transmission = parameters.transmission;

  float reflectance = square((parameters.ior - 1.0) / (parameters.ior + 1.0));
  vec3 dielectricF0 = min(reflectance * parameters.specularColor, 1.0) * parameters.specular;
  bsdf.diffuseColor = parameters.baseColor.rgb * (1.0 - parameters.metallic);
  bsdf.f0 = mix(dielectricF0, parameters.baseColor.rgb, parameters.metallic);
  bsdf.f90 = mix(parameters.specular, 1.0, parameters.metallic);
#ifdef HAS_SPECULAR
  if ((material.flags & MATERIAL_SPECULAR_GLOSSINESS) != 0u) {
    bsdf.diffuseColor = parameters.baseColor.rgb * (1.0 - max3(parameters.specularColor));
    bsdf.f0 = parameters.specularColor;
    bsdf.f90 = 1.0;
  }
#endif
#ifdef HAS_IRIDESCENCE
  vec3 filmF0 = computeIridescentF0(
      bsdf.f0, bsdf.f90, parameters.iridescenceIOR, parameters.iridescenceThickness, bsdf.specular.NoV);
  bsdf.f0 = mix(bsdf.f0, filmF0, parameters.iridescence);
#endif
  applyAnisotropy(bsdf, material);
  bsdf.multiScatterGain = computeMultiScatterGain(bsdf);

  bsdf.diffuseTransmission = parameters.diffuseTransmission;
  bsdf.diffuseTransmissionColor = parameters.diffuseTransmissionColor * (1.0 - parameters.metallic);

  bsdf.clearcoat =
      createGGXLobe(material.clearcoatNormal, parameters.clearcoatRoughness, viewDirection, normalVariance);
  bsdf.clearcoatWeight = parameters.clearcoat;
  bsdf.clearcoatTransmittance = 1.0;
#ifdef HAS_CLEARCOAT
  bsdf.clearcoatTransmittance -= parameters.clearcoat * F_Schlick(vec3(CLEARCOAT_F0), 1.0, bsdf.clearcoat.NoV).x;
#endif

  bsdf.sheenColor = parameters.sheenColor;
  bsdf.sheenRoughness = clamp(parameters.sheenRoughness, MIN_SHEEN_ROUGHNESS, 1.0);
  bsdf.layerTransmittance = bsdf.clearcoatTransmittance;
#ifdef HAS_SHEEN
  bsdf.layerTransmittance *= 1.0 - max3(bsdf.sheenColor) * sheenAlbedo(bsdf.specular.NoV, bsdf.sheenRoughness);
#endif
  return bsdf;
}

// D * V * NoL for the light direction l and the half vector h.
float evaluateGGXLobe(GGXLobe lobe, vec3 l, vec3 h) {
  float NoL = saturate(dot(lobe.normal, l));
  float NoH = saturate(dot(lobe.normal, h));
  float alpha = square(lobe.roughness);
  return D_GGX(NoH, alpha) * V_SmithGGXCorrelated(lobe.NoV, NoL, alpha) * NoL;
}

float evaluateSpecularLobe(BSDF bsdf, vec3 l, vec3 h) {
#ifdef HAS_ANISOTROPY
  vec3 localV = vec3((bsdf.viewDirection * bsdf.tangentFrame).xy, bsdf.specular.NoV);
  vec3 localL = l * bsdf.tangentFrame;
  float distribution = D_GGX(h * bsdf.tangentFrame, bsdf.anisotropicAlpha);
  return distribution * V_SmithGGXCorrelated(localV, localL, bsdf.anisotropicAlpha) * max(localL.z, 0.0);
#else
  return evaluateGGXLobe(bsdf.specular, l, h);
#endif
}

// The BSDF times the cosine of the incident angle, for light from direction l.
vec3 evaluateBSDF(BSDF bsdf, vec3 l) {
  vec3 normal = bsdf.specular.normal;
  vec3 h = safeNormalize(l + bsdf.viewDirection, normal);
  float NoL = saturate(dot(normal, l));
  float VoH = saturate(dot(bsdf.viewDirection, h));

  vec3 fresnel = F_Schlick(bsdf.f0, bsdf.f90, VoH);
  float diffuseWeight = (1.0 - bsdf.transmission) * (1.0 - max3(fresnel) * (1.0 - bsdf.metallic));
  vec3 value = bsdf.diffuseColor * ((1.0 - bsdf.diffuseTransmission) * diffuseWeight * NoL / PI);
  value += fresnel * bsdf.multiScatterGain * evaluateSpecularLobe(bsdf, l, h);
#ifdef HAS_DIFFUSE_TRANSMISSION
  float entering = (1.0 - bsdf.transmission) * (1.0 - computeSpecularAlbedo(bsdf));
  value += bsdf.diffuseTransmissionColor * (bsdf.diffuseTransmission * entering * saturate(-dot(normal, l)) / PI);
#endif
  value *= bsdf.layerTransmittance;

#ifdef HAS_SHEEN
  float sheen = D_Charlie(saturate(dot(normal, h)), square(bsdf.sheenRoughness)) * V_Neubelt(bsdf.specular.NoV, NoL);
  value += bsdf.sheenColor * (sheen * NoL * bsdf.clearcoatTransmittance);
#endif
#ifdef HAS_CLEARCOAT
  value += F_Schlick(vec3(CLEARCOAT_F0), 1.0, VoH) * (evaluateGGXLobe(bsdf.clearcoat, l, h) * bsdf.clearcoatWeight);
#endif
  return value;
}

// The probabilities of sampling the cosine lobe (diffuse and sheen), the specular lobe, the clearcoat lobe and the
// diffuse transmission lobe. They are proportional to estimates of the lobes' albedos.
vec4 getLobeProbabilities(BSDF bsdf) {
  const float MIN_SPECULAR_ALBEDO = 0.01;  // the lobe is nonzero at grazing angles even if f0 is 0

  float diffuseWeight = max((1.0 - bsdf.transmission) * bsdf.layerTransmittance, 0.0);
  float diffuse = max3(bsdf.diffuseColor) * (1.0 - bsdf.diffuseTransmission) * diffuseWeight;
  float transmitted = max3(bsdf.diffuseTransmissionColor) * bsdf.diffuseTransmission * diffuseWeight;
  float sheen = max3(bsdf.sheenColor) * sheenAlbedo(bsdf.specular.NoV, bsdf.sheenRoughness);
  float specular = max3(F_Schlick(bsdf.f0, bsdf.f90, bsdf.specular.NoV)) * bsdf.layerTransmittance;
  float clearcoat = 1.0 - bsdf.clearcoatTransmittance;
  vec4 albedos = vec4(max(diffuse, 0.0) + sheen, max(specular, MIN_SPECULAR_ALBEDO), clearcoat, transmitted);
  return albedos / sum(albedos);
}

float pdfGGXLobe(GGXLobe lobe, vec3 v, vec3 h) {
  return pdfVisibleGGX(dot(lobe.normal, v), dot(lobe.normal, h), square(lobe.roughness));
}

float pdfSpecularLobe(BSDF bsdf, vec3 h) {
#ifdef HAS_ANISOTROPY
  return pdfVisibleGGX(bsdf.viewDirection * bsdf.tangentFrame, h * bsdf.tangentFrame, bsdf.anisotropicAlpha);
#else
  return pdfGGXLobe(bsdf.specular, bsdf.viewDirection, h);
#endif
}

// The solid-angle density with which sampleBSDF returns the direction l.
float pdfBSDF(BSDF bsdf, vec3 l) {
  vec3 v = bsdf.viewDirection;
  vec3 h = safeNormalize(l + v, bsdf.specular.normal);
  vec2 cosinePdfs = saturate(vec2(1.0, -1.0) * dot(bsdf.specular.normal, l)) / PI;
  vec4 pdfs = vec4(cosinePdfs.x, pdfSpecularLobe(bsdf, h), pdfGGXLobe(bsdf.clearcoat, v, h), cosinePdfs.y);
  return dot(getLobeProbabilities(bsdf), pdfs);
}

vec3 sampleGGXLobe(GGXLobe lobe, vec3 v, vec2 u) {
  mat3 basis = orthonormalBasis(lobe.normal);
  return reflect(-v, basis * sampleVisibleGGX(v * basis, square(lobe.roughness), u));
}

vec3 sampleSpecularLobe(BSDF bsdf, vec2 u) {
#ifdef HAS_ANISOTROPY
  vec3 v = bsdf.viewDirection;
  return reflect(-v, bsdf.tangentFrame * sampleVisibleGGX(v * bsdf.tangentFrame, bsdf.anisotropicAlpha, u));
#else
  return sampleGGXLobe(bsdf.specular, bsdf.viewDirection, u);
#endif
}

struct BSDFSample {
  vec3 direction;
  vec3 weight;  // evaluateBSDF / pdf
  float pdf;
};

// Samples an incident direction. u is uniform in the unit cube: u.z selects the lobe and u.xy the direction.
BSDFSample sampleBSDF(BSDF bsdf, vec3 u) {
  vec4 probabilities = getLobeProbabilities(bsdf);
  vec3 l;
  if (u.z < probabilities.x + probabilities.w) {
    l = orthonormalBasis(bsdf.specular.normal) * sampleCosineHemisphere(u.xy) * (u.z < probabilities.x ? 1.0 : -1.0);
  } else if (u.z < 1.0 - probabilities.z) {
    l = sampleSpecularLobe(bsdf, u.xy);
  } else {
    l = sampleGGXLobe(bsdf.clearcoat, bsdf.viewDirection, u.xy);
  }

  float pdf = pdfBSDF(bsdf, l);
  return BSDFSample(l, pdf > 0.0 ? evaluateBSDF(bsdf, l) / pdf : vec3(0.0), pdf);
}
