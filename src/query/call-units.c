#include "query/call-units.h"

#include "model/quantity.h"

/* For each stack, the node of its outermost frame called @name; or TF_ROOT. */
static uint32_t *
find_outermost (const TfRecording *recording, TfText name)
{
  uint32_t *outermost = tf_new0_large (uint32_t, tf_tree_get_size (&recording->stacks));

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&recording->stacks); node++)
    {
      const TfFunction *function = tf_recording_get_function (recording, node);

      outermost[node] = outermost[tf_tree_get_parent (&recording->stacks, node)];
      if (outermost[node] == TF_ROOT && (tf_text_equal (function->name, name) ||
                                         tf_text_equal (tf_function_get_label (function), name)))
        outermost[node] = node;
    }
  return outermost;
}

static int
compare_tracks (const TfCallUnit *a, const TfCallUnit *b)
{
  return a->file != b->file ? TF_COMPARE (a->file, b->file) : TF_COMPARE (a->thread, b->thread);
}

/* In the recording's own time, and in its order. */
static TfCallUnits
find_calls (const TfRecording *recording, TfExtent extent, const char *name)
{
  g_autofree uint32_t *outermost = find_outermost (recording, tf_text (name));
  TfCallUnits calls = { 0 };

  for (size_t i = extent.first_sample; i < extent.end_sample; i++)
    {
      const TfSample *sample = &recording->samples.items[i];
      TfCallUnit part = { .time = { sample->time, sample->time + tf_sample_get_duration (sample) },
                          .file = sample->file,
                          .thread = sample->thread };

      if (!tf_sample_is_interval (sample) || sample->kind == TF_SAMPLE_THREAD_STATE ||
          outermost[sample->stack] == TF_ROOT)
        continue;
      if (sample->kind == TF_SAMPLE_CALL_START && outermost[sample->stack] == sample->stack)
        tf_vector_push (&calls, part);
      else if (calls.length > 0 && compare_tracks (tf_vector_last (&calls), &part) == 0)
        tf_vector_last (&calls)->time.to = part.time.to;
    }
  return calls;
}

static void
keep_selected (TfCallUnits *calls, const TfSelection *selection)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < calls->length; i++)
    {
      TfCallUnit call = calls->items[i];
      int64_t from = call.time.from - selection->extent.start_time;

      call.time = (TfTimeRange){ MAX (from, selection->time.from),
                                 MIN (call.time.to - selection->extent.start_time,
                                      selection->time.to) };
      if (selection->threads[call.thread].is_kept &&
          (call.time.from < call.time.to ||
           (from == call.time.to && from >= selection->time.from && from < selection->time.to)))
        calls->items[n_kept++] = call;
    }
  calls->length = n_kept;
}

static int
compare_starts (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfCallUnit *) a)->time.from, ((const TfCallUnit *) b)->time.from);
}

static int
compare_by_track (const void *a, const void *b, void *data)
{
  const TfCallUnit *calls = data;

  return compare_tracks (&calls[*(const uint32_t *) a], &calls[*(const uint32_t *) b]);
}

/* @by_track lists the calls by track and then by start. Returns the one that @part lies in. */
static uint32_t
find_unit (const TfCallUnit *calls, const TfIds *by_track, const TfCallUnit *part)
{
  size_t low = 0;
  size_t high = by_track->length;
  const TfCallUnit *found;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      const TfCallUnit *call = &calls[by_track->items[middle]];
      int order = compare_tracks (call, part);

      if (order < 0 || (order == 0 && call->time.from <= part->time.from))
        low = middle + 1;
      else
        high = middle;
    }

  found = low > 0 ? &calls[by_track->items[low - 1]] : NULL;
  return found != NULL && compare_tracks (found, part) == 0 && part->time.from < found->time.to
             ? by_track->items[low - 1]
             : TF_NONE;
}

typedef struct {
  TfText name;
  size_t count;
  double time;
} CallTotal;

static int
compare_totals (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const CallTotal *) b)->time, ((const CallTotal *) a)->time);
}

