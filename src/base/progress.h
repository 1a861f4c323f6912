/* How far a load has come. Any thread may add to it or read it. Zeroed memory is a fresh one. */

#pragma once

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
  atomic_uint_fast64_t bytes_read;
  atomic_uint_fast64_t bytes_expected; /* 0 while unknown, as for a pipe */
} TfProgress;

/* From 0 to 1, or negative while the size is unknown. */
static inline double
tf_progress_get_fraction (TfProgress *progress)
{
  uint64_t read = progress->bytes_read;
  uint64_t expected = progress->bytes_expected;

  if (expected == 0)
    return -1;
  return read < expected ? (double) read / (double) expected : 1;
}
