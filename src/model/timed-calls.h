/* Calls whose start and end were recorded beside the samples of their thread: those of a probed
 * function, and the events of a JVM that have a duration. Unlike the calls of a trace file, they
 * are no samples themselves. The samples say what happened in them. */

#pragma once

#include "model/spans.h"

/* The group of the probes that Tailfire sets has this name and a number. Its events have the other
 * two names. */
#define TF_PROBE_GROUP_PREFIX "tailfire_"
#define TF_PROBE_ENTRY "call"
#define TF_PROBE_RETURN "return"

/* The fields of those events. The last two are only in a Go program, whose stacks move. */
#define TF_PROBE_STACK_POINTER "sp"
#define TF_PROBE_GOROUTINE "goroutine"
#define TF_PROBE_STACK_BASE "stack_base"

/* A reader lists these, and pairs them into calls when it finishes. */
typedef struct {
  int64_t time;
  uint64_t goroutine; /* or 0 */
  uint64_t depth;     /* in the stack; the entry and the return of one call have the same */
  uint32_t thread;
  bool is_return;
} TfProbeHit;

typedef TF_VECTOR (TfProbeHit) TfProbeHits;

/* Once the reader has finished, a call stands after the one that it lies in. */
typedef struct {
  int64_t from; /* nanoseconds, on the clock of the samples */
  int64_t to;
  uint64_t goroutine; /* or 0 for a call that stays on its thread */
  TfSpanId span_id;   /* of the span of a trace that it is a part of, or TF_INVALID_SPAN_ID */

  uint32_t function;
  uint32_t stack; /* in which it was made, or TF_ROOT if that is unknown */
  uint32_t thread;
  uint32_t attributes;
  uint32_t parent; /* or TF_NONE */
  uint32_t file;
  bool is_of_runtime; /* such as a compilation in the JVM, which is no request */
} TfTimedCall;

typedef TF_VECTOR (TfTimedCall) TfTimedCalls;
