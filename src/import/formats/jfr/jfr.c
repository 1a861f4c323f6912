/* Java Flight Recorder, as the JDK and async-profiler write it: chunks, each with its own types and
 * constants. */

#include "import/formats/jfr/chunk.h"
#include "import/formats/jfr/header.h"
#include "import/formats/jfr/native-methods.h"
#include "import/formats/jfr/waits.h"

#include <sys/stat.h>

#define VERSION 2
#define NANOSECONDS_PER_SECOND 1e9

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
  { "jdk.ExecutionSample", TF_METRIC_SAMPLES, &tf_unit_count },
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
  bool has_waiting_samples;
  bool has_kind[G_N_ELEMENTS (kinds)];
  TF_VECTOR (TfSample) fallbacks;
} Jfr;

/* What each constant became, by where it stands in the chunk. A file chooses the types of its
 * fields, so one constant can be used as several things, and each of them has its own memo. */
typedef struct {
  TfKeys addresses;
  TfIds ids;
} Memo;

typedef enum {
  USE_FUNCTION,
  USE_STACK,
  USE_THREAD,
  N_USES,
} Use;

typedef struct {
  Jfr *jfr;
  TfRecording *recording;
  TfJfrChunk *values;
  int64_t start;
  int64_t start_ticks;
  double tick; /* in nanoseconds */
  bool is_whole;
  bool has_native_frames;
  Memo memos[N_USES];
  TfIds path;
} Chunk;

typedef uint32_t (*Converter) (Chunk *chunk, TfJfrValue value);

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_text_has_prefix (head, TF_JFR_MAGIC) ? TF_RECOGNITION_YES : TF_RECOGNITION_NO;
}

/* Converts the constant @identity once, by way of @value. */
static uint32_t
convert (Chunk *chunk, Use use, TfJfrValue identity, Converter converter, TfJfrValue value)
{
  Memo *memo = &chunk->memos[use];
  uint32_t index = tf_keys_find (&memo->addresses, GPOINTER_TO_SIZE (identity.bytes.data));
  uint32_t id;

  if (index < memo->ids.length)
    return memo->ids.items[index];
  id = converter (chunk, value);
  if (identity.type != NULL &&
      tf_keys_add (&memo->addresses, GPOINTER_TO_SIZE (identity.bytes.data)) == memo->ids.length)
    tf_vector_push (&memo->ids, id);
  return id;
}

static TfText
get_string (Chunk *chunk, TfJfrValue value, const char *field)
{
  return tf_reader_use_name (&chunk->jfr->reader, tf_jfr_get_string (chunk->values, value, field));
}

static TfText
get_name (Chunk *chunk, TfJfrValue value)
{
  return get_string (chunk, tf_jfr_get (chunk->values, value, "name"), "string");
}

static bool
is_native (Chunk *chunk, TfJfrValue frame)
{
  const char *type =
      get_string (chunk, tf_jfr_get (chunk->values, frame, "type"), "description").data;

  return chunk->has_native_frames && (g_str_equal (type, "Native") || g_str_equal (type, "C++") ||
                                      g_str_equal (type, "Kernel"));
}

static uint32_t
add_function (Chunk *chunk, TfJfrValue frame)
{
  TfFunctions *functions = &chunk->recording->functions;
  TfJfrValue method = tf_jfr_get (chunk->values, frame, "method");
  TfText owner = get_name (chunk, tf_jfr_get (chunk->values, method, "type"));
  TfText name = get_name (chunk, method);
  g_autofree char *joined = NULL;

  if (name.length == 0 || (name.data[0] == '/' && is_native (chunk, frame)))
    return tf_functions_add_unknown (functions, name);
  if (owner.length == 0 || is_native (chunk, frame))
    return tf_functions_add (functions, name, owner);

  joined = g_strconcat (owner.data, ".", name.data, NULL);
  for (char *slash = joined;
       (slash = strchr (slash, '/')) != NULL && slash < joined + owner.length;)
    *slash = '.';
  return tf_functions_add (functions, tf_text (joined), TF_TEXT (""));
}

