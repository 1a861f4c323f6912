/* Reads the samples and the markers of one thread of a Firefox profile. */

#pragma once

#include "import/formats/firefox/table.h"
#include "import/reader.h"

enum {
  TF_FIREFOX_FAULT_ENTRY,
};

/* All of it is borrowed. */
typedef struct {
  TfReader *reader;
  TfJsonParser *parser;
  const TfCells *strings; /* decoded */
  const TfIds *stacks;
  uint32_t thread;
  double time_shift; /* in milliseconds: when its process began to be profiled */
  int64_t cpu_unit;  /* in nanoseconds, of "threadCPUDelta"; 0 if that is no time */
  size_t position;
} TfFirefoxThread;

/* @text is the JSON of a table. */
void tf_firefox_read_samples (const TfFirefoxThread *thread, TfText text);

/* Those with a duration become timed calls. */
void tf_firefox_read_markers (const TfFirefoxThread *thread, TfText text);
