#include "gui/model/comparing.h"

#include "options/comparison.h"
#include "query/defaults.h"
#include "requests/operations.h"

static TfOptions *
copy_options (TfViewState *state)
{
  return tf_options_copy (tf_view_state_get_options (state));
}

static void
apply (TfViewState *state, TfOptions *options, TfGesture gesture)
{
  const TfRecording *recording = tf_view_state_get_recording (state);

  g_return_if_fail (recording != NULL);

  tf_defaults_apply (options, recording, TF_PURPOSE_EXPLORE);
  tf_view_state_set_options (state, options, gesture);
}

void
tf_set_comparing (TfViewState *state, bool is_comparing)
{
  g_autoptr (TfOptions) options = copy_options (state);
  const TfOptions *last = tf_view_state_get_last_comparison (state);

  if (is_comparing == tf_options_compare (options))
    return;

  if (!is_comparing)
    tf_options_replace (options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  else if (last != NULL)
    tf_options_replace (options, last, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  else
    tf_options_compare_tail (options);
  apply (state, options, TF_GESTURE_SWITCH_VIEW);
}

void
tf_swap_sides (TfViewState *state)
{
  g_autoptr (TfOptions) options = copy_options (state);
  const TfScene *scene = tf_view_state_get_scene (state);
  const TfSide *other = scene != NULL ? tf_view_get_side (scene->view, TF_PART_OTHER) : NULL;

  /* Only side B is ever widened, so a widened one goes over as the band that it became. */
  if (other != NULL && other->is_widened && tf_options_has (options, TF_OPTION_BASE, NULL))
    {
      g_autofree char *band = tf_band_format (tf_side_get_shown_band (other));

      tf_options_add (options, TF_OPTION_PERCENTILE, band, NULL);
      tf_options_add (options, TF_OPTION_MIN_UNITS, "1", NULL);
    }
  tf_options_swap_sides (options);
  apply (state, options, TF_GESTURE_NONE);
}

void
tf_choose_bands (TfViewState *state, const char *base, const char *other)
{
  g_autoptr (TfOptions) options = copy_options (state);

  tf_options_remove (options, TF_OPTION_BASE, NULL);
  tf_options_remove (options, TF_OPTION_PERCENTILE, NULL);
  tf_options_remove (options, TF_OPTION_MIN_UNITS, NULL);
  tf_options_remove (options, TF_OPTION_ONLY, NULL);

  if (base[0] != '\0')
    tf_options_add (options, TF_OPTION_BASE, base, NULL);
  if (other[0] != '\0' && tf_options_add (options, TF_OPTION_PERCENTILE, other, NULL))
    tf_options_add (options, TF_OPTION_MIN_UNITS, "3", NULL);
  apply (state, options, TF_GESTURE_NONE);
}

void
tf_move_band (TfViewState *state, TfPart part, TfBand band)
{
  g_autoptr (TfOptions) options = copy_options (state);
  const char *old = tf_options_get (options, TF_OPTION_PERCENTILE);
  g_autofree char *text = tf_band_format (band);

  if (part == TF_PART_BASE)
    tf_options_add (options, TF_OPTION_BASE, text, NULL);
  else
    {
      /* Without a band of its own, a base input would follow this one. */
      if (tf_options_compare (options))
        tf_options_add_default (options, TF_OPTION_BASE, old != NULL ? old : "P100");
      tf_options_add (options, TF_OPTION_PERCENTILE, text, NULL);
      tf_options_add (options, TF_OPTION_MIN_UNITS, "1", NULL);
      tf_options_remove (options, TF_OPTION_ONLY, NULL);
      tf_options_remove (options, TF_OPTION_PERCENTILE, "P100");
    }
  apply (state, options, TF_GESTURE_MOVE_BAND);
}

void
tf_move_time_range (TfViewState *state, TfPart part, TfTimeRange time)
{
  g_autoptr (TfOptions) options = copy_options (state);
  TfOption option = tf_options_get_time_option (options, part == TF_PART_BASE);
  g_autofree char *text = tf_time_range_format (time);

  if (part == TF_PART_BASE && !tf_options_compare_selections (options))
    tf_options_replace (options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  tf_options_remove (options, TF_OPTION_ONLY, NULL);
  if (tf_options_add (options, option, text, NULL))
    apply (state, options, TF_GESTURE_MOVE_TIME);
}

/* The calls of a request are its spans, and their module is the service. */
bool
tf_can_compare_calls (TfViewState *state, const TfFunction *function)
{
  const TfRecording *recording = tf_view_state_get_recording (state);

  if (function->module.length > 0 && recording->spans.length > 0)
    return tf_function_get_operation (function) != NULL;
  return recording->has_calls;
}

void
tf_compare_calls (TfViewState *state, const TfFunction *function)
{
  g_autoptr (TfOptions) options = copy_options (state);
  const char *operation = tf_function_get_operation (function);

  tf_options_replace (options, NULL, TF_STAGE_UNIT | TF_STAGE_BAND | TF_STAGE_COMPARISON);
  if (tf_view_state_get_recording (state)->spans.length > 0 && operation != NULL)
    {
      tf_options_add (options, TF_OPTION_SERVICE, function->module.data, NULL);
      tf_options_add (options, TF_OPTION_OPERATION, operation, NULL);
    }
  else
    {
      TfText label = tf_function_get_label (function);
      g_autofree char *unit = g_strdup_printf ("span:%.*s", (int) label.length, label.data);

      tf_options_add (options, TF_OPTION_UNIT, unit, NULL);
    }
  tf_options_compare_tail (options);

  apply (state, options, TF_GESTURE_SWITCH_VIEW);
  tf_view_state_set_mode (state, TF_MODE_GRAPH, TF_GESTURE_SWITCH_VIEW);
  tf_view_state_end_gesture (state);
}

void
tf_choose_root (TfViewState *state, const char *service, const char *operation)
{
  g_autoptr (TfOptions) options = copy_options (state);

  tf_options_remove (options, TF_OPTION_SERVICE, NULL);
  tf_options_remove (options, TF_OPTION_OPERATION, NULL);
  if (service != NULL)
    tf_options_add (options, TF_OPTION_SERVICE, service, NULL);
  if (operation != NULL)
    tf_options_add (options, TF_OPTION_OPERATION, operation, NULL);
  tf_view_state_set_options (state, options, TF_GESTURE_NONE);
}
