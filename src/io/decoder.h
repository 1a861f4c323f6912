/* A stream that converts the bytes of another one, by unpacking them or changing their encoding.
 * It does the buffering, and notices damage; a TfCodec only makes the call to a library. */

#pragma once

#include "io/stream.h"

/* What one call of a codec has to work on, and what it did. */
typedef struct {
  TfText input;
  char *output;
  size_t room; /* in @output; at least TF_STREAM_MIN_READ */

  size_t n_read;
  size_t n_written;
  bool is_unfinished; /* the data must not end here; this is kept from call to call */
} TfConversion;

typedef struct {
  /* Converts as much as it can. Returns the reason if the data is damaged, and otherwise NULL. */
  const char *(*convert) (void *state, TfConversion *conversion);

  GDestroyNotify free_state;
} TfCodec;

/* Takes @inner, and @state, which may be NULL. */
TfStream *tf_decoder_new (TfStream *inner, const TfCodec *codec, void *state);
