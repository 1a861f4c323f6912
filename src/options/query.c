#include "options/query.h"

#include "model/samples.h"

static bool
is_given (const TfOptions *options, TfOption option)
{
  return tf_options_has (options, option, NULL);
}

/* Returns 0 if it is not given. */
static uint32_t
parse_count (const TfOptions *options, TfOption option)
{
  uint32_t count = 0;

  if (is_given (options, option))
    tf_parse_count (tf_options_get (options, option), &count, NULL);
  return count;
}

/* Returns NULL if it is not given. */
static GPtrArray *
parse_regexes (const TfOptions *options, TfOption option)
{
  GPtrArray *regexes;

  if (!is_given (options, option))
    return NULL;
  regexes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_regex_unref);
  for (const char *const *value = tf_options_get_all (options, option); *value != NULL; value++)
    g_ptr_array_add (regexes, tf_parse_regex (*value, NULL));
  return regexes;
}

/* Returns NULL if there are none. */
static GPtrArray *
parse_group_keys (const TfOptions *options)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (const char *const *value = tf_options_get_all (options, TF_OPTION_GROUP); *value != NULL;
       value++)
    if (g_str_has_prefix (*value, TF_GROUP_BY_ATTRIBUTE))
      g_ptr_array_add (keys, (void *) (*value + strlen (TF_GROUP_BY_ATTRIBUTE)));
  return keys->len > 0 ? g_steal_pointer (&keys) : NULL;
}

static TfConditions
parse_conditions (const TfOptions *options, TfOption option)
{
  TfConditions conditions = { 0 };

  for (const char *const *value = tf_options_get_all (options, option); *value != NULL; value++)
    {
      tf_vector_push (&conditions, (TfCondition){ 0 });
      tf_condition_parse (*value, tf_vector_last (&conditions), NULL);
    }
  return conditions;
}

static void
clear_conditions (TfConditions *conditions)
{
  for (size_t i = 0; i < conditions->length; i++)
    tf_condition_clear (&conditions->items[i]);
  tf_vector_clear (conditions);
}

static TfShapeQuery
parse_shape (const TfOptions *options)
{
  TfShapeQuery shape = {
    .merges_ids = is_given (options, TF_OPTION_MERGE_IDS),
    .strips_templates = is_given (options, TF_OPTION_STRIP_TEMPLATES),
    .merges_lambdas = is_given (options, TF_OPTION_MERGE_LAMBDAS),
    .merges_lines = is_given (options, TF_OPTION_MERGE_LINES),
    .hides_system_code = is_given (options, TF_OPTION_ONLY_MY_CODE),
    .hidden_names = parse_regexes (options, TF_OPTION_HIDE),
    .hidden_modules = parse_regexes (options, TF_OPTION_HIDE_MODULE),
    .collapses_recursion = is_given (options, TF_OPTION_COLLAPSE_RECURSION),
    .inverts = is_given (options, TF_OPTION_INVERT),
    .groups_by_process = tf_options_has (options, TF_OPTION_GROUP, "process"),
    .groups_by_thread = tf_options_has (options, TF_OPTION_GROUP, "thread"),
    .group_keys = parse_group_keys (options),
    .max_depth = parse_count (options, TF_OPTION_MAX_DEPTH),
    .has_min_percent = is_given (options, TF_OPTION_MIN_PERCENT),
  };

  if (is_given (options, TF_OPTION_FOCUS))
    shape.focus = tf_parse_regex (tf_options_get (options, TF_OPTION_FOCUS), NULL);
  if (shape.has_min_percent)
    tf_parse_percent (tf_options_get (options, TF_OPTION_MIN_PERCENT), &shape.min_percent, NULL);
  return shape;
}

/* What the base does not have an option of its own for, it shares with the other side. */
static TfOption
choose_option (const TfOptions *options, bool is_base, TfOption base_option, TfOption option)
{
  return is_base && is_given (options, base_option) ? base_option : option;
}

