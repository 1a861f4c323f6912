/* The reader of perf.data, shared by its parts: `perf-data.c` finds the sections, `features.c`
 * reads those that describe the recording, `framing.c` finds the records, and `replay.c` acts on
 * them in order. */

#pragma once

#include "base/workers.h"
#include "import/formats/perf/android.h"
#include "import/formats/perf/deferred.h"
#include "import/formats/perf/off-cpu.h"
#include "import/formats/perf/order.h"
#include "import/formats/perf/tasks.h"
#include "import/formats/perf/tracepoints.h"

#include <zstd.h>

enum {
  TF_PERF_FAULT_MALFORMED,
  TF_PERF_FAULT_LOST,         /* as the buffers report when they have been full */
  TF_PERF_FAULT_LOST_SAMPLES, /* as the events report, which may be the same samples */
  TF_PERF_FAULT_NOT_UNWOUND,
};

/* Where a run of records stands between two chunks. */
typedef struct {
  uint64_t n_to_skip;    /* of data that follows its record */
  GString *tracing_data; /* NULL unless that is what is being skipped */
  bool is_broken;        /* a size made no sense, so the rest cannot be found */
  ZSTD_DStream *unpacker;
  GString *unpacked; /* the start of a record */
  size_t n_unpackings;
} TfPerfFraming;

typedef struct TfPerfBatch TfPerfBatch;

typedef struct {
  TfReader reader;

  /* The container. */
  bool has_header;
  bool is_cut_off;
  bool is_folder;
  uint64_t data_start;
  uint64_t data_end;
  GString *gathered; /* a file with sections that comes through a pipe; else NULL */
  TfPerfFraming framing;
  GString *pieces;
  TfPerfOrder order;

  /* What it says of itself. */
  TfPerfEvents events;
  TfTracepoints tracepoints;
  TfMachine machine;
  TfArchitecture architecture;
  bool traces_off_cpu;

  /* The replay. */
  TfTasks tasks;
  TfNative *native;
  TfAndroid *android; /* NULL unless simpleperf wrote it */
  TfRunPoints run_points;
  TfKeys counter_ids;
  TF_VECTOR (uint64_t) counter_values;
  TfCallChain calls;
  TfDeferredSamples deferred;
  TfWorkers *workers; /* NULL until a stack has to be unwound */
  GAsyncQueue *unwinders;
  TfPerfBatch *batch;
} TfPerfReader;

void tf_perf_read_feature (TfPerfReader *self, uint64_t number, TfText content);
void tf_perf_read_build_id (TfPerfReader *self, TfPerfRecord record);

/* Returns how much of @text it consumed. */
size_t tf_perf_read_records (TfPerfReader *self, TfPerfFraming *framing, TfText text);
void tf_perf_framing_clear (TfPerfFraming *framing);

/* A TfPerfRecordFunc. */
void tf_perf_replay (TfPerfRecord record, void *data);

/* Gives up waiting for the rest of any chain. */
void tf_perf_release_deferred (TfPerfReader *self);

/* Waits for the stacks that are being unwound. */
void tf_perf_end_replay (TfPerfReader *self);

/* Call it at each sign that simpleperf wrote the recording. From then on, addresses are named from
 * the tables in the recording, and not from this machine's binaries. */
void tf_perf_switch_to_android (TfPerfReader *self);
