#include <stddef.h>
#include <stdint.h>

typedef struct {
  int width, height;
  int is_cmyk;         // pixels are CMYK instead of RGBA
  int is_inverted;     // CMYK values are stored with 255 for no ink
  int is_single_scan;  // rows can be skipped cheaply
  char message[200];
} jpeg_info;

// Fills info and, unless pixels is NULL, decodes rows [top, bottom) into it. On failure, returns 0 and sets
// info->message.
int jpeg_decode(const uint8_t *data, size_t size, uint8_t *pixels, unsigned top, unsigned bottom, jpeg_info *info);
