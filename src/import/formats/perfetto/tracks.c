#include "import/formats/perfetto/tracks.h"

#include "import/formats/perfetto/message.h"

#define MAX_ANCESTORS 16

enum {
  TRACK_UUID = 1,
  TRACK_NAME = 2,
  TRACK_PROCESS = 3,
  TRACK_THREAD = 4,
  TRACK_PARENT = 5,
  TRACK_STATIC_NAME = 10,
  TRACK_ATRACE_NAME = 13,

  PROCESS_ID = 1,
  PROCESS_NAME = 6,
  THREAD_PROCESS_ID = 1,
  THREAD_ID = 2,
  THREAD_NAME = 5,

  TREE_PROCESS = 1,
  TREE_THREAD = 2,
  TREE_PROCESS_ARGUMENT = 3,
  TREE_THREAD_ID = 1,
  TREE_THREAD_NAME = 2,
  TREE_THREAD_PROCESS_ID = 3,
};

static uint32_t
add_track (TfPerfettoTracks *tracks, bool is_thread, uint32_t id)
{
  uint32_t index = tf_keys_add (&tracks->keys, tf_key_from_pair (is_thread, id));

  if (index == tracks->list.length)
    tf_vector_push (&tracks->list, (TfPerfettoTrack){ .name = TF_NONE,
                                                      .parent = TF_NONE,
                                                      .thread = TF_NONE,
                                                      .is_thread = is_thread });
  return index;
}

uint32_t
tf_perfetto_find_track (TfPerfettoTracks *tracks, uint64_t uuid)
{
  return add_track (tracks, false, tf_keys_add (&tracks->uuids, uuid));
}

/* Sandboxed processes each number their threads from 1, so a thread is known by both ids. The
 * kernel's events may have only the thread's, and mean the first that had that. */
uint32_t
tf_perfetto_find_thread (TfPerfettoTracks *tracks, int32_t process_id, int32_t thread_id)
{
  uint32_t index = add_track (tracks, true, (uint32_t) thread_id);
  int32_t known = tracks->list.items[index].process_id;

  if (known != 0 && process_id != 0 && known != process_id)
    {
      uint32_t pair = tf_keys_add (&tracks->uuids,
                                   tf_key_from_pair ((uint32_t) process_id, (uint32_t) thread_id));

      index = add_track (tracks, true, ~pair);
    }
  tracks->list.items[index].thread_id = thread_id;
  if (process_id != 0)
    tracks->list.items[index].process_id = process_id;
  return index;
}

static void
set_name (TfPerfettoTracks *tracks, uint32_t track, TfText name)
{
  if (name.length > 0)
    tracks->list.items[track].name = tf_names_add (&tracks->texts, name);
}

static void
name_process (TfPerfettoTracks *tracks, uint64_t id, TfText name)
{
  uint32_t index;

  if (name.length == 0)
    return;
  index = tf_keys_add (&tracks->process_ids, (uint32_t) id);
  if (index == tracks->process_names.length)
    tf_vector_push (&tracks->process_names, 0);
  tracks->process_names.items[index] = tf_names_add (&tracks->texts, name);
}

static uint64_t
find_number (TfText message, uint32_t number)
{
  uint64_t fields[TRACK_PARENT + 1] = { 0 };

  tf_protobuf_read_numbers (message, fields, G_N_ELEMENTS (fields));
  return fields[number];
}

uint32_t
tf_perfetto_read_thread (TfPerfettoTracks *tracks, TfText descriptor)
{
  uint32_t track = tf_perfetto_find_thread (tracks,
                                            (int32_t) find_number (descriptor, THREAD_PROCESS_ID),
                                            (int32_t) find_number (descriptor, THREAD_ID));

  set_name (tracks, track, tf_protobuf_find_bytes (descriptor, THREAD_NAME));
  return track;
}

