/* The threads that spans name, and which span each was in at any moment. */

#pragma once

#include "model/recording.h"

/* A stretch of time, in nanoseconds since 1970, in which one span was the innermost of its thread.
 */
typedef struct {
  int64_t from;
  int64_t to;
  uint32_t span; /* TF_NONE if spans of several traces were open */
} TfSpanSegment;

/* The spans of a process that name no thread make one too. What is unknown is 0 or empty. */
typedef struct {
  int64_t process_id;
  int64_t id;
  const char *name;
  TF_VECTOR (TfSpanSegment) segments; /* in order */
} TfSpanTrack;

typedef TF_VECTOR (TfSpanTrack) TfSpanTracks;

/* The names are borrowed from @recording. */
TfSpanTracks tf_span_tracks_new (const TfRecording *recording);
void tf_span_tracks_clear (TfSpanTracks *tracks);

/* The index of the first segment that ends after @time. */
size_t tf_span_track_seek (const TfSpanTrack *track, int64_t time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSpanTracks, tf_span_tracks_clear)
