// Wrappers for the parts of libvpx that cgo cannot use: macros, variadic functions and unions.
#include <vpx/vp8cx.h>
#include <vpx/vpx_encoder.h>

// libvpx retains a pointer to the configuration, so both are allocated in C memory.
typedef struct {
  vpx_codec_ctx_t codec;
  vpx_codec_enc_cfg_t config;
} encoder_state;

static inline vpx_codec_err_t init_encoder(encoder_state *state) {
  return vpx_codec_enc_init(&state->codec, vpx_codec_vp9_cx(), &state->config, 0);
}

static inline vpx_codec_err_t set_control(encoder_state *state, int id, int value) {
  return vpx_codec_control_(&state->codec, id, value);
}

static inline vpx_codec_err_t set_active_map(encoder_state *state, unsigned char *blocks, unsigned row_count,
                                             unsigned column_count) {
  vpx_active_map_t map = {.active_map = blocks, .rows = row_count, .cols = column_count};
  return vpx_codec_control(&state->codec, VP8E_SET_ACTIVEMAP, &map);
}

// Returns the output of the last vpx_codec_encode call, or an empty buffer if there is none.
static inline vpx_fixed_buf_t get_packet(encoder_state *state) {
  vpx_codec_iter_t iterator = NULL;
  const vpx_codec_cx_pkt_t *packet = vpx_codec_get_cx_data(&state->codec, &iterator);
  if (!packet) return (vpx_fixed_buf_t){0};
  return (vpx_fixed_buf_t){.buf = packet->data.frame.buf, .sz = packet->data.frame.sz};
}
