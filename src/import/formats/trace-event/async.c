#include "import/formats/trace-event/async.h"

#include "import/formats/trace-event/arguments.h"
#include "import/shared/calls.h"

/* An end is taken for a stray one if so many calls have been opened since its beginning. */
#define MAX_SEARCH_DEPTH 1000

/* The calls of one id, from the start of an outermost one until none is open. */
typedef struct {
  size_t first_call;
  size_t end_call;
  int64_t start;
  int64_t end;
  uint32_t track;
  uint32_t lane;
} Burst;

typedef struct {
  const TfAsyncEvents *events;
  TfReader *reader;
  int64_t last_time;

  TfTracedCalls calls; /* while one is open, its rank is its name among the words */
  TfIds open;
  TF_VECTOR (Burst) bursts;
  size_t n_stray;
  size_t n_unfinished;
} Pairing;

/* An id counts within its category and scope, and within its process unless it says otherwise. */
static char *
make_id (const cJSON *json)
{
  const cJSON *newer_id = tf_json_get (json, "id2");
  TfNumberText buffers[4];
  TfText global = tf_json_get_id (newer_id, "global", &buffers[0]);

  return g_strjoin ("\n", global.length > 0 ? "" : tf_json_get_id (json, "pid", &buffers[1]).data,
                    tf_json_get_text (json, "cat").data, tf_json_get_text (json, "scope").data,
                    global.data, tf_json_get_id (newer_id, "local", &buffers[2]).data,
                    tf_json_get_id (json, "id", &buffers[3]).data, NULL);
}

void
tf_async_events_add (TfAsyncEvents *events, const cJSON *json, TfAsyncEvent event)
{
  g_autofree char *id = make_id (json);

  event.id = tf_names_add (&events->words, tf_text (id));
  event.name = tf_names_add (&events->words, tf_json_get_text (json, "name"));
  tf_vector_push (&events->list, event);
}

void
tf_async_events_merge (TfAsyncEvents *events, const TfAsyncEvents *other, const uint32_t *tracks,
                       const uint32_t *attribute_sets)
{
  for (size_t i = 0; i < other->list.length; i++)
    {
      TfAsyncEvent event = other->list.items[i];

      event.track = tracks[event.track];
      if (event.attributes != TF_NONE)
        event.attributes = attribute_sets[event.attributes];
      event.id = tf_names_add (&events->words, other->words.texts.items[event.id]);
      event.name = tf_names_add (&events->words, other->words.texts.items[event.name]);
      tf_vector_push (&events->list, event);
    }
}

static void
open_call (Pairing *pairing, const TfAsyncEvent *event)
{
  TfText name = pairing->events->words.texts.items[event->name];
  TfTracedCall call = {
    .start = event->time,
    .function = tf_functions_add (&pairing->reader->recording->functions,
                                  name.length > 0 ? name : TF_TEXT ("[unknown]"), TF_TEXT ("")),
    .rank = event->name,
    .attributes = event->attributes,
  };

  if (pairing->open.length == 0)
    tf_vector_push (&pairing->bursts, (Burst){ .first_call = pairing->calls.length,
                                               .start = event->time,
                                               .track = event->track });
  tf_vector_push (&pairing->open, (uint32_t) pairing->calls.length);
  tf_vector_push (&pairing->calls, call);
  tf_vector_last (&pairing->bursts)->end_call = pairing->calls.length;
}

static void
close_call (Pairing *pairing, size_t depth, int64_t time)
{
  TfIds *open = &pairing->open;

  pairing->calls.items[open->items[depth]].end = time;
  tf_vector_last (&pairing->bursts)->end = time;
  open->length--;
  memmove (open->items + depth, open->items + depth + 1,
           (open->length - depth) * sizeof *open->items);
}

/* An end belongs to the innermost open call of its name, or without a name, of any. */
static void
end_call (Pairing *pairing, const TfAsyncEvent *event)
{
  bool has_name = pairing->events->words.texts.items[event->name].length > 0;
  size_t n_open = pairing->open.length;

  for (size_t depth = n_open; depth-- > n_open - MIN (n_open, MAX_SEARCH_DEPTH);)
    if (!has_name || pairing->calls.items[pairing->open.items[depth]].rank == event->name)
      {
        TfTracedCall *call = &pairing->calls.items[pairing->open.items[depth]];

        call->attributes = tf_arguments_join (&pairing->reader->recording->attributes,
                                              call->attributes, event->attributes);
        close_call (pairing, depth, event->time);
        return;
      }
  pairing->n_stray++;
}

