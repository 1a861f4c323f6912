/* Which entries of a recording's tables its samples and spans refer to. In zeroed memory, all count
 * as used. */

#pragma once

#include "model/recording.h"

typedef struct {
  bool *functions;
  bool *lined_frames;
  bool *stacks;
  bool *threads;
  bool *traces;
  bool *files;
  bool *attribute_sets;
} TfUsage;

TfUsage tf_usage_find (const TfRecording *recording);
void tf_usage_clear (TfUsage *usage);

static inline bool
tf_is_used (const bool *marks, size_t id)
{
  return marks == NULL || marks[id];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfUsage, tf_usage_clear)
