// The histogram of brightness, and the tone curve that is fitted to it.
#include "common.glsl"

// The bins are evenly spaced in the logarithm of brightness.
const int BIN_COUNT = 256;
const float MIN_LOG_BRIGHTNESS = -11.0, BINS_PER_OCTAVE = float(BIN_COUNT) / 13.0;

layout(std430) buffer Histogram {
  float exposure;  // the factor on brightness
  float contrast;
  uint detailCount;  // of the pixels that are near an edge
  uint sunlitCounts[BIN_COUNT];
  uint shadowedCounts[BIN_COUNT];
};

// Returns a position in the histogram, whose integer part is the bin.
float toBinPosition(float brightness) {
  float position = (log2(max(brightness, 1e-9)) - MIN_LOG_BRIGHTNESS) * BINS_PER_OCTAVE;
  return clamp(position, 0.0, float(BIN_COUNT) - 0.001);
}

float fromBinPosition(float position) { return exp2(position / BINS_PER_OCTAVE + MIN_LOG_BRIGHTNESS); }
