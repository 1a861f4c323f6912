/* Turns the traced calls of a thread into the intervals of a recording. */

#pragma once

#include "import/reader.h"

/* Nanoseconds, within TF_MAX_TIME. */
typedef struct {
  int64_t start;
  int64_t end;
  uint32_t function;
  uint32_t rank;       /* for the reader: settles the order of calls with equal times */
  uint32_t attributes; /* a set of the recording's, or TF_NONE */
} TfTracedCall;

typedef TF_VECTOR (TfTracedCall) TfTracedCalls;

/* By start, and the longer first. Equal ones keep their order. */
void tf_traced_calls_sort (TfTracedCall *calls, size_t n_calls);

/* @calls are in order of start, the outer before the inner. At each instant, the stack is the calls
 * then open: one that outlives its caller goes on beneath that one's caller. @sample has the thread
 * and the metric, which is in microseconds. */
void tf_reader_add_calls (TfReader *reader, const TfTracedCall *calls, size_t n_calls,
                          TfSample sample);

/* Warns that @count calls never end. */
void tf_reader_warn_of_open_calls (TfReader *reader, size_t count);

/* Warns that @count ends belong to no call. */
void tf_reader_warn_of_stray_ends (TfReader *reader, size_t count);

/* Rounds @count steps of @step nanoseconds. Fails beyond TF_MAX_TIME. */
bool tf_time_from_double (double count, int64_t step, int64_t *nanoseconds);
