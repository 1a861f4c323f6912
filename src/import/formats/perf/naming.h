/* How perf and its relatives name things, in text and in binary recordings alike. */

#pragma once

#include "model/recording.h"

/* `cycles:ppp` is `cycles`, but `sched:sched_switch` stays. */
TfText tf_perf_strip_modifiers (TfText event);

/* @event has no modifiers. */
const TfMetricUnit *tf_perf_get_unit (TfText event);

/* perf-map-agent joins inlined Java methods with arrows, caller first. Removes the first of them
 * from @symbol and returns it; returns an empty text if only one is left. */
TfText tf_perf_take_inliner (TfText *symbol);

/* Adds a thread whose ids are numbers. */
uint32_t tf_perf_add_thread (TfRecording *recording, int32_t id, TfText name, int32_t process_id,
                             TfText process_name);
