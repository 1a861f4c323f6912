/* The spans of request traces, as they were read. They are kept because a service that is off the
 * critical path has no samples, and may yet be chosen as the root. */

#pragma once

#include "base/index.h"

/* Microseconds. Times stay within this either side of 1970, so that nanoseconds fit 64 bits. */
#define TF_MAX_SPAN_TIME (INT64_MAX / 1000)

typedef enum {
  TF_SPAN_OTHER,
  TF_SPAN_CLIENT,
  TF_SPAN_SERVER,
} TfSpanKind;

typedef struct {
  int64_t start; /* microseconds */
  int64_t duration;

  /* Ids are opaque and only compared within a trace, so 64 bits of their hash stand for them. */
  uint64_t id;
  uint64_t parent;

  uint32_t trace;
  uint32_t function; /* named `[service] operation`; its module is the service */
  uint32_t host;     /* among the recording's names, or TF_NONE */
  uint8_t kind;      /* a TfSpanKind */
  bool has_parent;
  bool has_reference; /* of any type */
} TfSpan;

typedef struct {
  const char *id;
  uint32_t file;
  bool is_joinable; /* spans with this id belong to it in whichever line or file they stand */
} TfTrace;
