#include "info-traces.h"

#include "export/text-table.h"
#include "model/quantity.h"
#include "query/attribute-keys.h"
#include "traces-json.h"

/* The text lists this many endpoints, and shows this much of a value. JSON has all endpoints. */
#define MAX_ENDPOINTS 50
#define MAX_EXAMPLE_LENGTH 40

static void
add_join_json (cJSON *json, const TfJoinReport *report)
{
  cJSON *placed = cJSON_AddObjectToObject (json, "placed");
  cJSON *unplaced = cJSON_AddObjectToObject (json, "unplaced");

  cJSON_AddNumberToObject (json, "samples", (double) tf_join_report_count_all (report));
  for (TfFate fate = 0; fate < TF_N_FATES; fate++)
    cJSON_AddNumberToObject (fate < TF_FIRST_UNPLACED ? placed : unplaced, tf_fate_get_name (fate),
                             (double) report->counts[fate]);
}

void
tf_info_add_traces_json (cJSON *json, const TfView *view)
{
  g_auto (TfEndpointList) endpoints = tf_endpoint_list_new (view, &view->other, view->other.range);
  g_auto (TfAttributeKeys) keys = tf_attribute_keys_list (view->profile);
  cJSON *array;

  if (view->profile->is_joined)
    add_join_json (cJSON_AddObjectToObject (json, "join"), &view->profile->join_report);
  tf_json_add_endpoints (json, &endpoints);
  array = cJSON_AddArrayToObject (json, "attributes");
  for (size_t i = 0; i < keys.length; i++)
    if (keys.items[i].example != NULL)
      {
        cJSON *item = tf_json_append_object (array);

        cJSON_AddStringToObject (item, "key", keys.items[i].name);
        cJSON_AddNumberToObject (item, "values", (double) keys.items[i].n_values);
      }
}

static void
print_endpoints (const TfView *view)
{
  g_auto (TfEndpointList) endpoints = tf_endpoint_list_new (view, &view->other, view->other.range);
  g_autoptr (TfTextTable) table = tf_text_table_new ("lrrrr");
  const char *const headings[] = { _ ("Endpoint"), _ ("Requests"), _ ("Errors"), "P50", "P99" };
  size_t n_more = endpoints.length - MIN (endpoints.length, MAX_ENDPOINTS);

  if (endpoints.length == 0)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS (headings); i++)
    tf_text_table_add (table, headings[i]);
  for (size_t i = 0; i < endpoints.length - n_more; i++)
    {
      const TfEndpointSummary *endpoint = &endpoints.items[i];

      tf_text_table_add (table, endpoint->name->name.data);
      tf_text_table_take (table, tf_format_number ((double) endpoint->n_requests));
      tf_text_table_take (table, tf_format_number ((double) endpoint->n_errors));
      tf_text_table_take (table, tf_format_duration ((double) endpoint->p50 *
                                                     TF_NANOSECONDS_PER_MICROSECOND));
      tf_text_table_take (table, tf_format_duration ((double) endpoint->p99 *
                                                     TF_NANOSECONDS_PER_MICROSECOND));
    }

  putchar ('\n');
  tf_text_table_write (stdout, table);
  if (n_more > 0)
    printf (tf_ngettext ("and %zu more, which --json lists\n", "and %zu more, which --json lists\n",
                         n_more),
            n_more);
}

static char *
abridge_value (const TfValue *value)
{
  g_autofree char *text = tf_value_to_text (value);
  g_autofree char *line = tf_text_repair (tf_text (text));

  if (g_utf8_strlen (line, -1) <= MAX_EXAMPLE_LENGTH)
    return g_steal_pointer (&line);
  *g_utf8_offset_to_pointer (line, MAX_EXAMPLE_LENGTH - 1) = '\0';
  return g_strconcat (line, "…", NULL);
}

static void
print_attribute_keys (const TfView *view)
{
  g_auto (TfAttributeKeys) keys = tf_attribute_keys_list (view->profile);
  g_autoptr (TfTextTable) table = tf_text_table_new ("lrl");
  bool has_rows = false;

  tf_text_table_add (table, _ ("Attribute"));
  tf_text_table_add (table, _ ("Values"));
  tf_text_table_add (table, _ ("Example"));
  for (size_t i = 0; i < keys.length; i++)
    if (keys.items[i].example != NULL)
      {
        tf_text_table_add (table, keys.items[i].name);
        tf_text_table_take (table, tf_format_number ((double) keys.items[i].n_values));
        tf_text_table_take (table, abridge_value (keys.items[i].example));
        has_rows = true;
      }

  if (has_rows)
    {
      putchar ('\n');
      tf_text_table_write (stdout, table);
    }
}

void
tf_info_print_traces (const TfView *view)
{
  print_endpoints (view);
  print_attribute_keys (view);
}
