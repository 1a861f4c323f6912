/* The samples of a recording. What every sample has is in TfSample. What only some inputs have is
 * in optional columns beside the samples, which cost nothing where they are not used. */

#pragma once

#include "base/decimal.h"
#include "base/vector.h"

#define TF_NO_TIME INT64_MIN

/* Nanoseconds. Times that start or end an interval stay within this either side of 0, so that the
 * distance between any two fits 64 bits. */
#define TF_MAX_TIME (INT64_MAX / 2)

#define TF_NANOSECONDS_PER_MICROSECOND 1000
#define TF_NANOSECONDS_PER_SECOND 1000000000

/* A number of microseconds with this many decimals counts nanoseconds. */
#define TF_NANOSECOND_DECIMALS 3

/* A counted sample also weighs 1 in the metric TF_METRIC_SAMPLES. The weight of an interval is also
 * how long it lasts: in nanoseconds for a thread's state, and else in microseconds.
 *
 * A traced call becomes an interval for each stretch in which it is the innermost call. The first
 * of those, which may be empty, marks its start. The intervals of one thread of one file stand in
 * order of time. */
typedef enum {
  TF_SAMPLE_PLAIN,
  TF_SAMPLE_COUNTED,
  TF_SAMPLE_COUNTED_INTERVAL,
  TF_SAMPLE_CALL_START,   /* an interval that starts the call of the last frame of its stack */
  TF_SAMPLE_CALL_RESUMED, /* a later interval of that call */
  TF_SAMPLE_REQUEST,      /* the time that a request spent in one stack of its critical path */
  TF_SAMPLE_THREAD_STATE, /* an interval in which a thread ran, waited or was runnable */
} TfSampleKind;

/* A sample has one metric. A record with several values becomes a sample for each. */
typedef struct {
  int64_t time; /* nanoseconds, or TF_NO_TIME */
  int64_t weight;
  uint32_t stack;
  uint32_t thread; /* or TF_NONE */
  uint16_t metric;
  uint8_t decimals; /* of @weight; after sealing, the same as the metric's */
  uint8_t kind;     /* a TfSampleKind */
  uint32_t file;
} TfSample;

typedef TF_VECTOR (TfSample) TfSamples;

/* Each optional column holds an index into one of the recording's tables, or TF_NONE. */
typedef enum {
  TF_SAMPLE_COLUMN_REQUEST,
  TF_SAMPLE_COLUMN_ATTRIBUTES,  /* a set, such as the labels of a pprof sample */
  TF_SAMPLE_COLUMN_WOKEN_STACK, /* of a wait: its stack, with that of its waker above it */
  TF_SAMPLE_COLUMN_TIMED_CALL,  /* the innermost one that it was taken in */
  TF_N_SAMPLE_COLUMNS,
} TfSampleColumn;

/* A column ends with the last sample that has a value in it. Zeroed memory has no values. */
typedef struct {
  TfIds values[TF_N_SAMPLE_COLUMNS];
} TfSampleColumns;

void tf_sample_columns_set (TfSampleColumns *columns, TfSampleColumn column, size_t sample,
                            uint32_t value);

/* Gives the samples from @first_sample on the values of @other. @new_ids has a table for each
 * column that renumbers its values. */
void tf_sample_columns_append (TfSampleColumns *columns, size_t first_sample,
                               const TfSampleColumns *other,
                               const uint32_t *const new_ids[TF_N_SAMPLE_COLUMNS]);
void tf_sample_columns_clear (TfSampleColumns *columns);

/* Removes the samples that @is_kept does not mark, and their values in every column. */
void tf_samples_filter (TfSamples *samples, TfSampleColumns *columns, const bool *is_kept);

static inline uint32_t
tf_sample_columns_get (const TfSampleColumns *columns, TfSampleColumn column, size_t sample)
{
  return sample < columns->values[column].length ? columns->values[column].items[sample] : TF_NONE;
}

static inline bool
tf_sample_is_counted (const TfSample *sample)
{
  return sample->kind == TF_SAMPLE_COUNTED || sample->kind == TF_SAMPLE_COUNTED_INTERVAL;
}

static inline bool
tf_sample_is_of_call (const TfSample *sample)
{
  return sample->kind == TF_SAMPLE_CALL_START || sample->kind == TF_SAMPLE_CALL_RESUMED;
}

static inline bool
tf_sample_is_interval (const TfSample *sample)
{
  return sample->kind == TF_SAMPLE_COUNTED_INTERVAL || sample->kind == TF_SAMPLE_THREAD_STATE ||
         tf_sample_is_of_call (sample);
}

/* With this many decimals, the weight of the interval @sample counts nanoseconds. */
static inline uint8_t
tf_sample_get_nanosecond_decimals (const TfSample *sample)
{
  return sample->kind == TF_SAMPLE_THREAD_STATE ? 0 : TF_NANOSECOND_DECIMALS;
}

/* In nanoseconds; 0 unless it is an interval. */
static inline int64_t
tf_sample_get_duration (const TfSample *sample)
{
  uint8_t decimals = tf_sample_get_nanosecond_decimals (sample);

  if (!tf_sample_is_interval (sample))
    return 0;
  return G_LIKELY (sample->decimals == decimals)
             ? sample->weight
             : tf_decimal_scale ((TfDecimal){ sample->weight, sample->decimals }, decimals);
}

/* What the nanoseconds from @from to @to of an interval weigh, counted from its start. The weights
 * of its parts add up to its own. */
static inline int64_t
tf_sample_weigh_part (const TfSample *sample, int64_t from, int64_t to)
{
  uint8_t decimals = tf_sample_get_nanosecond_decimals (sample);

  return tf_decimal_scale ((TfDecimal){ to, decimals }, sample->decimals) -
         tf_decimal_scale ((TfDecimal){ from, decimals }, sample->decimals);
}
