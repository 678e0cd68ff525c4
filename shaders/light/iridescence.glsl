// The reflectance of a thin film, as KHR_materials_iridescence defines it.
// Belcour and Barla 2017, "A Practical Extension to Microfacet Theory for the Modeling of Varying Iridescence".
#include "light/brdf.glsl"

// The Fourier transform of the eye's sensitivity, as linear RGB. pathDifference is in nanometers.
vec3 evaluateSensitivity(float pathDifference, vec3 phaseShift) {
  const mat3 XYZ_TO_RGB = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259,
                               -0.4985314, 0.0415560, 1.0572252);
  // Gaussians that fit the color matching functions X, Y and Z, and the second lobe of X.
  const vec4 HEIGHTS = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14) / 1.0685e-7;
  const vec4 POSITIONS = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
  const vec4 VARIANCES = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);

  float phase = 2.0 * PI * 1e-9 * pathDifference;
  vec4 lobes = HEIGHTS * sqrt(2.0 * PI * VARIANCES) * exp(-phase * phase * VARIANCES);
  lobes *= cos(POSITIONS * phase + phaseShift.xyzx);
  return XYZ_TO_RGB * vec3(lobes.x + lobes.w, lobes.yz);
}

// The reflectance at the angle whose cosine is NoV, of a film on a base whose reflectance in air is baseF0. thickness
// is in nanometers.
vec3 computeFilmReflectance(vec3 baseF0, float filmIOR, float thickness, float NoV) {
  float filmCosine = sqrt(max(1.0 - (1.0 - NoV * NoV) / square(filmIOR), 0.0));
  vec3 rootF0 = sqrt(clamp(baseF0, 0.0, 0.9999));
  vec3 baseIOR = (1.0 + rootF0) / (1.0 - rootF0);

  // R12 and R23 are the reflectances of the film's outer and inner interface.
  float R12 = F_Schlick(vec3(square((filmIOR - 1.0) / (filmIOR + 1.0))), 1.0, NoV).x;
  vec3 innerAmplitude = (baseIOR - filmIOR) / (baseIOR + filmIOR);
  vec3 R23 = F_Schlick(innerAmplitude * innerAmplitude, 1.0, filmCosine);
  vec3 R123 = clamp(R12 * R23, 1e-5, 0.9999);
  vec3 transmitted = square(1.0 - R12) * R23 / (1.0 - R123);

  float pathDifference = 2.0 * filmIOR * thickness * filmCosine;
  vec3 phaseShift = PI + PI * vec3(lessThan(baseIOR, vec3(filmIOR)));

  // The mean reflectance, and the first two harmonics of the interference.
  vec3 reflectance = R12 + transmitted;
  vec3 amplitude = (transmitted - (1.0 - R12)) * sqrt(R123);
  reflectance += 2.0 * amplitude * evaluateSensitivity(pathDifference, phaseShift);
  reflectance += 2.0 * amplitude * sqrt(R123) * evaluateSensitivity(2.0 * pathDifference, 2.0 * phaseShift);
  return saturate(reflectance);
}

// Returns the f0 with which F_Schlick has the film's reflectance toward the viewer, so that the lobes need no change.
vec3 computeIridescentF0(vec3 baseF0, float f90, float filmIOR, float thickness, float NoV) {
  float grazingWeight = min(F_Schlick(vec3(0.0), 1.0, NoV).x, 0.9999);
  vec3 reflectance = computeFilmReflectance(baseF0, max(filmIOR, 1.0), thickness, NoV);
  return thickness > 0.0 ? saturate((reflectance - f90 * grazingWeight) / (1.0 - grazingWeight)) : baseF0;
}
