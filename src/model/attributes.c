#include "model/attributes.h"

#include "base/i18n.h"
#include "model/quantity.h"

#define MEGABYTE ((size_t) 1024 * 1024)
#define STORAGE_BLOCK_SIZE 16384
#define ELLIPSIS "…"

/* What an entry costs in a hash index, which is between a quarter and half full. */
#define INDEX_BYTES (3 * sizeof (TfSlot))

static uint32_t
hash_attribute (TfText key, const TfValue *value)
{
  uint64_t hash = tf_hash_text (value->type, key);

  if (value->text.length > 0)
    hash = tf_hash_text (hash, value->text);
  if (value->integer != 0)
    hash = tf_hash_number (hash ^ tf_hash_number ((uint64_t) value->integer));
  return (uint32_t) hash;
}

/* Real numbers are compared by their bits, so that NaN equals itself. */
static bool
values_are_equal (const TfValue *a, const TfValue *b)
{
  return a->type == b->type && a->integer == b->integer && tf_text_equal (a->text, b->text);
}

static uint32_t
find_attribute (const TfAttributes *attributes, TfText key, const TfValue *value, uint32_t hash)
{
  TfProbe probe = tf_index_probe (&attributes->index, hash);
  uint32_t id;

  while (tf_probe_next (&probe, &id))
    {
      const TfAttribute *candidate = &attributes->list.items[id];

      if (values_are_equal (&candidate->value, value) &&
          tf_text_equal (attributes->keys.texts.items[candidate->key], key))
        return id;
    }
  return TF_NONE;
}

/* Once something has not fitted, nothing does, so what is kept is all that came before. */
static bool
reserve_bytes (TfAttributes *attributes, size_t n_bytes)
{
  if (attributes->n_bytes + n_bytes > TF_MAX_ATTRIBUTE_MEGABYTES * MEGABYTE)
    attributes->is_full = attributes->has_overflowed = true;
  if (attributes->is_full)
    return false;
  attributes->n_bytes += n_bytes;
  return true;
}

/* @key is clean. Returns TF_NONE if it is new and there is no room. */
static uint32_t
add_key (TfAttributes *attributes, TfText key)
{
  uint32_t id = tf_names_find (&attributes->keys, key);

  if (id != TF_NONE)
    return id;
  if (!reserve_bytes (attributes, key.length + sizeof key + sizeof (TfKeyUsage) + INDEX_BYTES))
    return TF_NONE;
  tf_vector_push (&attributes->key_usage, (TfKeyUsage){ 0 });
  return tf_names_add (&attributes->keys, key);
}

static TfText
store_text (TfAttributes *attributes, TfText text)
{
  if (text.length == 0)
    return TF_TEXT ("");
  if (attributes->texts == NULL)
    attributes->texts = g_string_chunk_new (STORAGE_BLOCK_SIZE);
  text.data = g_string_chunk_insert_len (attributes->texts, text.data, (gssize) text.length);
  return text;
}

/* Adds an attribute that is clean and new. Returns TF_NONE if a limit forbids that. */
static uint32_t
store_attribute (TfAttributes *attributes, TfAttribute attribute)
{
  TfKeyUsage *usage = &attributes->key_usage.items[attribute.key];
  size_t n_bytes = attribute.value.text.length + sizeof attribute + INDEX_BYTES;
  uint32_t id = (uint32_t) attributes->list.length;

  if (usage->n_values == TF_MAX_VALUES_OF_KEY ||
      usage->n_bytes >= TF_MAX_MEGABYTES_OF_KEY * MEGABYTE)
    {
      usage->has_dropped_values = true;
      return TF_NONE;
    }
  if (!reserve_bytes (attributes, n_bytes))
    return TF_NONE;

  usage->n_values++;
  usage->n_bytes += n_bytes;
  attribute.value.text = store_text (attributes, attribute.value.text);
  tf_vector_push (&attributes->list, attribute);
  tf_index_insert (&attributes->index, attribute.hash, id);
  return id;
}

/* Shortens @text, which is valid UTF-8, to at most @limit bytes. Returns whether it was longer. */
static bool
cut_text (char *text, size_t limit)
{
  char *end;

  if (strlen (text) <= limit)
    return false;
  end = g_utf8_prev_char (text + limit - strlen (ELLIPSIS) + 1);
  memcpy (end, ELLIPSIS, sizeof ELLIPSIS);
  return true;
}

