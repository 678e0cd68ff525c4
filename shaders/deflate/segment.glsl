// Converts Paeth-filtered rows to deflate tokens, one segment of pixels per invocation. deflate.Image defines the
// layout. Consecutive all-zero segments merge into one run, together with the adjacent zeros of their neighbors. All
// other bytes are literals.
#include "output/paeth.glsl"

layout(local_size_x = PIECE_SEGMENTS) in;

uniform int width;                  // of the image
uniform int left;                   // the x of the first segment
uniform int segmentsPerRow;
uniform int rowsPerStrip;
uniform usamplerBuffer tokenTable;  // deflate.TokenTable: bits | bitCount << 24

const int PIXEL_BYTES = BITS / 8;
const int SEGMENT_BYTES = SEGMENT_PIXELS * PIXEL_BYTES;
const uint PAETH_FILTER_TYPE = 4u;
const int FIRST_MATCH_TOKEN = 256;
const int MIN_MATCH_LENGTH = 3;
const int MAX_MATCH_LENGTH = 258;
const int ALL_ZEROS = -1;

int localIndex = int(gl_LocalInvocationIndex);
shared int zeroMargins[PIECE_SEGMENTS];          // leadingZeroCount | trailingZeroCount << 8, or ALL_ZEROS
shared uint nonzeroMask[PIECE_SEGMENTS / 32];    // one bit per segment

struct Segment {
  uvec4 residuals;  // one pixel each
  bool startsRow;
  int firstLiteral, endLiteral;  // the range of bytes that are literals
  int zeroRunLength;             // of the run that starts in this segment, or 0
};

uint getByte(Segment segment, int i) { return (segment.residuals[i / PIXEL_BYTES] >> (8 * (i % PIXEL_BYTES))) & 255u; }

// Returns the byte offset in a row at which a column of segments starts.
int getColumnOffset(int column) {
  return PIXEL_BYTES * (column == 0 ? 0 : column == segmentsPerRow ? width : left + SEGMENT_PIXELS * column);
}

// Returns the first row and the row count of this work group's strip.
ivec2 getStripRows() {
  int top = activeRect.y + int(gl_WorkGroupID.y) * rowsPerStrip;
  return ivec2(top, min(rowsPerStrip, activeRect.w - top));
}

// Returns the index of the next segment that has a nonzero byte, or PIECE_SEGMENTS.
int findNextNonzeroSegment() {
  int word = localIndex >> 5;
  uint mask = nonzeroMask[word] & (~0u << (localIndex & 31));
  while (mask == 0u && ++word < nonzeroMask.length()) mask = nonzeroMask[word];
  return mask == 0u ? PIECE_SEGMENTS : 32 * word + findLSB(mask);
}

// Filters a segment and classifies its bytes. All invocations of the work group must call this, with consecutive
// segments. Segments for which exists is false must follow the end of a row.
Segment loadSegment(int column, int y, bool exists) {
  if (localIndex < nonzeroMask.length()) nonzeroMask[localIndex] = 0u;
  Segment segment = Segment(uvec4(0u), exists && column == 0, 0, 0, 0);
  int x = left + SEGMENT_PIXELS * column;
  int byteCount = getColumnOffset(column + 1) - getColumnOffset(column);
  if (exists) segment.residuals = filterPixels(ivec2(x, y)) * uvec4(lessThan(x + ivec4(0, 1, 2, 3), ivec4(width)));

  uint nonzeroBytes = 0u;
  for (int i = 0; i < SEGMENT_BYTES; i++) nonzeroBytes |= min(getByte(segment, i), 1u) << i;
  int firstNonzero = findLSB(nonzeroBytes);
  int endNonzero = findMSB(nonzeroBytes) + 1;
  barrier();

  zeroMargins[localIndex] = nonzeroBytes == 0u ? ALL_ZEROS : firstNonzero | ((byteCount - endNonzero) << 8);
  if (nonzeroBytes != 0u) atomicOr(nonzeroMask[localIndex >> 5], 1u << (localIndex & 31));
  barrier();

  // A run crosses neither the end of a row nor the end of a piece.
  int maxRunSegments = min(segmentsPerRow - column, PIECE_SEGMENTS - localIndex);
  int previousMargins = column > 0 && localIndex > 0 ? zeroMargins[localIndex - 1] : 0;
  if (nonzeroBytes != 0u) {
    segment.firstLiteral = previousMargins == ALL_ZEROS ? firstNonzero : 0;
    segment.endLiteral = maxRunSegments > 1 && zeroMargins[localIndex + 1] == ALL_ZEROS ? endNonzero : byteCount;
  } else if (exists && previousMargins != ALL_ZEROS) {
    int runSegments = min(findNextNonzeroSegment() - localIndex, maxRunSegments);
    int zerosBefore = previousMargins >> 8;
    int zerosAfter = runSegments < maxRunSegments ? zeroMargins[localIndex + runSegments] & 255 : 0;
    segment.zeroRunLength = zerosBefore + getColumnOffset(column + runSegments) - getColumnOffset(column) + zerosAfter;
  }
  barrier();
  return segment;
}

// Consumes repeatCount consecutive copies of a token. The including shader defines it.
void emitToken(uint token, int repeatCount);

// Returns the token of a match at distance 1.
uint getMatchToken(int matchLength) { return uint(FIRST_MATCH_TOKEN + matchLength - MIN_MATCH_LENGTH); }

void emitSegment(Segment segment) {
  if (segment.startsRow) emitToken(PAETH_FILTER_TYPE, 1);
  for (int i = 0; i < SEGMENT_BYTES; i++) {
    if (i >= segment.firstLiteral && i < segment.endLiteral) emitToken(getByte(segment, i), 1);
  }
  if (segment.zeroRunLength == 0) return;

  // A run is one literal zero and then matches. A remainder that is too short for a match becomes literals.
  int matchedLength = segment.zeroRunLength - 1;
  int remainder = matchedLength % MAX_MATCH_LENGTH;
  emitToken(0u, remainder < MIN_MATCH_LENGTH ? 1 + remainder : 1);
  emitToken(getMatchToken(MAX_MATCH_LENGTH), matchedLength / MAX_MATCH_LENGTH);
  if (remainder >= MIN_MATCH_LENGTH) emitToken(getMatchToken(remainder), 1);
}
