#include "query/defaults.h"

#include "options/comparison.h"
#include "options/unit-rule.h"
#include "query/strip-names.h"
#include "query/timed-call-units.h"
#include "requests/join.h"

/* Cutting a recording into slices takes as much memory as its samples, so that is spared where
 * nothing asks about units. */
static void
avoid_slices (TfOptions *options, const TfRecording *input)
{
  if (input->spans.length == 0 &&
      !tf_options_affect (options, TF_STAGE_UNIT | TF_STAGE_BAND | TF_STAGE_COMPARISON))
    tf_options_add_default (options, TF_OPTION_UNIT, "file");
}

/* A two-column folded file is a comparison by itself. */
static void
compare_columns (TfOptions *options, const TfRecording *input)
{
  if (!tf_options_compare (options) && !tf_options_has (options, TF_OPTION_METRIC, NULL) &&
      input->metrics.length == 2 && g_str_equal (input->metrics.items[0].name, TF_METRIC_BASE) &&
      g_str_equal (input->metrics.items[1].name, TF_METRIC_OTHER))
    tf_options_add (options, TF_OPTION_BASE_METRIC, TF_METRIC_BASE, NULL);
}

/* A gate between two runs is about what each costs, and the means of their slices do not show that.
 */
static bool
compares_two_whole_runs (const TfOptions *options, const TfRecording *input)
{
  return input->spans.length == 0 && input->files.length == 1 &&
         tf_options_has (options, TF_OPTION_BASE_INPUT, NULL) &&
         !tf_options_has (options, TF_OPTION_BASE, NULL) &&
         !tf_options_affect (options, TF_STAGE_UNIT | TF_STAGE_BAND);
}

static void
prepare_explanation (TfOptions *options, const TfRecording *input, bool is_gate)
{
  compare_columns (options, input);
  tf_options_compare_tail (options);
  if (is_gate && compares_two_whole_runs (options, input))
    tf_options_add_default (options, TF_OPTION_NORMALIZE, "none");
  else
    tf_options_add_default (options, TF_OPTION_NORMALIZE, "mean");
}

static bool
ranks_calls (const TfOptions *options)
{
  const char *text = tf_options_get (options, TF_OPTION_UNIT);
  TfUnitRule rule;

  return text != NULL && tf_unit_rule_parse (text, &rule, NULL) && rule.kind == TF_UNIT_CALL;
}

/* Slices do not fit into a range of time evenly, so between two ranges their means would mislead.
 */
static bool
has_meaningful_means (const TfOptions *options, const TfRecording *input)
{
  if (tf_options_has (options, TF_OPTION_BASE_TIME, NULL))
    return input->traces.length > 1 || ranks_calls (options);
  return input->traces.length > 1 || input->files.length > 1 || input->start_time != TF_NO_TIME;
}

/* The window never shows an empty band, and takes means where there are units. */
static void
prepare_exploration (TfOptions *options, const TfRecording *input)
{
  if (tf_options_has (options, TF_OPTION_PERCENTILE, NULL) ||
      tf_options_has (options, TF_OPTION_BASE, NULL))
    tf_options_add_default (options, TF_OPTION_MIN_UNITS, "1");
  if (tf_options_compare (options))
    tf_options_add_default (options, TF_OPTION_NORMALIZE,
                            has_meaningful_means (options, input) ? "mean" : "total");
}

/* A call is slow by the clock, whether it ran or waited. */
static void
weigh_calls_by_wall (TfOptions *options, const TfRecording *input)
{
  const char *text = tf_options_get (options, TF_OPTION_UNIT);
  g_autofree char *wall = NULL;
  TfUnitRule rule;

  if (text == NULL || !tf_unit_rule_parse (text, &rule, NULL) || rule.kind != TF_UNIT_CALL ||
      !tf_recording_times_calls_of (input, rule.call_name) ||
      tf_recording_find_wall (input) == TF_NONE)
    return;
  wall = tf_metric_get_selector (input, tf_recording_find_wall (input));
  tf_options_add_default (options, TF_OPTION_METRIC, wall);
}