/* Enough of @text to tell whether it is longer than @limit. */
static TfText
get_head (TfText text, size_t limit)
{
  return (TfText){ text.data, MIN (text.length, limit + 1) };
}

static bool
is_clean (TfText key, TfText text)
{
  return key.length <= TF_MAX_ATTRIBUTE_KEY_BYTES && text.length <= TF_MAX_ATTRIBUTE_VALUE_BYTES &&
         tf_text_is_clean (key) &&
         (text.length == 0 || g_utf8_validate_len (text.data, text.length, NULL));
}

/* Cleaning may make the attribute a known one. */
static uint32_t
add_after_cleaning (TfAttributes *attributes, TfText key, TfValue value)
{
  g_autofree char *clean_key = tf_text_repair (key);
  g_autofree char *clean_text = g_utf8_make_valid (value.text.data, (gssize) value.text.length);
  bool is_cut = cut_text (clean_text, TF_MAX_ATTRIBUTE_VALUE_BYTES);
  TfAttribute attribute = { .value = value };
  uint32_t id;

  is_cut |= cut_text (clean_key, TF_MAX_ATTRIBUTE_KEY_BYTES);
  attribute.key = add_key (attributes, tf_text (clean_key));
  if (attribute.key == TF_NONE)
    return TF_NONE;
  attributes->key_usage.items[attribute.key].has_cut_values |= is_cut;

  attribute.value.text = tf_text (clean_text);
  attribute.hash = hash_attribute (tf_text (clean_key), &attribute.value);
  id = find_attribute (attributes, tf_text (clean_key), &attribute.value, attribute.hash);
  return id != TF_NONE ? id : store_attribute (attributes, attribute);
}

static uint32_t
add_attribute (TfAttributes *attributes, TfText key, const TfValue *value, uint32_t hash)
{
  uint32_t id = find_attribute (attributes, key, value, hash);
  uint32_t key_id;

  if (id != TF_NONE)
    return id;
  if (!is_clean (key, value->text))
    return add_after_cleaning (attributes, key, *value);

  key_id = add_key (attributes, key);
  if (key_id == TF_NONE)
    return TF_NONE;
  return store_attribute (attributes,
                          (TfAttribute){ .value = *value, .key = key_id, .hash = hash });
}

void
tf_attributes_append_id (TfAttributes *attributes, uint32_t id)
{
  if (id != TF_NONE)
    tf_vector_push (&attributes->members, id);
}

uint32_t
tf_attributes_add (TfAttributes *attributes, TfText key, TfValue value)
{
  key = get_head (key, TF_MAX_ATTRIBUTE_KEY_BYTES);
  value.text = get_head (value.text, TF_MAX_ATTRIBUTE_VALUE_BYTES);
  return add_attribute (attributes, key, &value, hash_attribute (key, &value));
}

void
tf_attributes_append (TfAttributes *attributes, TfText key, TfValue value)
{
  tf_attributes_append_id (attributes, tf_attributes_add (attributes, key, value));
}

void
tf_attributes_append_set (TfAttributes *attributes, uint32_t set)
{
  /* Appending may move the members, so the set is looked up each time. */
  for (size_t i = 0; i < tf_attributes_get_set (attributes, set).length; i++)
    tf_attributes_append_id (attributes, tf_attributes_get_set (attributes, set).ids[i]);
}

static TfText
get_set_bytes (TfAttributeSet set)
{
  return (TfText){ (const char *) set.ids, set.length * sizeof *set.ids };
}

static uint32_t
find_set (const TfAttributes *attributes, TfText bytes, uint64_t hash)
{
  TfProbe probe = tf_index_probe (&attributes->set_index, hash);
  uint32_t id;

  while (tf_probe_next (&probe, &id))
    if (tf_text_equal (get_set_bytes (tf_attributes_get_set (attributes, id)), bytes))
      return id;
  return TF_NONE;
}

uint32_t
tf_attributes_finish_set (TfAttributes *attributes)
{
  size_t start = attributes->set_ends.length > 0 ? *tf_vector_last (&attributes->set_ends) : 0;
  TfText bytes;
  uint64_t hash;
  uint32_t id;

  if (attributes->members.length == start)
    return TF_NONE;

  bytes = get_set_bytes (
      (TfAttributeSet){ attributes->members.items + start, attributes->members.length - start });
  hash = tf_hash_text (0, bytes);
  id = find_set (attributes, bytes, hash);
  if (id != TF_NONE || !reserve_bytes (attributes, bytes.length + sizeof id + INDEX_BYTES))
    {
      attributes->members.length = start;
      return id;
    }

  id = (uint32_t) attributes->set_ends.length;
  tf_vector_push (&attributes->set_ends, (uint32_t) attributes->members.length);
  tf_index_insert (&attributes->set_index, hash, id);
  return id;
}

