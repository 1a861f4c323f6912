#include "command.h"

#include "analysis/templates.h"
#include "export/text-table.h"
#include "model/quantity.h"
#include "print.h"

/* A table is for reading; JSON holds everything. */
#define TABLE_ROWS 10

static char *limit_text;
static char *order_text;
static gboolean wants_json;

static uint32_t limit;
static TfCostOrder order;

static const GOptionEntry entries[] = {
  { "limit", 0, 0, G_OPTION_ARG_STRING, &limit_text,
    N_ ("List this many of each kind (default: 10, or all in JSON)"), "N" },
  { "sort", 0, 0, G_OPTION_ARG_STRING, &order_text, N_ ("Sort by this column (default: total)"),
    "count|self|total" },
  { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print JSON") },
  G_OPTION_ENTRY_NULL,
};

static bool
prepare (TfCommandLine *call, GError **error)
{
  order = g_strcmp0 (order_text, "count") == 0 ? TF_COSTS_BY_COUNT : TF_COSTS_BY_TOTAL;
  order = g_strcmp0 (order_text, "self") == 0 ? TF_COSTS_BY_SELF : order;
  limit = wants_json ? UINT32_MAX : TABLE_ROWS;
  return tf_command_check_listing (order_text, "count, self, total", limit_text, &limit, error);
}

static void
add_json (cJSON *array, const TfTemplates *templates, TfCostKind kind)
{
  const TfWeights *weights = templates->view->other.weights;
  g_auto (TfIds) indices = tf_templates_sort (templates, kind, order);

  for (size_t i = 0; i < MIN (indices.length, limit); i++)
    {
      const TfCost *cost = &templates->costs[kind].items[indices.items[i]];
      cJSON *item = tf_json_append_object (array);

      cJSON_AddStringToObject (item, "name", cost->name);
      tf_json_add_number (item, "count", tf_templates_format_count (templates, cost->count));
      tf_json_add_number (item, "self", tf_weights_format (weights, cost->self));
      tf_json_add_number (item, "total", tf_weights_format (weights, cost->total));
      if (kind == TF_COST_INSTANTIATION)
        cJSON_AddStringToObject (item, "template",
                                 templates->costs[TF_COST_TEMPLATE].items[cost->template].name);
    }
}

static void
print_json (const TfTemplates *templates)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();

  add_json (cJSON_AddArrayToObject (json, "templates"), templates, TF_COST_TEMPLATE);
  add_json (cJSON_AddArrayToObject (json, "instantiations"), templates, TF_COST_INSTANTIATION);
  add_json (cJSON_AddArrayToObject (json, "headers"), templates, TF_COST_HEADER);
  tf_json_print (json);
}

static void
print_table (const TfTemplates *templates, TfCostKind kind, const char *title)
{
  const char *const headings[] = { _ ("Count"), _ ("Self"), _ ("Total"), "", title };
  const TfWeights *weights = templates->view->other.weights;
  const TfMetric *metric = tf_view_get_metric (templates->view);
  g_auto (TfIds) indices = tf_templates_sort (templates, kind, order);
  g_autoptr (TfTextTable) table = tf_text_table_new ("rrrrl");

  if (indices.length == 0)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS (headings); i++)
    tf_text_table_add (table, headings[i]);
  for (size_t i = 0; i < MIN (indices.length, limit); i++)
    {
      const TfCost *cost = &templates->costs[kind].items[indices.items[i]];

      tf_text_table_take (table,
                          tf_format_number (tf_templates_get_count (templates, cost->count)));
      tf_text_table_take (table,
                          tf_format_amount (tf_weights_get_amount (weights, cost->self), metric));
      tf_text_table_take (table,
                          tf_format_amount (tf_weights_get_amount (weights, cost->total), metric));
      tf_text_table_take (table, tf_format_percent ((double) cost->total /
                                                    (double) MAX (templates->total, 1)));
      tf_text_table_add (table, cost->name);
    }
  tf_text_table_write (stdout, table);
  putchar ('\n');
}

static bool
run (TfView *view, GError **error)
{
  g_autoptr (TfTemplates) templates = tf_templates_new (view);
  g_autofree char *total = tf_format_amount (tf_weights_get_amount (view->other.weights,
                                                                    templates->total),
                                             tf_view_get_metric (view));

  if (!tf_functions_have_templates (&view->recording->functions))
    {
      if (!view->recording->has_calls)
        return tf_fail (error, TF_ERROR_SELECTION,
                        _ ("the input is no trace of a build; compile with clang -ftime-trace"));
      tf_command_note (_ (
          "the trace has no templates and no headers; clang leaves out what is shorter than -ftime-trace-granularity"));
    }

  if (wants_json)
    {
      print_json (templates);
      return true;
    }
  print_table (templates, TF_COST_TEMPLATE, _ ("Template"));
  print_table (templates, TF_COST_INSTANTIATION, _ ("Instantiation"));
  print_table (templates, TF_COST_HEADER, _ ("Header"));
  /* Translators: %s is an amount, such as “3.2 s”. */
  printf (_ ("Percentages are of %s.\n"), total);
  return true;
}

const TfCommand tf_command_templates = {
  .name = "templates",
  .summary = N_ ("List the C++ templates and headers that take clang the longest"),
  .entries = entries,
  .prepare = prepare,
  .purpose = TF_PURPOSE_LIST,
  .run = run,
};