static void
join_if_possible (TfOptions *options, const TfRecording *input)
{
  if (tf_recording_can_join (input) && !tf_options_has (options, TF_OPTION_METRIC, NULL))
    tf_options_add_default (options, TF_OPTION_JOIN, "");
}

static void
prepare_diagnosis (TfOptions *options, const TfRecording *input)
{
  tf_options_add_default (options, TF_OPTION_MERGE_IDS, "");
  join_if_possible (options, input);
  if (tf_recording_has_wakers (input))
    tf_options_add_default (options, TF_OPTION_WAKERS, "");
  if (input->spans.length == 0 && tf_recording_has_timed_requests (input) &&
      tf_recording_find_wall (input) != TF_NONE)
    {
      g_autofree char *wall = tf_metric_get_selector (input, tf_recording_find_wall (input));

      tf_options_add_default (options, TF_OPTION_METRIC, wall);
    }
}

void
tf_defaults_apply (TfOptions *options, const TfRecording *input, TfPurpose purpose)
{
  weigh_calls_by_wall (options, input);
  switch (purpose)
    {
    case TF_PURPOSE_DESCRIBE:
      break;
    case TF_PURPOSE_LIST:
      avoid_slices (options, input);
      break;
    case TF_PURPOSE_EXPORT:
      compare_columns (options, input);
      break;
    case TF_PURPOSE_EXPLAIN:
    case TF_PURPOSE_GATE:
      prepare_explanation (options, input, purpose == TF_PURPOSE_GATE);
      break;
    case TF_PURPOSE_DIAGNOSE:
      prepare_diagnosis (options, input);
      break;
    case TF_PURPOSE_EXPLORE:
      prepare_exploration (options, input);
      break;
    }
}

/* Otherwise no stack through one of Java's lambdas would be in both runs. */
static void
match_lambdas (TfOptions *options, const TfRecording *input)
{
  if (tf_options_has (options, TF_OPTION_BASE_INPUT, NULL) &&
      tf_functions_have_lambda_numbers (&input->functions))
    tf_options_add_default (options, TF_OPTION_MERGE_LAMBDAS, "");
}

/* The window always reads in this way. With the option, a command that it copies does too. */
static void
split_unknown (TfOptions *options, const TfRecording *input)
{
  for (uint32_t i = 0;
       i < tf_functions_get_count (&input->functions) && input->modules.list.length > 0; i++)
    if (tf_function_is_nameless (tf_functions_get (&input->functions, i)))
      tf_options_add_default (options, TF_OPTION_SPLIT_UNKNOWN, "");
}

static bool
opens_on_tail (const TfOptions *options, size_t n_requests, TfFirstView first_view)
{
  if (tf_options_has (options, TF_OPTION_BASE, NULL))
    return true;
  if (first_view == TF_FIRST_VIEW_COMPARISON)
    return !tf_options_compare (options);
  return first_view == TF_FIRST_VIEW_AUTOMATIC && n_requests > 1 &&
         !tf_options_affect (options, TF_STAGE_BAND | TF_STAGE_COMPARISON);
}

void
tf_defaults_apply_on_opening (TfOptions *options, const TfRecording *input, TfFirstView first_view)
{
  compare_columns (options, input);
  match_lambdas (options, input);
  split_unknown (options, input);
  if (input->spans.length > 0)
    tf_options_add_default (options, TF_OPTION_MERGE_IDS, "");
  join_if_possible (options, input);
  weigh_calls_by_wall (options, input);
  if (opens_on_tail (options, input->traces.length, first_view))
    tf_options_compare_tail (options);
  prepare_exploration (options, input);
}

void
tf_defaults_apply_on_new_base (TfOptions *options, const TfRecording *input)
{
  match_lambdas (options, input);
  prepare_exploration (options, input);
}
