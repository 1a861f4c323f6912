/* Turns the frames of a sample in `perf script` output into a stack. */

#pragma once

#include "import/formats/perf-script/frame.h"
#include "import/formats/perf-script/stack-memo.h"
#include "model/recording.h"

#define TF_PERF_UNKNOWN_SYMBOL TF_TEXT ("[unknown]")

/* Leaf first, as they are printed. */
typedef TF_VECTOR (TfPerfFrame) TfPerfFrames;

uint32_t tf_perf_add_stack (TfRecording *recording, const TfPerfFrames *frames);

/* The quick way for the usual sample, in which each line is a frame with a module and an empty line
 * follows. If @lines start with such frames, this takes them and returns their stack, and
 * otherwise TF_NONE. @scratch is overwritten. */
uint32_t tf_perf_read_usual_stack (TfRecording *recording, TfLines *lines, TfStackMemo *memo,
                                   TfPerfFrames *scratch);
