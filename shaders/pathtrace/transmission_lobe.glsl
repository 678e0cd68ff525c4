// Samples the lobes that light/bsdf.glsl leaves out: rough transmission through a thin wall or into a volume, and the
// boundary of a volume from inside. Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces".
#include "light/bsdf.glsl"

struct TransmissionSample {
  vec3 direction;
  vec3 weight;
  bool isReflected;
};

// Returns the fraction of light that enters the surface from outside, before it is tinted.
float computeTransmittedFraction(BSDF bsdf) {
  return bsdf.transmission * (1.0 - bsdf.metallic) * (1.0 - computeSpecularAlbedo(bsdf)) * bsdf.layerTransmittance;
}

vec3 sampleMicrofacetNormal(vec3 normal, vec3 viewDirection, float roughness, vec2 u) {
  mat3 basis = orthonormalBasis(normal);
  return basis * sampleVisibleGGX(viewDirection * basis, max(square(roughness), 1e-4), u);
}

// Returns direction, reflected if necessary to be on the side of the surface that normal points to. Microfacets scatter
// some light to the wrong side; keeping it stands in for multiple scattering.
vec3 keepInHemisphere(vec3 direction, vec3 normal) {
  return direction - 2.0 * min(dot(direction, normal), 0.0) * normal;
}

// Samples the direction of light that enters the surface. The weight is only the tint.
TransmissionSample sampleEntry(SurfaceInteraction surface, Material material, float ior, vec2 u) {
  MaterialParameters parameters = material.parameters;
  vec3 v = surface.viewDirection;
  if (parameters.thickness > 0.0) {
    vec3 h = sampleMicrofacetNormal(material.normal, v, parameters.roughness, u);
    vec3 direction = keepInHemisphere(refract(-v, h, 1.0 / ior), -surface.faceNormal);
    return TransmissionSample(direction, sqrt(parameters.baseColor.rgb), false);
  }
  // A thin wall transmits the mirror image of its reflection. An index of refraction of 1 does not blur.
  float roughness = parameters.roughness * saturate(ior * 2.0 - 2.0);
  vec3 reflected = reflect(-v, sampleMicrofacetNormal(material.normal, v, roughness, u));
  vec3 direction = keepInHemisphere(reflect(reflected, material.normal), -surface.faceNormal);
  return TransmissionSample(direction, parameters.baseColor.rgb, false);
}

// Samples a refraction out of a volume, or an internal reflection. u.z selects between them.
TransmissionSample sampleExit(SurfaceInteraction surface, Material material, float ior, vec3 u) {
  vec3 v = surface.viewDirection;
  vec3 h = sampleMicrofacetNormal(material.normal, v, material.parameters.roughness, u.xy);
  vec3 refracted = refract(-v, h, ior);  // zero for total internal reflection, for which the reflectance is 1
  float reflectance = F_Schlick(vec3(square((ior - 1.0) / (ior + 1.0))), 1.0, saturate(-dot(refracted, h))).x;
  if (u.z < reflectance) {
    return TransmissionSample(keepInHemisphere(reflect(-v, h), surface.faceNormal), vec3(1.0), true);
  }
  vec3 tint = sqrt(material.parameters.baseColor.rgb);
  return TransmissionSample(keepInHemisphere(refracted, -surface.faceNormal), tint, false);
}

// The Beer-Lambert law.
vec3 computeVolumeTransmittance(MaterialParameters parameters, float pathLength) {
  return exp(log(max(parameters.attenuationColor, 1e-6)) * (pathLength / parameters.attenuationDistance));
}
