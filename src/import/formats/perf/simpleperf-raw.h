/* What `simpleperf record` writes is a dialect of perf.data, and is read by that reader. It has no
 * row in the table of formats, but goes by the name of simpleperf's other layout. */

#pragma once

#include "import/reader.h"

extern const TfFormat tf_format_simpleperf_raw;
