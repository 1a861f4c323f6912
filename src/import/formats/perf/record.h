/* Takes apart the records of a perf.data file. Every text points into the record. */

#pragma once

#include "import/formats/perf/events.h"
#include "symbols/unwinder.h"

#define TF_PERF_HEADER_SIZE sizeof (struct perf_event_header)

/* Newer than the kernel headers that may be installed. With `--call-graph fp,defer`, a chain ends
 * in this marker and a cookie, and the user's frames come in a later record with the same cookie.
 */
#define TF_PERF_CONTEXT_DEFERRED ((uint64_t) -640)
#define TF_PERF_RECORD_DEFERRED_CHAIN 22

/* The kinds that the recorder adds to the kernel's. */
enum {
  TF_PERF_RECORD_ATTR = 64,
  TF_PERF_RECORD_TRACING_DATA = 66,
  TF_PERF_RECORD_BUILD_ID = 67,
  TF_PERF_RECORD_ROUND = 68,
  TF_PERF_RECORD_AUXILIARY = 71,
  TF_PERF_RECORD_FEATURE = 80,
  TF_PERF_RECORD_COMPRESSED = 81,
  TF_PERF_RECORD_COMPRESSED_PADDED = 83,

  TF_PERF_RECORD_ANDROID = 32768, /* and all above */
  TF_PERF_RECORD_KERNEL_SYMBOLS = 32769,
  TF_PERF_RECORD_PIECE = 32772,
  TF_PERF_RECORD_LAST_PIECE = 32773,
  TF_PERF_RECORD_EVENT_IDS = 32774,
};

typedef struct {
  uint32_t type;
  uint16_t misc;
  TfText body;
} TfPerfRecord;

/* A sample, or as much of one as the trailer of another record has. */
typedef struct {
  uint32_t event;
  int32_t process_id;
  int32_t thread_id;
  int64_t time; /* or TF_NO_TIME */
  uint64_t address;
  uint64_t period;
  bool is_in_kernel;
  TfText counters; /* each a value and an id, and perhaps more */
  size_t counter_size;
  size_t counter_id_offset;
  TfText chain;
  bool is_deferred; /* the user's part of the chain is yet to come */
  uint64_t cookie;
  TfText raw;      /* the fields of a tracepoint */
  TfText branches; /* the open calls that the processor kept, for `--call-graph lbr`; leaf first */
  TfStackDump stack_dump;
} TfPerfSample;

typedef struct {
  uint64_t from;
  uint64_t to;
} TfPerfBranch;

typedef struct {
  int32_t process_id; /* -1 for the kernel */
  uint64_t start;
  uint64_t length;
  uint64_t offset;
  uint32_t protection;
  TfBuildId build_id;
  TfText path;
} TfPerfMapping;

/* @events is not empty. Returns false if the record is too short. */
bool tf_perf_parse_sample (const TfPerfEvents *events, TfPerfRecord record, TfPerfSample *sample);

/* The thread and time of any record of the kernel's. */
TfPerfSample tf_perf_parse_origin (const TfPerfEvents *events, TfPerfRecord record);

/* Takes the next of a sample's branches. */
TfPerfBranch tf_perf_take_branch (TfBytes *branches);

TfPerfMapping tf_perf_parse_mapping (TfPerfRecord record);

static inline bool
tf_perf_is_in_kernel (TfPerfRecord record)
{
  return (record.misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_KERNEL;
}