static int
compare_events (const void *first, const void *second, void *data)
{
  const TfAsyncEvent *a = first;
  const TfAsyncEvent *b = second;

  return a->id != b->id ? TF_COMPARE (a->id, b->id) : TF_COMPARE (a->time, b->time);
}

/* The events are sorted by id and time. */
static void
pair_events (Pairing *pairing)
{
  const TfAsyncEvent *events = pairing->events->list.items;
  size_t count = pairing->events->list.length;

  for (size_t i = 0; i < count; i++)
    {
      if (events[i].begins)
        open_call (pairing, &events[i]);
      else
        end_call (pairing, &events[i]);

      if (i + 1 < count && events[i + 1].id == events[i].id)
        continue;
      pairing->n_unfinished += pairing->open.length;
      while (pairing->open.length > 0)
        close_call (pairing, pairing->open.length - 1, pairing->last_time);
    }
}

static int
compare_bursts (const void *first, const void *second, void *data)
{
  const Burst *a = first;
  const Burst *b = second;

  if (a->track != b->track)
    return TF_COMPARE (a->track, b->track);
  return a->lane != b->lane ? TF_COMPARE (a->lane, b->lane) : TF_COMPARE (a->start, b->start);
}

static int
compare_ends (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const Burst *) a)->end, ((const Burst *) b)->end);
}

/* Each burst takes the lane that has been free for longest, or a new one. */
static void
assign_lanes (Pairing *pairing)
{
  g_autoptr (GSequence) last_of_lanes = g_sequence_new (NULL);

  tf_vector_sort (&pairing->bursts, compare_bursts, NULL);
  for (size_t i = 0; i < pairing->bursts.length; i++)
    {
      Burst *burst = &pairing->bursts.items[i];
      GSequenceIter *first;

      if (i > 0 && burst[-1].track != burst->track)
        g_sequence_remove_range (g_sequence_get_begin_iter (last_of_lanes),
                                 g_sequence_get_end_iter (last_of_lanes));

      first = g_sequence_get_begin_iter (last_of_lanes);
      burst->lane = (uint32_t) g_sequence_get_length (last_of_lanes);
      if (!g_sequence_iter_is_end (first) &&
          ((const Burst *) g_sequence_get (first))->end <= burst->start)
        {
          burst->lane = ((const Burst *) g_sequence_get (first))->lane;
          g_sequence_remove (first);
        }
      g_sequence_insert_sorted (last_of_lanes, burst, compare_ends, NULL);
    }
}

static uint32_t
add_lane (TfReader *reader, const TfTracks *tracks, const Burst *burst)
{
  uint32_t first_lane = tf_tracks_add_thread (tracks, burst->track, reader);
  TfThread thread = reader->recording->threads.items[first_lane];
  g_autofree char *id = g_strdup_printf ("%s#%u", thread.id, burst->lane + 1);

  if (burst->lane == 0)
    return first_lane;
  return tf_recording_add_thread (reader->recording, tf_text (id), tf_text (thread.name),
                                  tf_text (thread.process_id), tf_text (thread.process_name));
}

void
tf_async_events_finish (TfAsyncEvents *events, const TfTracks *tracks, TfReader *reader)
{
  Pairing pairing = { .events = events, .reader = reader, .last_time = INT64_MIN };
  TfSample sample = { .metric = tf_recording_add_metric (reader->recording,
                                                         TF_TEXT (TF_METRIC_TIME),
                                                         &tf_unit_microseconds) };

  for (size_t i = 0; i < events->list.length; i++)
    pairing.last_time = MAX (pairing.last_time, events->list.items[i].time);
  tf_vector_sort (&events->list, compare_events, NULL);
  pair_events (&pairing);
  assign_lanes (&pairing);

  tf_vector_sort (&pairing.bursts, compare_bursts, NULL);
  for (size_t i = 0; i < pairing.bursts.length && reader->error == NULL; i++)
    {
      const Burst *burst = &pairing.bursts.items[i];
      TfTracedCall *calls = pairing.calls.items + burst->first_call;
      size_t n_calls = burst->end_call - burst->first_call;

      tf_traced_calls_sort (calls, n_calls);
      sample.thread = add_lane (reader, tracks, burst);
      tf_reader_add_calls (reader, calls, n_calls, sample);
    }
  tf_reader_warn_of_open_calls (reader, pairing.n_unfinished);
  tf_reader_warn_of_stray_ends (reader, pairing.n_stray);

  tf_vector_clear (&pairing.calls);
  tf_ids_clear (&pairing.open);
  tf_vector_clear (&pairing.bursts);
}

void
tf_async_events_clear (TfAsyncEvents *events)
{
  tf_names_clear (&events->words);
  tf_vector_clear (&events->list);
}
