#include "gui/model/comparing.h"

#include "browse/request-facts.h"
#include "diagnosis/opening.h"
#include "gui/model/scene-facts.h"
#include "options/comparison.h"
#include "query/defaults.h"
#include "query/timed-call-units.h"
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

  if (base[0] != '\0' && tf_view_state_get_recording (state)->spans.length > 0)
    tf_options_join_sides (options);
  if (base[0] != '\0')
    tf_options_add (options, TF_OPTION_BASE, base, NULL);
  if (other[0] != '\0' && tf_options_add (options, TF_OPTION_PERCENTILE, other, NULL))
    tf_options_add (options, TF_OPTION_MIN_UNITS, "3", NULL);
  apply (state, options, TF_GESTURE_NONE);
}

void
tf_choose_unit (TfViewState *state, const char *unit)
{
  g_autoptr (TfOptions) options = copy_options (state);

  tf_options_remove (options, TF_OPTION_ONLY, NULL);
  if (!g_str_has_prefix (unit, "slice:"))
    tf_options_remove (options, TF_OPTION_RANK, NULL);
  if (tf_options_add (options, TF_OPTION_UNIT, unit, NULL))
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

bool
tf_can_compare_with_rest (TfViewState *state)
{
  const TfOptions *options = tf_view_state_get_options (state);
  const TfScene *scene = tf_view_state_get_scene (state);

  return scene != NULL && tf_scene_get_recording (scene)->requests.length == 0 &&
         tf_options_has (options, TF_OPTION_TIME, NULL) &&
         !tf_options_has (options, TF_OPTION_BASE_TIME, TF_REST_OF_TIME);
}

void
tf_compare_with_rest (TfViewState *state)
{
  g_autoptr (TfOptions) options = copy_options (state);

  tf_options_replace (options, NULL, TF_STAGE_UNIT | TF_STAGE_BAND | TF_STAGE_COMPARISON);
  tf_options_add (options, TF_OPTION_BASE_TIME, TF_REST_OF_TIME, NULL);
  apply (state, options, TF_GESTURE_NONE);
}

/* Other requests need other bands. What was a comparison becomes that of their tail. */
static void
reset_sides (TfOptions *options)
{
  bool was_comparison = tf_options_compare (options);

  tf_options_join_sides (options);
  tf_options_replace (options, NULL, TF_STAGE_UNIT | TF_STAGE_BAND);
  if (was_comparison)
    tf_options_compare_tail (options);
}

static void
set_endpoint (TfOptions *options, const char *name)
{
  tf_options_remove (options, TF_OPTION_ENDPOINT, NULL);
  if (name != NULL)
    tf_options_add (options, TF_OPTION_ENDPOINT, name, NULL);
}

void
tf_choose_endpoint (TfViewState *state, const char *name)
{
  g_autoptr (TfOptions) options = copy_options (state);

  reset_sides (options);
  set_endpoint (options, name);
  apply (state, options, TF_GESTURE_NONE);
}

void
tf_choose_sides (TfViewState *state, const TfOptions *chosen, TfGesture gesture)
{
  g_autoptr (TfOptions) options = copy_options (state);

  tf_options_adopt_sides (options, chosen);
  apply (state, options, gesture);
}

void
tf_keep_requests (TfViewState *state, const char *condition)
{
  g_autoptr (TfOptions) options = copy_options (state);

  if (tf_options_has (options, TF_OPTION_BASE_WHERE, NULL))
    reset_sides (options);
  tf_options_remove (options, TF_OPTION_ONLY, NULL);
  tf_options_remove (options, TF_OPTION_WHERE, condition);
  if (tf_options_add (options, TF_OPTION_WHERE, condition, NULL))
    apply (state, options, TF_GESTURE_NONE);
}

void
tf_compare_with_and_without (TfViewState *state, const char *condition)
{
  g_autoptr (TfOptions) options = copy_options (state);
  g_autofree char *opposite = tf_condition_negate (condition);

  tf_options_join_sides (options);
  tf_options_replace (options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  tf_options_remove (options, TF_OPTION_WHERE, condition);
  for (const char *const *shared = tf_options_get_all (options, TF_OPTION_WHERE); *shared != NULL;
       shared++)
    tf_options_add (options, TF_OPTION_BASE_WHERE, *shared, NULL);

  if (tf_options_add (options, TF_OPTION_WHERE, condition, NULL) &&
      tf_options_add (options, TF_OPTION_BASE_WHERE, opposite, NULL))
    apply (state, options, TF_GESTURE_NONE);
}

size_t
tf_choose_heat_box (TfViewState *state, const TfHeatMap *map, TfHeatBox box)
{
  g_autoptr (TfOptions) options = copy_options (state);
  size_t count = tf_heat_map_choose (map, box, options);

  if (count > 0)
    apply (state, options, TF_GESTURE_MOVE_TIME);
  return count;
}

/* Whether side B of the scene on screen could be the request that @selector names. */
static bool
can_keep_filters (TfViewState *state, const TfOptions *options, const char *selector)
{
  const TfScene *scene = tf_view_state_get_scene (state);
  size_t rank;

  return scene != NULL &&
         tf_options_equal (options, scene->view->options, TF_STAGE_SELECTION | TF_STAGE_UNIT) &&
         tf_ranking_find_unit (scene->view->other.ranking, scene->view->recording, selector, &rank);
}

static void
show_one_unit (TfViewState *state, TfOptions *options, const char *name)
{
  tf_options_add (options, TF_OPTION_ONLY, name, NULL);
  tf_view_state_end_gesture (state);
  apply (state, options, TF_GESTURE_SWITCH_VIEW);
  tf_view_state_set_mode (state, TF_MODE_TIMELINE, TF_GESTURE_SWITCH_VIEW);
  tf_view_state_end_gesture (state);
}

void
tf_show_request (TfViewState *state, const TfProfile *profile, uint32_t request,
                 const TfOptions *sides)
{
  g_autoptr (TfOptions) options = copy_options (state);
  g_autofree char *selector = tf_request_get_selector (profile, request);

  if (sides != NULL)
    tf_options_adopt_sides (options, sides);
  else if (!can_keep_filters (state, options, selector))
    {
      reset_sides (options);
      tf_options_remove (options, TF_OPTION_WHERE, NULL);
      tf_options_remove (options, TF_OPTION_TIME, NULL);
      set_endpoint (options, tf_request_get_endpoint (profile, request)->name.data);
    }
  show_one_unit (state, options, selector);
}

void
tf_show_call (TfViewState *state, const char *name, const TfOptions *sides)
{
  g_autoptr (TfOptions) options = copy_options (state);

  tf_options_adopt_sides (options, sides);
  reset_sides (options);
  tf_options_replace (options, sides, TF_STAGE_UNIT);
  tf_options_remove (options, TF_OPTION_WHERE, NULL);
  tf_options_remove (options, TF_OPTION_TIME, NULL);
  show_one_unit (state, options, name);
}

void
tf_remove_filter (TfViewState *state, TfOption option, const char *value)
{
  g_autoptr (TfOptions) options = copy_options (state);

  /* A box of the heat map is a range of time and the bands within it. */
  if (tf_options_has (options, TF_OPTION_BASE_TIME, TF_ALL_TIME) && option == TF_OPTION_TIME)
    {
      reset_sides (options);
      apply (state, options, TF_GESTURE_NONE);
    }
  else if (tf_options_has (options, TF_OPTION_BASE_TIME, TF_REST_OF_TIME) &&
           option == TF_OPTION_TIME)
    {
      tf_options_join_sides (options);
      apply (state, options, TF_GESTURE_NONE);
    }
  else
    tf_view_state_remove_option (state, option, value);
}

/* The calls of a request are its spans, and their module is the service. */
bool
tf_can_compare_calls (TfViewState *state, const TfFunction *function)
{
  const TfRecording *recording = tf_view_state_get_recording (state);

  if (function->module.length > 0 && recording->spans.length > 0)
    return tf_function_get_operation (function) != NULL;
  return recording->has_calls || tf_recording_times_calls_of (recording, function->name.data);
}

void
tf_compare_calls (TfViewState *state, const TfFunction *function)
{
  g_autoptr (TfOptions) options = copy_options (state);
  const char *operation = tf_function_get_operation (function);

  tf_options_join_sides (options);
  tf_options_remove (options, TF_OPTION_ENDPOINT, NULL);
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

  reset_sides (options);
  set_endpoint (options, NULL);
  tf_options_remove (options, TF_OPTION_SERVICE, NULL);
  tf_options_remove (options, TF_OPTION_OPERATION, NULL);
  if (service != NULL)
    tf_options_add (options, TF_OPTION_SERVICE, service, NULL);
  if (operation != NULL)
    tf_options_add (options, TF_OPTION_OPERATION, operation, NULL);
  apply (state, options, TF_GESTURE_NONE);
}
