#include "follow/settling.h"

/* OpenTelemetry's SDKs send a batch every five seconds. */
#define USUAL_WAIT (6 * G_TIME_SPAN_SECOND)

/* A root is sent when it ends, which may be long after its first children. */
#define WAIT_FOR_ROOT (30 * G_TIME_SPAN_SECOND)

typedef struct {
  bool has_spans;
  bool has_root;
  bool has_entry; /* a span in which a service was called */
  bool is_young;  /* a span has come within the usual wait */
  bool is_recent; /* or within the wait for a root */
} Trace;

void
tf_settling_note (TfSettling *settling, size_t n_spans, int64_t newest_end, int64_t now)
{
  if (n_spans > 0)
    tf_vector_push (&settling->arrivals,
                    (TfSpanArrival){ .time = now, .n_spans = n_spans, .newest_end = newest_end });
}

bool
tf_settling_advance (TfSettling *settling, int64_t now)
{
  TfSpanArrival *arrivals = settling->arrivals.items;
  size_t n_quiet_before = settling->n_quiet;
  size_t n_over = 0;
  bool has_news;

  while (settling->n_quiet < settling->arrivals.length &&
         now - arrivals[settling->n_quiet].time >= USUAL_WAIT)
    settling->newest_end = arrivals[settling->n_quiet++].newest_end;
  while (n_over < settling->n_quiet && now - arrivals[n_over].time >= WAIT_FOR_ROOT)
    n_over++;
  has_news = settling->n_quiet > n_quiet_before || n_over > 0;

  if (n_over > 0)
    {
      settling->arrivals.length -= n_over;
      settling->n_quiet -= n_over;
      memmove (arrivals, arrivals + n_over, settling->arrivals.length * sizeof *arrivals);
    }
  return has_news;
}

static size_t
count_spans_from (const TfSettling *settling, size_t first_arrival)
{
  size_t count = 0;

  for (size_t i = first_arrival; i < settling->arrivals.length; i++)
    count += settling->arrivals.items[i].n_spans;
  return count;
}

/* Spans lie in the order of their arrival. */
static Trace *
survey_traces (const TfSettling *settling, const TfRecording *recording)
{
  Trace *traces = g_new0 (Trace, recording->traces.length + 1);
  size_t n_young = count_spans_from (settling, settling->n_quiet);
  size_t n_recent = count_spans_from (settling, 0);

  for (size_t i = 0; i < recording->spans.length; i++)
    {
      const TfSpan *span = &recording->spans.items[i];
      Trace *trace = &traces[span->trace];

      trace->has_spans = true;
      trace->has_root |= !span->has_reference;
      trace->has_entry |= span->kind == TF_SPAN_SERVER || span->kind == TF_SPAN_CONSUMER;
      trace->is_young = recording->spans.length - i <= n_young;
      trace->is_recent = recording->spans.length - i <= n_recent;
    }
  return traces;
}

/* That is so if the callers of the services report elsewhere, as a gateway or a browser may. */
static bool
are_roots_elsewhere (const Trace *traces, size_t n_traces)
{
  size_t n_with_root = 0;
  size_t n_without = 0;

  for (size_t i = 0; i < n_traces; i++)
    if (traces[i].has_spans && !traces[i].is_young)
      {
        n_with_root += traces[i].has_root;
        n_without += !traces[i].has_root;
      }
  return n_without > n_with_root;
}

bool
tf_settling_hold_back (const TfSettling *settling, TfRecording *copy)
{
  g_autofree Trace *traces = NULL;
  bool needs_no_root;
  size_t n_kept = 0;

  if (settling->arrivals.length == 0)
    return false;

  traces = survey_traces (settling, copy);
  needs_no_root = are_roots_elsewhere (traces, copy->traces.length);
  for (size_t i = 0; i < copy->spans.length; i++)
    {
      uint32_t index = copy->spans.items[i].trace;
      Trace trace = traces[index];
      bool has_top = trace.has_root || (trace.has_entry && needs_no_root);

      if (!copy->traces.items[index].is_joinable || !trace.is_recent ||
          (!trace.is_young && has_top))
        copy->spans.items[n_kept++] = copy->spans.items[i];
    }
  if (n_kept == copy->spans.length)
    return false;
  copy->spans.length = n_kept;
  return true;
}

void
tf_settling_clear (TfSettling *settling)
{
  tf_vector_clear (&settling->arrivals);
  *settling = (TfSettling){ 0 };
}