/* Without details, and those that take the most time first. */
static GPtrArray *
list_call_names (const TfRecording *recording)
{
  uint32_t n_stacks = tf_tree_get_size (&recording->stacks);
  g_autofree CallTotal *stacks = g_new0 (CallTotal, n_stacks);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  TF_VECTOR (CallTotal) totals = { 0 };
  g_auto (TfNames) labels = { 0 };

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      stacks[recording->samples.items[i].stack].count += recording->samples.items[i].kind ==
                                                         TF_SAMPLE_CALL_START;
      stacks[recording->samples.items[i].stack].time += (double) tf_sample_get_duration (
          &recording->samples.items[i]);
    }
  for (uint32_t node = n_stacks - 1; node != TF_ROOT; node--)
    {
      TfText name = tf_function_get_label (tf_recording_get_function (recording, node));
      uint32_t label = tf_names_add (&labels, name);

      if (label >= totals.length)
        tf_vector_push (&totals, (CallTotal){ .name = name });
      totals.items[label].count += stacks[node].count;
      totals.items[label].time += stacks[node].time;
      stacks[tf_tree_get_parent (&recording->stacks, node)].time += stacks[node].time;
    }

  for (size_t i = 0; i < recording->timed_calls.length; i++)
    {
      const TfTimedCall *call = &recording->timed_calls.items[i];
      TfText name = tf_functions_get (&recording->functions, call->function)->name;
      uint32_t label = tf_names_add (&labels, name);

      if (label >= totals.length)
        tf_vector_push (&totals, (CallTotal){ .name = name });
      totals.items[label].count++;
      totals.items[label].time += call->is_of_runtime ? 0 : (double) (call->to - call->from);
    }

  tf_vector_sort (&totals, compare_totals, NULL);
  for (size_t i = 0; i < totals.length; i++)
    if (totals.items[i].count > 0)
      g_ptr_array_add (names, g_strndup (totals.items[i].name.data, totals.items[i].name.length));
  tf_vector_clear (&totals);
  return names;
}

static bool
refuse (const TfRecording *recording, const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = list_call_names (recording);
  g_autofree char *list = tf_format_list (names);

  if (names->len > 0)
    return tf_fail (error, TF_ERROR_SELECTION,
                    _ ("--unit: no span is called “%s”; the input has %s"), name, list);
  return tf_fail (
      error, TF_ERROR_SELECTION,
      recording->requests.length > 0
          ? _ ("--unit: to rank the spans “%s” of requests, use --service and --operation")
          : _ ("--unit: the input has samples, which do not show when “%s” is called"),
      name);
}

bool
tf_unit_assignment_fill_calls (TfUnitAssignment *assignment, const TfRecording *recording,
                               const TfSelection *selection, const char *name, GError **error)
{
  g_auto (TfIds) by_track = { 0 };

  assignment->calls = find_calls (recording, selection->extent, name);
  if (assignment->calls.length == 0)
    return refuse (recording, name, error);
  if (selection->extent.start_time == TF_NO_TIME)
    return tf_fail (error, TF_ERROR_SELECTION, _ ("%s: the samples of this input have no times"),
                    "--unit");

  keep_selected (&assignment->calls, selection);
  tf_vector_sort (&assignment->calls, compare_starts, NULL);
  for (; assignment->n_ids < assignment->calls.length; assignment->n_ids++)
    tf_vector_push (&by_track, assignment->n_ids);
  tf_vector_sort (&by_track, compare_by_track, assignment->calls.items);

  for (size_t i = 0; i < assignment->n_selected; i++)
    {
      const TfSample *sample = &recording->samples.items[assignment->selected[i].sample];

      tf_vector_push (&assignment->ids,
                      sample->time == TF_NO_TIME
                          ? TF_NONE
                          : find_unit (assignment->calls.items, &by_track,
                                       &(TfCallUnit){ .time = tf_selection_clip (selection, sample),
                                                      .file = sample->file,
                                                      .thread = sample->thread }));
    }
  return true;
}
