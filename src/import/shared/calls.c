#include "import/shared/calls.h"

#include <math.h>

/* When a call ends before its callees, their stacks are made anew. Calls that overlap by the
 * thousand would make billions, so there is a limit to how many. */
#define FREE_MOVES 20000000
#define MOVES_PER_CALL 16

typedef struct {
  const TfTracedCall *call;
  uint32_t stack;
  int64_t first_end; /* of this call and all that are open around it */
} Level;

typedef struct {
  TfRecording *recording;
  TfSample sample;
  TF_VECTOR (Level) levels;
  int64_t now;
  bool is_starting; /* the last sample starts the innermost call, and has no length yet */
  size_t n_moves;
  size_t max_moves;
} Nesting;

static void
push (Nesting *nesting, const TfTracedCall *call)
{
  Level outer = nesting->levels.length > 0
                    ? *tf_vector_last (&nesting->levels)
                    : (Level){ .call = NULL, .stack = TF_ROOT, .first_end = INT64_MAX };

  tf_vector_push (&nesting->levels,
                  (Level){ .call = call,
                           .stack = tf_tree_add_child (&nesting->recording->stacks, outer.stack,
                                                       call->function),
                           .first_end = MIN (outer.first_end, call->end) });
}

static void
add_sample (Nesting *nesting, TfSampleKind kind)
{
  uint32_t attributes = tf_vector_last (&nesting->levels)->call->attributes;

  nesting->sample.time = nesting->now;
  nesting->sample.stack = tf_vector_last (&nesting->levels)->stack;
  nesting->sample.kind = (uint8_t) kind;
  if (attributes != TF_NONE)
    tf_sample_columns_set (&nesting->recording->sample_columns, TF_SAMPLE_COLUMN_ATTRIBUTES,
                           nesting->recording->samples.length, attributes);
  tf_vector_push (&nesting->recording->samples, nesting->sample);
}

/* Gives the time from now until @time to the calls that are open. */
static void
spend (Nesting *nesting, int64_t time)
{
  if (time > nesting->now && nesting->levels.length > 0)
    {
      if (!nesting->is_starting)
        add_sample (nesting, TF_SAMPLE_CALL_RESUMED);
      tf_vector_last (&nesting->recording->samples)->weight = time - nesting->now;
    }
  nesting->is_starting = false;
  nesting->now = time;
}

static void
close_calls_until (Nesting *nesting, int64_t time)
{
  while (nesting->levels.length > 0 && tf_vector_last (&nesting->levels)->first_end <= time)
    {
      size_t n_levels = nesting->levels.length;

      spend (nesting, tf_vector_last (&nesting->levels)->first_end);
      while (nesting->levels.length > 0 &&
             tf_vector_last (&nesting->levels)->first_end == nesting->now)
        nesting->levels.length--;
      for (size_t i = nesting->levels.length; i < n_levels; i++)
        if (nesting->levels.items[i].call->end > nesting->now)
          {
            push (nesting, nesting->levels.items[i].call);
            nesting->n_moves++;
          }
      if (nesting->n_moves > nesting->max_moves)
        nesting->levels.length = 0;
    }
  spend (nesting, time);
}

static int
compare_calls (const void *first, const void *second, void *data)
{
  const TfTracedCall *a = first;
  const TfTracedCall *b = second;

  return a->start != b->start ? TF_COMPARE (a->start, b->start) : TF_COMPARE (b->end, a->end);
}

void
tf_traced_calls_sort (TfTracedCall *calls, size_t n_calls)
{
  tf_sort (calls, n_calls, sizeof *calls, compare_calls, NULL);
}

void
tf_reader_add_calls (TfReader *reader, const TfTracedCall *calls, size_t n_calls, TfSample sample)
{
  Nesting nesting = { .recording = reader->recording,
                      .sample = sample,
                      .max_moves = FREE_MOVES + MOVES_PER_CALL * n_calls };

  nesting.sample.decimals = TF_NANOSECOND_DECIMALS;
  for (size_t i = 0; i < n_calls && reader->error == NULL && nesting.n_moves <= nesting.max_moves;
       i++)
    {
      close_calls_until (&nesting, calls[i].start);
      push (&nesting, &calls[i]);
      add_sample (&nesting, TF_SAMPLE_CALL_START);
      nesting.is_starting = true;
    }
  close_calls_until (&nesting, INT64_MAX);
  tf_vector_clear (&nesting.levels);

  if (nesting.n_moves > nesting.max_moves)
    tf_reader_fail (
        reader,
        _ ("the spans of thread %s overlap too much to be read as calls; work that runs side by side needs threads of its own"),
        reader->recording->threads.items[sample.thread].id);
}

void
tf_reader_warn_of_open_calls (TfReader *reader, size_t count)
{
  if (count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("%zu span never ends; it lasts until the end of its thread",
                                 "%zu spans never end; they last until the end of their threads",
                                 count),
                    count);
}

void
tf_reader_warn_of_stray_ends (TfReader *reader, size_t count)
{
  if (count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("ignored %zu end of a span that never began",
                                 "ignored %zu ends of spans that never began", count),
                    count);
}

bool
tf_time_from_double (double count, int64_t step, int64_t *nanoseconds)
{
  /* Multiplied whole, microseconds since 1970 would lose digits. */
  double whole = floor (count);

  if (!(fabs (count) + 1 < (double) TF_MAX_TIME / (double) step))
    return false;
  *nanoseconds = (int64_t) whole * step + llround ((count - whole) * (double) step);
  return true;
}
