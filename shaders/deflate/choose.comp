// Selects the preset Huffman code that encodes a sample of a strip's rows in the fewest bits, one work group per strip.
// If even that is far above the sample's entropy, as it is for a few flat colors, it selects the raw encoding, whose
// index is PRESETS.
#include "deflate/segment.glsl"

layout(r32ui) writeonly uniform uimageBuffer presets;

shared uint tokenCounts[TOKENS];  // TOKENS equals the work group size
shared uint presetBits[PRESETS];
shared uint bestKey;  // the minimum of presetBits[preset] * PRESETS + preset
shared uint totalTokenCount;
shared uint entropyBits;

const float MAX_ENTROPY_RATIO = 1.25;
const float ENTROPY_MARGIN_BITS = 80.0;  // a small sample underestimates the entropy

void emitToken(uint token, int repeatCount) { atomicAdd(tokenCounts[token], uint(repeatCount)); }

void countSampledTokens() {
  ivec2 strip = getStripRows();
  int skippedRows = min(SAMPLED_ROWS, strip.y) / 2;
  int segmentCount = (strip.y - skippedRows + SAMPLED_ROWS - 1) / SAMPLED_ROWS * segmentsPerRow;
  if (segmentCount > PIECE_SEGMENTS) {
    // Drop a last iteration that would be less than half full.
    segmentCount = min(segmentCount, (segmentCount + PIECE_SEGMENTS / 2) / PIECE_SEGMENTS * PIECE_SEGMENTS);
  }
  for (int first = 0; first < segmentCount; first += PIECE_SEGMENTS) {
    int index = first + localIndex;
    int y = strip.x + skippedRows + index / segmentsPerRow * SAMPLED_ROWS;
    emitSegment(loadSegment(index % segmentsPerRow, y, index < segmentCount));
  }
}

// Adds this invocation's share of the tokens to the size of the sample in one preset.
void accumulatePresetBits() {
  const int INVOCATIONS_PER_PRESET = PIECE_SEGMENTS / PRESETS;
  int preset = localIndex / INVOCATIONS_PER_PRESET;
  uint bitCount = 0u;
  for (int iteration = 0; iteration < TOKENS / 4 / INVOCATIONS_PER_PRESET; iteration++) {
    int firstToken = 4 * (iteration * INVOCATIONS_PER_PRESET + localIndex % INVOCATIONS_PER_PRESET);
    uvec4 codeLengths = texelFetch(tokenTable, (preset * TOKENS + firstToken) / 4) >> 24;
    UNROLL_4(bitCount += codeLengths[i] * tokenCounts[firstToken + i])
  }
  atomicAdd(presetBits[preset], bitCount);
}

void main() {
  tokenCounts[localIndex] = 0u;
  if (localIndex < PRESETS) presetBits[localIndex] = 0u;
  if (localIndex == 0) {
    bestKey = ~0u;
    totalTokenCount = 0u;
    entropyBits = 0u;
  }
  countSampledTokens();
  barrier();

  accumulatePresetBits();
  float count = float(tokenCounts[localIndex]);
  if (count > 0.0) atomicAdd(totalTokenCount, tokenCounts[localIndex]);
  barrier();

  if (count > 0.0) {
    // A code has at least one bit, and a match has one more for its distance.
    float bitsPerToken = max(log2(float(totalTokenCount) / count), 1.0) + float(localIndex >= FIRST_MATCH_TOKEN);
    atomicAdd(entropyBits, uint(count * bitsPerToken));
  }
  if (localIndex < PRESETS) atomicMin(bestKey, presetBits[localIndex] * PRESETS + uint(localIndex));
  barrier();

  if (localIndex == 0) {
    bool isPoorFit = float(bestKey / PRESETS) > MAX_ENTROPY_RATIO * float(entropyBits) + ENTROPY_MARGIN_BITS;
    imageStore(presets, int(gl_WorkGroupID.y), uvec4(isPoorFit ? PRESETS : bestKey % PRESETS));
  }
}
