#include "import/formats/perfetto/spans.h"

#include "import/formats/perfetto/message.h"
#include "import/shared/calls.h"
#include "import/shared/stacks.h"
#include "import/shared/words.h"
#include "io/bytes.h"

/* The time of spans that lie on no thread, beside that of others. */
#define METRIC_ASYNCHRONOUS "async"

enum {
  EVENT_ANNOTATION = 4,
  EVENT_LEGACY = 6,
  EVENT_TYPE = 9,
  EVENT_NAME_ID = 10,
  EVENT_TRACK = 11,
  EVENT_NAME = 23,
  TYPE_BEGIN = 1,
  TYPE_END = 2,

  LEGACY_NAME_ID = 1,
  LEGACY_PHASE = 2,
  LEGACY_DURATION = 3,

  ANNOTATION_KEY_ID = 1,
  ANNOTATION_BOOLEAN = 2,
  ANNOTATION_UNSIGNED = 3,
  ANNOTATION_INTEGER = 4,
  ANNOTATION_REAL = 5,
  ANNOTATION_TEXT = 6,
  ANNOTATION_KEY = 10,
  ANNOTATION_TEXT_ID = 17,

  BUNDLE_EVENT = 2,
  FTRACE_TIME = 1,
  FTRACE_THREAD = 2,
  FTRACE_PRINT = 3,
  PRINT_TEXT = 2,
};

/* Returns false for a field that is no value, or a nested one. */
static bool
read_value (TfPerfettoSpans *spans, uint32_t generation, const TfField *field, TfValue *value)
{
  uint64_t bits = tf_text_get_number (field->bytes, 0, sizeof bits);
  double real;

  memcpy (&real, &bits, sizeof real);
  if (field->number == ANNOTATION_BOOLEAN)
    *value = tf_value_from_boolean (field->value != 0);
  else if (field->number == ANNOTATION_UNSIGNED || field->number == ANNOTATION_INTEGER)
    *value = tf_value_from_integer ((int64_t) field->value);
  else if (field->number == ANNOTATION_REAL)
    *value = tf_value_from_real (real);
  else if (field->number == ANNOTATION_TEXT)
    *value = tf_value_from_text (field->bytes);
  else if (field->number == ANNOTATION_TEXT_ID)
    *value = tf_value_from_text (tf_interning_get_text (spans->interning, generation,
                                                        TF_INTERNED_ANNOTATION_TEXT, field->value));
  else
    return false;
  return true;
}

static uint32_t
read_annotations (TfPerfettoSpans *spans, uint32_t generation, TfText event)
{
  TfAttributes *attributes = &spans->reader->recording->attributes;

  for (TfText annotation; tf_protobuf_take_repeated (&event, EVENT_ANNOTATION, &annotation);)
    {
      TfText key = TF_TEXT ("");
      bool has_value = false;
      TfValue value;
      TfField field;

      while (tf_protobuf_next (&annotation, &field))
        {
          if (field.number == ANNOTATION_KEY)
            key = field.bytes;
          else if (field.number == ANNOTATION_KEY_ID)
            key = tf_interning_get_text (spans->interning, generation, TF_INTERNED_ANNOTATION_KEY,
                                         field.value);
          else
            has_value |= read_value (spans, generation, &field, &value);
        }
      if (has_value && key.length > 0)
        tf_attributes_append (attributes, key, value);
    }
  return tf_attributes_finish_set (attributes);
}

static uint32_t
add_function (TfPerfettoSpans *spans, TfText name)
{
  return tf_reader_add_frame (spans->reader, (TfFrameFacts){ .name = name });
}

/* Old versions of Chrome write the phases of its JSON. */
void
tf_perfetto_read_track_event (TfPerfettoSpans *spans, uint32_t generation, TfText text,
                              TfSpanEdge edge)
{
  uint64_t legacy[LEGACY_DURATION + 1] = { 0 };
  TfMessage event;
  uint64_t type;
  TfText name;

  tf_message_read (&event, text);
  type = tf_message_get_number (&event, EVENT_TYPE);
  if (type == 0)
    tf_protobuf_read_numbers (tf_message_get_bytes (&event, EVENT_LEGACY), legacy,
                              G_N_ELEMENTS (legacy));
  if (legacy[LEGACY_PHASE] == 'B' || legacy[LEGACY_PHASE] == 'X')
    type = TYPE_BEGIN;
  else if (legacy[LEGACY_PHASE] == 'E')
    type = TYPE_END;
  if (type != TYPE_BEGIN && type != TYPE_END)
    return;

  if (tf_message_has (&event, EVENT_TRACK) || edge.track == TF_NONE)
    edge.track = tf_perfetto_find_track (spans->tracks,
                                         tf_message_get_number (&event, EVENT_TRACK));
  edge.duration = -1;
  if (legacy[LEGACY_PHASE] == 'X')
    edge.duration = (int64_t) MIN (legacy[LEGACY_DURATION], (uint64_t) (TF_MAX_TIME - edge.time) /
                                                                TF_NANOSECONDS_PER_MICROSECOND) *
                    TF_NANOSECONDS_PER_MICROSECOND;

  name = tf_message_get_bytes (&event, EVENT_NAME);
  if (name.length == 0 && type == TYPE_BEGIN)
    name = tf_interning_get_text (spans->interning, generation, TF_INTERNED_EVENT_NAME,
                                  tf_message_has (&event, EVENT_NAME_ID)
                                      ? tf_message_get_number (&event, EVENT_NAME_ID)
                                      : legacy[LEGACY_NAME_ID]);
  edge.function = type == TYPE_BEGIN ? add_function (spans, name) : TF_NONE;
  edge.attributes = tf_message_has (&event, EVENT_ANNOTATION)
                        ? read_annotations (spans, generation, text)
                        : TF_NONE;
  tf_vector_push (&spans->edges, edge);
}

