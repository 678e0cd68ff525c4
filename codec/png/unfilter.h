#include <stddef.h>
#include <stdint.h>

// Reverses the PNG filters for columns [left, right) of row_count rows, and expands each pixel to RGBA in dst.
//
// Each row of filtered is a filter type followed by width pixels of channel_count bytes. row_above is the decoded row
// before the first. The columns before left must already be decoded in every row. Returns 0 if a filter type is
// invalid.
int png_unfilter(const uint8_t *filtered, int channel_count, uint32_t *dst, const uint32_t *row_above, size_t width,
                 int row_count, size_t left, size_t right);
