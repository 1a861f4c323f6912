/* Everything that was read from the input. A reader builds it; once sealed it never changes, and
 * any thread that holds a reference may read it. It owns all the strings it points to. */

#pragma once

#include "base/error.h"
#include "model/facts.h"
#include "model/functions.h"
#include "model/locator.h"
#include "model/metric.h"
#include "model/modules.h"
#include "model/samples.h"
#include "model/scheduling.h"
#include "model/spans.h"
#include "model/timed-calls.h"
#include "model/tree.h"

#define TF_MAX_METRICS UINT16_MAX

/* A frame is a function's id, or this bit and an index into the recording's lined_frames. */
#define TF_FRAME_HAS_LINE 0x80000000U

/* There, a line is a number, or this bit and an index into the recording's sites. */
#define TF_LINE_IS_SITE 0x80000000U

/* A thread under one name: one that is renamed, as at exec, has several. Ids are text, because some
 * formats use words. What a format lacks is empty. */
typedef struct {
  const char *id;
  const char *name;
  const char *process_id;
  const char *process_name;
  int64_t runtime_id; /* the one that a JVM gave it, and that spans know it by; or 0 */
} TfThread;

/* Tells a file under any of its names. Zeroed memory is no file. */
typedef struct {
  uint64_t device;
  uint64_t inode;
} TfFileId;

typedef struct {
  const char *name;
  const char *format;
  TfFileId id;

  /* What to add to the times of its samples to get nanoseconds since 1970, or TF_NO_TIME if the
   * file does not tell. */
  int64_t clock_offset;
  int64_t process_id; /* if it is of one process and its threads do not say so; or 0 */
} TfInputFile;

/* A trace whose critical path became samples. */
typedef struct {
  const char *id;
  int64_t duration; /* of its root, in microseconds */
  uint32_t file;
  uint32_t root; /* among the spans of its input */
} TfRequest;

typedef struct {
  TfFunctions functions;
  TfKeys lined_frames; /* pairs of function and line */
  TF_VECTOR (TfSite) sites;
  TfModules modules; /* only where Tailfire itself named the addresses */
  TfTree stacks;     /* keyed on frames */
  TfSamples samples;
  TfSampleColumns sample_columns;
  TfSchedulerEvents scheduler_events;
  TfProbeHits probe_hits;
  TfTimedCalls timed_calls;
  TF_VECTOR (TfMetric) metrics;
  TF_VECTOR (TfThread) threads;
  TF_VECTOR (TfInputFile) files;
  TF_VECTOR (TfTrace) traces;
  TF_VECTOR (TfSpan) spans; /* in input order, so those of a trace may lie apart */
  TfSpanTables span_tables;
  TfAttributes attributes;
  TF_VECTOR (TfRequest) requests; /* only in a profile's recording, which has no spans */
  const char *facts[TF_N_FACTS];  /* NULL where unknown; of several files, the first one's */
  TfWarnings warnings;
  TfWarnings state_warnings; /* they concern only the states of threads */
  TfWarnings notes;          /* what the window shows by its controls, and a command has to say */

  uint32_t default_metric; /* the first one added, unless the reader says otherwise */
  uint32_t count_metric;   /* TF_METRIC_SAMPLES, or TF_NONE */

  /* Set by sealing. */
  int64_t start_time; /* TF_NO_TIME if no sample has a time */
  int64_t end_time;
  bool has_intervals; /* other than the states of threads */
  bool has_thread_states;
  bool has_calls;

  TfNames names;
  TfIndex metric_index;
  TfIndex thread_index;
  TfIndex trace_index;
} TfRecording;

TfRecording *tf_recording_new (void);
TfRecording *tf_recording_ref (TfRecording *recording);
void tf_recording_unref (TfRecording *recording);

/* Each of these returns the id of an equal entry if there is one. */
uint16_t tf_recording_add_metric (TfRecording *recording, TfText name, const TfMetricUnit *unit);
uint32_t tf_recording_add_thread (TfRecording *recording, TfText id, TfText name, TfText process_id,
                                  TfText process_name);

/* Returns the known trace only if both are joinable. */
uint32_t tf_recording_add_trace (TfRecording *recording, TfText id, bool is_joinable);

/* Returns the frame for @function at @line, which is 0 if unknown. */
uint32_t tf_recording_add_frame (TfRecording *recording, uint32_t function, uint32_t line);

/* Returns a new frame whose position is looked up later. */
uint32_t tf_recording_add_site (TfRecording *recording, uint32_t function, TfSite site);

/* NULL unless the frame has an address. */
const TfSite *tf_recording_get_site (const TfRecording *recording, uint32_t frame);

/* It may have to read debug information. */
TfSourcePosition tf_recording_locate (const TfRecording *recording, uint32_t frame);

/* The first text that is not empty stays. */
void tf_recording_set_fact (TfRecording *recording, TfFact fact, TfText text);

/* Until recordings are merged, all of a recording is from its first file. */
void tf_recording_add_file (TfRecording *recording, TfInputFile file);

/* Makes the samples of the default metric count in TF_METRIC_SAMPLES as well. */
void tf_recording_count_samples (TfRecording *recording);