static uint32_t
add_stack (Chunk *chunk, TfJfrValue trace)
{
  TfRecording *recording = chunk->recording;
  TfJfrList frames = tf_jfr_get_list (chunk->values, trace, "frames");
  TfJfrValue frame;

  chunk->path.length = 0;
  while (tf_jfr_list_next (chunk->values, &frames, &frame))
    {
      uint32_t function = convert (chunk, USE_FUNCTION, tf_jfr_get (chunk->values, frame, "method"),
                                   add_function, frame);
      int64_t line = tf_jfr_get_number (chunk->values, frame, "lineNumber");

      tf_vector_push (&chunk->path, tf_recording_add_frame (recording, function,
                                                            (uint32_t) CLAMP (line, 0, INT32_MAX)));
    }
  if (chunk->path.length == 0)
    tf_vector_push (&chunk->path, tf_functions_add_unknown (&recording->functions, TF_TEXT ("")));
  if (tf_jfr_get_number (chunk->values, trace, "truncated") != 0)
    tf_vector_push (&chunk->path, tf_functions_add (&recording->functions, TF_TEXT ("[truncated]"),
                                                    TF_TEXT ("")));
  return tf_tree_add_path (&recording->stacks, &chunk->path);
}

static uint32_t
add_thread (Chunk *chunk, TfJfrValue thread)
{
  int64_t number = tf_jfr_get_number (chunk->values, thread, "osThreadId");
  TfText java_name = get_string (chunk, thread, "javaName");
  TfText system_name = get_string (chunk, thread, "osName");
  g_autofree char *id = g_strdup_printf ("%" G_GINT64_FORMAT,
                                         number != 0 ? number
                                                     : tf_jfr_get_number (chunk->values, thread,
                                                                          "javaThreadId"));
  TfText name = java_name.length > 0 ? java_name : system_name;

  if (thread.type == NULL)
    return TF_NONE;
  if (name.length == 0 && tf_jfr_get_number (chunk->values, thread, "virtual") != 0)
    name = TF_TEXT ("VirtualThread");
  return tf_recording_add_thread (chunk->recording, tf_text (id), name, TF_TEXT (""), TF_TEXT (""));
}

static int64_t
convert_ticks (const Chunk *chunk, int64_t ticks)
{
  double nanoseconds = (double) ticks * chunk->tick;

  return (int64_t) CLAMP (nanoseconds, -(double) TF_MAX_TIME / 2, (double) TF_MAX_TIME / 2);
}

/* Sets the time, the stack and the thread. Returns false if the stack was in a part that is lost.
 */
static bool
read_origin (Chunk *chunk, TfJfrValue event, TfSample *sample)
{
  TfJfrChunk *values = chunk->values;
  TfJfrValue trace = tf_jfr_get (values, event, "stackTrace");
  TfJfrValue thread = tf_jfr_get (values, event, "sampledThread");
  uint64_t ticks = (uint64_t) tf_jfr_get_number (values, event, "startTime");

  if (!chunk->is_whole && trace.type == NULL &&
      tf_jfr_get_number (values, event, "stackTrace") != 0)
    return false;
  if (thread.type == NULL)
    thread = tf_jfr_get (values, event, "eventThread");

  sample->time = chunk->start +
                 convert_ticks (chunk, (int64_t) (ticks - (uint64_t) chunk->start_ticks));
  sample->stack = convert (chunk, USE_STACK, trace, add_stack, trace);
  sample->thread = convert (chunk, USE_THREAD, thread, add_thread, thread);
  return true;
}

static void
add_wait (Chunk *chunk, TfJfrValue event)
{
  TfJfrValue owner = tf_jfr_get (chunk->values, event, "previousOwner");
  TfSample wait = { .weight = convert_ticks (chunk, tf_jfr_get_number (chunk->values, event,
                                                                       "duration")) };

  if (read_origin (chunk, event, &wait))
    tf_jfr_add_wait (chunk->recording, wait,
                     owner.type != NULL ? convert (chunk, USE_THREAD, owner, add_thread, owner)
                                        : TF_NONE);
}

static void
add_sample (Chunk *chunk, const Kind *kind, TfJfrValue event)
{
  int64_t weight = kind->weight != NULL ? tf_jfr_get_number (chunk->values, event, kind->weight)
                                        : 1;
  TfSample sample = { .weight = kind->unit == &tf_unit_nanoseconds ? convert_ticks (chunk, weight)
                                                                   : weight };

  if (!read_origin (chunk, event, &sample))
    return;

  sample.weight = MAX (sample.weight, 0);
  if (g_str_equal (kind->event, NATIVE_SAMPLE) &&
      tf_jfr_is_waiting (chunk->recording, sample.stack))
    {
      sample.metric = tf_recording_add_metric (chunk->recording, TF_TEXT (TF_METRIC_WALL),
                                               &tf_unit_count);
      tf_vector_push (&chunk->recording->samples, sample);
      chunk->jfr->has_waiting_samples = true;
      return;
    }

  sample.metric = tf_recording_add_metric (chunk->recording, tf_text (kind->metric), kind->unit);
  chunk->jfr->has_kind[kind - kinds] = true;
  if (kind->is_fallback)
    tf_vector_push (&chunk->jfr->fallbacks, sample);
  else
    tf_vector_push (&chunk->recording->samples, sample);
}

