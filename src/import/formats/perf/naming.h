/* How perf and its relatives name things, in text and in binary recordings alike. */

#pragma once

#include "model/recording.h"

/* The event of `perf record --off-cpu`. */
#define TF_PERF_OFF_CPU "offcpu-time"

/* The name of the metric that @event counts, for the caller to free. How and on which kind of core
 * it was sampled is no part of that: `cycles:ppp`, `cycles/freq=99/` and `cpu_atom/cycles/P` are
 * all `cycles`, but `sched:sched_switch` stays. */
char *tf_perf_name_metric (TfText event);

const TfMetricUnit *tf_perf_get_unit (TfText metric);

/* A timestamp in nanoseconds, or TF_NO_TIME. perf gives the sums of short waits that it writes at
 * the end of a recording a dummy one, centuries ahead. */
static inline int64_t
tf_perf_get_time (uint64_t timestamp)
{
  return timestamp <= TF_MAX_TIME ? (int64_t) timestamp : TF_NO_TIME;
}

/* perf-map-agent joins inlined Java methods with arrows, caller first. Removes the first of them
 * from @symbol and returns it; returns an empty text if only one is left. */
TfText tf_perf_take_inliner (TfText *symbol);

/* Adds a thread whose ids are numbers. */
uint32_t tf_perf_add_thread (TfRecording *recording, int32_t id, TfText name, int32_t process_id,
                             TfText process_name);