typedef enum {
  TF_MERGE_ALL = 0,
  TF_MERGE_NO_SPANS = 1 << 0,
  TF_MERGE_NO_SAMPLES = 1 << 1,
  TF_MERGE_USED_ONLY = 1 << 2,  /* leave out what no sample or span refers to */
  TF_MERGE_NO_PROFILE = 1 << 3, /* no samples, nor their metrics, threads and calls */
} TfMergeFlags;

/* The new id of each function, stack and set of attributes of a recording that was appended to
 * another. */
typedef struct {
  uint32_t *functions;
  uint32_t *stacks;
  uint32_t *attribute_sets;
} TfRenumbering;

/* Appends @other. The caller clears @renumbering, which may be NULL. */
void tf_recording_merge (TfRecording *recording, const TfRecording *other, TfMergeFlags flags,
                         TfRenumbering *renumbering);
void tf_renumbering_clear (TfRenumbering *renumbering);

/* Of a recording that is not sealed. All ids stay the same. */
TfRecording *tf_recording_copy (const TfRecording *recording);

/* These free what is left over after samples or spans were removed. The first replaces *@recording,
 * and only the ids of metrics stay. The second renumbers just @stacks, which its samples refer to.
 */
void tf_recording_compact (TfRecording **recording);
void tf_recording_prune_stacks (TfRecording *recording, TfTree *stacks);

/* Brings each metric's weights to one scale and totals them. Fails if a total overflows. */
bool tf_recording_seal (TfRecording *recording, GError **error);

bool tf_recording_has_processes (const TfRecording *recording);

/* The metric that weighs all the time of threads, whether they ran or waited; or TF_NONE. */
uint32_t tf_recording_find_wall (const TfRecording *recording);

static inline uint32_t
tf_recording_get_frame_function (const TfRecording *recording, uint32_t frame)
{
  if (G_LIKELY (frame < TF_FRAME_HAS_LINE))
    return frame;
  return (uint32_t) (recording->lined_frames.keys.items[frame - TF_FRAME_HAS_LINE] >> 32);
}

/* The set of attributes of the sample with the index @sample. */
static inline uint32_t
tf_recording_get_attributes (const TfRecording *recording, size_t sample)
{
  return tf_sample_columns_get (&recording->sample_columns, TF_SAMPLE_COLUMN_ATTRIBUTES, sample);
}

/* Its stack, with that of its waker above it if it is a wait that has one. */
static inline uint32_t
tf_recording_get_woken_stack (const TfRecording *recording, size_t sample)
{
  uint32_t stack = tf_sample_columns_get (&recording->sample_columns, TF_SAMPLE_COLUMN_WOKEN_STACK,
                                          sample);

  return stack != TF_NONE ? stack : recording->samples.items[sample].stack;
}

static inline bool
tf_recording_has_wakers (const TfRecording *recording)
{
  return recording->sample_columns.values[TF_SAMPLE_COLUMN_WOKEN_STACK].length > 0;
}

/* The innermost timed call that it was taken in, or TF_NONE. */
static inline uint32_t
tf_recording_get_timed_call (const TfRecording *recording, size_t sample)
{
  return tf_sample_columns_get (&recording->sample_columns, TF_SAMPLE_COLUMN_TIMED_CALL, sample);
}

static inline bool
tf_recording_is_empty (const TfRecording *recording)
{
  return recording->samples.length == 0 && recording->spans.length == 0;
}

static inline bool
tf_recording_has_lines (const TfRecording *recording)
{
  return recording->lined_frames.keys.length > 0;
}

/* The function that @stack ends in. */
static inline const TfFunction *
tf_recording_get_function (const TfRecording *recording, uint32_t stack)
{
  return tf_functions_get (&recording->functions,
                           tf_recording_get_frame_function (recording,
                                                            tf_tree_get_key (&recording->stacks,
                                                                             stack)));
}

/* Returns the stack in which @caller calls the given function. This is the text readers' hot path:
 * most calls repeat the first one seen from @caller, and comparing with it is cheaper than hashing.
 */
static inline uint32_t
tf_recording_add_call (TfRecording *recording, uint32_t caller, TfText name, TfText module)
{
  uint32_t guess = recording->stacks.nodes.items[caller].first_child;
  uint32_t frame = tf_tree_get_key (&recording->stacks, guess);

  if (frame < TF_FRAME_HAS_LINE &&
      tf_function_is (tf_functions_get (&recording->functions, frame), name, module))
    return guess;
  return tf_tree_add_child (&recording->stacks, caller,
                            tf_functions_add (&recording->functions, name, module));
}

/* Whether @sample has a weight in @metric, and if so, which. For sealed recordings. */
static inline bool
tf_recording_weigh (const TfRecording *recording, const TfSample *sample, uint32_t metric,
                    int64_t *weight)
{
  if (sample->metric == metric)
    *weight = sample->weight;
  else if (tf_sample_is_counted (sample) && metric == recording->count_metric)
    *weight = tf_power_of_ten (recording->metrics.items[metric].decimals);
  else
    return false;
  return true;
}

/* The request that the sample with the index @sample is of, or TF_NONE. */
static inline uint32_t
tf_recording_get_request (const TfRecording *recording, size_t sample)
{
  return tf_sample_columns_get (&recording->sample_columns, TF_SAMPLE_COLUMN_REQUEST, sample);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfRenumbering, tf_renumbering_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfRecording, tf_recording_unref)
