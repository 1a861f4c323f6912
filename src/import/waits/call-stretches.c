#include "import/waits/call-stretches.h"

#include "import/waits/call-map.h"

typedef struct {
  TfRecording *recording;
  TfCallMap map;
  TfStretches pieces;
} Fitting;

/* What the stacks of a thread say of the callers of a probed function. */
typedef struct {
  uint32_t stack; /* of the caller; TF_NONE until one is seen */
  bool are_several;
} Callers;

static void
add_piece (Fitting *fitting, TfStretch piece, int64_t from, int64_t to, uint32_t call)
{
  piece.call = call;
  tf_stretches_add_part (&fitting->pieces, piece, from, to);
}

/* A thread that is in a call, and is not known to wait, runs. */
static void
fill_gap (Fitting *fitting, const TfCallSegment *segment, int64_t from, int64_t to)
{
  uint32_t thread = fitting->recording->timed_calls.items[segment->call].thread;

  add_piece (fitting,
             tf_stretch_new (from, to, segment->thread_id, thread, TF_THREAD_STATE_RUNNING), from,
             to, segment->call);
}

static bool
starts_before (const TfStretch *stretch, int32_t thread_id, int64_t time)
{
  return stretch->thread_id < thread_id ||
         (stretch->thread_id == thread_id && stretch->from < time);
}

/* Both of these take what they use from the start of the stretch *@next. */
static void
pass_up_to (Fitting *fitting, TfStretch **next, const TfStretch *end, const TfCallSegment *segment)
{
  for (; *next < end && starts_before (*next, segment->thread_id, segment->from); ++*next)
    {
      TfStretch *stretch = *next;

      if (stretch->thread_id == segment->thread_id && stretch->to > segment->from)
        {
          add_piece (fitting, *stretch, stretch->from, segment->from, TF_NONE);
          stretch->from = segment->from;
          return;
        }
      tf_vector_push (&fitting->pieces, *stretch);
    }
}

static void
cover (Fitting *fitting, TfStretch **next, const TfStretch *end, const TfCallSegment *segment)
{
  int64_t position = segment->from;

  while (*next < end && starts_before (*next, segment->thread_id, segment->to))
    {
      TfStretch *stretch = *next;

      fill_gap (fitting, segment, position, stretch->from);
      position = MIN (stretch->to, segment->to);
      add_piece (fitting, *stretch, stretch->from, position, segment->call);
      stretch->from = position;
      if (position == stretch->to)
        ++*next;
    }
  fill_gap (fitting, segment, position, segment->to);
}

static void
cut (Fitting *fitting, TfStretches *stretches)
{
  TfStretch *next = stretches->items;
  const TfStretch *end = stretches->length > 0 ? next + stretches->length : next;

  for (size_t i = 0; i < fitting->map.segments.length; i++)
    {
      pass_up_to (fitting, &next, end, &fitting->map.segments.items[i]);
      cover (fitting, &next, end, &fitting->map.segments.items[i]);
    }
  for (; next < end; next++)
    tf_vector_push (&fitting->pieces, *next);
}

/* Running time takes its own sample, or else another of the same call, or else none. */
static void
keep_samples_to_their_calls (Fitting *fitting)
{
  const TfRecording *recording = fitting->recording;
  g_autofree uint32_t *sample_of_call = tf_ids_new_unset (recording->timed_calls.length);

  for (size_t i = 0; i < fitting->pieces.length; i++)
    {
      TfStretch *piece = &fitting->pieces.items[i];

      if (piece->sample != TF_NONE &&
          tf_recording_get_timed_call (recording, piece->sample) != piece->call)
        piece->sample = TF_NONE;
      if (piece->sample != TF_NONE && piece->call != TF_NONE)
        sample_of_call[piece->call] = piece->sample;
    }

  for (size_t i = 0; i < fitting->pieces.length; i++)
    {
      TfStretch *piece = &fitting->pieces.items[i];

      if (piece->state != TF_THREAD_STATE_RUNNING || piece->sample != TF_NONE)
        continue;
      piece->sample = piece->call != TF_NONE ? sample_of_call[piece->call] : TF_NONE;
      piece->stack = piece->sample != TF_NONE ? recording->samples.items[piece->sample].stack
                                              : TF_ROOT;
    }
}

