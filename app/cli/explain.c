#include "command.h"

#include "analysis/describe.h"
#include "export/explanation.h"
#include "gate.h"
#include "traces-json.h"

static gboolean wants_json;
static bool has_two_inputs;

static const GOptionEntry entries[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print JSON") },
  TF_GATE_ENTRY,
  TF_GATE_NOISE_ENTRY,
  G_OPTION_ENTRY_NULL,
};

static bool
prepare (TfCommandLine *call, GError **error)
{
  has_two_inputs = call->inputs->len == 2 && !tf_options_compare (call->options);
  if (tf_gate_text != NULL)
    call->purpose = TF_PURPOSE_GATE;
  return tf_gate_prepare (error);
}

static void
add_certainty_json (cJSON *json, TfCertainty certainty)
{
  if (certainty == TF_CHANGE_UNTESTED)
    cJSON_AddNullToObject (json, "beyond_noise");
  else
    cJSON_AddBoolToObject (json, "beyond_noise", certainty == TF_CHANGE_BEYOND_NOISE);
}

static void
add_calls_json (cJSON *json, TfCallCount count)
{
  cJSON *calls = count.is_known ? cJSON_AddObjectToObject (json, "calls")
                                : cJSON_AddNullToObject (json, "calls");

  if (!count.is_known)
    return;
  tf_json_add_rounded (calls, "base", count.base, 3);
  tf_json_add_rounded (calls, "other", count.other, 3);
}

static void
add_function_json (cJSON *json, const TfView *view, const TfScatteredFunction *function)
{
  cJSON_AddStringToObject (json, "name", tf_describe_node (view, function->heaviest_node));
  cJSON_AddStringToObject (
      json, "module", tf_shape_get_function (view->shape, function->heaviest_node)->module.data);
  cJSON_AddNumberToObject (json, "paths", function->n_paths);
  cJSON_AddNumberToObject (json, "base", function->base);
  cJSON_AddNumberToObject (json, "other", function->other);
  add_certainty_json (json, function->certainty);
}

static void
add_side_json (cJSON *json, const TfView *view, const TfSide *side)
{
  g_autofree char *band = tf_band_format (side->band);

  cJSON_AddNumberToObject (json, "units", (double) tf_range_count (side->range));
  cJSON_AddNumberToObject (json, "mean", tf_view_get_mean (view, side));
  cJSON_AddStringToObject (json, "band", band);
  cJSON_AddBoolToObject (json, "widened", side->is_widened);
}

static void
add_cause_json (cJSON *json, const TfView *view, const TfCause *cause)
{
  g_auto (TfIds) path = tf_tree_get_path (view->shape->tree, cause->node);
  cJSON *stack = cJSON_AddArrayToObject (json, "stack");

  for (size_t i = 0; i < path.length; i++)
    cJSON_AddItemToArray (stack, cJSON_CreateString (tf_describe_node (view, path.items[i])));
  cJSON_AddNumberToObject (json, "base", cause->base);
  cJSON_AddNumberToObject (json, "other", cause->other);
  cJSON_AddNumberToObject (json, "share", cause->share);
  cJSON_AddNumberToObject (json, "affected", (double) cause->n_affected);
  cJSON_AddNumberToObject (json, "callees", cause->n_callees);
  cJSON_AddBoolToObject (json, "remainder", cause->is_remainder);
  add_certainty_json (json, cause->certainty);
}

static void
print_json (const TfView *view, const TfExplanation *explanation,
            const TfCircumstances *circumstances)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();
  cJSON *causes;
  cJSON *functions;

  cJSON_AddStringToObject (json, "metric", tf_view_get_metric (view)->name);
  cJSON_AddStringToObject (json, "unit", tf_view_get_metric (view)->unit->name);
  add_side_json (cJSON_AddObjectToObject (json, "base"), view, &view->base);
  add_side_json (cJSON_AddObjectToObject (json, "other"), view, &view->other);
  cJSON_AddNumberToObject (json, "gap", explanation->gap);
  add_certainty_json (json, explanation->gap_certainty);

  causes = cJSON_AddArrayToObject (json, "causes");
  for (size_t i = 0; i < explanation->causes.length; i++)
    {
      cJSON *cause = tf_json_append_object (causes);

      add_cause_json (cause, view, &explanation->causes.items[i]);
      add_calls_json (cause, circumstances->calls.items[i]);
    }
  functions = cJSON_AddArrayToObject (json, "functions");
  for (size_t i = 0; i < explanation->scattered.length; i++)
    add_function_json (tf_json_append_object (functions), view, &explanation->scattered.items[i]);
  tf_json_add_attributes (json, &circumstances->attributes);
  tf_json_print (json);
}

static void
print_text (const TfView *view, const TfExplanation *explanation,
            const TfCircumstances *circumstances)
{
  g_autofree char *scaling = tf_describe_scaling (view);

  tf_explanation_write_gap (stdout, view, explanation);
  if (scaling != NULL)
    puts (_ ("To compare those totals, add --normalize none."));
  if (tf_describe_slices (view) != NULL)
    puts (tf_describe_slices (view));
  if (tf_describe_slices (view) != NULL && !view->query->ranks_by_rarity)
    puts (_ ("To find a hiccup, add --rank unusual."));
  tf_explanation_write_causes (stdout, view, explanation, circumstances);
}

static void
warn_of_mix (const TfView *view)
{
  TfMixChange change = tf_view_find_mix_change (view);
  g_autofree char *mix = change.endpoint != NULL ? tf_describe_mix_change (change) : NULL;
  g_auto (TfWarnings) warnings = { 0 };

  if (mix == NULL)
    return;
  /* Translators: %s says that two sides hold different endpoints. */
  tf_warnings_add (&warnings,
                   _ ("%s Choose one with --endpoint, or let diagnose judge each by itself."), mix);
  tf_command_warn (&warnings);
}

/* `diff BEFORE AFTER` compares the two, so people expect the same here. */
static void
note_merged_inputs (const TfView *view)
{
  if (has_two_inputs && view->other.ranking->rule.kind == TF_UNIT_FILE)
    tf_command_note (_ (
        "the two inputs were merged, so this compares their lightest files with their heaviest; to compare one with the other, put --base-input before the first"));
}

static bool
run (TfView *view, GError **error)
{
  g_autoptr (TfChildren) children = tf_children_new (view->shape->tree, NULL, NULL);
  g_autoptr (TfNoise) noise = tf_noise_new (view);
  g_autoptr (TfExplanation) explanation = tf_explanation_new (noise, children);
  g_autoptr (TfCircumstances) circumstances = tf_circumstances_new (view, explanation, NULL);

  note_merged_inputs (view);
  warn_of_mix (view);
  if (wants_json)
    print_json (view, explanation, circumstances);
  else
    print_text (view, explanation, circumstances);
  return tf_gate_check (view, noise, error);
}

const TfCommand tf_command_explain = {
  .name = "explain",
  .summary = N_ ("Say why the slowest requests are slow, or one input slower than another"),
  .entries = entries,
  .purpose = TF_PURPOSE_EXPLAIN,
  .prepare = prepare,
  .run = run,
};
