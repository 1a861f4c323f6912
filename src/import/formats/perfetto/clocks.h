/* Brings the times of a Perfetto trace onto one clock. A snapshot reads several at one instant,
 * which relates them. Zeroed memory knows of none. */

#pragma once

#include "base/index.h"
#include "base/text.h"

#define TF_CLOCK_WALL 1
#define TF_CLOCK_MONOTONIC 3
#define TF_CLOCK_BOOT 6

typedef struct {
  bool is_known;
  bool is_incremental; /* each time counts from the one before */
  uint64_t last;
  uint64_t unit;   /* in nanoseconds */
  uint64_t offset; /* to the common clock; it may wrap around */
} TfClock;

typedef struct {
  TfKeys keys; /* pairs of a sequence and an id */
  TF_VECTOR (TfClock) list;
  uint32_t common; /* the id of the common clock, or 0 */
} TfClocks;

void tf_clocks_read_snapshot (TfClocks *clocks, uint32_t sequence, TfText snapshot);

/* Returns nanoseconds within TF_MAX_TIME. A clock that no snapshot has named is the common one. */
int64_t tf_clocks_convert (TfClocks *clocks, uint32_t sequence, uint32_t id, uint64_t time);

/* What to add to get nanoseconds since 1970, or TF_NO_TIME. */
int64_t tf_clocks_get_wall_offset (TfClocks *clocks);

void tf_clocks_clear (TfClocks *clocks);
