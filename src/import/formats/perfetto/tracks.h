/* The threads of a Perfetto trace, and its tracks. A track is a thread, a process, or a row of
 * spans that belong to no thread. Zeroed memory has none. */

#pragma once

#include "import/reader.h"

typedef struct {
  uint32_t name;      /* among the texts, or TF_NONE */
  uint32_t parent;    /* a track, or TF_NONE */
  uint32_t thread;    /* the track of the thread that it stands for, or TF_NONE */
  int32_t process_id; /* or 0 */
  int32_t thread_id;
  bool is_thread;
} TfPerfettoTrack;

typedef struct {
  TfNames texts;
  TfKeys uuids;
  TfKeys keys; /* of the tracks: the index of a uuid, or the id of a thread */
  TF_VECTOR (TfPerfettoTrack) list;
  TfKeys process_ids;
  TfIds process_names;
} TfPerfettoTracks;

/* These return the index of a track, and add it if it is new. A @process_id of 0 is unknown. */
uint32_t tf_perfetto_find_track (TfPerfettoTracks *tracks, uint64_t uuid);
uint32_t tf_perfetto_find_thread (TfPerfettoTracks *tracks, int32_t process_id, int32_t thread_id);

/* The last of these returns the track of that thread. */
void tf_perfetto_read_track (TfPerfettoTracks *tracks, TfText descriptor);
void tf_perfetto_read_process_tree (TfPerfettoTracks *tracks, TfText tree);
uint32_t tf_perfetto_read_thread (TfPerfettoTracks *tracks, TfText descriptor);

/* The track that the spans of @track lie on: that of its thread, or else its own. */
uint32_t tf_perfetto_resolve_track (const TfPerfettoTracks *tracks, uint32_t track);

/* Returns the recording's thread for the track with that @index. */
uint32_t tf_perfetto_add_thread (const TfPerfettoTracks *tracks, TfReader *reader, uint32_t index);

void tf_perfetto_tracks_clear (TfPerfettoTracks *tracks);
