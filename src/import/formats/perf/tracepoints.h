/* Reads the scheduler's tracepoints, and Tailfire's probes, from the raw data of samples. Where
 * their fields lie differs between kernels, so a recording carries a description of each. Zeroed
 * memory knows none. */

#pragma once

#include "import/formats/perf/record.h"

typedef struct {
  size_t offset;
  size_t size;
} TfTracepointField;

typedef struct {
  bool is_known;
  uint64_t id;
  TfTracepointField thread_id; /* of the thread that is switched in, or woken */
  TfTracepointField state;     /* of the thread that is switched out */
} TfTracepoint;

typedef struct {
  TfTracepointField stack_pointer;
  TfTracepointField goroutine;
  TfTracepointField stack_base;
} TfProbeLayout;

typedef struct {
  TfProbeLayout probes; /* all have the same */
  TfTracepoint sched_switch;
  TfTracepoint sched_waking;
  TfTracepoint sched_wakeup;
} TfTracepoints;

void tf_tracepoints_describe (TfTracepoints *tracepoints, TfText tracing_data);

/* Adds to @recording what @sample, which is of @event and of its @thread, tells. */
void tf_tracepoints_read (const TfTracepoints *tracepoints, const TfPerfEvent *event,
                          const TfPerfSample *sample, uint32_t thread, TfRecording *recording);