/* `B|PID|NAME` begins a span, and `E|PID` ends one. */
static void
read_print (TfPerfettoSpans *spans, TfText text, int32_t thread_id, int64_t time)
{
  TfSpanEdge edge = { .time = time, .duration = -1, .function = TF_NONE, .attributes = TF_NONE };
  int64_t process_id = 0;
  TfText digits;
  TfText name;

  text = tf_text_drop (text, tf_text_has_suffix (text, TF_TEXT ("\n")));
  if (tf_text_take_prefix (&text, TF_TEXT ("B|")) &&
      tf_text_split (text, TF_TEXT ("|"), &digits, &name) && tf_text_to_count (digits, &process_id))
    edge.function = add_function (spans, name);
  else if (!tf_text_equal (text, TF_TEXT ("E")) && !tf_text_has_prefix (text, TF_TEXT ("E|")))
    return;

  edge.track = tf_perfetto_find_thread (spans->tracks, 0, thread_id);
  if (spans->tracks->list.items[edge.track].process_id == 0)
    spans->tracks->list.items[edge.track].process_id = (int32_t) process_id;
  tf_vector_push (&spans->edges, edge);
}

void
tf_perfetto_read_ftrace (TfPerfettoSpans *spans, TfText bundle, int64_t time_shift)
{
  for (TfText event; tf_protobuf_take_repeated (&bundle, BUNDLE_EVENT, &event);)
    {
      TfText text = tf_protobuf_find_bytes (tf_protobuf_find_bytes (event, FTRACE_PRINT),
                                            PRINT_TEXT);
      uint64_t fields[FTRACE_THREAD + 1] = { 0 };
      int64_t time;

      if (text.length == 0)
        continue;
      tf_protobuf_read_numbers (event, fields, G_N_ELEMENTS (fields));
      time = (int64_t) MIN (fields[FTRACE_TIME], TF_MAX_TIME) + time_shift;
      read_print (spans, text, (int32_t) fields[FTRACE_THREAD], MIN (time, TF_MAX_TIME));
    }
}

static int
compare_edges (const void *first, const void *second, void *data)
{
  const TfSpanEdge *a = first;
  const TfSpanEdge *b = second;

  return a->track != b->track ? TF_COMPARE (a->track, b->track) : TF_COMPARE (a->time, b->time);
}

/* Pairs the edges of one track. A trace starts and stops in the middle of things, so an end without
 * a begin is dropped silently, and a span without an end lasts until the track's last edge. */
static void
pair_edges (TfRecording *recording, const TfSpanEdge *edges, size_t count, TfTracedCalls *calls)
{
  g_auto (TfIds) open = { 0 };

  for (const TfSpanEdge *edge = edges; edge < edges + count; edge++)
    {
      if (edge->function != TF_NONE)
        {
          if (edge->duration < 0)
            tf_vector_push (&open, (uint32_t) calls->length);
          tf_vector_push (calls, (TfTracedCall){
                                     .start = edge->time,
                                     .end = edge->duration >= 0 ? edge->time + edge->duration
                                                                : edges[count - 1].time,
                                     .function = edge->function,
                                     .attributes = edge->attributes,
                                 });
        }
      else if (open.length > 0)
        {
          TfTracedCall *call = &calls->items[tf_vector_pop (&open)];

          call->end = edge->time;
          if (edge->attributes == TF_NONE)
            continue;
          tf_attributes_append_set (&recording->attributes, call->attributes);
          tf_attributes_append_set (&recording->attributes, edge->attributes);
          call->attributes = tf_attributes_finish_set (&recording->attributes);
        }
    }
  tf_traced_calls_sort (calls->items, calls->length);
}

/* Returns their metric, or TF_NONE if there are none. */
static uint32_t
add_tracks (TfPerfettoSpans *spans, bool are_threads, const char *metric_name)
{
  TfRecording *recording = spans->reader->recording;
  const TfSpanEdge *edges = spans->edges.items;
  TfTracedCalls calls = { 0 };
  uint32_t metric = TF_NONE;

  for (size_t first = 0, end = 0; first < spans->edges.length; first = end)
    {
      while (end < spans->edges.length && edges[end].track == edges[first].track)
        end++;
      calls.length = 0;
      if (spans->tracks->list.items[edges[first].track].is_thread == are_threads)
        pair_edges (recording, edges + first, end - first, &calls);
      if (calls.length == 0)
        continue;

      metric = tf_recording_add_metric (recording, tf_text (metric_name), &tf_unit_microseconds);
      tf_reader_add_calls (spans->reader, calls.items, calls.length,
                           (TfSample){
                               .thread = tf_perfetto_add_thread (spans->tracks, spans->reader,
                                                                 edges[first].track),
                               .metric = (uint16_t) metric,
                           });
    }
  tf_vector_clear (&calls);
  return metric;
}

void
tf_perfetto_finish_spans (TfPerfettoSpans *spans)
{
  bool has_threads;

  for (size_t i = 0; i < spans->edges.length; i++)
    spans->edges.items[i].track = tf_perfetto_resolve_track (spans->tracks,
                                                             spans->edges.items[i].track);
  tf_vector_sort (&spans->edges, compare_edges, NULL);

  has_threads = add_tracks (spans, true, TF_METRIC_TIME) != TF_NONE;
  add_tracks (spans, false, has_threads ? METRIC_ASYNCHRONOUS : TF_METRIC_TIME);
}
