/* What many readers do with frames, stacks and weights. */

#pragma once

#include "import/reader.h"

/* What a file says about one frame. What it does not say is empty or 0. */
typedef struct {
  TfText name;
  TfText module;
  TfText file;
  int64_t line;
  bool is_inlined;
} TfFrameFacts;

/* Returns its frame. One without a name stands for unknown code of its module. */
uint32_t tf_reader_add_frame (TfReader *reader, TfFrameFacts facts);

/* Takes a `:LINE` or a `:LINE:COLUMN` off the end of @position, and makes the rest the file.
 * Returns false, and changes nothing, if there is neither. */
bool tf_frame_facts_read_position (TfFrameFacts *facts, TfText position);

/* For readers that learn the names only after the stacks: @tree is keyed on indices into @frames,
 * where TF_NONE means no frame. Returns the stack for each of its nodes, for the caller to free. */
uint32_t *tf_recording_import_stacks (TfRecording *recording, const TfTree *tree,
                                      const uint32_t *frames);

/* A sample of the first metric, with the weight 1, and without a time or a thread. */
static inline TfSample
tf_sample_new (uint32_t stack)
{
  return (TfSample){ .time = TF_NO_TIME, .weight = 1, .stack = stack, .thread = TF_NONE };
}

/* Adds @sample with a set of @attributes, or TF_NONE, unless its weight is not above 0. An empty
 * stack becomes `[unknown]`. */
void tf_recording_add_sample (TfRecording *recording, TfSample sample, uint32_t attributes);

/* The same for one that has only a stack and a whole weight. */
void tf_recording_add_weight (TfRecording *recording, uint32_t stack, uint16_t metric,
                              int64_t weight);

/* Fails the reader, saying that it knows the versions of @format only from @first to @last. */
bool tf_reader_check_version (TfReader *reader, const char *format, int64_t version, int64_t first,
                              int64_t last);

/* For weights, which are never negative. A sum that is too large stays at the largest number, which
 * sealing then refuses. */
static inline int64_t
tf_add_weights (int64_t a, int64_t b)
{
  return b > INT64_MAX - a ? INT64_MAX : a + b;
}

/* Rounds to such a weight. */
static inline int64_t
tf_weight_from_double (double number)
{
  if (number >= 0x1p63)
    return INT64_MAX;
  return number > 0 ? (int64_t) (number + 0.5) : 0;
}
