#include "remote/traceql.h"

#include "io/json.h"

static void
start_condition (GString *query)
{
  g_string_append (query, query->len > strlen ("{") ? " && " : " ");
}

/* Go reads all the escapes that cJSON writes. */
static void
add_name (GString *query, const char *field, const char *name)
{
  if (name == NULL)
    return;
  start_condition (query);
  g_string_append_printf (query, "%s = ", field);
  tf_json_append_text (query, tf_text (name));
}

/* With only a dot before it, an attribute may be the span's or the resource's. */
static char *
name_attribute (const char *key)
{
  GString *field = g_string_new (".");

  if (g_regex_match_simple ("^[A-Za-z_][A-Za-z0-9_.-]*$", key, G_REGEX_DOLLAR_ENDONLY, 0))
    g_string_append (field, key);
  else
    tf_json_append_string (field, key);
  return g_string_free (field, FALSE);
}

/* Tempo compares only values of one type, and 500 may have been sent as a number or as text. */
static void
add_attribute (GString *query, const TfWantedAttribute *attribute)
{
  g_autofree char *field = name_attribute (attribute->key);

  start_condition (query);
  if (attribute->value[0] == '\0')
    {
      g_string_append_printf (query, "%s != nil", field);
      return;
    }

  g_string_append_printf (query, "(%s = ", field);
  tf_json_append_string (query, attribute->value);
  if (g_regex_match_simple ("^(true|false|-?(0|[1-9][0-9]{0,17})(\\.[0-9]+)?)$", attribute->value,
                            G_REGEX_DOLLAR_ENDONLY, 0))
    g_string_append_printf (query, " || %s = %s", field, attribute->value);
  if (tf_wanted_attribute_is_failure (attribute))
    g_string_append (query, " || status = error");
  g_string_append_c (query, ')');
}

static void
add_bound (GString *query, const char *comparison, int64_t microseconds)
{
  g_autofree char *duration = tf_format_go_duration (microseconds);

  if (duration == NULL)
    return;
  start_condition (query);
  g_string_append_printf (query, "duration %s %s", comparison, duration);
}

char *
tf_traceql_new (const char *service, const char *operation, const TfSpanFilters *filters)
{
  GString *query = g_string_new ("{");

  add_name (query, "resource.service.name", service);
  add_name (query, "name", operation);
  for (size_t i = 0; i < filters->attributes.length; i++)
    add_attribute (query, &filters->attributes.items[i]);
  add_bound (query, ">=", filters->min_duration);
  add_bound (query, "<=", filters->max_duration);
  g_string_append (query, " }");
  return g_string_free (query, FALSE);
}
