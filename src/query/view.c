#include "query/view.h"

#include "query/values.h"

static bool
can_reuse (const TfView *view, const TfView *previous, TfStage stages)
{
  return previous != NULL && previous->recording == view->recording &&
         tf_options_equal (view->options, previous->options, stages);
}

static void
weigh (TfView *view)
{
  const char *min_percent = tf_options_get (view->options, TF_OPTION_MIN_PERCENT);
  const TfSelection *selection = view->selection;
  TfDecimal percent;

  view->weights = tf_weights_new (view->shape, selection->metric, selection->picks.items,
                                  selection->picks.length);
  if (min_percent != NULL && tf_parse_percent (min_percent, &percent, NULL))
    tf_weights_cut (&view->weights, 1, view->shape, percent);
}

static void
check_groups (TfView *view)
{
  const TfRecording *recording = view->recording;

  if (tf_options_has (view->options, TF_OPTION_GROUP, "process") &&
      !tf_recording_has_processes (recording))
    tf_warnings_add (&view->warnings, _ ("%s: the input has no processes"), "--group process");
  if (tf_options_has (view->options, TF_OPTION_GROUP, "thread") && recording->threads.length == 0)
    tf_warnings_add (&view->warnings, _ ("%s: the input has no threads"), "--group thread");
}

static char *
explain_emptiness (const TfView *view)
{
  if (view->selection->why_empty != NULL)
    return g_strdup (view->selection->why_empty);
  if (view->weights->total[TF_ROOT] == 0)
    return g_strdup_printf (_ ("--focus: no chosen stack has a frame that matches “%s”"),
                            tf_options_get (view->options, TF_OPTION_FOCUS));
  return NULL;
}

TfView *
tf_view_new (TfRecording *recording, const TfOptions *options, const TfView *previous,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (TfView) view = g_atomic_rc_box_new0 (TfView);

  view->recording = tf_recording_ref (recording);
  view->options = tf_options_copy (options);

  view->selection = can_reuse (view, previous, TF_STAGE_SELECTION)
                        ? tf_selection_ref (previous->selection)
                        : tf_selection_new (recording, options, error);
  if (view->selection == NULL)
    return NULL;

  view->shape = can_reuse (view, previous, TF_STAGE_SHAPE)
                    ? tf_shape_ref (previous->shape)
                    : tf_shape_new (recording, options, cancellable, error);
  if (view->shape == NULL)
    return NULL;

  if (can_reuse (view, previous, TF_STAGE_ALL))
    view->weights = tf_weights_ref (previous->weights);
  else
    weigh (view);

  tf_warnings_extend (&view->warnings, &recording->warnings);
  check_groups (view);
  view->why_empty = explain_emptiness (view);
  return g_steal_pointer (&view);
}

TfView *
tf_view_ref (TfView *view)
{
  return g_atomic_rc_box_acquire (view);
}

static void
clear_view (void *data)
{
  TfView *view = data;

  tf_recording_unref (view->recording);
  tf_options_free (view->options);
  g_clear_pointer (&view->shape, tf_shape_unref);
  g_clear_pointer (&view->selection, tf_selection_unref);
  g_clear_pointer (&view->weights, tf_weights_unref);
  g_free (view->why_empty);
  tf_warnings_clear (&view->warnings);
}

void
tf_view_unref (TfView *view)
{
  g_atomic_rc_box_release_full (view, clear_view);
}
