/* Java Flight Recorder, as the JDK and async-profiler write it: chunks, each with its own types and
 * constants. */

#include "import/formats/jfr/calls.h"
#include "import/formats/jfr/header.h"
#include "import/formats/jfr/native-methods.h"
#include "import/formats/jfr/states.h"
#include "import/formats/jfr/waits.h"

#include <sys/stat.h>

#define VERSION 2

/* In nanoseconds. */
#define USUAL_PERIOD 20000000
#define USUAL_PERIOD_OF_ASYNC_PROFILER 10000000
#define MAX_PERIOD 1e10

#define EXECUTION_SAMPLE "jdk.ExecutionSample"
#define NATIVE_SAMPLE "jdk.NativeMethodSample"
#define METRIC_ALLOCATED "alloc"

typedef struct {
  const char *event;
  const char *metric;
  const TfMetricUnit *unit;
  const char *weight; /* its field, or NULL for 1 */
  bool is_fallback;   /* it counts only in a file without another event of its metric */
} Kind;

/* The first that occurs is the main one. */
static const Kind kinds[] = {
  { EXECUTION_SAMPLE, TF_METRIC_SAMPLES, &tf_unit_count },
  { "datadog.ExecutionSample", TF_METRIC_SAMPLES, &tf_unit_count, "weight" },
  { NATIVE_SAMPLE, TF_METRIC_SAMPLES, &tf_unit_count },
  { "jdk.CPUTimeSample", "cpu-samples", &tf_unit_count },
  { "profiler.WallClockSample", TF_METRIC_WALL, &tf_unit_count, "samples" },
  { "jdk.ObjectAllocationSample", METRIC_ALLOCATED, &tf_unit_bytes, "weight" },
  { "jdk.ObjectAllocationInNewTLAB", METRIC_ALLOCATED, &tf_unit_bytes, "tlabSize", true },
  { "jdk.ObjectAllocationOutsideTLAB", METRIC_ALLOCATED, &tf_unit_bytes, "allocationSize", true },
  { "jdk.JavaMonitorEnter", "lock", &tf_unit_nanoseconds, "duration" },
  { "jdk.ThreadPark", "park", &tf_unit_nanoseconds, "duration" },
  { "profiler.Malloc", "nativemem", &tf_unit_bytes, "size" },
};

static const struct {
  const char *event;
  const char *field;
  TfFact fact;
} facts[] = {
  { "jdk.JVMInformation", "javaArguments", TF_FACT_COMMAND },
  { "jdk.JVMInformation", "jvmVersion", TF_FACT_RECORDER },
  { "jdk.CPUInformation", "cpu", TF_FACT_PROCESSOR },
};

typedef struct {
  TfReader reader;
  GString *held; /* the start of a chunk */
  bool has_ended;
  bool is_cut_off;
  bool is_damaged;
  int64_t period; /* between two samples of a thread, in nanoseconds */
  bool has_kind[G_N_ELEMENTS (kinds)];
  TF_VECTOR (TfSample) fallbacks;
} Jfr;

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_text_has_prefix (head, TF_JFR_MAGIC) ? TF_RECOGNITION_YES : TF_RECOGNITION_NO;
}

static void
add_wait (TfJfrOrigins *chunk, TfJfrValue event)
{
  TfJfrValue owner = tf_jfr_get (chunk->values, event, "previousOwner");
  TfSample wait = { .weight = tf_jfr_origins_convert_ticks (chunk,
                                                            tf_jfr_get_number (chunk->values, event,
                                                                               "duration")) };

  if (!tf_jfr_origins_read (chunk, event, &wait))
    return;
  if (g_str_equal (tf_jfr_get_type_name (event), TF_JFR_COLLECTOR_PAUSE))
    tf_jfr_add_pause (chunk->recording, wait.time, wait.weight);
  else
    tf_jfr_add_wait (chunk->recording, wait, tf_jfr_origins_add_thread (chunk, owner));
}

/* Labels the sample that is added next. */
static void
label_with_span (TfRecording *recording, TfSpanId id)
{
  char digits[sizeof (TfSpanId) * 2 + 1];

  if (id == TF_INVALID_SPAN_ID)
    return;
  g_snprintf (digits, sizeof digits, "%016" G_GINT64_MODIFIER "x", id);
  tf_attributes_append (&recording->attributes, TF_TEXT (TF_KEY_SPAN_ID),
                        tf_value_from_text (tf_text (digits)));
  tf_sample_columns_set (&recording->sample_columns, TF_SAMPLE_COLUMN_ATTRIBUTES,
                         recording->samples.length,
                         tf_attributes_finish_set (&recording->attributes));
}

