#include "import/formats/otlp/value.h"

#include "import/shared/traces.h"

/* A list or a map that is being written. */
typedef struct {
  const cJSON *next;
  bool is_map;
  bool has_written;
} Level;

typedef TF_VECTOR (Level) Levels;

static bool
is_called (const cJSON *member, const char *name)
{
  return member != NULL && member->string != NULL && tf_json_keys_equal (member->string, name);
}

static bool
is_container (const cJSON *member)
{
  return is_called (member, "arrayValue") || is_called (member, "kvlistValue");
}

/* Some writers list every type, with null for those that do not apply. */
static const cJSON *
unwrap (const cJSON *wrapper)
{
  tf_json_foreach (member, wrapper)
    if (member->type != cJSON_NULL)
      return member;
  return NULL;
}

static TfValue
read_scalar (const cJSON *member, GString *buffer)
{
  if (is_called (member, "intValue"))
    return tf_value_from_typed_json (member, TF_VALUE_INTEGER, buffer);
  if (is_called (member, "doubleValue"))
    return tf_value_from_typed_json (member, TF_VALUE_REAL, buffer);
  if (is_called (member, "bytesValue"))
    return tf_value_from_typed_json (member, TF_VALUE_BYTES, buffer);
  return tf_value_from_json (member, buffer);
}

static void
append_scalar (GString *json, const cJSON *member)
{
  g_autoptr (GString) buffer = g_string_new (NULL);
  TfValue value = read_scalar (member, buffer);
  g_autofree char *text = tf_value_to_text (&value);

  if (member == NULL)
    g_string_append (json, "null");
  else if (tf_value_is_json_literal (&value))
    g_string_append (json, text);
  else
    tf_json_append_string (json, text);
}

/* Writes a scalar whole. Of a list or a map, it writes the start and adds a level. */
static void
start_value (GString *json, const cJSON *member, Levels *levels)
{
  Level level = { .is_map = is_called (member, "kvlistValue") };

  if (!is_container (member))
    {
      append_scalar (json, member);
      return;
    }
  level.next = tf_json_get_first (tf_json_get (member, "values"));
  g_string_append_c (json, level.is_map ? '{' : '[');
  tf_vector_push (levels, level);
}

static void
append_container (GString *json, const cJSON *container)
{
  Levels levels = { 0 };

  start_value (json, container, &levels);
  while (levels.length > 0)
    {
      Level *level = tf_vector_last (&levels);
      const cJSON *item = level->next;

      if (item == NULL)
        {
          g_string_append_c (json, level->is_map ? '}' : ']');
          levels.length--;
          continue;
        }

      if (level->has_written)
        g_string_append_c (json, ',');
      level->has_written = true;
      level->next = item->next;
      if (level->is_map)
        {
          tf_json_append_string (json, tf_json_get_text (item, "key").data);
          g_string_append_c (json, ':');
          item = tf_json_get (item, "value");
        }
      start_value (json, unwrap (item), &levels);
    }
  tf_vector_clear (&levels);
}

TfValue
tf_otlp_read_value (const cJSON *wrapper, GString *buffer)
{
  const cJSON *member = unwrap (wrapper);

  if (!is_container (member))
    return read_scalar (member, buffer);
  append_container (g_string_truncate (buffer, 0), member);
  return tf_value_from_text ((TfText){ buffer->str, buffer->len });
}
