// The mean over a pixel's samples is its coverage.
vec4 effect(ivec2 pixel) { return vec4(vec3(isSelected(parameters.targets, pixel)), 1.0); }
