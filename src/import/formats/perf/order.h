/* Puts records back in order of time, since the buffers of processors are written in turns. Zeroed
 * memory is an empty queue. */

#pragma once

#include "import/formats/perf/record.h"

typedef struct {
  int64_t time;
  TfPerfRecord record; /* its body is a copy */
} TfQueuedRecord;

typedef struct {
  TF_VECTOR (TfQueuedRecord) queue;
  int64_t latest;
  int64_t settled; /* the latest time at the end of the round before */
} TfPerfOrder;

/* It owns the body of @record, and frees it with g_free(). */
typedef void (*TfPerfRecordFunc) (TfPerfRecord record, void *data);

/* A record without a time stays behind those before it. */
void tf_perf_order_add (TfPerfOrder *order, TfPerfRecord record, int64_t time);

/* Each buffer was emptied once more, so nothing older than the round before can still come. */
void tf_perf_order_end_round (TfPerfOrder *order, TfPerfRecordFunc release, void *data);

/* In a recording that grows, the next round may be many seconds away. This releases the records
 * that were already old when the last round began. */
void tf_perf_order_release_old (TfPerfOrder *order, TfPerfRecordFunc release, void *data);

/* With @is_sorted false, the records come as they were added. */
void tf_perf_order_flush (TfPerfOrder *order, bool is_sorted, TfPerfRecordFunc release, void *data);
void tf_perf_order_clear (TfPerfOrder *order);
