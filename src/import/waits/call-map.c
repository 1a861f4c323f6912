#include "import/waits/call-map.h"

/* Each call has the attributes of all above it, which would take quadratic room. */
#define MAX_INHERITING_DEPTH 16

typedef struct {
  TfRecording *recording;
  TfCallMap map;
  TfIds open;       /* the calls of one thread, the innermost last */
  int64_t position; /* up to which that thread has its segments */
} Nesting;

static int
compare_calls (const void *first, const void *second, void *data)
{
  const int32_t *thread_ids = data;
  const TfTimedCall *a = first;
  const TfTimedCall *b = second;

  if (thread_ids[a->thread] != thread_ids[b->thread])
    return TF_COMPARE (thread_ids[a->thread], thread_ids[b->thread]);
  return a->from != b->from ? TF_COMPARE (a->from, b->from) : TF_COMPARE (b->to, a->to);
}

/* A goroutine has left its thread if another one starts a call there. */
static bool
gives_way (const Nesting *nesting, uint32_t index)
{
  const TfTimedCalls *calls = &nesting->recording->timed_calls;
  const TfTimedCall *call = &calls->items[index];

  return call->goroutine != 0 && index + 1 < calls->length && call[1].from < call->to &&
         nesting->map.thread_ids[call[1].thread] == nesting->map.thread_ids[call->thread];
}

static const TfTimedCall *
get_innermost (const Nesting *nesting)
{
  return &nesting->recording->timed_calls.items[*tf_vector_last (&nesting->open)];
}

static void
advance (Nesting *nesting, int64_t time)
{
  if (nesting->open.length > 0 && time > nesting->position)
    tf_vector_push (&nesting->map.segments,
                    (TfCallSegment){
                        .from = nesting->position,
                        .to = time,
                        .thread_id = nesting->map.thread_ids[get_innermost (nesting)->thread],
                        .call = *tf_vector_last (&nesting->open),
                    });
  nesting->position = time;
}

static void
close_calls (Nesting *nesting, int64_t time)
{
  for (; nesting->open.length > 0 && get_innermost (nesting)->to <= time; nesting->open.length--)
    advance (nesting, get_innermost (nesting)->to);
}

static void
inherit (Nesting *nesting, TfTimedCall *call)
{
  TfRecording *recording = nesting->recording;
  const TfTimedCall *parent = call->parent != TF_NONE ? &recording->timed_calls.items[call->parent]
                                                      : NULL;

  tf_attributes_append_set (&recording->attributes, call->attributes);
  if (parent != NULL && nesting->open.length < MAX_INHERITING_DEPTH)
    tf_attributes_append_set (&recording->attributes, parent->attributes);
  else
    tf_attributes_append (&recording->attributes, TF_TEXT (TF_KEY_THREAD_NAME),
                          tf_value_from_text (
                              tf_text (recording->threads.items[call->thread].name)));
  call->attributes = tf_attributes_finish_set (&recording->attributes);

  if (parent != NULL && call->span_id == TF_INVALID_SPAN_ID)
    call->span_id = parent->span_id;
}

static void
open_call (Nesting *nesting, uint32_t index)
{
  TfTimedCall *call = &nesting->recording->timed_calls.items[index];
  const int32_t *thread_ids = nesting->map.thread_ids;
  bool is_new_thread = index == 0 || thread_ids[call[-1].thread] != thread_ids[call->thread];

  close_calls (nesting, is_new_thread ? INT64_MAX : call->from);
  if (gives_way (nesting, index) ||
      (nesting->open.length > 0 && get_innermost (nesting)->to < call->to))
    {
      inherit (nesting, call);
      tf_vector_push (&nesting->map.unfollowed, index);
      return;
    }

  if (nesting->open.length > 0)
    call->parent = *tf_vector_last (&nesting->open);
  inherit (nesting, call);
  advance (nesting, call->from);
  tf_vector_push (&nesting->open, index);
}

TfCallMap
tf_call_map_new (TfRecording *recording, const int32_t *thread_ids)
{
  Nesting nesting = { .recording = recording, .map.thread_ids = thread_ids };

  tf_vector_sort (&recording->timed_calls, compare_calls, thread_ids);
  for (uint32_t i = 0; i < recording->timed_calls.length; i++)
    open_call (&nesting, i);
  close_calls (&nesting, INT64_MAX);

  tf_ids_clear (&nesting.open);
  return nesting.map;
}

void
tf_call_map_clear (TfCallMap *map)
{
  tf_vector_clear (&map->segments);
  tf_ids_clear (&map->unfollowed);
}

size_t
tf_call_map_seek (const TfCallMap *map, int32_t thread_id, int64_t time)
{
  size_t low = 0;
  size_t high = map->segments.length;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      const TfCallSegment *segment = &map->segments.items[middle];

      if (segment->thread_id < thread_id ||
          (segment->thread_id == thread_id && segment->to <= time))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static uint32_t
find_call (const TfCallMap *map, const TfSample *sample)
{
  int32_t thread_id = map->thread_ids[sample->thread];
  size_t index = tf_call_map_seek (map, thread_id, sample->time);

  if (index == map->segments.length || map->segments.items[index].thread_id != thread_id ||
      map->segments.items[index].from > sample->time)
    return TF_NONE;
  return map->segments.items[index].call;
}

void
tf_call_map_mark_samples (const TfCallMap *map, TfRecording *recording)
{
  for (size_t i = 0; i < recording->samples.length && map->segments.length > 0; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      uint32_t call = sample->thread != TF_NONE && sample->time != TF_NO_TIME
                          ? find_call (map, sample)
                          : TF_NONE;
      uint32_t attributes;

      if (call == TF_NONE || !tf_timed_call_may_have_stack (recording, call, sample->stack))
        continue;

      attributes = recording->timed_calls.items[call].attributes;
      if (tf_recording_get_attributes (recording, i) != TF_NONE)
        {
          tf_attributes_append_set (&recording->attributes,
                                    tf_recording_get_attributes (recording, i));
          tf_attributes_append_set (&recording->attributes, attributes);
          attributes = tf_attributes_finish_set (&recording->attributes);
        }
      tf_sample_columns_set (&recording->sample_columns, TF_SAMPLE_COLUMN_TIMED_CALL, i, call);
      tf_sample_columns_set (&recording->sample_columns, TF_SAMPLE_COLUMN_ATTRIBUTES, i,
                             attributes);
    }
}

uint32_t
tf_timed_call_find_frame (const TfRecording *recording, uint32_t call, uint32_t stack)
{
  uint32_t outermost = TF_ROOT;

  for (uint32_t node = stack; node != TF_ROOT; node = tf_tree_get_parent (&recording->stacks, node))
    if (tf_recording_get_frame_function (recording, tf_tree_get_key (&recording->stacks, node)) ==
        recording->timed_calls.items[call].function)
      outermost = node;
  return outermost;
}

bool
tf_timed_call_may_have_stack (const TfRecording *recording, uint32_t call, uint32_t stack)
{
  return recording->timed_calls.items[call].goroutine == 0 ||
         tf_timed_call_find_frame (recording, call, stack) != TF_ROOT;
}
