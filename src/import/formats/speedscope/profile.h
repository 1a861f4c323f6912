/* One profile of a speedscope file. It is kept as read until the file ends, since its unit and the
 * frames may come last. */

#pragma once

#include "import/reader.h"

typedef struct {
  double time;
  uint32_t frame;
  bool opens;
} TfSpeedscopeEvent;

/* Zeroed memory is an empty profile. */
typedef struct {
  char *name;
  char *unit;
  double start;
  double end;
  size_t position; /* of its last entry, for warnings */

  TfIds samples; /* nodes of a tree of frame indices */
  TF_VECTOR (double) weights;
  TF_VECTOR (TfSpeedscopeEvent) events;
} TfSpeedscopeProfile;

/* What the indices of a file stand for in the recording. */
typedef struct {
  TfIds frames;
  uint32_t *stacks;
} TfSpeedscopeIds;

/* The fault that entries which cannot be used count as. */
#define TF_SPEEDSCOPE_FAULT_ENTRY 0

/* The frame with @index, or one called `[unknown]`. */
uint32_t tf_speedscope_get_frame (TfRecording *recording, const TfIds *frames, uint32_t index);

/* Adds it to the recording, as the thread with the id @number. */
void tf_speedscope_profile_finish (const TfSpeedscopeProfile *profile, size_t number,
                                   const TfSpeedscopeIds *ids, TfReader *reader);
void tf_speedscope_profile_clear (TfSpeedscopeProfile *profile);