void
tf_perfetto_read_track (TfPerfettoTracks *tracks, TfText descriptor)
{
  uint32_t track = tf_perfetto_find_track (tracks, find_number (descriptor, TRACK_UUID));
  uint64_t parent_uuid = find_number (descriptor, TRACK_PARENT);
  uint32_t parent = parent_uuid != 0 ? tf_perfetto_find_track (tracks, parent_uuid) : TF_NONE;
  TfText process = tf_protobuf_find_bytes (descriptor, TRACK_PROCESS);
  TfText thread = tf_protobuf_find_bytes (descriptor, TRACK_THREAD);
  uint32_t thread_track = thread.length > 0 ? tf_perfetto_read_thread (tracks, thread) : TF_NONE;

  tracks->list.items[track].parent = parent;
  if (thread_track != TF_NONE)
    tracks->list.items[track].thread = thread_track;
  if (process.length > 0)
    {
      tracks->list.items[track].process_id = (int32_t) find_number (process, PROCESS_ID);
      name_process (tracks, find_number (process, PROCESS_ID),
                    tf_protobuf_find_bytes (process, PROCESS_NAME));
    }
  set_name (tracks, track, tf_protobuf_find_bytes (descriptor, TRACK_ATRACE_NAME));
  set_name (tracks, track, tf_protobuf_find_bytes (descriptor, TRACK_STATIC_NAME));
  set_name (tracks, track, tf_protobuf_find_bytes (descriptor, TRACK_NAME));
}

void
tf_perfetto_read_process_tree (TfPerfettoTracks *tracks, TfText tree)
{
  for (TfText rest = tree, process; tf_protobuf_take_repeated (&rest, TREE_PROCESS, &process);)
    name_process (tracks, find_number (process, PROCESS_ID),
                  tf_protobuf_find_bytes (process, TREE_PROCESS_ARGUMENT));
  for (TfText rest = tree, thread; tf_protobuf_take_repeated (&rest, TREE_THREAD, &thread);)
    set_name (tracks,
              tf_perfetto_find_thread (tracks,
                                       (int32_t) find_number (thread, TREE_THREAD_PROCESS_ID),
                                       (int32_t) find_number (thread, TREE_THREAD_ID)),
              tf_protobuf_find_bytes (thread, TREE_THREAD_NAME));
}

uint32_t
tf_perfetto_resolve_track (const TfPerfettoTracks *tracks, uint32_t track)
{
  return tracks->list.items[track].thread != TF_NONE ? tracks->list.items[track].thread : track;
}

static int32_t
find_process_id (const TfPerfettoTracks *tracks, uint32_t track)
{
  for (size_t i = 0; i < MAX_ANCESTORS && track != TF_NONE; i++)
    {
      int32_t id = tracks->list.items[tf_perfetto_resolve_track (tracks, track)].process_id;

      if (id != 0)
        return id;
      track = tracks->list.items[track].parent;
    }
  return 0;
}

uint32_t
tf_perfetto_add_thread (const TfPerfettoTracks *tracks, TfReader *reader, uint32_t index)
{
  const TfPerfettoTrack *track = &tracks->list.items[index];
  int32_t process_id = find_process_id (tracks, index);
  uint32_t process = tf_keys_find (&tracks->process_ids, (uint32_t) process_id);
  g_autofree char *id = track->is_thread ? g_strdup_printf ("%d", track->thread_id)
                                         : g_strdup_printf ("track-%u", index);
  g_autofree char *process_digits = process_id != 0 ? g_strdup_printf ("%d", process_id)
                                                    : g_strdup ("");
  TfText process_name = process != TF_NONE
                            ? tracks->texts.texts.items[tracks->process_names.items[process]]
                            : tf_text (process_digits);
  TfText name = track->is_thread && track->thread_id == process_id ? process_name : tf_text (id);

  if (track->name != TF_NONE)
    name = tracks->texts.texts.items[track->name];
  return tf_recording_add_thread (reader->recording, tf_text (id),
                                  tf_reader_use_name (reader, name), tf_text (process_digits),
                                  tf_reader_use_name (reader, process_name));
}

void
tf_perfetto_tracks_clear (TfPerfettoTracks *tracks)
{
  tf_names_clear (&tracks->texts);
  tf_keys_clear (&tracks->uuids);
  tf_keys_clear (&tracks->keys);
  tf_vector_clear (&tracks->list);
  tf_keys_clear (&tracks->process_ids);
  tf_ids_clear (&tracks->process_names);
}
