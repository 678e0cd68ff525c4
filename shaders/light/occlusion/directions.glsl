// The environment, at an intensity of 1, as the directions of the occlusion maps see it.
#include "light/records.glsl"

uniform samplerBuffer directionRadiances;

// The radiance and its luminance, as fractions of fetchMaxIrradiance. side is 1 for the negative end of the axis.
vec4 fetchDirectionRadiance(int axisIndex, int side) { return texelFetch(directionRadiances, 2 * axisIndex + side); }

// The luminance of a white surface if all of the environment's light arrived along its normal.
float fetchMaxIrradiance() { return texelFetch(directionRadiances, 2 * OCCLUSION_AXIS_COUNT).x; }