static void
add_sample (Jfr *self, TfJfrOrigins *chunk, const Kind *kind, TfJfrValue event)
{
  TfRecording *recording = chunk->recording;
  int64_t weight = kind->weight != NULL ? tf_jfr_get_number (chunk->values, event, kind->weight)
                                        : 1;
  TfSample sample = { .weight = kind->unit == &tf_unit_nanoseconds
                                    ? tf_jfr_origins_convert_ticks (chunk, weight)
                                    : weight };

  if (!tf_jfr_origins_read (chunk, event, &sample))
    return;

  sample.weight = MAX (sample.weight, 0);
  if (g_str_equal (kind->event, NATIVE_SAMPLE) && tf_jfr_is_waiting (recording, sample.stack))
    {
      tf_jfr_add_idle_sample (recording, sample);
      return;
    }

  sample.metric = tf_recording_add_metric (recording, tf_text (kind->metric), kind->unit);
  self->has_kind[kind - kinds] = true;
  if (kind->is_fallback)
    {
      tf_vector_push (&self->fallbacks, sample);
      return;
    }
  label_with_span (recording, tf_jfr_read_span_id (chunk, event));
  tf_vector_push (&recording->samples, sample);
}

/* The JDK writes a period such as `20 ms`, and async-profiler an interval in nanoseconds. */
static void
read_setting (Jfr *self, TfJfrOrigins *chunk, TfJfrValue event)
{
  const char *subject = tf_jfr_find_type_name (chunk->values,
                                               (uint64_t) tf_jfr_get_number (chunk->values, event,
                                                                             "id"));
  const char *name = tf_jfr_origins_get_string (chunk, event, "name").data;
  TfText value = tf_jfr_origins_get_string (chunk, event, "value");
  size_t n_digits = tf_text_count_digits (value);
  const TfMetricUnit *unit = tf_metric_unit_find (tf_text_trim (tf_text_skip (value, n_digits)));
  TfDecimal count;

  if (g_strcmp0 (subject, EXECUTION_SAMPLE) == 0 &&
      (g_str_equal (name, "period") || g_str_equal (name, "interval")) &&
      tf_decimal_parse ((TfText){ value.data, n_digits }, &count) && count.digits > 0)
    self->period = (int64_t) MIN ((double) count.digits * (double) unit->size, MAX_PERIOD);
}

static void
read_event (Jfr *self, TfJfrOrigins *chunk, TfJfrValue event)
{
  const char *name = tf_jfr_get_type_name (event);

  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (name, kinds[i].event))
      add_sample (self, chunk, &kinds[i], event);
  if (g_strv_contains (tf_jfr_wait_events, name) || g_str_equal (name, TF_JFR_COLLECTOR_PAUSE))
    add_wait (chunk, event);
  tf_jfr_read_call (chunk, event);

  for (size_t i = 0; i < G_N_ELEMENTS (facts); i++)
    if (g_str_equal (name, facts[i].event))
      tf_recording_set_fact (chunk->recording, facts[i].fact,
                             tf_jfr_origins_get_string (chunk, event, facts[i].field));
  if (g_str_equal (name, "jdk.JVMInformation"))
    self->reader.process_id = tf_jfr_get_number (chunk->values, event, "pid");
  else if (g_str_equal (name, "jdk.ActiveSetting"))
    read_setting (self, chunk, event);
}

/* @text has a whole header. */
static void
read_chunk (Jfr *self, TfText text, bool is_whole)
{
  TfText events = tf_text_skip (text, TF_JFR_HEADER_SIZE);
  g_autoptr (TfJfrChunk) values = tf_jfr_chunk_new (events);
  g_auto (TfJfrOrigins) chunk = { 0 };
  TfJfrValue event;

  if (values == NULL)
    {
      self->is_damaged |= events.length > 0;
      return;
    }

  chunk = tf_jfr_origins_new (&self->reader, text, values, is_whole);
  if (self->period == 0)
    self->period = chunk.has_native_frames ? USUAL_PERIOD_OF_ASYNC_PROFILER : USUAL_PERIOD;
  while (self->reader.error == NULL && tf_jfr_next_event (values, &events, &event))
    read_event (self, &chunk, event);
  self->is_damaged |= tf_jfr_chunk_is_damaged (values);
}

