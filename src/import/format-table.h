/* The table of input formats. */

#pragma once

#include "import/reader.h"
#include "io/stream.h"

extern const TfFormat tf_format_cpuprofile;
extern const TfFormat tf_format_folded;
extern const TfFormat tf_format_hpl;
extern const TfFormat tf_format_jaeger;
extern const TfFormat tf_format_jfr;
extern const TfFormat tf_format_otlp;
extern const TfFormat tf_format_perf_data;
extern const TfFormat tf_format_perf_script;
extern const TfFormat tf_format_pprof;
extern const TfFormat tf_format_simpleperf;
extern const TfFormat tf_format_simpleperf_raw;
extern const TfFormat tf_format_speedscope;
extern const TfFormat tf_format_trace_event;

/* Returns the format called @name, or NULL. */
const TfFormat *tf_format_find (const char *name);

/* Returns the names of all formats, separated by commas, for the caller to free. */
char *tf_format_list_names (void);

/* Finds the format from the content of @stream, and consumes only lines above JSON. If @named is
 * not NULL, only layouts of its name count. If @stream runs dry too soon, there is neither a format
 * nor an error. */
const TfFormat *tf_format_detect (TfStream *stream, const TfFormat *named, GError **error);

/* What @text would be if it were a whole file, or NULL. */
const TfFormat *tf_format_guess (TfText text);
