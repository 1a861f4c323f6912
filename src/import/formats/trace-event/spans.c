/* Pairs the events of each thread into calls, and puts those in order. */

#include "import/formats/trace-event/private.h"

/* Of calls with equal times, those made of a B and an E are the outer ones. */
#define RANK_WHOLE 0x80000000U

/* A B event. */
typedef struct {
  uint32_t event;
  uint32_t outer; /* the open one of the same name before it, or TF_NONE */
  uint32_t label;
  bool is_closed;
} Opening;

typedef struct {
  TfEventReader *reader;
  TfTracedCalls calls; /* of the current track */

  TfNames labels;
  TfIds innermost; /* for each label: its last opening that is not closed, or TF_NONE */
  TF_VECTOR (Opening) openings;
  size_t n_open;
  size_t n_stray;
} Pairing;

static void
add_call (Pairing *pairing, uint32_t index, int64_t end)
{
  const TfEventReader *reader = pairing->reader;
  const TfEvent *event = &reader->events.items[index];
  uint32_t rank = reader->is_llvm ? (uint32_t) reader->events.length - index : index;

  tf_vector_push (&pairing->calls, (TfTracedCall){
                                       .start = event->time,
                                       .end = MAX (end, event->time),
                                       .function = event->function,
                                       .rank = event->phase == 'B' ? rank : rank | RANK_WHOLE,
                                       .attributes = event->attributes,
                                   });
}

static uint32_t
find_label (Pairing *pairing, uint32_t function)
{
  uint32_t label =
      tf_names_add (&pairing->labels,
                    tf_function_get_label (
                        tf_functions_get (&pairing->reader->reader.recording->functions,
                                          function)));

  if (label == pairing->innermost.length)
    tf_vector_push (&pairing->innermost, TF_NONE);
  return label;
}

static void
close_opening (Pairing *pairing, size_t index, int64_t time)
{
  Opening *opening = &pairing->openings.items[index];

  add_call (pairing, opening->event, time);
  opening->is_closed = true;
  pairing->innermost.items[opening->label] = opening->outer;
  while (pairing->openings.length > 0 && tf_vector_last (&pairing->openings)->is_closed)
    pairing->openings.length--;
}

static void
pair_edge (Pairing *pairing, uint32_t index)
{
  const TfEvent *event = &pairing->reader->events.items[index];
  uint32_t label = event->function != TF_NONE ? find_label (pairing, event->function) : TF_NONE;
  uint32_t innermost = label != TF_NONE ? pairing->innermost.items[label]
                                        : (uint32_t) pairing->openings.length - 1;

  if (event->phase == 'B' && label != TF_NONE)
    {
      pairing->innermost.items[label] = (uint32_t) pairing->openings.length;
      tf_vector_push (&pairing->openings,
                      (Opening){ .event = index, .outer = innermost, .label = label });
    }
  else if (innermost < pairing->openings.length)
    {
      TfEvent *begin = &pairing->reader->events.items[pairing->openings.items[innermost].event];

      begin->attributes = tf_arguments_join (&pairing->reader->reader.recording->attributes,
                                             begin->attributes, event->attributes);
      close_opening (pairing, innermost, event->time);
    }
  else
    pairing->n_stray++;
}

static int
compare_times (const void *a, const void *b, void *data)
{
  const TfEvent *events = data;

  return TF_COMPARE (events[*(const uint32_t *) a].time, events[*(const uint32_t *) b].time);
}

