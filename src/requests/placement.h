/* Where the samples of a profile lie among the spans of traces that were recorded with it. */

#pragma once

#include "model/recording.h"

/* What became of a sample. The first ones are placed. */
typedef enum {
  TF_PLACED_BY_ID,
  TF_PLACED_BY_THREAD,
  TF_PLACED_BY_TIME,   /* its thread is the only one that works, and there is only one with spans */
  TF_UNPLACED_OUTSIDE, /* its thread was in no span */
  TF_UNPLACED_UNKNOWN_SPAN, /* no span has its id */
  TF_UNPLACED_NO_THREAD,    /* no span names its thread */
  TF_UNPLACED_AMBIGUOUS,    /* several requests fit */
  TF_UNPLACED_NO_CLOCK,     /* its file has no wall time */
  TF_UNPLACED_NO_TIME,      /* it has neither an id nor a time */
  TF_UNPLACED_NO_DURATION,  /* its file weighs something else, such as memory */
  TF_N_FATES,
} TfFate;

#define TF_FIRST_UNPLACED TF_UNPLACED_OUTSIDE

/* A sample, or the part of one that lies in a span. Times are nanoseconds since 1970. */
typedef struct {
  int64_t from;  /* TF_NO_TIME if only an id has placed it */
  int64_t to;    /* the same, unless it is an interval */
  double weight; /* the nanoseconds that it stands for */
  uint32_t span;
  uint32_t stack;
} TfPlacement;

typedef TF_VECTOR (TfPlacement) TfPlacements;
