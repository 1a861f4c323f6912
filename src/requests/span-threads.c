#include "requests/span-threads.h"

#include <math.h>

/* The first process of every container has this id. */
#define ID_IN_CONTAINER 1

/* The start or the end of a span. */
typedef struct {
  uint32_t track;
  uint32_t span;
  int64_t time;
  int64_t duration;
  bool is_start;
} Edge;

typedef TF_VECTOR (Edge) Edges;

typedef struct {
  const TfRecording *recording;
  TfSpanTracks tracks;
  TfNames threads;
} Listing;

static int64_t
get_id (const TfValue *value)
{
  double number = value != NULL ? tf_value_get_number (value) : NAN;

  return number > 0 && number < (double) INT64_MAX ? (int64_t) number : 0;
}

static uint32_t
add_track (Listing *listing, const TfSpan *span)
{
  TfSpanThread thread = tf_span_get_thread (span, &listing->recording->attributes);
  TfSpanTrack track = {
    .process_id = get_id (thread.process_id),
    .id = get_id (thread.id),
    .name = thread.name != NULL ? thread.name->text.data : "",
  };
  g_autofree char *process = g_strdup_printf (
      "%" G_GINT64_FORMAT " %u %s", track.process_id, span->host,
      tf_functions_get (&listing->recording->functions, span->function)->module.data);
  g_autofree char *key = g_strdup_printf ("%" G_GINT64_FORMAT " %s %s", track.id, process,
                                          track.id == 0 ? track.name : "");
  uint32_t index = tf_names_add (&listing->threads, tf_text (key));

  if (track.process_id == ID_IN_CONTAINER)
    track.process_id = 0;
  if (index >= listing->tracks.length)
    tf_vector_push (&listing->tracks, track);
  return index;
}

/* At one instant, spans end before others start, and the longer starts first. */
static int
compare_edges (const void *first, const void *second, void *data)
{
  const Edge *a = first;
  const Edge *b = second;

  if (a->track != b->track)
    return TF_COMPARE (a->track, b->track);
  if (a->time != b->time)
    return TF_COMPARE (a->time, b->time);
  return a->is_start != b->is_start ? TF_COMPARE (a->is_start, b->is_start)
                                    : TF_COMPARE (b->duration, a->duration);
}

static Edges
list_edges (Listing *listing)
{
  Edges edges = { 0 };

  for (uint32_t i = 0; i < listing->recording->spans.length; i++)
    {
      const TfSpan *span = &listing->recording->spans.items[i];
      Edge edge = { .span = i,
                    .time = span->start * TF_NANOSECONDS_PER_MICROSECOND,
                    .duration = span->duration,
                    .is_start = true };

      if (span->duration <= 0)
        continue;
      edge.track = add_track (listing, span);
      tf_vector_push (&edges, edge);
      edge.time = (span->start + span->duration) * TF_NANOSECONDS_PER_MICROSECOND;
      edge.is_start = false;
      tf_vector_push (&edges, edge);
    }
  tf_vector_sort (&edges, compare_edges, NULL);
  return edges;
}

static void
add_segments (TfSpanTracks *tracks, const TfRecording *recording, const Edges *edges)
{
  g_autofree bool *is_open = g_new0 (bool, recording->spans.length + 1);
  g_autofree uint32_t *n_open_of_trace = g_new0 (uint32_t, recording->traces.length + 1);
  g_auto (TfIds) started = { 0 };
  uint32_t n_open = 0;

  for (size_t i = 0; i < edges->length; i++)
    {
      const Edge *edge = &edges->items[i];
      uint32_t innermost;

      is_open[edge->span] = edge->is_start;
      n_open += edge->is_start ? 1 : -1;
      n_open_of_trace[recording->spans.items[edge->span].trace] += edge->is_start ? 1 : -1;
      if (edge->is_start)
        tf_vector_push (&started, edge->span);
      while (started.length > 0 && !is_open[*tf_vector_last (&started)])
        started.length--;
      if (started.length == 0 || edge[1].time == edge->time)
        continue;

      innermost = *tf_vector_last (&started);
      if (n_open_of_trace[recording->spans.items[innermost].trace] < n_open)
        innermost = TF_NONE;
      tf_vector_push (&tracks->items[edge->track].segments,
                      (TfSpanSegment){ .from = edge->time, .to = edge[1].time, .span = innermost });
    }
}

TfSpanTracks
tf_span_tracks_new (const TfRecording *recording)
{
  Listing listing = { .recording = recording };
  Edges edges = list_edges (&listing);

  add_segments (&listing.tracks, recording, &edges);
  tf_vector_clear (&edges);
  tf_names_clear (&listing.threads);
  return listing.tracks;
}

void
tf_span_tracks_clear (TfSpanTracks *tracks)
{
  for (size_t i = 0; i < tracks->length; i++)
    tf_vector_clear (&tracks->items[i].segments);
  tf_vector_clear (tracks);
}

size_t
tf_span_track_seek (const TfSpanTrack *track, int64_t time)
{
  size_t low = 0;
  size_t high = track->segments.length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (track->segments.items[middle].to <= time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
