#include "import/formats/trace-event/arguments.h"

#include "import/shared/traces.h"

/* Chrome's events hold whole trees of layers and frames, which no condition would ask for. */
#define MAX_DEPTH 3

static bool
is_plain (const cJSON *json)
{
  return json->valuestring != NULL || cJSON_IsNumber (json) || cJSON_IsBool (json);
}

/* @path has the member at each of @depth levels, the outermost first. */
static void
append_member (TfAttributes *attributes, const cJSON *const *path, size_t depth)
{
  TfValue value = tf_value_from_json (path[depth - 1], NULL);
  g_autoptr (GString) key = NULL;

  if (depth == 1)
    {
      tf_attributes_append (attributes, tf_text (path[0]->string), value);
      return;
    }

  key = g_string_new (path[0]->string);
  for (size_t i = 1; i < depth; i++)
    g_string_append (g_string_append_c (key, '.'), path[i]->string);
  tf_attributes_append (attributes, (TfText){ key->str, key->len }, value);
}

uint32_t
tf_arguments_read (TfAttributes *attributes, const cJSON *arguments, const char *skipped_key)
{
  const cJSON *path[MAX_DEPTH];
  size_t depth = 1;

  if (!cJSON_IsObject (arguments))
    return TF_NONE;

  path[0] = arguments->child;
  while (depth > 1 || path[0] != NULL)
    {
      const cJSON *member = path[depth - 1];

      if (member == NULL)
        depth--;
      else if (cJSON_IsObject (member) && depth < MAX_DEPTH)
        {
          path[depth++] = member->child;
          continue;
        }
      else if (is_plain (member) && (depth > 1 || g_strcmp0 (member->string, skipped_key) != 0))
        append_member (attributes, path, depth);
      path[depth - 1] = path[depth - 1]->next;
    }
  return tf_attributes_finish_set (attributes);
}

uint32_t
tf_arguments_join (TfAttributes *attributes, uint32_t of_begin, uint32_t of_end)
{
  if (of_begin == TF_NONE || of_begin == of_end)
    return of_end;
  if (of_end == TF_NONE)
    return of_begin;

  /* The later value of a key counts, so it comes first. */
  tf_attributes_append_set (attributes, of_end);
  tf_attributes_append_set (attributes, of_begin);
  return tf_attributes_finish_set (attributes);
}