/* @next links the events of a track, from @first. */
static void
pair_track (Pairing *pairing, uint32_t first, const uint32_t *next)
{
  const TfEvent *events = pairing->reader->events.items;
  g_auto (TfIds) edges = { 0 };
  g_auto (TfIds) sources = { 0 }; /* the open b events */
  int64_t last_time = INT64_MIN;

  for (uint32_t i = first; i != TF_NONE; i = next[i])
    {
      last_time = MAX (last_time, events[i].end);
      if (events[i].phase == 'X')
        add_call (pairing, i, events[i].end);
      else if (events[i].phase == 'b')
        tf_vector_push (&sources, i);
      else if (events[i].phase != 'e')
        tf_vector_push (&edges, i);
      else if (sources.length > 0)
        add_call (pairing, tf_vector_pop (&sources), events[i].time);
      else
        pairing->n_stray++;
    }

  tf_vector_sort (&edges, compare_times, events);
  for (size_t i = 0; i < edges.length; i++)
    pair_edge (pairing, edges.items[i]);

  for (; pairing->openings.length > 0; pairing->n_open++)
    close_opening (pairing, pairing->openings.length - 1, last_time);
  for (; sources.length > 0; pairing->n_open++)
    add_call (pairing, tf_vector_pop (&sources), last_time);
}

static int
compare_calls (const void *first, const void *second, void *data)
{
  const TfTracedCall *a = first;
  const TfTracedCall *b = second;

  if (a->start != b->start)
    return TF_COMPARE (a->start, b->start);
  return a->end != b->end ? TF_COMPARE (b->end, a->end) : TF_COMPARE (a->rank, b->rank);
}

static bool
is_in_order (const TfTracedCalls *calls)
{
  for (size_t i = 1; i < calls->length; i++)
    if (compare_calls (&calls->items[i - 1], &calls->items[i], NULL) > 0)
      return false;
  return true;
}

/* Tracers write a call when it starts, or when it ends. The second order becomes the first in
 * linear time: going backwards, a call is done once one comes that it does not contain. */
static void
sort_calls (TfTracedCalls *calls)
{
  TfTracedCalls open = { 0 };
  size_t n_left = calls->length;

  if (is_in_order (calls))
    return;
  for (size_t i = calls->length; i-- > 0;)
    {
      TfTracedCall call = calls->items[i];

      while (open.length > 0 && compare_calls (tf_vector_last (&open), &call, NULL) > 0)
        calls->items[--n_left] = tf_vector_pop (&open);
      tf_vector_push (&open, call);
    }
  while (open.length > 0)
    calls->items[--n_left] = tf_vector_pop (&open);
  tf_vector_clear (&open);

  if (!is_in_order (calls))
    tf_vector_sort (calls, compare_calls, NULL);
}

static void
add_track (Pairing *pairing, uint32_t track)
{
  TfReader *reader = &pairing->reader->reader;
  TfSample sample = {
    .thread = tf_tracks_add_thread (&pairing->reader->tracks, track, reader),
    .metric = tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_TIME),
                                       &tf_unit_microseconds),
  };

  sort_calls (&pairing->calls);
  tf_reader_add_calls (reader, pairing->calls.items, pairing->calls.length, sample);
}

bool
tf_event_reader_finish_spans (TfEventReader *self)
{
  size_t n_tracks = self->tracks.pairs.keys.length;
  g_autofree uint32_t *first = tf_ids_new_unset (n_tracks);
  g_autofree uint32_t *next = tf_new_large (uint32_t, self->events.length + 1);
  Pairing pairing = { .reader = self };
  bool takes_time = false;

  for (uint32_t i = (uint32_t) self->events.length; i-- > 0;)
    {
      next[i] = first[self->events.items[i].track];
      first[self->events.items[i].track] = i;
    }

  for (uint32_t track = 0; track < n_tracks; track++)
    {
      pairing.calls.length = 0;
      pair_track (&pairing, first[track], next);
      for (size_t i = 0; i < pairing.calls.length; i++)
        takes_time |= pairing.calls.items[i].end > pairing.calls.items[i].start;
      if (pairing.calls.length > 0)
        add_track (&pairing, track);
    }
  tf_vector_clear (&self->events);
  tf_reader_warn_of_open_calls (&self->reader, pairing.n_open);
  tf_reader_warn_of_stray_ends (&self->reader, pairing.n_stray);

  tf_vector_clear (&pairing.calls);
  tf_names_clear (&pairing.labels);
  tf_ids_clear (&pairing.innermost);
  tf_vector_clear (&pairing.openings);
  return takes_time;
}
