/* Tells which timed call a thread was in at any moment. */

#pragma once

#include "model/recording.h"

/* A stretch of time in which one call was the innermost of its thread. */
typedef struct {
  int64_t from;
  int64_t to;
  int32_t thread_id;
  uint32_t call;
} TfCallSegment;

typedef struct {
  const int32_t *thread_ids;
  TF_VECTOR (TfCallSegment) segments; /* by thread id, and then by time */

  /* The calls that did not have a thread to themselves, as when a goroutine gives way to another.
   */
  TfIds unfollowed;
} TfCallMap;

/* Puts the calls of @recording in order, and nests them. Each gets the name of its thread as an
 * attribute, and those of the calls that it lies in. @thread_ids, which is borrowed, has the same
 * id for all the threads of the recording that are really one. */
TfCallMap tf_call_map_new (TfRecording *recording, const int32_t *thread_ids);
void tf_call_map_clear (TfCallMap *map);

/* The index of the first segment of @thread_id that ends after @time, or else of a later thread. */
size_t tf_call_map_seek (const TfCallMap *map, int32_t thread_id, int64_t time);

/* Gives each sample the call that it was taken in, and the attributes of that. */
void tf_call_map_mark_samples (const TfCallMap *map, TfRecording *recording);

/* The outermost node of @stack that is in the function of @call, or TF_ROOT. */
uint32_t tf_timed_call_find_frame (const TfRecording *recording, uint32_t call, uint32_t stack);

/* While a goroutine is parked in a call, its thread does other things. */
bool tf_timed_call_may_have_stack (const TfRecording *recording, uint32_t call, uint32_t stack);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfCallMap, tf_call_map_clear)
