/* The fields that `perf script -F` can print around a stack: addresses of data, registers,
 * branches, instructions, sizes of pages and source code. None of them is kept. */

#pragma once

#include "import/formats/perf-script/frame.h"

/* Without a call graph, a sample's only frame stands among the fields at the end of its header. */
bool tf_perf_find_lone_frame (TfText fields, TfPerfFrame *frame);

/* Whether a line under a call graph has only such fields. */
bool tf_perf_is_extra_line (TfText line);

/* Whether it is a line of `-F +srccode`, which stands between samples. */
bool tf_perf_is_source_line (TfText line);