static TfSelectionQuery
parse_selection (const TfOptions *options, bool is_base)
{
  TfOption metric_option = choose_option (options, is_base, TF_OPTION_BASE_METRIC,
                                          TF_OPTION_METRIC);
  TfOption time_option = choose_option (options, is_base, TF_OPTION_BASE_TIME, TF_OPTION_TIME);
  TfOption where_option = choose_option (options, is_base, TF_OPTION_BASE_WHERE, TF_OPTION_WHERE);
  TfSelectionQuery selection = {
    .is_of_base_input = is_base && is_given (options, TF_OPTION_BASE_INPUT),
    .metric = tf_options_get (options, metric_option),
    .threads = tf_options_get_all (options, TF_OPTION_THREAD),
    .excluded_threads = tf_options_get_all (options, TF_OPTION_EXCLUDE_THREAD),
    .processes = tf_options_get_all (options, TF_OPTION_PROCESS),
    .endpoints = tf_options_get_all (options, TF_OPTION_ENDPOINT),
    .conditions = parse_conditions (options, where_option),
    .has_time = is_given (options, time_option),
    .time = { 0, INT64_MAX },
    .options = options,
    .time_option = time_option,
    .where_option = where_option,
  };

  if (tf_options_has (options, time_option, TF_REST_OF_TIME))
    tf_parse_time_range (is_given (options, TF_OPTION_TIME)
                             ? tf_options_get (options, TF_OPTION_TIME)
                             : TF_ALL_TIME,
                         &selection.gap, NULL);
  else if (selection.has_time)
    tf_parse_time_range (tf_options_get (options, time_option), &selection.time, NULL);
  return selection;
}

/* With --swap, the selections change places. The bands stay where they are. */
static TfSideQuery
parse_side (const TfOptions *options, bool is_base)
{
  bool is_swapped = tf_options_compare (options) && is_given (options, TF_OPTION_SWAP);
  TfOption band_option = choose_option (options, is_base, TF_OPTION_BASE, TF_OPTION_PERCENTILE);
  TfSideQuery side = {
    .selection = parse_selection (options, is_base != is_swapped),
    .has_band = is_given (options, band_option),
    .band = TF_BAND_ALL,
    .band_option = band_option,
    .min_units = parse_count (options, TF_OPTION_MIN_UNITS),
    .only = is_base ? NULL : tf_options_get (options, TF_OPTION_ONLY),
  };

  if (side.has_band)
    tf_band_parse (tf_options_get (options, band_option), &side.band, NULL);

  /* The base's own band stands for the many, so it is widened only until it is not empty. */
  if (band_option == TF_OPTION_BASE)
    side.min_units = MIN (side.min_units, 1);
  return side;
}

TfQuery *
tf_query_new (const TfOptions *options)
{
  TfQuery *query = g_atomic_rc_box_new (TfQuery);
  TfOptions *copy = tf_options_copy (options);

  *query = (TfQuery){
    .options = copy,
    .root.service = tf_options_get (copy, TF_OPTION_SERVICE),
    .root.operation = tf_options_get (copy, TF_OPTION_OPERATION),
    .path_rules = tf_options_has (copy, TF_OPTION_CRITICAL_PATH, "crisp") ? TF_PATH_RULES_CRISP
                                                                          : TF_PATH_RULES_DEFAULT,
    .joins = is_given (copy, TF_OPTION_JOIN),
    .clock_offset = TF_NO_TIME,
    .shows_wakers = is_given (copy, TF_OPTION_WAKERS),
    .has_unit = is_given (copy, TF_OPTION_UNIT),
    .ranks_by_rarity = tf_options_has (copy, TF_OPTION_RANK, "unusual"),
    .shape = parse_shape (copy),
    .other = parse_side (copy, false),
    .base = parse_side (copy, true),
    .is_comparison = tf_options_compare (copy),
    .compares_selections = tf_options_compare_selections (copy),
    .normalization = tf_options_get_normalization (copy),
  };
  if (query->has_unit)
    tf_unit_rule_parse (tf_options_get (copy, TF_OPTION_UNIT), &query->unit, NULL);
  if (is_given (copy, TF_OPTION_CLOCK_OFFSET))
    tf_parse_offset (tf_options_get (copy, TF_OPTION_CLOCK_OFFSET), &query->clock_offset, NULL);
  return query;
}

TfQuery *
tf_query_ref (TfQuery *query)
{
  return g_atomic_rc_box_acquire (query);
}

static void
clear_query (void *data)
{
  TfQuery *query = data;

  g_clear_pointer (&query->shape.hidden_names, g_ptr_array_unref);
  g_clear_pointer (&query->shape.hidden_modules, g_ptr_array_unref);
  g_clear_pointer (&query->shape.focus, g_regex_unref);
  g_clear_pointer (&query->shape.group_keys, g_ptr_array_unref);
  clear_conditions (&query->other.selection.conditions);
  clear_conditions (&query->base.selection.conditions);
  tf_options_free (query->options);
}

void
tf_query_unref (TfQuery *query)
{
  g_atomic_rc_box_release_full (query, clear_query);
}

bool
tf_shape_query_is_set (const TfShapeQuery *shape)
{
  return shape->merges_ids || shape->strips_templates || shape->merges_lambdas ||
         shape->merges_lines || shape->hides_system_code || shape->hidden_names != NULL ||
         shape->hidden_modules != NULL || shape->focus != NULL || shape->collapses_recursion ||
         shape->inverts || tf_shape_query_groups (shape) || shape->max_depth > 0 ||
         shape->has_min_percent;
}
