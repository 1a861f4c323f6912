/* When, in which thread and in which stack the events of one chunk happened. */

#pragma once

#include "import/formats/jfr/chunk.h"
#include "import/reader.h"

/* What each constant became, by where it stands in the chunk. A file chooses the types of its
 * fields, so one constant can be used as several things, and each of them has its own memo. */
typedef struct {
  TfKeys addresses;
  TfIds ids;
} TfJfrMemo;

typedef struct {
  TfReader *reader;
  TfRecording *recording;
  TfJfrChunk *values;
  int64_t start;
  int64_t start_ticks;
  double tick; /* in nanoseconds */
  bool is_whole;
  bool has_native_frames;

  TfJfrMemo functions;
  TfJfrMemo stacks;
  TfJfrMemo threads;
  TfIds path;
} TfJfrOrigins;

/* @header is that of the chunk with @values. All arguments are borrowed. */
TfJfrOrigins tf_jfr_origins_new (TfReader *reader, TfText header, TfJfrChunk *values,
                                 bool is_whole);
void tf_jfr_origins_clear (TfJfrOrigins *chunk);

/* Sets the time, the stack and the thread of @sample. Returns false if the stack was in a part that
 * is lost. */
bool tf_jfr_origins_read (TfJfrOrigins *chunk, TfJfrValue event, TfSample *sample);

/* The recording's, or TF_NONE for a null @thread. */
uint32_t tf_jfr_origins_add_thread (TfJfrOrigins *chunk, TfJfrValue thread);

/* The function of the field `method` of @value. */
uint32_t tf_jfr_origins_add_function (TfJfrOrigins *chunk, TfJfrValue value);

TfText tf_jfr_origins_get_string (TfJfrOrigins *chunk, TfJfrValue value, const char *field);

/* In nanoseconds. */
int64_t tf_jfr_origins_convert_ticks (const TfJfrOrigins *chunk, int64_t ticks);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfJfrOrigins, tf_jfr_origins_clear)
