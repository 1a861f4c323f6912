#include "query/timed-call-units.h"

#include "symbols/demangle.h"

bool
tf_timed_call_is_of (const TfRecording *recording, const TfTimedCall *call, const char *name)
{
  return tf_symbol_is_of_function (
      tf_functions_get (&recording->functions, call->function)->name.data, name);
}

bool
tf_recording_times_calls_of (const TfRecording *recording, const char *name)
{
  for (size_t i = 0; i < recording->timed_calls.length; i++)
    if (tf_timed_call_is_of (recording, &recording->timed_calls.items[i], name))
      return true;
  return false;
}

bool
tf_recording_has_timed_requests (const TfRecording *recording)
{
  for (size_t i = 0; i < recording->timed_calls.length; i++)
    if (!recording->timed_calls.items[i].is_of_runtime)
      return true;
  return false;
}

/* A call may begin before the first sample of the metric, and is not the shorter for that. */
static TfCallUnit
clip (const TfSelection *selection, const TfTimedCall *call)
{
  int64_t origin = selection->extent.start_time != TF_NO_TIME ? selection->extent.start_time
                                                              : call->from;
  int64_t from = call->from - origin;
  int64_t to = MIN (call->to - origin, selection->time.to);

  if (selection->time.from > 0)
    from = MAX (from, selection->time.from);
  return (TfCallUnit){ .time = { MAX (from, 0), MAX (to, 0) },
                       .file = call->file,
                       .thread = call->thread,
                       .duration = to - from };
}

static bool
is_kept (const TfSelection *selection, const TfRecording *recording, uint32_t call)
{
  const TfTimedCall *found = &recording->timed_calls.items[call];

  return found->file >= selection->extent.first_file && found->file < selection->extent.end_file &&
         selection->threads[found->thread].is_kept &&
         (selection->passing_calls == NULL || selection->passing_calls[call]) &&
         clip (selection, found).duration > 0;
}

static int
compare_starts (const void *a, const void *b, void *data)
{
  const TfTimedCall *calls = data;

  return TF_COMPARE (calls[*(const uint32_t *) a].from, calls[*(const uint32_t *) b].from);
}

/* For each call, the outermost one called @name that it is or lies in; or TF_NONE. */
static uint32_t *
find_outermost (const TfRecording *recording, const char *name)
{
  uint32_t *outermost = tf_ids_new_unset (recording->timed_calls.length);

  for (uint32_t i = 0; i < recording->timed_calls.length; i++)
    {
      const TfTimedCall *call = &recording->timed_calls.items[i];

      if (call->parent != TF_NONE)
        outermost[i] = outermost[call->parent];
      if (outermost[i] == TF_NONE && tf_timed_call_is_of (recording, call, name))
        outermost[i] = i;
    }
  return outermost;
}

void
tf_unit_assignment_fill_timed_calls (TfUnitAssignment *assignment, const TfRecording *recording,
                                     const TfSelection *selection, const char *name)
{
  g_autofree uint32_t *outermost = find_outermost (recording, name);
  g_autofree uint32_t *units = tf_ids_new_unset (recording->timed_calls.length);
  g_auto (TfIds) kept = { 0 };

  for (uint32_t i = 0; i < recording->timed_calls.length; i++)
    if (outermost[i] == i && is_kept (selection, recording, i))
      tf_vector_push (&kept, i);
  tf_vector_sort (&kept, compare_starts, recording->timed_calls.items);

  for (size_t i = 0; i < kept.length; i++)
    {
      units[kept.items[i]] = assignment->n_ids++;
      tf_vector_push (&assignment->calls,
                      clip (selection, &recording->timed_calls.items[kept.items[i]]));
    }

  for (size_t i = 0; i < assignment->n_selected; i++)
    {
      uint32_t call = tf_recording_get_timed_call (recording, assignment->selected[i].sample);

      tf_vector_push (&assignment->ids, call != TF_NONE && outermost[call] != TF_NONE
                                            ? units[outermost[call]]
                                            : TF_NONE);
    }
}