static void
merge_losses (TfAttributes *attributes, const TfAttributes *other)
{
  for (size_t i = 0; i < other->key_usage.length; i++)
    {
      const TfKeyUsage *usage = &other->key_usage.items[i];
      uint32_t key;

      if (!usage->has_cut_values && !usage->has_dropped_values)
        continue;
      key = add_key (attributes, other->keys.texts.items[i]);
      if (key == TF_NONE)
        continue;
      attributes->key_usage.items[key].has_cut_values |= usage->has_cut_values;
      attributes->key_usage.items[key].has_dropped_values |= usage->has_dropped_values;
    }
  attributes->has_overflowed |= other->has_overflowed;
}

uint32_t *
tf_attributes_merge (TfAttributes *attributes, const TfAttributes *other, const bool *is_used)
{
  g_autofree uint32_t *new_ids = tf_ids_new_unset (other->list.length);
  uint32_t *new_sets = tf_ids_new_unset (tf_attributes_count_sets (other));

  for (uint32_t set = 0; set < tf_attributes_count_sets (other); set++)
    {
      TfAttributeSet members = tf_attributes_get_set (other, set);

      if (is_used != NULL && !is_used[set])
        continue;
      for (size_t i = 0; i < members.length; i++)
        {
          uint32_t id = members.ids[i];
          const TfAttribute *attribute = &other->list.items[id];

          if (new_ids[id] == TF_NONE)
            new_ids[id] = add_attribute (attributes, other->keys.texts.items[attribute->key],
                                         &attribute->value, attribute->hash);
          tf_attributes_append_id (attributes, new_ids[id]);
        }
      new_sets[set] = tf_attributes_finish_set (attributes);
    }
  merge_losses (attributes, other);
  return new_sets;
}

const TfValue *
tf_attributes_find (const TfAttributes *attributes, uint32_t set, const char *key)
{
  TfAttributeSet members = tf_attributes_get_set (attributes, set);

  for (size_t i = 0; i < members.length; i++)
    if (g_str_equal (tf_attributes_get_key (attributes, members.ids[i]), key))
      return tf_attributes_get_value (attributes, members.ids[i]);
  return NULL;
}

void
tf_attributes_describe_losses (const TfAttributes *attributes, TfWarnings *messages)
{
  g_autoptr (GPtrArray) cut_keys = g_ptr_array_new ();
  g_autoptr (GPtrArray) incomplete_keys = g_ptr_array_new ();

  for (size_t i = 0; i < attributes->key_usage.length; i++)
    {
      char *key = (char *) attributes->keys.texts.items[i].data;

      if (attributes->key_usage.items[i].has_cut_values)
        g_ptr_array_add (cut_keys, key);
      if (attributes->key_usage.items[i].has_dropped_values)
        g_ptr_array_add (incomplete_keys, key);
    }

  if (cut_keys->len > 0)
    {
      g_autofree char *list = tf_format_list (cut_keys);

      /* Translators: %s is a list of the keys of attributes. */
      tf_warnings_add (
          messages,
          _ ("these attributes are too long to keep whole, so their ends are cut off: %s"), list);
    }
  if (incomplete_keys->len > 0)
    {
      g_autofree char *list = tf_format_list (incomplete_keys);

      /* Translators: %s is a list of the keys of attributes. */
      tf_warnings_add (
          messages,
          _ ("these attributes have too many different values, so later ones are left out: %s"),
          list);
    }
  if (attributes->has_overflowed)
    tf_warnings_add (
        messages, _ ("the attributes take more than %d MB, the limit, so later ones are left out"),
        TF_MAX_ATTRIBUTE_MEGABYTES);
}

void
tf_attributes_clear (TfAttributes *attributes)
{
  tf_names_clear (&attributes->keys);
  tf_vector_clear (&attributes->key_usage);
  tf_vector_clear (&attributes->list);
  tf_index_clear (&attributes->index);
  g_clear_pointer (&attributes->texts, g_string_chunk_free);
  tf_ids_clear (&attributes->members);
  tf_ids_clear (&attributes->set_ends);
  tf_index_clear (&attributes->set_index);
}
