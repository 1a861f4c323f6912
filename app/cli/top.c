#include "command.h"

#include "analysis/top.h"
#include "export/csv.h"
#include "export/text-table.h"
#include "model/quantity.h"
#include "print.h"

/* A table is for reading; JSON and CSV hold every function. */
#define TABLE_ROWS 20

static char *limit_text;
static char *order_text;
static gboolean wants_json;
static gboolean wants_csv;

static uint32_t limit;
static TfTopOrder order;

static const GOptionEntry entries[] = {
  { "limit", 0, 0, G_OPTION_ARG_STRING, &limit_text,
    N_ ("List this many functions (default: 20, or all in JSON and CSV)"), "N" },
  { "sort", 0, 0, G_OPTION_ARG_STRING, &order_text, N_ ("Sort by this weight (default: self)"),
    "self|total" },
  { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print JSON") },
  { "csv", 0, 0, G_OPTION_ARG_NONE, &wants_csv, N_ ("Print CSV") },
  G_OPTION_ENTRY_NULL,
};

static bool
prepare (TfCommandLine *call, GError **error)
{
  if (wants_json && wants_csv)
    return tf_fail (error, TF_ERROR_USAGE, _ ("%s and %s exclude each other"), "--json", "--csv");

  order = g_strcmp0 (order_text, "total") == 0 ? TF_TOP_BY_TOTAL : TF_TOP_BY_SELF;
  limit = wants_json || wants_csv ? UINT32_MAX : TABLE_ROWS;
  return tf_command_check_listing (order_text, "self, total", limit_text, &limit, error);
}

static void
print_json (const TfView *view, const TfTop *top)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();
  cJSON *functions;

  cJSON_AddStringToObject (json, "metric", tf_view_get_metric (view)->name);
  cJSON_AddStringToObject (json, "unit", tf_view_get_metric (view)->unit->name);
  tf_json_add_number (json, "total",
                      tf_weights_format (view->other.weights, view->other.weights->total[TF_ROOT]));

  functions = cJSON_AddArrayToObject (json, "functions");
  for (size_t i = 0; i < top->length; i++)
    {
      const TfTopRow *row = &top->items[i];
      cJSON *function = tf_json_append_object (functions);

      cJSON_AddStringToObject (function, "name", row->function->name.data);
      cJSON_AddStringToObject (function, "module", row->function->module.data);
      tf_json_add_number (function, "self", tf_weights_format (view->other.weights, row->self));
      tf_json_add_number (function, "total", tf_weights_format (view->other.weights, row->total));
    }
  tf_json_print (json);
}

static void
print_csv (const TfView *view, const TfTop *top)
{
  puts ("name,module,self,total");
  for (size_t i = 0; i < top->length; i++)
    {
      const TfTopRow *row = &top->items[i];

      tf_csv_write_text (stdout, row->function->name.data);
      putchar (',');
      tf_csv_write_text (stdout, row->function->module.data);
      printf (",%s,%s\n", tf_weights_format (view->other.weights, row->self).text,
              tf_weights_format (view->other.weights, row->total).text);
    }
}

static void
add_weight (TfTextTable *table, const TfView *view, int64_t weight)
{
  tf_text_table_take (table, tf_format_amount (tf_weights_get_amount (view->other.weights, weight),
                                               tf_view_get_metric (view)));
  tf_text_table_take (table,
                      tf_format_percent (tf_weights_get_share (view->other.weights, weight)));
}

static void
print_table (const TfView *view, const TfTop *top, size_t n_functions)
{
  g_autofree char *total =
      tf_format_amount (tf_weights_get_amount (view->other.weights,
                                               view->other.weights->total[TF_ROOT]),
                        tf_view_get_metric (view));
  g_autoptr (TfTextTable) table = tf_text_table_new ("rrrrll");
  const char *headings[] = { _ ("Self"), "", _ ("Total"), "", "", _ ("Function") };

  for (size_t i = 0; i < top->length; i++)
    if (top->items[i].function->module.length > 0)
      headings[4] = _ ("Module");
  for (size_t i = 0; i < G_N_ELEMENTS (headings); i++)
    tf_text_table_add (table, headings[i]);

  for (size_t i = 0; i < top->length; i++)
    {
      add_weight (table, view, top->items[i].self);
      add_weight (table, view, top->items[i].total);
      tf_text_table_add (table, tf_text_after_last (top->items[i].function->module, '/').data);
      tf_text_table_add (table, top->items[i].function->name.data);
    }
  tf_text_table_write (stdout, table);

  putchar ('\n');
  /* Translators: the last %s is an amount, such as “3.2 s”. */
  printf (tf_ngettext ("%zu of %zu function. Percentages are of %s.\n",
                       "%zu of %zu functions. Percentages are of %s.\n", n_functions),
          top->length, n_functions, total);
}

static bool
run (TfView *view, GError **error)
{
  g_auto (TfTop) top = tf_top_new (view->shape, view->other.weights, order);
  size_t n_functions = top.length;

  top.length = MIN (top.length, limit);
  if (wants_json)
    print_json (view, &top);
  else if (wants_csv)
    print_csv (view, &top);
  else
    print_table (view, &top, n_functions);
  return true;
}

const TfCommand tf_command_top = {
  .name = "top",
  .summary = N_ ("List the functions that weigh the most"),
  .entries = entries,
  .prepare = prepare,
  .purpose = TF_PURPOSE_LIST,
  .run = run,
};
