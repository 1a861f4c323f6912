#include "query/attribute-keys.h"

#include "model/quantity.h"
#include "query/attribute-lookup.h"

/* Longer keys are not compared letter by letter. */
#define MAX_COMPARED_LENGTH 64

static void
add_key (TfAttributeKeys *keys, TfNames *known, TfAttributeKey key)
{
  if (tf_names_add (known, tf_text (key.name)) >= keys->length)
    tf_vector_push (keys, key);
}

static bool
has_details (const TfRecording *recording)
{
  for (uint32_t i = 0; i < tf_functions_get_count (&recording->functions); i++)
    if (tf_functions_get (&recording->functions, i)->detail_start > 0)
      return true;
  return false;
}

static void
add_keys (TfAttributeKeys *keys, TfNames *known, const TfRecording *recording)
{
  static const char *const span_fields[] = { TF_KEY_ERROR, TF_KEY_KIND, TF_KEY_SERVICE,
                                             TF_KEY_SPAN_NAME, TF_KEY_STATUS };
  const TfAttributes *attributes = &recording->attributes;
  g_autofree bool *is_seen = g_new0 (bool, attributes->keys.texts.length + 1);

  for (uint32_t i = 0; i < attributes->list.length; i++)
    {
      const TfAttribute *attribute = &attributes->list.items[i];

      if (!is_seen[attribute->key])
        add_key (keys, known,
                 (TfAttributeKey){ .name = tf_attributes_get_key (attributes, i),
                                   .n_values = attributes->key_usage.items[attribute->key].n_values,
                                   .example = &attribute->value });
      is_seen[attribute->key] = true;
    }

  for (size_t i = 0; i < G_N_ELEMENTS (span_fields) && recording->spans.length > 0; i++)
    add_key (keys, known, (TfAttributeKey){ .name = span_fields[i] });
  if (recording->has_calls && has_details (recording))
    add_key (keys, known, (TfAttributeKey){ .name = TF_KEY_DETAIL });
}

static int
compare_names (const void *a, const void *b, void *data)
{
  return strcmp (((const TfAttributeKey *) a)->name, ((const TfAttributeKey *) b)->name);
}

TfAttributeKeys
tf_attribute_keys_list (const TfProfile *profile)
{
  g_auto (TfNames) known = { 0 };
  TfAttributeKeys keys = { 0 };

  add_keys (&keys, &known, profile->input);
  if (profile->base_input != NULL)
    add_keys (&keys, &known, profile->base_input);
  tf_vector_sort (&keys, compare_names, NULL);
  return keys;
}

void
tf_attribute_keys_clear (TfAttributeKeys *keys)
{
  tf_vector_clear (keys);
}

/* How many letters must be added, removed or changed to turn @a into @b. */
static size_t
get_edit_distance (TfText a, TfText b)
{
  size_t row[MAX_COMPARED_LENGTH + 1];

  if (a.length > MAX_COMPARED_LENGTH || b.length > MAX_COMPARED_LENGTH)
    return SIZE_MAX;
  for (size_t j = 0; j <= b.length; j++)
    row[j] = j;

  for (size_t i = 1; i <= a.length; i++)
    {
      size_t diagonal = row[0];

      row[0] = i;
      for (size_t j = 1; j <= b.length; j++)
        {
          size_t changed = diagonal + (a.data[i - 1] != b.data[j - 1]);

          diagonal = row[j];
          row[j] = MIN (changed, MIN (row[j], row[j - 1]) + 1);
        }
    }
  return row[b.length];
}

static bool
are_similar (const char *wanted, const char *known)
{
  g_autofree char *a = g_ascii_strdown (wanted, -1);
  g_autofree char *b = g_ascii_strdown (known, -1);
  TfText last_part = tf_text_after_last (tf_text (a), '.');

  return strstr (b, a) != NULL || strstr (a, b) != NULL ||
         (last_part.length > strlen ("name") && g_str_has_suffix (b, last_part.data)) ||
         get_edit_distance (tf_text (a), tf_text (b)) <= strlen (a) / 4 + 1;
}

bool
tf_attribute_key_check (const TfProfile *profile, const char *key, GError **error)
{
  g_auto (TfAttributeKeys) keys = tf_attribute_keys_list (profile);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GPtrArray) similar = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (size_t i = 0; i < keys.length; i++)
    {
      if (g_str_equal (keys.items[i].name, key))
        return true;
      g_ptr_array_add (all, (void *) keys.items[i].name);
      if (are_similar (key, keys.items[i].name))
        g_ptr_array_add (similar, (void *) keys.items[i].name);
    }

  if (all->len == 0)
    return tf_fail (error, TF_ERROR_SELECTION, _ ("the input has no attributes or labels"));
  list = tf_format_list (similar->len > 0 ? similar : all);
  return tf_fail (error, TF_ERROR_SELECTION,
                  similar->len > 0 ? _ ("there is no attribute “%s”; similar ones are %s")
                                   : _ ("there is no attribute “%s”; the input has %s"),
                  key, list);
}
