#include "query/sample-filter.h"

#include "model/quantity.h"
#include "query/attribute-keys.h"
#include "query/attribute-lookup.h"

/* A message lists fewer than this anyway. */
#define MAX_LISTED_VALUES 1000

typedef struct {
  const TfCondition *condition;
  GError *error;
} Test;

static uint32_t
pick_passing (const TfValue *value, void *data)
{
  Test *test = data;
  bool passes = false;

  if (test->error == NULL)
    tf_condition_test (test->condition, value, &passes, &test->error);
  return passes ? 0 : TF_NONE;
}

static bool
apply_condition (const TfProfile *profile, const TfCondition *condition, bool *passes,
                 GError **error)
{
  Test test = { .condition = condition };
  g_autofree uint32_t *found = NULL;

  if (!tf_attribute_key_check (profile, condition->key, error))
    return false;
  found = tf_attribute_look_up (profile, condition->key, pick_passing, &test);
  if (test.error != NULL)
    {
      g_propagate_error (error, test.error);
      return false;
    }

  for (size_t i = 0; i < profile->recording->samples.length; i++)
    passes[i] &= (found[i] != TF_NONE) != condition->is_negated;
  return true;
}

/* Returns whether each endpoint is one of @names, for the caller to free; or NULL if none is. */
static bool *
mark_endpoints (const TfEndpoints *endpoints, const char *const *names)
{
  uint32_t n_endpoints = tf_functions_get_count (&endpoints->names);
  g_autofree bool *is_chosen = g_new0 (bool, n_endpoints + 1);
  bool has_any = false;

  for (uint32_t i = 0; i < n_endpoints; i++)
    for (const char *const *name = names; *name != NULL; name++)
      if (tf_endpoints_is_called (endpoints, i, *name))
        has_any = is_chosen[i] = true;
  return has_any ? g_steal_pointer (&is_chosen) : NULL;
}

static void
apply_endpoints (const TfProfile *profile, const char *const *names, bool *passes)
{
  g_autofree bool *is_chosen = mark_endpoints (&profile->endpoints, names);

  for (size_t i = 0; i < profile->recording->samples.length; i++)
    {
      uint32_t request = tf_recording_get_request (profile->recording, i);

      passes[i] = is_chosen != NULL && request != TF_NONE &&
                  is_chosen[profile->endpoints.of_request.items[request]];
    }
}

bool *
tf_sample_filter_apply (const TfProfile *profile, const TfSelectionQuery *query, GError **error)
{
  size_t n_samples = profile->recording->samples.length;
  g_autofree bool *passes = memset (g_new (bool, n_samples + 1), true, n_samples);

  if (query->endpoints[0] != NULL && profile->traces == NULL)
    {
      tf_fail (error, TF_ERROR_SELECTION, _ ("%s: the input has no request traces"), "--endpoint");
      return NULL;
    }
  if (query->endpoints[0] != NULL)
    apply_endpoints (profile, query->endpoints, passes);

  for (size_t i = 0; i < query->conditions.length; i++)
    if (!apply_condition (profile, &query->conditions.items[i], passes, error))
      {
        g_prefix_error (error, "--%s: ", tf_option_get_info (query->where_option)->name);
        return NULL;
      }
  return g_steal_pointer (&passes);
}

static char *
list_endpoints (const TfEndpoints *endpoints)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (uint32_t i = 0; i < tf_functions_get_count (&endpoints->names); i++)
    g_ptr_array_add (names, (void *) tf_functions_get (&endpoints->names, i)->name.data);
  return tf_format_list (names);
}

static uint32_t
collect_value (const TfValue *value, void *data)
{
  TfNames *values = data;

  if (values->texts.length < MAX_LISTED_VALUES)
    {
      g_autofree char *text = tf_value_to_text (value);

      tf_names_add (values, tf_text (text));
    }
  return TF_NONE;
}

static char *
list_values (const TfProfile *profile, const char *key)
{
  g_auto (TfNames) values = { 0 };
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  g_free (tf_attribute_look_up (profile, key, collect_value, &values));
  for (size_t i = 0; i < values.texts.length; i++)
    g_ptr_array_add (texts, (void *) values.texts.items[i].data);
  return tf_format_list (texts);
}

char *
tf_sample_filter_explain_empty (const TfProfile *profile, const TfSelectionQuery *query)
{
  g_autofree bool *is_chosen = mark_endpoints (&profile->endpoints, query->endpoints);
  g_autofree char *given = NULL;
  g_autofree char *list = NULL;

  if (query->conditions.length == 0 || (query->endpoints[0] != NULL && is_chosen == NULL))
    {
      given = tf_options_quote (query->options, TF_OPTION_ENDPOINT, TF_OPTION_ENDPOINT);
      list = list_endpoints (&profile->endpoints);
      return g_strdup_printf (_ ("%s: no request is left; the endpoints are %s"), given, list);
    }

  given = tf_options_quote (query->options, query->where_option, query->where_option);
  if (query->conditions.length > 1)
    return g_strdup_printf (_ ("%s: nothing that is chosen meets all of these"), given);
  list = list_values (profile, query->conditions.items[0].key);
  return g_strdup_printf (_ ("%s: nothing that is chosen meets that; the values are %s"), given,
                          list);
}
