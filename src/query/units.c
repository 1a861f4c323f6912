#include "query/units.h"

#include "query/call-units.h"
#include "query/timed-call-units.h"

#define DEFAULT_SLICE_LENGTH 100000000
#define MAX_SLICES 10000000

/* Each thread of each file may add a part for each slice. */
#define MAX_EXTRA_PARTS 100000000

/* The ids that units can have. */
typedef struct {
  uint64_t first;
  uint64_t count;
} IdRange;

static IdRange
get_slices (const TfSelection *selection, int64_t length)
{
  uint64_t last = MIN ((uint64_t) selection->extent.end_time -
                           (uint64_t) selection->extent.start_time - selection->ends_with_interval,
                       (uint64_t) selection->time.to - 1);
  uint64_t first = (uint64_t) (selection->time.from / length);

  last /= (uint64_t) length;
  return (IdRange){ first, last >= first ? last - first + 1 : 0 };
}

static bool
can_slice (const TfSelection *selection, int64_t length)
{
  IdRange slices = get_slices (selection, length);

  return selection->extent.start_time != TF_NO_TIME && slices.count <= MAX_SLICES &&
         slices.first + slices.count < TF_NONE;
}

static bool
weighs_requests (const TfRecording *recording, const TfSelection *selection)
{
  const TfSample *last = selection->extent.end_sample > selection->extent.first_sample
                             ? &recording->samples.items[selection->extent.end_sample - 1]
                             : NULL;

  /* Requests follow any other samples. */
  return last != NULL && last->kind == TF_SAMPLE_REQUEST && last->metric == selection->metric;
}

bool
tf_unit_rule_choose (TfUnitRule *rule, const TfRecording *recording, const TfSelection *selection,
                     const TfQuery *query, GError **error)
{
  if (query->has_unit)
    *rule = query->unit;
  else if (weighs_requests (recording, selection))
    *rule = (TfUnitRule){ .kind = TF_UNIT_REQUEST };
  else if (selection->extent.end_file - selection->extent.first_file == 1 &&
           can_slice (selection, DEFAULT_SLICE_LENGTH) &&
           get_slices (selection, DEFAULT_SLICE_LENGTH).count *
                   (recording->has_intervals ? recording->threads.length : 1) <=
               MAX_SLICES)
    *rule = (TfUnitRule){ .kind = TF_UNIT_SLICE, .slice_length = DEFAULT_SLICE_LENGTH };
  else
    *rule = (TfUnitRule){ .kind = TF_UNIT_FILE };

  if (rule->kind == TF_UNIT_REQUEST && !weighs_requests (recording, selection) &&
      selection->selected.length > 0)
    return tf_fail (error, TF_ERROR_SELECTION, _ ("%s: the input has no request traces"), "--unit");
  if (tf_selection_has_gap (selection) &&
      (rule->kind == TF_UNIT_REQUEST || rule->kind == TF_UNIT_CALL))
    return tf_fail (
        error, TF_ERROR_SELECTION,
        _ ("--base-time: requests and calls cannot be compared with the rest; name a range"));
  if (query->ranks_by_rarity && rule->kind != TF_UNIT_SLICE)
    return tf_fail (
        error, TF_ERROR_SELECTION,
        _ ("--rank: only slices of time can be ranked by how unusual they are; try --unit slice:100ms"));
  if (rule->kind == TF_UNIT_SLICE && selection->extent.start_time == TF_NO_TIME)
    return tf_fail (error, TF_ERROR_SELECTION, _ ("%s: the samples of this input have no times"),
                    "--unit");
  if (rule->kind == TF_UNIT_SLICE && !can_slice (selection, rule->slice_length))
    return tf_fail (error, TF_ERROR_SELECTION,
                    _ ("--unit: %s makes more than %d slices, the limit"),
                    tf_options_get (query->options, TF_OPTION_UNIT), MAX_SLICES);
  return true;
}

static void
add_part (TfUnitAssignment *assignment, TfSelectedSample entry, uint32_t id)
{
  tf_vector_push (&assignment->parts, entry);
  tf_vector_push (&assignment->ids, id);
}

