/* Async trace events: `b` and `e`, or the older `S` and `F`. They nest within an id, and any number
 * of ids may be open on one thread. Zeroed memory holds none. */

#pragma once

#include "import/formats/trace-event/tracks.h"

typedef struct {
  int64_t time;
  uint32_t track;
  uint32_t id; /* these two are among the words */
  uint32_t name;
  uint32_t attributes;
  bool begins;
} TfAsyncEvent;

typedef struct {
  TfNames words;
  TF_VECTOR (TfAsyncEvent) list;
} TfAsyncEvents;

/* Gives @event the id and the name that @json has. */
void tf_async_events_add (TfAsyncEvents *events, const cJSON *json, TfAsyncEvent event);

/* @tracks and @attribute_sets have the new number of each of @other's. */
void tf_async_events_merge (TfAsyncEvents *events, const TfAsyncEvents *other,
                            const uint32_t *tracks, const uint32_t *attribute_sets);

/* Makes them traced calls of the reader's recording. Where ids overlap, their thread gets further
 * lanes, with ids such as `7#2`. */
void tf_async_events_finish (TfAsyncEvents *events, const TfTracks *tracks, TfReader *reader);
void tf_async_events_clear (TfAsyncEvents *events);
