#include "import/formats/trace-event/tracks.h"

static uint32_t
add_word (TfTracks *tracks, const cJSON *event, const char *key)
{
  TfNumberText buffer;
  TfText id = tf_json_get_id (event, key, &buffer);

  return tf_names_add (&tracks->words, id.length > 0 ? id : TF_TEXT ("0"));
}

uint32_t
tf_tracks_add (TfTracks *tracks, const cJSON *event)
{
  const cJSON *process = tf_json_get (event, "pid");
  const cJSON *thread = tf_json_get (event, "tid");
  bool has_numbers = process != NULL && thread != NULL && cJSON_IsNumber (process) &&
                     cJSON_IsNumber (thread);
  uint32_t process_word;

  if (has_numbers && tracks->has_last && process->valuedouble == tracks->last_process &&
      thread->valuedouble == tracks->last_thread)
    return tracks->last;

  process_word = add_word (tracks, event, "pid");
  tracks->last = tf_keys_add (&tracks->pairs,
                              tf_key_from_pair (process_word, add_word (tracks, event, "tid")));
  tracks->has_last = has_numbers;
  tracks->last_process = has_numbers ? process->valuedouble : 0;
  tracks->last_thread = has_numbers ? thread->valuedouble : 0;
  return tracks->last;
}

static void
set_name (TfTracks *tracks, uint64_t pair, TfText name)
{
  uint32_t index = tf_keys_add (&tracks->named, pair);

  if (index == tracks->names.length)
    tf_vector_push (&tracks->names, 0);
  tracks->names.items[index] = tf_names_add (&tracks->words, name);
}

void
tf_tracks_set_name (TfTracks *tracks, uint32_t track, bool is_of_process, TfText name)
{
  if (name.length > 0)
    set_name (tracks, tracks->pairs.keys.items[track] | (is_of_process ? TF_NONE : 0), name);
}

static uint64_t
copy_pair (TfTracks *tracks, const TfTracks *other, uint64_t pair)
{
  const TfText *words = other->words.texts.items;
  uint32_t process = tf_names_add (&tracks->words, words[pair >> 32]);

  return tf_key_from_pair (process, (uint32_t) pair != TF_NONE
                                        ? tf_names_add (&tracks->words, words[(uint32_t) pair])
                                        : TF_NONE);
}

uint32_t *
tf_tracks_merge (TfTracks *tracks, const TfTracks *other)
{
  uint32_t *numbers = g_new (uint32_t, other->pairs.keys.length + 1);

  for (size_t i = 0; i < other->pairs.keys.length; i++)
    numbers[i] = tf_keys_add (&tracks->pairs,
                              copy_pair (tracks, other, other->pairs.keys.items[i]));
  for (size_t i = 0; i < other->names.length; i++)
    set_name (tracks, copy_pair (tracks, other, other->named.keys.items[i]),
              other->words.texts.items[other->names.items[i]]);
  return numbers;
}

static TfText
get_name (const TfTracks *tracks, uint64_t pair, TfText otherwise)
{
  uint32_t index = tf_keys_find (&tracks->named, pair);

  return index != TF_NONE ? tracks->words.texts.items[tracks->names.items[index]] : otherwise;
}

uint32_t
tf_tracks_add_thread (const TfTracks *tracks, uint32_t track, TfReader *reader)
{
  uint64_t pair = tracks->pairs.keys.items[track];
  TfText process = tracks->words.texts.items[pair >> 32];
  TfText thread = tracks->words.texts.items[(uint32_t) pair];

  return tf_recording_add_thread (reader->recording, thread, get_name (tracks, pair, thread),
                                  process,
                                  tf_reader_use_name (reader,
                                                      get_name (tracks, pair | TF_NONE, process)));
}

void
tf_tracks_clear (TfTracks *tracks)
{
  tf_names_clear (&tracks->words);
  tf_keys_clear (&tracks->pairs);
  tf_keys_clear (&tracks->named);
  tf_ids_clear (&tracks->names);
}
