/* Names the addresses of a simpleperf recording from the tables in it, and hides the frames of
 * Android's Java runtime as simpleperf does. */

#pragma once

#include "import/formats/perf/native.h"

typedef struct TfAndroid TfAndroid;

TfAndroid *tf_android_new (TfRecording *recording);
void tf_android_free (TfAndroid *self);

/* A run of symbol tables, in the older or the newer encoding. */
void tf_android_read_tables (TfAndroid *self, TfText feature, bool is_protobuf);
void tf_android_read_kallsyms (TfAndroid *self, TfText text);

/* Sets the binary and the tag of @mapping. */
void tf_android_map (TfAndroid *self, const TfPerfMapping *record, TfMapping *mapping);

uint32_t tf_android_add_stack (TfAndroid *self, const TfCallChain *calls, int32_t process_id);

/* Empty for the paths that mean none. */
TfText tf_android_get_module (TfText path);
