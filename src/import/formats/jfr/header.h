/* The header of a chunk of Java Flight Recorder. */

#pragma once

#include "io/bytes.h"

#define TF_JFR_MAGIC TF_TEXT ("FLR\0")
#define TF_JFR_HEADER_SIZE 68

/* Where it has its fields, which are big-endian. */
enum {
  TF_JFR_AT_VERSION = 4,
  TF_JFR_AT_SIZE = 8,
  TF_JFR_AT_START = 32,
  TF_JFR_AT_START_TICKS = 48,
  TF_JFR_AT_TICKS_PER_SECOND = 56,
  TF_JFR_AT_STATE = 64,
};

static inline uint64_t
tf_jfr_get_header_number (TfText header, size_t offset)
{
  return GUINT64_SWAP_LE_BE (tf_text_get_number (header, offset, sizeof (uint64_t)));
}
