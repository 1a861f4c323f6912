/* Collects one CPU profile of V8, the JavaScript engine, whether it is a file of its own or comes
 * in pieces among trace events. */

#pragma once

#include "import/reader.h"
#include "io/json.h"

#define TF_METRIC_CPU "cpu"

/* A frame that names its caller, which may be declared later or never. */
typedef struct {
  uint32_t function; /* TF_NONE for V8's own root */
  uint32_t parent;   /* or TF_NONE */
  uint32_t stack;    /* TF_NONE until it is needed */
  bool is_declared;
  int64_t n_hits;
} TfLinkedFrame;

#define TF_UNDECLARED_FRAME \
  ((TfLinkedFrame){ .function = TF_NONE, .parent = TF_NONE, .stack = TF_NONE })

/* The stack that ends in the frame at @index. An undeclared frame is a root called `[unknown]`. */
uint32_t tf_linked_frames_find_stack (TfLinkedFrame *frames, uint32_t index,
                                      TfRecording *recording);

/* Zeroed memory is an empty profile. */
typedef struct {
  TfKeys ids;
  TF_VECTOR (TfLinkedFrame) nodes; /* one for each id */
  TfIds samples;
  TF_VECTOR (double) times; /* microseconds */
  bool has_timestamps;      /* the times are absolute, and not each since the last */
  double start_time;
} TfV8Profile;

/* Returns the function of a call frame, or TF_NONE for V8's own root. */
uint32_t tf_v8_add_function (TfRecording *recording, const cJSON *frame);

/* With the nodes nested in it, if it is of the old form. Fails if it has no id. */
bool tf_v8_add_node (TfV8Profile *profile, TfRecording *recording, const cJSON *node);
void tf_v8_add_sample (TfV8Profile *profile, double id);

/* Adds whichever of nodes, samples, time deltas and a start time the object has, itself or in its
 * member "cpuProfile". */
void tf_v8_add_piece (TfV8Profile *profile, TfRecording *recording, const cJSON *piece);

/* Adds the samples to the reader's recording. */
void tf_v8_finish (TfV8Profile *profile, TfReader *reader, uint32_t thread);
void tf_v8_clear (TfV8Profile *profile);

/* A sample that weighs the nanoseconds from @time to @next, and counts as one. */
TfSample tf_sample_new_until_next (TfRecording *recording, int64_t time, int64_t next);
