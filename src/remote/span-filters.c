#include "remote/span-filters.h"

#include "base/i18n.h"
#include "io/json-scan.h"
#include "io/json.h"

#define MAX_DURATION (366.0 * G_TIME_SPAN_DAY)

/* Zipkin's numbers have no unit. */
static const struct {
  const char *name;
  double microseconds;
} units[] = {
  { "ns", 0.001 },
  { "us", 1 },
  { "µs", 1 },
  { "ms", G_TIME_SPAN_MILLISECOND },
  { "s", G_TIME_SPAN_SECOND },
  { "m", G_TIME_SPAN_MINUTE },
  { "h", G_TIME_SPAN_HOUR },
  { "", 1 },
};

/* Go writes a duration in parts, as in 1m30s. */
static bool
parse_duration (const char *text, int64_t *microseconds, GError **error)
{
  const char *rest = text;
  double sum = 0;

  while (tf_is_digit (*rest) || (*rest == '.' && tf_is_digit (rest[1])))
    {
      char *end;
      double number = g_ascii_strtod (rest, &end);
      size_t unit = 0;

      while (!g_str_has_prefix (end, units[unit].name))
        unit++;
      sum += number * units[unit].microseconds;
      rest = end + strlen (units[unit].name);
    }

  if (*rest != '\0' || sum > MAX_DURATION)
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not a duration such as 1.5s or 200ms"),
                    text);
  *microseconds = (int64_t) (sum + 0.5);
  return true;
}

char *
tf_format_go_duration (int64_t microseconds)
{
  if (microseconds == 0)
    return NULL;
  if (microseconds % G_TIME_SPAN_MILLISECOND == 0)
    return g_strdup_printf ("%" G_GINT64_FORMAT "ms", microseconds / G_TIME_SPAN_MILLISECOND);
  return g_strdup_printf ("%" G_GINT64_FORMAT "us", microseconds);
}

static void
add_attribute (TfSpanFilters *filters, const char *key, const char *value)
{
  tf_vector_push (&filters->attributes, (TfWantedAttribute){ g_utf8_make_valid (key, -1),
                                                             g_utf8_make_valid (value, -1) });
}

static bool
read_pair (TfSpanFilters *filters, const char *text, const char *separator, GError **error)
{
  g_auto (GStrv) halves = g_strsplit (text, separator, 2);

  if (halves[0] == NULL || g_strstrip (halves[0])[0] == '\0')
    return tf_fail (error, TF_ERROR_USAGE,
                    _ ("“%s” is not an attribute such as http.status_code%s500"), text, separator);
  add_attribute (filters, halves[0], halves[1] != NULL ? halves[1] : "");
  return true;
}

static bool
read_pairs (TfSpanFilters *filters, GStrv pairs, GError **error)
{
  for (size_t i = 0; pairs[i] != NULL; i++)
    if (!read_pair (filters, pairs[i], "=", error))
      return false;
  return true;
}

bool
tf_span_filters_read_words (TfSpanFilters *filters, const char *text, GError **error)
{
  g_auto (GStrv) words = NULL;

  if (tf_json_skip_space (tf_text (text)).length == 0)
    return true;
  if (!g_shell_parse_argv (text, NULL, &words, NULL))
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” lacks a closing quote"), text);
  return read_pairs (filters, words, error);
}

static bool
read_json (TfSpanFilters *filters, const char *text, GError **error)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();
  const cJSON *object = tf_json_parse_exactly (parser, tf_text (text));

  if (!cJSON_IsObject (object))
    return tf_fail (error, TF_ERROR_USAGE, _ ("“%s” is not valid JSON"), text);

  tf_json_foreach (member, object)
    {
      g_autoptr (GString) value = g_string_new (member->valuestring);

      if (member->valuestring == NULL)
        tf_json_append (value, member);
      add_attribute (filters, member->string, value->str);
    }
  return true;
}

bool
tf_span_filters_read_parameter (TfSpanFilters *filters, const char *key, const char *value,
                                GError **error)
{
  if (g_str_equal (key, "minDuration"))
    return parse_duration (value, &filters->min_duration, error);
  if (g_str_equal (key, "maxDuration"))
    return parse_duration (value, &filters->max_duration, error);
  if (g_str_equal (key, "tag"))
    return read_pair (filters, value, ":", error);

  /* Jaeger's tags are JSON, and Tempo's are words. */
  if (g_str_equal (key, "tags"))
    return tf_text_has_prefix (tf_json_skip_space (tf_text (value)), TF_TEXT ("{"))
               ? read_json (filters, value, error)
               : tf_span_filters_read_words (filters, value, error);

  if (g_str_equal (key, "annotationQuery"))
    {
      g_auto (GStrv) pairs = g_strsplit (value, " and ", -1);

      return read_pairs (filters, pairs, error);
    }
  return true;
}

static void
append_word (GString *words, const char *word)
{
  g_autofree char *quoted = g_shell_quote (word);

  g_string_append (words, strpbrk (word, " \t\n\"'\\#") != NULL ? quoted : word);
}

char *
tf_span_filters_write_words (const TfSpanFilters *filters)
{
  GString *words = g_string_new (NULL);

  for (size_t i = 0; i < filters->attributes.length; i++)
    {
      if (i > 0)
        g_string_append_c (words, ' ');
      append_word (words, filters->attributes.items[i].key);
      g_string_append_c (words, '=');
      append_word (words, filters->attributes.items[i].value);
    }
  return g_string_free (words, FALSE);
}

char *
tf_span_filters_write_json (const TfSpanFilters *filters)
{
  GString *json;

  if (filters->attributes.length == 0)
    return NULL;

  json = g_string_new (NULL);
  for (size_t i = 0; i < filters->attributes.length; i++)
    {
      g_string_append_c (json, i == 0 ? '{' : ',');
      tf_json_append_string (json, filters->attributes.items[i].key);
      g_string_append_c (json, ':');
      tf_json_append_string (json, filters->attributes.items[i].value);
    }
  g_string_append_c (json, '}');
  return g_string_free (json, FALSE);
}

void
tf_span_filters_clear (TfSpanFilters *filters)
{
  for (size_t i = 0; i < filters->attributes.length; i++)
    {
      g_free (filters->attributes.items[i].key);
      g_free (filters->attributes.items[i].value);
    }
  tf_vector_clear (&filters->attributes);
  *filters = (TfSpanFilters){ 0 };
}
