#include "remote/download.h"

/* Cassandra's index of durations knows times only to the hour, so a server may send more. */
static bool
is_in_time (const TfDownload *download, const TfFetchedTrace *trace)
{
  bool has_times = trace->start <= trace->last_start;

  return !has_times ||
         (trace->start < download->time.to && trace->last_start >= download->time.from);
}

size_t
tf_download_add (TfDownload *download, const TfTracePage *page)
{
  g_auto (GStrv) complaints = tf_warnings_list (&page->complaints);
  size_t n_before = download->ids.texts.length;

  for (size_t i = 0; i < page->traces.length; i++)
    {
      TfFetchedTrace trace = page->traces.items[i];
      size_t n_known = download->ids.texts.length;

      if (!is_in_time (download, &trace) ||
          tf_names_add (&download->ids, tf_text (trace.id)) < n_known)
        continue;
      trace.id = g_strdup (trace.id);
      if (trace.json != NULL)
        g_bytes_ref (trace.json);
      tf_vector_push (&download->waiting, trace);
    }

  for (size_t i = 0; complaints[i] != NULL; i++)
    tf_names_add (&download->complaints, tf_text (complaints[i]));
  return download->ids.texts.length - n_before;
}

static int
compare_oldest_first (const void *first, const void *second, void *data)
{
  const TfFetchedTrace *a = first;
  const TfFetchedTrace *b = second;

  return a->start != b->start ? TF_COMPARE (a->start, b->start) : strcmp (b->id, a->id);
}

static void
write_trace (const TfDownload *download, TfText json)
{
  fputs (download->n_written == 0 ? "{\"data\":[\n" : ",\n", download->output);
  fwrite (json.data, 1, json.length, download->output);
}

void
tf_download_write_from (TfDownload *download, int64_t time)
{
  tf_vector_sort (&download->waiting, compare_oldest_first, NULL);
  while (download->waiting.length > 0 && download->n_written < download->limit &&
         tf_vector_last (&download->waiting)->start >= time)
    {
      TfFetchedTrace trace = tf_vector_pop (&download->waiting);

      if (download->listed != NULL)
        g_ptr_array_add (download->listed, g_strdup (trace.id));
      else
        write_trace (download, tf_text_from_bytes (trace.json));
      download->n_written++;
      tf_fetched_trace_clear (&trace);
    }
  download->is_cut |= download->n_written == download->limit && download->waiting.length > 0;
}

void
tf_download_finish (TfDownload *download)
{
  tf_download_write_from (download, INT64_MIN);
  if (download->n_written > 0 && download->listed == NULL)
    fputs ("\n]}\n", download->output);
}

void
tf_download_clear (TfDownload *download)
{
  for (size_t i = 0; i < download->waiting.length; i++)
    tf_fetched_trace_clear (&download->waiting.items[i]);
  tf_vector_clear (&download->waiting);
  tf_names_clear (&download->ids);
  tf_names_clear (&download->complaints);
}