/* An interval is split at the edges of the slices. */
static void
slice_pick (TfUnitAssignment *assignment, const TfRecording *recording,
            const TfSelection *selection, TfSelectedSample entry, int64_t length)
{
  const TfSample *sample = &recording->samples.items[entry.sample];
  TfTimeRange rest;
  int64_t start;

  if (sample->time == TF_NO_TIME)
    {
      add_part (assignment, entry, TF_NONE);
      return;
    }

  rest = tf_selection_clip (selection, sample);
  start = (int64_t) ((uint64_t) sample->time - (uint64_t) selection->extent.start_time);
  while (sample->metric == selection->metric && rest.to - rest.from > length - rest.from % length)
    {
      int64_t edge = rest.from - rest.from % length + length;
      int64_t weight = tf_selection_weigh_part (selection, sample, start,
                                                (TfTimeRange){ rest.from, edge });

      if (!tf_selection_skips (selection, rest.from, edge))
        add_part (assignment, (TfSelectedSample){ weight, entry.sample, entry.is_remainder },
                  (uint32_t) (rest.from / length));
      entry = (TfSelectedSample){ .weight = entry.weight - weight,
                                  .sample = entry.sample,
                                  .is_remainder = true };
      rest.from = edge;
    }
  add_part (assignment, entry,
            tf_selection_skips (selection, rest.from, rest.to) ? TF_NONE
                                                               : (uint32_t) (rest.from / length));
}

static bool
divide_into_slices (TfUnitAssignment *assignment, const TfRecording *recording,
                    const TfSelection *selection, int64_t length, GError **error)
{
  IdRange slices = get_slices (selection, length);

  assignment->first_id = (uint32_t) slices.first;
  assignment->n_ids = (uint32_t) slices.count;
  for (size_t i = 0; i < selection->selected.length; i++)
    {
      if (assignment->parts.length > i + MAX_EXTRA_PARTS)
        return tf_fail (error, TF_ERROR_SELECTION,
                        _ ("--unit: the slices are too short for this many threads"));
      slice_pick (assignment, recording, selection, selection->selected.items[i], length);
    }

  if (assignment->parts.length == selection->selected.length)
    tf_vector_clear (&assignment->parts);
  else
    {
      assignment->selected = assignment->parts.items;
      assignment->n_selected = assignment->parts.length;
    }
  return true;
}

static void
divide_by_request_or_file (TfUnitAssignment *assignment, const TfRecording *recording,
                           const TfSelection *selection, bool by_request)
{
  assignment->first_id = by_request ? 0 : selection->extent.first_file;
  assignment->n_ids = by_request ? (uint32_t) recording->requests.length
                                 : selection->extent.end_file - selection->extent.first_file;

  for (size_t i = 0; i < selection->selected.length; i++)
    {
      uint32_t sample = selection->selected.items[i].sample;

      tf_vector_push (&assignment->ids, by_request ? tf_recording_get_request (recording, sample)
                                                   : recording->samples.items[sample].file);
    }
}

bool
tf_unit_assignment_fill (TfUnitAssignment *assignment, const TfRecording *recording,
                         const TfSelection *selection, TfUnitRule rule, GError **error)
{
  *assignment = (TfUnitAssignment){ .selected = selection->selected.items,
                                    .n_selected = selection->selected.length };
  tf_vector_reserve (&assignment->ids, assignment->n_selected);

  if (rule.kind == TF_UNIT_SLICE)
    return divide_into_slices (assignment, recording, selection, rule.slice_length, error);
  if (rule.kind == TF_UNIT_CALL && !tf_recording_times_calls_of (recording, rule.call_name))
    return tf_unit_assignment_fill_calls (assignment, recording, selection, rule.call_name, error);
  if (rule.kind == TF_UNIT_CALL)
    tf_unit_assignment_fill_timed_calls (assignment, recording, selection, rule.call_name);
  else
    divide_by_request_or_file (assignment, recording, selection, rule.kind == TF_UNIT_REQUEST);
  return true;
}

void
tf_unit_assignment_clear (TfUnitAssignment *assignment)
{
  tf_vector_clear (&assignment->calls);
  tf_ids_clear (&assignment->ids);
  tf_vector_clear (&assignment->parts);
}
