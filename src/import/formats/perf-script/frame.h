/* A frame in `perf script` output. Every text points into its line. */

#pragma once

#include "base/text.h"

/* ADDRESS SYMBOL[+0xOFFSET] [(MODULE[+0xOFFSET])] */
typedef struct {
  TfText symbol;
  TfText module;
  bool is_inlined;
  const char *line; /* where it starts */
} TfPerfFrame;

/* perf pads an address to this many characters. */
#define TF_PERF_ADDRESS_WIDTH 16

bool tf_perf_parse_frame (TfText line, TfPerfFrame *frame);
