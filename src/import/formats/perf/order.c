#include "import/formats/perf/order.h"

/* How long perf may take to empty the buffers of all processors once, in nanoseconds. */
#define LONGEST_ROUND 250000000

void
tf_perf_order_add (TfPerfOrder *order, TfPerfRecord record, int64_t time)
{
  char *copy = g_malloc (record.body.length + 1);

  record.body.data = memcpy (copy, record.body.data, record.body.length);
  order->latest = MAX (order->latest, time);
  tf_vector_push (&order->queue,
                  (TfQueuedRecord){ time != TF_NO_TIME ? time : order->latest, record });
}

static int
compare_times (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfQueuedRecord *) a)->time, ((const TfQueuedRecord *) b)->time);
}

static void
release_until (TfPerfOrder *order, int64_t time, TfPerfRecordFunc release, void *data)
{
  size_t count = 0;

  for (; count < order->queue.length && order->queue.items[count].time <= time; count++)
    release (order->queue.items[count].record, data);
  order->queue.length -= count;
  if (count > 0)
    memmove (order->queue.items, order->queue.items + count,
             order->queue.length * sizeof (TfQueuedRecord));
}

void
tf_perf_order_end_round (TfPerfOrder *order, TfPerfRecordFunc release, void *data)
{
  tf_vector_sort (&order->queue, compare_times, NULL);
  release_until (order, order->settled, release, data);
  order->settled = order->latest;
}

void
tf_perf_order_release_old (TfPerfOrder *order, TfPerfRecordFunc release, void *data)
{
  if (order->settled <= LONGEST_ROUND)
    return;
  tf_vector_sort (&order->queue, compare_times, NULL);
  release_until (order, order->settled - LONGEST_ROUND, release, data);
}

void
tf_perf_order_flush (TfPerfOrder *order, bool is_sorted, TfPerfRecordFunc release, void *data)
{
  if (is_sorted)
    tf_vector_sort (&order->queue, compare_times, NULL);
  release_until (order, INT64_MAX, release, data);
}

void
tf_perf_order_clear (TfPerfOrder *order)
{
  for (size_t i = 0; i < order->queue.length; i++)
    g_free ((char *) order->queue.items[i].record.body.data);
  tf_vector_clear (&order->queue);
}
