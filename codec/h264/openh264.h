// Wrappers for the methods of an OpenH264 encoder, because cgo cannot call function pointers.
#include <wels/codec_api.h>

static inline int get_default_parameters(ISVCEncoder *encoder, SEncParamExt *parameters) {
  return (*encoder)->GetDefaultParams(encoder, parameters);
}

static inline int init_encoder(ISVCEncoder *encoder, const SEncParamExt *parameters) {
  int trace_level = WELS_LOG_QUIET;
  (*encoder)->SetOption(encoder, ENCODER_OPTION_TRACE_LEVEL, &trace_level);
  return (*encoder)->InitializeExt(encoder, parameters);
}

static inline int encode_frame(ISVCEncoder *encoder, const SSourcePicture *picture, SFrameBSInfo *output) {
  return (*encoder)->EncodeFrame(encoder, picture, output);
}
