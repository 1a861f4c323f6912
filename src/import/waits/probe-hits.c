#include "import/waits/probe-hits.h"

/* A hit, and the thread or goroutine whose stack it is in. */
typedef struct {
  uint64_t owner;
  TfProbeHit hit;
} OwnedHit;

typedef TF_VECTOR (OwnedHit) OwnedHits;

typedef struct {
  TfRecording *recording;
  const TfThreadStates *states;
  uint32_t function;
  TfProbeHits open;  /* the entries of one owner, the deepest last */
  size_t first_call; /* of that owner */
  size_t n_unfinished;
} Pairing;

const char *
tf_probe_name_metric (const char *name)
{
  if (!g_str_has_prefix (name, TF_PROBE_GROUP_PREFIX))
    return NULL;
  if (g_str_has_suffix (name, ":" TF_PROBE_ENTRY))
    return TF_METRIC_CALL_ENTRIES;
  return g_str_has_suffix (name, ":" TF_PROBE_RETURN) ? TF_METRIC_CALL_RETURNS : NULL;
}

/* Stacks grow downward. That of a thread never moves, so its base may as well be the highest
 * address. */
void
tf_recording_add_probe_hit (TfRecording *recording, const char *metric, int64_t time,
                            uint32_t thread, TfProbeFields fields)
{
  TfProbeHit hit = {
    .time = time,
    .goroutine = fields.goroutine,
    .depth = (fields.goroutine != 0 ? fields.stack_base : UINT64_MAX) - fields.stack_pointer,
    .thread = thread,
    .is_return = g_str_equal (metric, TF_METRIC_CALL_RETURNS),
  };

  if (time > -TF_MAX_TIME && time < TF_MAX_TIME && thread != TF_NONE &&
      (hit.is_return || g_str_equal (metric, TF_METRIC_CALL_ENTRIES)))
    tf_vector_push (&recording->probe_hits, hit);
}

/* The sample of an entry ends in the function that was probed. */
static uint32_t
find_probed_function (TfRecording *recording)
{
  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfSample *sample = &recording->samples.items[i];

      if (g_str_equal (recording->metrics.items[sample->metric].name, TF_METRIC_CALL_ENTRIES) &&
          sample->stack != TF_ROOT)
        return tf_recording_get_frame_function (recording, tf_tree_get_key (&recording->stacks,
                                                                            sample->stack));
    }
  return tf_functions_add_unknown (&recording->functions, TF_TEXT (""));
}

static int
compare_hits (const void *first, const void *second, void *data)
{
  const OwnedHit *a = first;
  const OwnedHit *b = second;

  return a->owner != b->owner ? TF_COMPARE (a->owner, b->owner)
                              : TF_COMPARE (a->hit.time, b->hit.time);
}

/* A goroutine is an address, which means something only within its process. */
static OwnedHits
sort_by_owner (const TfRecording *recording)
{
  OwnedHits hits = { 0 };
  bool tells_processes = false;

  for (size_t i = 0; i < recording->threads.length; i++)
    tells_processes |= !g_str_equal (recording->threads.items[i].process_id,
                                     recording->threads.items[i].id);

  for (size_t i = 0; i < recording->probe_hits.length; i++)
    {
      TfProbeHit hit = recording->probe_hits.items[i];
      const TfThread *thread = &recording->threads.items[hit.thread];
      uint64_t owner = (uint64_t) tf_thread_get_kernel_id (thread);

      /* By default, the text of perf script has no process, and the thread stands in for it. */
      if (hit.goroutine != 0)
        owner = hit.goroutine ^
                (tells_processes ? tf_hash_number ((uintptr_t) thread->process_id) : 0);
      tf_vector_push (&hits, (OwnedHit){ owner, hit });
    }
  tf_vector_sort (&hits, compare_hits, NULL);
  return hits;
}

/* It takes the place of the calls that it made to itself. */
static void
add_call (Pairing *pairing, TfProbeHit entry, int64_t end)
{
  TfTimedCalls *calls = &pairing->recording->timed_calls;

  while (calls->length > pairing->first_call && tf_vector_last (calls)->from >= entry.time)
    calls->length--;
  tf_vector_push (calls, (TfTimedCall){
                             .from = entry.time,
                             .to = end,
                             .goroutine = entry.goroutine,
                             .function = pairing->function,
                             .stack = TF_ROOT,
                             .thread = entry.thread,
                             .attributes = TF_NONE,
                             .parent = TF_NONE,
                         });
}

/* An exception leaves a call without passing a return. That shows when a later hit lies no deeper.
 */
static void
abandon_calls (Pairing *pairing, uint64_t least_depth)
{
  for (; pairing->open.length > 0 && tf_vector_last (&pairing->open)->depth >= least_depth;
       pairing->open.length--)
    pairing->n_unfinished++;
}

static void
take_hit (Pairing *pairing, TfProbeHit hit)
{
  TfProbeHit entry;

  if (!hit.is_return)
    {
      abandon_calls (pairing, hit.depth);
      tf_vector_push (&pairing->open, hit);
      return;
    }

  /* A call that began before the recording has no entry. */
  abandon_calls (pairing, hit.depth + 1);
  if (pairing->open.length == 0 || tf_vector_last (&pairing->open)->depth != hit.depth)
    return;

  entry = tf_vector_pop (&pairing->open);
  if (tf_thread_states_lack_records (pairing->states, entry.time, hit.time))
    pairing->n_unfinished++;
  else
    add_call (pairing, entry, hit.time);
}

size_t
tf_recording_pair_probe_hits (TfRecording *recording, const TfThreadStates *states)
{
  Pairing pairing = { .recording = recording, .states = states };
  OwnedHits hits = sort_by_owner (recording);

  tf_vector_clear (&recording->probe_hits);
  if (hits.length > 0)
    pairing.function = find_probed_function (recording);

  for (size_t i = 0; i < hits.length; i++)
    {
      take_hit (&pairing, hits.items[i].hit);
      if (i + 1 == hits.length || hits.items[i + 1].owner != hits.items[i].owner)
        {
          abandon_calls (&pairing, 0);
          pairing.first_call = recording->timed_calls.length;
        }
    }

  tf_vector_clear (&hits);
  tf_vector_clear (&pairing.open);
  return pairing.n_unfinished;
}
