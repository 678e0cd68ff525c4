// The surfaces that the scan is drawn on: the reversed depths of four samples for each pixel of depthRect.
#include "common.glsl"

uniform samplerBuffer depths;
uniform ivec4 depthRect;

// Returns the index of the nearest pixel of depthRect.
int depthIndex(ivec2 pixel) {
  return linearIndex(clamp(pixel, depthRect.xy, depthRect.zw - 1) - depthRect.xy, depthRect.zw - depthRect.xy);
}

vec4 fetchScanDepths(ivec2 pixel) { return texelFetch(depths, depthIndex(pixel)); }