static void
read_event (Chunk *chunk, TfJfrValue event)
{
  const char *name = tf_jfr_get_type_name (event);

  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (name, kinds[i].event))
      add_sample (chunk, &kinds[i], event);
  if (g_strv_contains (tf_jfr_wait_events, name))
    add_wait (chunk, event);
  for (size_t i = 0; i < G_N_ELEMENTS (facts); i++)
    if (g_str_equal (name, facts[i].event))
      tf_recording_set_fact (chunk->recording, facts[i].fact,
                             get_string (chunk, event, facts[i].field));
}

/* @text has a whole header. */
static void
read_chunk (Jfr *self, TfText text, bool is_whole)
{
  TfText events = tf_text_skip (text, TF_JFR_HEADER_SIZE);
  g_autoptr (TfJfrChunk) values = tf_jfr_chunk_new (events);
  uint64_t frequency = tf_jfr_get_header_number (text, TF_JFR_AT_TICKS_PER_SECOND);
  Chunk chunk = {
    .jfr = self,
    .recording = self->reader.recording,
    .values = values,
    .start = (int64_t) (tf_jfr_get_header_number (text, TF_JFR_AT_START) & (TF_MAX_TIME / 2)),
    .start_ticks = (int64_t) tf_jfr_get_header_number (text, TF_JFR_AT_START_TICKS),
    .tick = frequency > 0 ? NANOSECONDS_PER_SECOND / (double) frequency : 1,
    .is_whole = is_whole,
  };
  TfJfrValue event;

  if (values == NULL)
    {
      self->is_damaged |= events.length > 0;
      return;
    }

  /* Only async-profiler has them, and it puts a library where a class would be. */
  chunk.has_native_frames = tf_jfr_has_constant (values, "jdk.types.FrameType", "description",
                                                 "Kernel");
  while (self->reader.error == NULL && tf_jfr_next_event (values, &events, &event))
    read_event (&chunk, event);
  self->is_damaged |= tf_jfr_chunk_is_damaged (values);

  for (Use use = 0; use < N_USES; use++)
    {
      tf_keys_clear (&chunk.memos[use].addresses);
      tf_vector_clear (&chunk.memos[use].ids);
    }
  tf_vector_clear (&chunk.path);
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

/* The samples of waiting threads are in `wall` alone, and those of running ones count there too. */
static void
complete_wall (TfRecording *recording)
{
  uint16_t wall = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_WALL), &tf_unit_count);
  size_t n_samples = recording->samples.length;

  for (size_t i = 0; i < n_samples; i++)
    {
      TfSample sample = recording->samples.items[i];

      if (sample.metric != recording->count_metric)
        continue;
      sample.metric = wall;
      tf_vector_push (&recording->samples, sample);
    }
  if (recording->count_metric == TF_NONE)
    recording->default_metric = wall;
}

static void
finish (TfReader *reader)
{
  Jfr *self = (Jfr *) reader;
  TfRecording *recording = reader->recording;
  bool needs_fallbacks = true;

  self->is_cut_off = !self->has_ended && !reader->is_growing && self->held->len > 0;
  if (self->is_cut_off && self->held->len >= TF_JFR_HEADER_SIZE)
    read_chunk (self, (TfText){ self->held->str, self->held->len }, false);

  for (size_t i = G_N_ELEMENTS (kinds); i-- > 0;)
    if (self->has_kind[i])
      {
        recording->default_metric = tf_recording_add_metric (recording, tf_text (kinds[i].metric),
                                                             kinds[i].unit);
        needs_fallbacks &= kinds[i].is_fallback || !g_str_equal (kinds[i].metric, METRIC_ALLOCATED);
      }
  for (size_t i = 0; needs_fallbacks && i < self->fallbacks.length; i++)
    tf_vector_push (&recording->samples, self->fallbacks.items[i]);
  if (self->has_waiting_samples)
    complete_wall (recording);
  tf_jfr_finish_waits (reader);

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
