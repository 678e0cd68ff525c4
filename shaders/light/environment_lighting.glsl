// Integrates a BSDF against the environment with the split-sum approximation.
// Karis 2013, "Real Shading in Unreal Engine 4".
#include "light/bsdf.glsl"
#include "light/environment.glsl"
#include "light/occlusion/incident_light.glsl"

// The fractions of a uniform environment that the lobes of the base layer scatter toward the viewer.
struct DirectionalAlbedo {
  vec3 singleScatter, multiScatter;
  vec3 diffuse;  // before it is divided between reflection and transmission
};

// Fdez-Aguera 2019, "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting".
DirectionalAlbedo computeDirectionalAlbedo(BSDF bsdf) {
  vec2 dfg = DFG(bsdf.specular.NoV, bsdf.specular.roughness);
  vec3 singleScatter = bsdf.f0 * dfg.x + bsdf.f90 * dfg.y;

  vec3 averageFresnel = bsdf.f0 + (bsdf.f90 - bsdf.f0) / 21.0;
  float missingEnergy = 1.0 - dfg.x - dfg.y;
  vec3 multiScatter = singleScatter * averageFresnel * missingEnergy / (1.0 - missingEnergy * averageFresnel);

  vec3 diffuse = bsdf.diffuseColor * (1.0 - max3(singleScatter + multiScatter));
  return DirectionalAlbedo(singleScatter, multiScatter, diffuse);
}

// The prefiltered lobes are those of normal incidence. Toward grazing angles the true lobe narrows, and tilts from the
// mirror direction toward the normal (Lagarde and de Rousiers 2014, "Moving Frostbite to Physically Based Rendering").
// Both curves are fitted to the GGX integral over random rotations of an indoor environment.
vec3 sampleReflection(GGXLobe lobe, vec3 viewDirection) {
  float alpha = square(lobe.roughness);
  float tilt = pow(alpha, (0.75 + 1.9 * lobe.NoV) * (1.0 - 0.6 * alpha));
  float roughness = lobe.roughness * (0.68 + 0.35 * lobe.NoV) + 0.4 * square(alpha);
  vec3 direction = mix(reflect(-viewDirection, lobe.normal), lobe.normal, tilt);
  return sampleRadiance(safeNormalize(direction, lobe.normal), roughness);
}

// An anisotropic lobe reflects about a normal that is bent toward the viewer along the tangent, which stretches the
// reflection. McAuley 2015, "Rendering the World of Far Cry 4".
vec3 sampleSpecularReflection(BSDF bsdf) {
  GGXLobe lobe = bsdf.specular;
#ifdef HAS_ANISOTROPY
  vec3 bitangent = bsdf.tangentFrame[1];
  vec3 bentNormal = bsdf.viewDirection - bitangent * dot(bitangent, bsdf.viewDirection);
  float isotropy = square(square(1.0 - bsdf.anisotropy * (1.0 - lobe.roughness)));
  lobe.normal = safeNormalize(mix(bentNormal, lobe.normal, isotropy), lobe.normal);
#endif
  return sampleReflection(lobe, bsdf.viewDirection);
}

// Lagarde and de Rousiers 2014.
float computeSpecularOcclusion(GGXLobe lobe, float ambientVisibility) {
  return saturate(pow(lobe.NoV + ambientVisibility, exp2(-16.0 * lobe.roughness - 1.0)) - 1.0 + ambientVisibility);
}

// mapVisibility is the value of the occlusion map.
vec3 computeEnvironmentLighting(BSDF bsdf, float mapVisibility, Occlusion occlusion) {
  DirectionalAlbedo albedo = computeDirectionalAlbedo(bsdf);
  vec3 irradiance = sampleIrradiance(bsdf.specular.normal);

  float specularMapVisibility = computeSpecularOcclusion(bsdf.specular, mapVisibility);
  vec3 transmittedScale = vec3(mapVisibility);
  vec3 reflection = sampleSpecularReflection(bsdf);
#ifdef HAS_OCCLUSION
  vec3 totalAlbedo = albedo.diffuse + albedo.singleScatter + albedo.multiScatter;
  AmbientLight ambient = occludeAmbientLight(AmbientLight(irradiance, reflection), occlusion, totalAlbedo,
                                             bsdf.specular.roughness, vec2(mapVisibility, specularMapVisibility));
  transmittedScale = saturate(ambient.irradiance / max(irradiance, 1e-12));
  vec3 multiScatterLight = ambient.irradiance;
  irradiance = ambient.irradiance;
  reflection = ambient.reflection;
#else
  vec3 multiScatterLight = irradiance * specularMapVisibility;
  irradiance *= mapVisibility;
  reflection *= specularMapVisibility;
#endif

  vec3 specular = albedo.singleScatter * reflection + albedo.multiScatter * multiScatterLight;
  vec3 diffuse = albedo.diffuse * (1.0 - bsdf.transmission) * irradiance;
#ifdef HAS_DIFFUSE_TRANSMISSION
  float transmittedWeight = (1.0 - max3(albedo.singleScatter + albedo.multiScatter)) * (1.0 - bsdf.transmission);
  vec3 transmitted = bsdf.diffuseTransmissionColor * transmittedWeight * sampleIrradiance(-bsdf.specular.normal);
  diffuse = mix(diffuse, transmitted * transmittedScale, bsdf.diffuseTransmission);
#endif
  vec3 radiance = (specular + diffuse) * bsdf.layerTransmittance;

#ifdef HAS_SHEEN
  float sheen = sheenAlbedo(bsdf.specular.NoV, bsdf.sheenRoughness) * bsdf.clearcoatTransmittance;
  radiance += irradiance * bsdf.sheenColor * sheen;
#endif
#ifdef HAS_CLEARCOAT
  vec2 clearcoatDFG = DFG(bsdf.clearcoat.NoV, bsdf.clearcoat.roughness);
  float clearcoat = dot(clearcoatDFG, vec2(CLEARCOAT_F0, 1.0)) * bsdf.clearcoatWeight;
  float clearcoatVisibility = min(mapVisibility, occlusion.specular * occlusion.contact);
  radiance += sampleReflection(bsdf.clearcoat, bsdf.viewDirection) * clearcoat * clearcoatVisibility;
#endif
  return radiance;
}
