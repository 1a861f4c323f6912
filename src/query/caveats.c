#include "query/caveats.h"

static void
add_warnings (TfView *view)
{
  const TfQuery *query = view->query;

  tf_warnings_extend (&view->warnings, &view->recording->warnings);
  if (view->other.selection->has_thread_states || view->profile->is_joined ||
      view->other.ranking->rule.kind == TF_UNIT_CALL)
    tf_warnings_extend (&view->warnings, &view->recording->state_warnings);
  if (query->shows_wakers && !tf_recording_has_wakers (view->profile->input))
    /* Translators: %s is an option of perf. */
    tf_warnings_add (
        &view->warnings,
        _ ("the input does not show who ended its waits; with perf, record as root with call graphs and “%s”"),
        "-e sched:sched_waking");
  if (query->shape.groups_by_process && !tf_recording_has_processes (view->recording))
    tf_warnings_add (&view->warnings, _ ("%s: the input has no processes"), "--group process");
  if (query->shape.groups_by_thread && view->recording->threads.length == 0)
    tf_warnings_add (&view->warnings, _ ("%s: the input has no threads"), "--group thread");
}

static void
check_join (TfView *view)
{
  const TfJoinReport *report = &view->profile->join_report;
  g_autofree char *text = NULL;

  if (!view->profile->is_joined)
    {
      tf_warnings_add (
          &view->warnings,
          _ ("--join: it takes request traces and a profile, and the input has only one of them"));
      return;
    }
  text = tf_join_report_describe (report);
  if (tf_join_report_count_placed (report) == 0)
    tf_warnings_add (&view->warnings, "%s", text);
}

static void
add_notes_on_input (TfView *view, const TfRecording *input)
{
  tf_attributes_describe_losses (&input->attributes, &view->notes);
  if (input->facts[TF_FACT_ESTIMATE] != NULL)
    tf_warnings_add (&view->notes, "%s", input->facts[TF_FACT_ESTIMATE]);
}

static void
add_notes (TfView *view)
{
  const TfProfile *profile = view->profile;

  add_notes_on_input (view, profile->input);
  if (view->other.selection->caveat != NULL)
    tf_warnings_add (&view->notes, "%s", view->other.selection->caveat);
  if (profile->base_input == NULL || !view->is_comparison)
    return;

  add_notes_on_input (view, profile->base_input);
  if (view->base.selection->caveat != NULL)
    tf_warnings_add (&view->notes, "%s", view->base.selection->caveat);
  if (profile->modules->undecided != NULL)
    /* Translators: %s is a list of file names. */
    tf_warnings_add (
        &view->notes,
        _ ("both inputs have modules with these names, but in folders that do not correspond, so they count as different code: %s"),
        profile->modules->undecided);
  if (profile->has_lambda_numbers && !view->query->shape.merges_lambdas)
    tf_warnings_add (
        &view->notes,
        _ ("Java numbers its lambdas anew in each run; --merge-lambdas lets their stacks match"));
}

void
tf_view_add_caveats (TfView *view)
{
  add_warnings (view);
  if (view->query->joins)
    check_join (view);
  else if (view->query->clock_offset != TF_NO_TIME)
    tf_warnings_add (&view->warnings, _ ("--clock-offset has no effect without --join"));
  add_notes (view);
}