/* @text has a whole header. Returns whether to go on. */
static bool
check_header (Jfr *self, TfText text)
{
  unsigned version = (unsigned) (tf_jfr_get_header_number (text, TF_JFR_AT_VERSION) >> 48);
  bool is_sound = tf_text_has_prefix (text, TF_JFR_MAGIC) &&
                  tf_jfr_get_header_number (text, TF_JFR_AT_SIZE) >= TF_JFR_HEADER_SIZE;

  if (self->reader.position == 0 && !tf_text_has_prefix (text, TF_JFR_MAGIC))
    return tf_reader_fail (&self->reader, _ ("not in the format %s"), self->reader.format->name);
  if (tf_text_has_prefix (text, TF_JFR_MAGIC) && version != VERSION)
    return tf_reader_fail (&self->reader, _ ("version %u of this format is not supported"),
                           version);
  self->is_damaged |= !is_sound;
  return is_sound;
}

/* A chunk is read whole. One that is larger than its file is only cut off. */
static bool
check_size (TfReader *reader, uint64_t size)
{
  struct stat status;

  if (reader->fd < 0 || fstat (reader->fd, &status) != 0)
    return true;
  return tf_check_gathered_size (MIN (size, (uint64_t) status.st_size - reader->position),
                                 &reader->error);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  Jfr *self = (Jfr *) reader;
  TfText rest;

  if (self->has_ended)
    return text.length;

  /* A chunk can be larger than any record of other formats. */
  tf_reader_gather (reader, self->held, text);
  rest = (TfText){ self->held->str, self->held->len };
  while (!self->has_ended && reader->error == NULL && rest.length >= TF_JFR_HEADER_SIZE)
    {
      uint64_t size = tf_jfr_get_header_number (rest, TF_JFR_AT_SIZE);

      self->has_ended = !check_header (self, rest) || !check_size (reader, size);
      if (self->has_ended || size > rest.length)
        break;
      read_chunk (self, (TfText){ rest.data, size }, true);

      /* What follows a chunk that is still being written is not flushed yet. */
      self->has_ended = rest.data[TF_JFR_AT_STATE] != 0;
      rest = tf_text_skip (rest, size);
      reader->position += size;
    }
  g_string_erase (self->held, 0, rest.data - self->held->str);
  return text.length;
}

static void
finish (TfReader *reader)
{
  Jfr *self = (Jfr *) reader;
  TfRecording *recording = reader->recording;
  bool needs_fallbacks = true;
  bool has_main_metric = false;

  self->is_cut_off = !self->has_ended && !reader->is_growing && self->held->len > 0;
  if (self->is_cut_off && self->held->len >= TF_JFR_HEADER_SIZE)
    read_chunk (self, (TfText){ self->held->str, self->held->len }, false);

  for (size_t i = G_N_ELEMENTS (kinds); i-- > 0;)
    if (self->has_kind[i])
      {
        recording->default_metric = tf_recording_add_metric (recording, tf_text (kinds[i].metric),
                                                             kinds[i].unit);
        has_main_metric = true;
        needs_fallbacks &= kinds[i].is_fallback || !g_str_equal (kinds[i].metric, METRIC_ALLOCATED);
      }
  for (size_t i = 0; needs_fallbacks && i < self->fallbacks.length; i++)
    tf_vector_push (&recording->samples, self->fallbacks.items[i]);
  tf_jfr_finish_states (recording, self->period);
  if (!has_main_metric && recording->samples.length > 0)
    recording->default_metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_WALL),
                                                         &tf_unit_nanoseconds);

  if (self->is_cut_off)
    tf_reader_warn (reader, _ ("the file is cut off; its whole records were read"));
  else if (self->is_damaged)
    tf_reader_warn (reader, _ ("parts of the file are damaged, and were skipped"));
}

/* A JVM rewrites the header of its open chunk, but finished chunks can be appended. */
static TfGrowth
get_growth (TfText head)
{
  if (head.length < TF_JFR_HEADER_SIZE)
    return TF_GROWTH_UNKNOWN;
  return head.data[TF_JFR_AT_STATE] == 0 ? TF_GROWTH_LOG : TF_GROWTH_NONE;
}

static void
compact (TfReader *reader)
{
  if (((Jfr *) reader)->fallbacks.length == 0)
    tf_recording_compact (&reader->recording);
}

static void
init (TfReader *reader)
{
  ((Jfr *) reader)->held = g_string_new (NULL);
}

static void
clear (TfReader *reader)
{
  Jfr *self = (Jfr *) reader;

  g_string_free (self->held, TRUE);
  tf_vector_clear (&self->fallbacks);
}

const TfFormat tf_format_jfr = {
  .name = "jfr",
  .reader_size = sizeof (Jfr),
  .has_wall_time = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = get_growth,
  .compact = compact,
};
