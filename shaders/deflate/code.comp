// Encodes one piece of a strip per work group with the strip's preset, and computes the sums for its Adler-32.
#include "deflate/segment.glsl"

layout(r32ui) readonly uniform uimageBuffer presets;
layout(r32ui) writeonly uniform uimageBuffer pieces;

// The header of a piece; see deflate.PieceHeaderWords.
const int PRESET_WORD = 0;
const int BIT_COUNT_WORD = 1;
const int BYTE_COUNT_WORD = 2;
const int SUM_WORD = 3;
const int WEIGHTED_SUM_WORD = 4;
const uint ADLER_MODULUS = 65521u;

shared uint codes[TOKENS];
shared uint piece[PIECE_WORDS];

// A three-level tree for the prefix sum: the encoded size of each 1, 8 and 64 segments.
shared uint bitsPerSegment[PIECE_SEGMENTS];
shared uint bitsPer8Segments[PIECE_SEGMENTS / 8];
shared uint bitsPer64Segments[PIECE_SEGMENTS / 64];

// Each segment is emitted twice: to measure its size, and then to write it.
bool isWriting = false;
uint bitOffset = 0u;

void emitToken(uint token, int repeatCount) {
  uint code = codes[token] & 0xffffffu;
  uint codeLength = codes[token] >> 24;
  if (!isWriting) {
    bitOffset += codeLength * uint(repeatCount);
    return;
  }
  for (int i = 0; i < repeatCount; i++) {
    uint word = bitOffset >> 5;
    uint shift = bitOffset & 31u;
    atomicOr(piece[word], code << shift);
    if (shift + codeLength > 32u) atomicOr(piece[word + 1u], code >> (32u - shift));
    bitOffset += codeLength;
  }
}

// Returns the offset of a segment in its strip's uncompressed bytes. The first segment of a row includes the filter
// type byte.
int getSegmentOffset(int index) {
  int column = index % segmentsPerRow;
  return index / segmentsPerRow * (1 + width * PIXEL_BYTES) + (column == 0 ? 0 : 1 + getColumnOffset(column));
}

// Adds the bytes of a segment that starts bytesToEnd before the end of the piece to the Adler-32 sums.
void addToChecksum(Segment segment, int bytesToEnd) {
  uint byteSum = segment.startsRow ? PAETH_FILTER_TYPE : 0u;
  uint weightedSum = byteSum * uint(bytesToEnd);
  for (int i = 0; i < SEGMENT_BYTES; i++) {
    byteSum += getByte(segment, i);
    weightedSum += getByte(segment, i) * uint(bytesToEnd - i - int(segment.startsRow));
  }
  if (byteSum == 0u) return;
  atomicAdd(piece[SUM_WORD], byteSum);
  atomicAdd(piece[WEIGHTED_SUM_WORD], weightedSum % ADLER_MODULUS);
}

void initializeSharedMemory(uint byteCount) {
  uint preset = imageLoad(presets, int(gl_WorkGroupID.y)).x;
  codes[localIndex] = texelFetch(tokenTable, (int(preset) * TOKENS + localIndex) / 4)[localIndex & 3];
  for (int i = localIndex; i < PIECE_WORDS; i += PIECE_SEGMENTS) {
    piece[i] = i == PRESET_WORD ? preset : i == BYTE_COUNT_WORD ? byteCount : 0u;
  }
  if (localIndex < bitsPer8Segments.length()) bitsPer8Segments[localIndex] = 0u;
  if (localIndex < bitsPer64Segments.length()) bitsPer64Segments[localIndex] = 0u;
}

// Returns the exclusive prefix sum of bitCount over the work group. All invocations must call it.
uint computePrefixSum(uint bitCount) {
  int indexOf8 = localIndex >> 3;
  bitsPerSegment[localIndex] = bitCount;
  if (bitCount > 0u) atomicAdd(bitsPer8Segments[indexOf8], bitCount);
  barrier();
  if (localIndex < bitsPer8Segments.length()) atomicAdd(bitsPer64Segments[indexOf8], bitsPer8Segments[localIndex]);
  barrier();

  uint prefixSum = 0u;
  for (int i = 0; i < 7; i++) {
    prefixSum += i < (localIndex & 7) ? bitsPerSegment[(localIndex & ~7) | i] : 0u;
    prefixSum += i < (indexOf8 & 7) ? bitsPer8Segments[(indexOf8 & ~7) | i] : 0u;
    prefixSum += i < (localIndex >> 6) ? bitsPer64Segments[i] : 0u;
  }
  return prefixSum;
}

void main() {
  ivec2 strip = getStripRows();
  int stripSegmentCount = strip.y * segmentsPerRow;
  int firstIndex = min(int(gl_WorkGroupID.x) * PIECE_SEGMENTS, stripSegmentCount);
  int endIndex = min(firstIndex + PIECE_SEGMENTS, stripSegmentCount);
  int index = firstIndex + localIndex;
  initializeSharedMemory(uint(getSegmentOffset(endIndex) - getSegmentOffset(firstIndex)));

  // The barriers in loadSegment also publish the initial values.
  Segment segment = loadSegment(index % segmentsPerRow, strip.x + index / segmentsPerRow, index < endIndex);
  addToChecksum(segment, getSegmentOffset(endIndex) - getSegmentOffset(index));

  emitSegment(segment);
  uint segmentBits = bitOffset;
  uint precedingBits = computePrefixSum(segmentBits);
  if (localIndex == PIECE_SEGMENTS - 1) piece[BIT_COUNT_WORD] = precedingBits + segmentBits;

  isWriting = true;
  bitOffset = 32u * PIECE_HEADER + precedingBits;
  emitSegment(segment);
  barrier();

  int wordCount = PIECE_HEADER + (int(piece[BIT_COUNT_WORD]) + 31) / 32;
  for (int i = localIndex; i < wordCount; i += PIECE_SEGMENTS) {
    imageStore(pieces, GROUP_INDEX * PIECE_WORDS + i, uvec4(piece[i]));
  }
}
