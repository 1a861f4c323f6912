#include "base/names.h"

#define STORAGE_BLOCK_SIZE 16384

uint32_t
tf_names_find (const TfNames *names, TfText text)
{
  TfProbe probe = tf_index_probe (&names->index, tf_hash_text (0, text));
  uint32_t id;

  while (tf_probe_next (&probe, &id))
    if (tf_text_equal (names->texts.items[id], text))
      return id;
  return TF_NONE;
}

static uint32_t
append (TfNames *names, TfText text)
{
  uint32_t id = (uint32_t) names->texts.length;

  if (names->storage == NULL)
    names->storage = g_string_chunk_new (STORAGE_BLOCK_SIZE);
  text.data = g_string_chunk_insert_len (names->storage, text.length > 0 ? text.data : "",
                                         (gssize) text.length);
  tf_vector_push (&names->texts, text);
  tf_index_insert (&names->index, tf_hash_text (0, text), id);
  return id;
}

uint32_t
tf_names_add (TfNames *names, TfText text)
{
  g_autofree char *repaired = NULL;
  uint32_t id = tf_names_find (names, text);

  if (id == TF_NONE && !tf_text_is_clean (text))
    {
      repaired = tf_text_repair (text);
      text = tf_text (repaired);
      id = tf_names_find (names, text);
    }
  return id != TF_NONE ? id : append (names, text);
}

uint32_t
tf_names_add_verbatim (TfNames *names, TfText text)
{
  uint32_t id = tf_names_find (names, text);

  return id != TF_NONE ? id : append (names, text);
}

void
tf_names_clear (TfNames *names)
{
  tf_vector_clear (&names->texts);
  tf_index_clear (&names->index);
  g_clear_pointer (&names->storage, g_string_chunk_free);
}
