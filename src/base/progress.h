/* How far a load has come. Any thread may add to it or read it. Zeroed memory is a fresh one. */

#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

typedef struct {
  atomic_uint_fast64_t bytes_read;
  atomic_uint_fast64_t bytes_expected; /* 0 while unknown, as for a pipe */

  /* The monotonic times between which a server is profiling itself, and sends nothing; else 0. */
  _Atomic int64_t wait_start;
  _Atomic int64_t wait_end;
} TfProgress;

/* For how many more seconds that server will be silent, rounded up; or 0. */
static inline unsigned
tf_progress_get_seconds_to_wait (TfProgress *progress)
{
  int64_t left = progress->wait_end - g_get_monotonic_time ();

  return left > 0 ? (unsigned) ((left + G_TIME_SPAN_SECOND - 1) / G_TIME_SPAN_SECOND) : 0;
}

/* From 0 to 1, or negative while the size is unknown. */
static inline double
tf_progress_get_fraction (TfProgress *progress)
{
  uint64_t read = progress->bytes_read;
  uint64_t expected = progress->bytes_expected;
  int64_t start = progress->wait_start;
  int64_t end = progress->wait_end;
  int64_t now = g_get_monotonic_time ();

  if (now < end)
    return (double) (now - start) / (double) (end - start);
  if (expected == 0)
    return -1;
  return read < expected ? (double) read / (double) expected : 1;
}