static bool
have_same_functions (const TfRecording *recording, uint32_t a, uint32_t b)
{
  while (a != b && a != TF_ROOT && b != TF_ROOT &&
         tf_recording_get_function (recording, a) == tf_recording_get_function (recording, b))
    {
      a = tf_tree_get_parent (&recording->stacks, a);
      b = tf_tree_get_parent (&recording->stacks, b);
    }
  return a == b;
}

/* A probe copies no stack. If all the stacks of a thread agree on who calls the function, they
 * stand for its other calls too. */
static Callers *
find_callers (const Fitting *fitting)
{
  const TfRecording *recording = fitting->recording;
  Callers *of_thread = g_new0 (Callers, recording->threads.length + 1);

  for (size_t i = 0; i < recording->threads.length; i++)
    of_thread[i].stack = TF_NONE;
  for (size_t i = 0; i < fitting->pieces.length; i++)
    {
      const TfStretch *piece = &fitting->pieces.items[i];
      uint32_t frame = piece->call != TF_NONE
                           ? tf_timed_call_find_frame (recording, piece->call, piece->stack)
                           : TF_ROOT;
      uint32_t caller = tf_tree_get_parent (&recording->stacks, frame);
      Callers *callers;

      if (frame == TF_ROOT)
        continue;
      callers = &of_thread[recording->timed_calls.items[piece->call].thread];
      if (callers->stack == TF_NONE)
        callers->stack = caller;
      callers->are_several |= !have_same_functions (recording, callers->stack, caller);
    }
  return of_thread;
}

static void
complete_stacks_of_calls (Fitting *fitting)
{
  TfRecording *recording = fitting->recording;
  g_autofree Callers *of_thread = find_callers (fitting);

  for (size_t i = 0; i < recording->timed_calls.length; i++)
    {
      TfTimedCall *call = &recording->timed_calls.items[i];
      Callers callers = of_thread[call->thread];

      if (call->stack == TF_ROOT)
        call->stack = tf_tree_add_child (&recording->stacks,
                                         callers.stack != TF_NONE && !callers.are_several
                                             ? callers.stack
                                             : TF_ROOT,
                                         call->function);
    }
}

/* Such time is the call's, but no thread's. */
static void
add_unfollowed (TfStretches *stretches, const TfRecording *recording, uint32_t call, int64_t from,
                int64_t to)
{
  TfStretch stretch = tf_stretch_new (from, to, 0, TF_NONE, TF_THREAD_STATE_UNKNOWN);

  stretch.call = call;
  stretch.stack = recording->timed_calls.items[call].stack;
  tf_vector_push (stretches, stretch);
}

static void
settle_pieces (Fitting *fitting)
{
  const TfRecording *recording = fitting->recording;
  size_t n_pieces = fitting->pieces.length;

  for (size_t i = 0; i < n_pieces; i++)
    {
      TfStretch *piece = &fitting->pieces.items[i];
      uint32_t call = piece->call;

      if (call != TF_NONE && piece->stack == TF_ROOT)
        piece->stack = recording->timed_calls.items[call].stack;
      else if (call != TF_NONE && !tf_timed_call_may_have_stack (recording, call, piece->stack))
        {
          piece->call = TF_NONE;
          add_unfollowed (&fitting->pieces, recording, call, piece->from, piece->to);
        }
    }

  for (size_t i = 0; i < fitting->map.unfollowed.length; i++)
    {
      const TfTimedCall *call = &recording->timed_calls.items[fitting->map.unfollowed.items[i]];

      add_unfollowed (&fitting->pieces, recording, fitting->map.unfollowed.items[i], call->from,
                      call->to);
    }
}

void
tf_stretches_fit_to_calls (TfStretches *stretches, TfRecording *recording,
                           const int32_t *thread_ids)
{
  Fitting fitting = { .recording = recording };

  if (recording->timed_calls.length == 0)
    return;

  fitting.map = tf_call_map_new (recording, thread_ids);
  tf_call_map_mark_samples (&fitting.map, recording);
  cut (&fitting, stretches);
  keep_samples_to_their_calls (&fitting);
  complete_stacks_of_calls (&fitting);
  settle_pieces (&fitting);

  tf_call_map_clear (&fitting.map);
  tf_vector_clear (stretches);
  *stretches = fitting.pieces;
}
