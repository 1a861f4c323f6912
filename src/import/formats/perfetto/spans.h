/* The spans of a Perfetto trace: from its track events, and from what Android writes into ftrace.
 */

#pragma once

#include "import/formats/perfetto/interning.h"
#include "import/formats/perfetto/tracks.h"

/* The begin or the end of a span. */
typedef struct {
  int64_t time;
  int64_t duration; /* of one that is whole by itself, else -1 */
  uint32_t track;
  uint32_t function; /* TF_NONE for an end */
  uint32_t attributes;
} TfSpanEdge;

/* The reader sets the first three, and zeroes the rest. */
typedef struct {
  TfReader *reader;
  TfInterning *interning;
  TfPerfettoTracks *tracks;
  TF_VECTOR (TfSpanEdge) edges;
} TfPerfettoSpans;

/* @edge has the time and the track of the event's packet and sequence. The latter may be TF_NONE.
 */
void tf_perfetto_read_track_event (TfPerfettoSpans *spans, uint32_t generation, TfText text,
                                   TfSpanEdge edge);

/* @time_shift brings the times of ftrace onto the common clock. */
void tf_perfetto_read_ftrace (TfPerfettoSpans *spans, TfText bundle, int64_t time_shift);

/* Pairs the edges, and adds the spans to the recording as calls. */
void tf_perfetto_finish_spans (TfPerfettoSpans *spans);
