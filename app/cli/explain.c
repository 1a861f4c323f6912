#include "command.h"

#include "analysis/describe.h"
#include "export/explanation.h"
#include "gate.h"
#include "print.h"

static gboolean wants_json;

static const GOptionEntry entries[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print JSON") },
  TF_GATE_ENTRY,
  G_OPTION_ENTRY_NULL,
};

static bool
prepare (TfCommandLine *call, GError **error)
{
  if (tf_gate_text != NULL)
    call->purpose = TF_PURPOSE_GATE;
  return tf_gate_prepare (error);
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
}

static void
print_json (const TfView *view, const TfExplanation *explanation)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();
  cJSON *causes;

  cJSON_AddStringToObject (json, "metric", tf_view_get_metric (view)->name);
  cJSON_AddStringToObject (json, "unit", tf_view_get_metric (view)->unit->name);
  add_side_json (cJSON_AddObjectToObject (json, "base"), view, &view->base);
  add_side_json (cJSON_AddObjectToObject (json, "other"), view, &view->other);
  cJSON_AddNumberToObject (json, "gap", explanation->gap);

  causes = cJSON_AddArrayToObject (json, "causes");
  for (size_t i = 0; i < explanation->causes.length; i++)
    add_cause_json (tf_json_append_object (causes), view, &explanation->causes.items[i]);
  tf_json_print (json);
}

static void
print_text (const TfView *view, const TfExplanation *explanation)
{
  g_autofree char *scaling = tf_describe_scaling (view);

  tf_explanation_write_gap (stdout, view, explanation);
  if (scaling != NULL)
    puts (_ ("To compare those totals, add --normalize none."));
  tf_explanation_write_causes (stdout, view, explanation);
}

static bool
run (TfView *view, GError **error)
{
  g_autoptr (TfChildren) children = tf_children_new (view->shape->tree, NULL, NULL);
  g_autoptr (TfExplanation) explanation = tf_explanation_new (view, children);

  if (wants_json)
    print_json (view, explanation);
  else
    print_text (view, explanation);
  return tf_gate_check (view, error);
}

const TfCommand tf_command_explain = {
  .name = "explain",
  .summary = N_ ("Say why the slowest requests are slow, or one input slower than another"),
  .entries = entries,
  .purpose = TF_PURPOSE_EXPLAIN,
  .prepare = prepare,
  .run = run,
};
