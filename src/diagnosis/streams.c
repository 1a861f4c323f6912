#include "diagnosis/streams.h"

#include "diagnosis/part-totals.h"
#include "requests/operations.h"

/* A stream spends this share of its time in one span, rather than waiting for calls. */
#define MIN_SHARE 0.9

/* Its median lasts this long if its name suggests a stream, and that long if not. */
#define MIN_NAMED_DURATION G_TIME_SPAN_SECOND
#define MIN_DURATION (5 * G_TIME_SPAN_SECOND)

static bool
contains_any (const char *name, const char *const *words)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  for (; *words != NULL; words++)
    if (strstr (lower, *words) != NULL)
      return true;
  return false;
}

/* Beneath the root, a name such as `SELECT events` suggests nothing. */
static bool
suggests_stream (const TfFunction *name, bool is_root)
{
  static const char *const clear_words[] = { "stream", "watch", "subscribe", "socket", NULL };
  static const char *const vague_words[] = { "events", "poll", "listen", "/sse", "/ws", NULL };
  const char *operation = tf_function_get_operation (name);

  return contains_any (operation, clear_words) ||
         (is_root && contains_any (operation, vague_words));
}

static bool
is_stream (const TfRequestTable *table, uint32_t endpoint, TfRankRange range)
{
  const TfProfile *profile = table->view->profile;
  g_auto (TfIds) rows = tf_range_list (range);
  g_auto (TfSeries) durations = tf_request_table_rank (table, &rows);
  double median = tf_series_get_quantile (&durations, 0.5);
  g_auto (TfPartTotals) totals = { 0 };

  if (median < MIN_NAMED_DURATION)
    return false;

  tf_part_totals_add (&totals, table, &rows);
  for (size_t i = 0; i < totals.list.length; i++)
    {
      const TfRequestPart *part = &table->parts.list.items[totals.list.items[i].part];
      bool is_root = i == 0;

      if (totals.list.items[i].time <
          MIN_SHARE * tf_series_get_mean (&durations) * (double) rows.length)
        continue;
      if (is_root && part->kind == TF_PART_OWN && median >= MIN_DURATION)
        return true;
      return suggests_stream (tf_functions_get (&profile->traces->names, part->name), is_root) ||
             (is_root &&
              suggests_stream (tf_functions_get (&profile->endpoints.names, endpoint), true));
    }
  return false;
}

/* What was quick in the base and now hangs is no stream. */
bool
tf_endpoint_is_stream (const TfRequestTable *table, uint32_t endpoint)
{
  TfEndpointRows rows = table->endpoints.items[endpoint];

  return is_stream (table, endpoint, rows.other) &&
         (tf_range_count (rows.base) == 0 || is_stream (table, endpoint, rows.base));
}
