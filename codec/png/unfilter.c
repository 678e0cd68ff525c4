// This is C because Go has no vector types. A filter treats each channel independently and identically, so a pixel can
// be expanded to RGBA first and then unfiltered as one vector.
#include "unfilter.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

typedef uint8_t u8x16 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef int16_t i16x8 __attribute__((vector_size(16)));

INLINE u8x16 to_vector(uint32_t pixel) { return (u8x16)(u32x4){pixel}; }

INLINE uint32_t to_pixel(u8x16 vector) { return ((u32x4)vector)[0]; }

INLINE i16x8 widen(u8x16 vector) {
  const u8x16 indices = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
  return (i16x8)__builtin_shuffle(vector, (u8x16){0}, indices);
}

INLINE u8x16 narrow(i16x8 vector) {
  const u8x16 indices = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
  return __builtin_shuffle((u8x16)vector, (u8x16){0}, indices);
}

INLINE i16x8 select_lanes(i16x8 mask, i16x8 if_set, i16x8 if_clear) { return (if_set & mask) | (if_clear & ~mask); }

// Adds a residual to a widened prediction, modulo 256 in each lane.
INLINE i16x8 add_residual(i16x8 prediction, u8x16 residual) {
  return (i16x8)((u8x16)widen(residual) + (u8x16)prediction);
}

// The Paeth predictor without absolute values, as Fabian Giesen derived it for stb_image.
INLINE i16x8 predict_paeth(i16x8 left, i16x8 up, i16x8 up_left) {
  i16x8 threshold = 3 * up_left - up - left;
  i16x8 is_left_lower = left < up;
  i16x8 low = select_lanes(is_left_lower, left, up);
  i16x8 high = select_lanes(is_left_lower, up, left);
  return select_lanes(threshold > low, select_lanes(high > threshold, up_left, low), high);
}

// Loads pixel x of a row as RGBA. For 3 channels it reads one extra byte, which the caller replaces with opaque alpha.
INLINE u8x16 load_residual(const uint8_t *row, size_t x, int channel_count) {
  const uint8_t *source = row + x * channel_count;
  uint32_t pixel;
  if (channel_count >= 3) {
    memcpy(&pixel, source, 4);
  } else {
    pixel = source[0] * 0x010101u | (uint32_t)source[channel_count - 1] << 24;
  }
  return to_vector(pixel);
}

// Decodes columns [start, end) of one row, whose first byte is its filter type.
INLINE int unfilter_row(const uint8_t *filtered, int channel_count, uint32_t *dst, const uint32_t *above, size_t start,
                        size_t end) {
  const uint32_t opaque_mask = channel_count % 2 ? 0xff000000 : 0;
  const uint8_t *row = filtered + 1;
  const int filter = filtered[0];
  u8x16 left = to_vector(start ? dst[start - 1] : 0);

  switch (filter) {
  case FILTER_NONE:
    for (size_t x = start; x < end; x++) {
      dst[x] = to_pixel(load_residual(row, x, channel_count)) | opaque_mask;
    }
    return 1;
  case FILTER_SUB:
    for (size_t x = start; x < end; x++) {
      left += load_residual(row, x, channel_count);
      dst[x] = to_pixel(left) | opaque_mask;
    }
    return 1;
  case FILTER_UP:
    for (size_t x = start; x < end; x++) {
      dst[x] = to_pixel(load_residual(row, x, channel_count) + to_vector(above[x])) | opaque_mask;
    }
    return 1;
  }

  i16x8 wide_left = widen(left);
  i16x8 up_left = widen(to_vector(start ? above[start - 1] : 0));
  switch (filter) {
  case FILTER_AVERAGE:
    for (size_t x = start; x < end; x++) {
      i16x8 up = widen(to_vector(above[x]));
      wide_left = add_residual((wide_left + up) >> 1, load_residual(row, x, channel_count));
      dst[x] = to_pixel(narrow(wide_left)) | opaque_mask;
    }
    return 1;
  case FILTER_PAETH:
    for (size_t x = start; x < end; x++) {
      i16x8 up = widen(to_vector(above[x]));
      wide_left = add_residual(predict_paeth(wide_left, up, up_left), load_residual(row, x, channel_count));
      dst[x] = to_pixel(narrow(wide_left)) | opaque_mask;
      up_left = up;
    }
    return 1;
  }
  return 0;
}

// With the average and Paeth filters, each pixel depends on the previous one. Interleaving short spans of several rows
// gives the processor independent instructions to execute meanwhile.
enum { INTERLEAVED_ROWS = 4, INTERLEAVED_COLUMNS = 4 };

INLINE int unfilter_tile(const uint8_t *filtered, int channel_count, uint32_t *dst, const uint32_t *row_above,
                         size_t width, int row_count, size_t left, size_t right) {
  const size_t stride = 1 + width * channel_count;
  int is_valid = 1;
  for (int top = 0; top < row_count; top += INTERLEAVED_ROWS) {
    int bottom = top + INTERLEAVED_ROWS < row_count ? top + INTERLEAVED_ROWS : row_count;
    int serial_row_count = 0;
    for (int y = top; y < bottom; y++) serial_row_count += filtered[y * stride] >= FILTER_AVERAGE;

    size_t x = left;
    for (; serial_row_count > 1 && x + INTERLEAVED_COLUMNS <= right; x += INTERLEAVED_COLUMNS) {
      for (int y = top; y < bottom; y++) {
        const uint32_t *above = y ? dst + (y - 1) * width : row_above;
        is_valid &=
            unfilter_row(filtered + y * stride, channel_count, dst + y * width, above, x, x + INTERLEAVED_COLUMNS);
      }
    }
    for (int y = top; y < bottom; y++) {
      const uint32_t *above = y ? dst + (y - 1) * width : row_above;
      is_valid &= unfilter_row(filtered + y * stride, channel_count, dst + y * width, above, x, right);
    }
  }
  return is_valid;
}

int png_unfilter(const uint8_t *filtered, int channel_count, uint32_t *dst, const uint32_t *row_above, size_t width,
                 int row_count, size_t left, size_t right) {
  // A constant channel count lets the compiler specialize the loops.
  switch (channel_count) {
  case 1: return unfilter_tile(filtered, 1, dst, row_above, width, row_count, left, right);
  case 2: return unfilter_tile(filtered, 2, dst, row_above, width, row_count, left, right);
  case 3: return unfilter_tile(filtered, 3, dst, row_above, width, row_count, left, right);
  default: return unfilter_tile(filtered, 4, dst, row_above, width, row_count, left, right);
  }
}
