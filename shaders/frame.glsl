// Addressing of a frame's images. They store only the active rectangle; every pixel outside it is background. When an
// effect is enabled, the active rectangle is the whole frame.
#include "common.glsl"

uniform ivec4 activeRect;

int activePixelIndex(ivec2 pixel) { return linearIndex(pixel - activeRect.xy, activeRect.zw - activeRect.xy); }
