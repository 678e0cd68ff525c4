// libjpeg reports errors with longjmp, which cannot cross Go frames.
#include "decode.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

// Each scan of a progressive file costs a pass over the image, however few bytes it has.
enum { MAX_SCANS = 100 };

typedef struct {
  struct jpeg_decompress_struct decoder;  // first, so that callbacks can cast their argument
  struct jpeg_error_mgr errors;
  struct jpeg_progress_mgr progress;
  jmp_buf error_jump;
  jpeg_info *info;
} decode_state;

static void handle_error(j_common_ptr common) {
  decode_state *state = (decode_state *)common;
  state->errors.format_message(common, state->info->message);
  longjmp(state->error_jump, 1);
}

// Treats missing data as an error. By default, libjpeg fills it with gray and continues.
static void handle_message(j_common_ptr common, int level) {
  int code = common->err->msg_code;
  int is_warning = level < 0;
  if (is_warning && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC)) {
    handle_error(common);
  }
}

static void check_scan_count(j_common_ptr common) {
  decode_state *state = (decode_state *)common;
  if (state->decoder.input_scan_number <= MAX_SCANS) return;
  snprintf(state->info->message, sizeof state->info->message, "more than %d scans", MAX_SCANS);
  longjmp(state->error_jump, 1);
}

static void read_header(decode_state *state, const uint8_t *data, size_t size) {
  j_decompress_ptr decoder = &state->decoder;
  jpeg_create_decompress(decoder);
  decoder->progress = &state->progress;
  jpeg_mem_src(decoder, data, size);
  jpeg_read_header(decoder, TRUE);

  state->info->width = decoder->image_width;
  state->info->height = decoder->image_height;
  state->info->is_cmyk = decoder->out_color_space == JCS_CMYK;
  state->info->is_inverted = decoder->saw_Adobe_marker;
  state->info->is_single_scan = !jpeg_has_multiple_scans(decoder);
}

static void read_rows(decode_state *state, uint8_t *pixels, unsigned top, unsigned bottom) {
  j_decompress_ptr decoder = &state->decoder;
  if (!state->info->is_cmyk) decoder->out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(decoder);
  if (top > 0) jpeg_skip_scanlines(decoder, top);
  while (decoder->output_scanline < bottom) {
    JSAMPROW row = pixels + (size_t)4 * decoder->output_width * decoder->output_scanline;
    jpeg_read_scanlines(decoder, &row, 1);
  }
}

int jpeg_decode(const uint8_t *data, size_t size, uint8_t *pixels, unsigned top, unsigned bottom, jpeg_info *info) {
  decode_state state = {.info = info, .progress.progress_monitor = check_scan_count};
  state.decoder.err = jpeg_std_error(&state.errors);
  state.errors.error_exit = handle_error;
  state.errors.emit_message = handle_message;

  if (!setjmp(state.error_jump)) {
    read_header(&state, data, size);
    if (pixels) read_rows(&state, pixels, top, bottom);
  }
  jpeg_destroy_decompress(&state.decoder);
  return info->message[0] == '\0';
}
