/* The pairs of process and thread that trace events are on, and their names. */

#pragma once

#include "import/reader.h"
#include "io/json.h"

typedef struct {
  TfNames words; /* ids and names */
  TfKeys pairs;  /* of words */
  TfKeys named;  /* pairs, with TF_NONE as the thread for a process */
  TfIds names;   /* for each of those */

  /* The last track whose ids were numbers, since most events are on the same as the one before. */
  bool has_last;
  double last_process;
  double last_thread;
  uint32_t last;
} TfTracks;

uint32_t tf_tracks_add (TfTracks *tracks, const cJSON *event);
void tf_tracks_set_name (TfTracks *tracks, uint32_t track, bool is_of_process, TfText name);

/* Returns the new number of each track of @other, for the caller to free. */
uint32_t *tf_tracks_merge (TfTracks *tracks, const TfTracks *other);
uint32_t tf_tracks_add_thread (const TfTracks *tracks, uint32_t track, TfReader *reader);
void tf_tracks_clear (TfTracks *tracks);
