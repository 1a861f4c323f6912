/* The text that `perf script` and Android's report_sample.py write: a header, then frames, leaf
 * first. */

#include "import/formats/perf-script/extra-fields.h"
#include "import/formats/perf-script/header.h"
#include "import/formats/perf-script/scheduling.h"
#include "import/formats/perf-script/stack.h"
#include "import/formats/perf/naming.h"
#include "import/waits/waits.h"

/* A shell prompt or a few of perf's own messages may stand above the first sample. */
#define MAX_LEADING_LINES 20

enum {
  FAULT_MALFORMED,
  FAULT_CUT_OFF,
  FAULT_LOST,
};

typedef struct {
  TfReader reader;
  TfStackMemo *memo;

  /* The sample being read. Its frames point into the chunk, so it is read whole or not at all. */
  TfPerfFrames frames;
  TfFault malformed;
  bool in_tracing_data;
  bool ends_in_module;
  bool has_tabs; /* its frames are indented as perf does, so a bare address is none of them */

  TfNames events; /* as they are printed */
  TfNames metric_names;
  TfIds names_of_events;
} PerfScript;

static bool
is_empty (TfText line)
{
  return tf_text_trim_end (line).length == 0;
}

static bool
is_comment (TfText line)
{
  return tf_text_has_prefix (tf_text_trim_start (line), TF_TEXT ("#"));
}

static bool
is_side_band (TfText line)
{
  return tf_text_find (line, TF_TEXT ("PERF_RECORD_")) != NULL;
}

static bool
parse_header (TfText line, TfPerfHeader *header)
{
  /* A thread may be called `#1`. */
  if (tf_text_has_prefix (line, TF_TEXT ("# ")) || !tf_perf_parse_header (line, header))
    return false;
  return header->has_time || !is_comment (line);
}

/* Without a call graph, the header ends in the sample's only frame, or in a tracepoint's fields. */
static TfPerfFrame
get_lone_frame (const TfPerfHeader *header)
{
  TfPerfFrame frame;
  g_autofree char *metric = NULL;

  if (!tf_perf_find_lone_frame (header->rest, &frame))
    return (TfPerfFrame){ .symbol = TF_PERF_UNKNOWN_SYMBOL, .module = TF_TEXT ("") };
  if (frame.module.length > 0)
    return frame;

  metric = tf_perf_name_metric (header->event);
  return strchr (metric, ':') == NULL
             ? frame
             : (TfPerfFrame){ .symbol = TF_PERF_UNKNOWN_SYMBOL, .module = TF_TEXT ("") };
}

static TfText
name_metric (PerfScript *self, TfText event)
{
  uint32_t index = tf_names_add (&self->events, event);

  if (index == self->names_of_events.length)
    {
      g_autofree char *name = event.length > 0 ? tf_perf_name_metric (event)
                                               : g_strdup (TF_METRIC_SAMPLES);

      tf_vector_push (&self->names_of_events, tf_names_add (&self->metric_names, tf_text (name)));
    }
  return self->metric_names.texts.items[self->names_of_events.items[index]];
}

static void
add_sample (PerfScript *self, const TfPerfHeader *header, uint32_t stack)
{
  TfRecording *recording = self->reader.recording;
  TfText metric = name_metric (self, header->event);
  TfSample sample = {
    .time = header->time,
    .weight = header->event.length > 0 ? header->period.digits : 1,
    .stack = stack,
  };

  sample.thread = tf_recording_add_thread (recording, header->thread_id, header->command,
                                           header->process_id, TF_TEXT (""));
  sample.metric = tf_recording_add_metric (recording, metric,
                                           header->has_period ? tf_perf_get_unit (metric)
                                                              : &tf_unit_count);
  tf_vector_push (&recording->samples, sample);
  tf_perf_read_scheduling (recording, header);
}

static bool
is_source_position (TfText line)
{
  return line.length > 2 && tf_text_has_prefix (line, TF_TEXT ("  ")) && line.data[2] != ' ';
}

/* With `--show-lost-events`, perf prints `PERF_RECORD_LOST lost COUNT`. */
static void
read_side_band (PerfScript *self, TfText line)
{
  const TfText label = TF_TEXT ("PERF_RECORD_LOST lost ");
  const char *found = tf_text_find (line, label);
  TfPerfHeader header;
  TfDecimal count;

  if (parse_header (line, &header))
    tf_perf_read_scheduling (self->reader.recording, &header);
  if (found != NULL &&
      tf_decimal_parse (tf_text_trim (tf_text_between (found + label.length, tf_text_end (line))),
                        &count))
    tf_fault_add (&self->reader.faults[FAULT_LOST], (size_t) count.digits, 0);
}

static void
read_body_line (PerfScript *self, TfText line, size_t number)
{
  TfPerfFrame frame;
  bool is_frame = tf_perf_parse_frame (line, &frame);
  bool may_be_extra = !is_frame || (frame.module.length == 0 && self->has_tabs);

  self->ends_in_module = false;
  if (self->in_tracing_data && tf_text_has_prefix (line, TF_TEXT ("\t\t")))
    return;
  if (may_be_extra && tf_perf_is_extra_line (line))
    return;

  if (is_frame)
    {
      tf_vector_push (&self->frames, frame);
      self->has_tabs = line.data[0] == '\t';
      self->ends_in_module = frame.module.length > 0;
    }
  else if (is_source_position (line))
    {
      /* It takes over the frame's mark. */
      if (self->frames.length > 0)
        tf_vector_last (&self->frames)->is_inlined |= tf_text_has_suffix (line,
                                                                          TF_TEXT (" (inlined)"));
    }
  else if (tf_text_equal (tf_text_trim (line), TF_TEXT ("tracing data:")))
    self->in_tracing_data = true;
  else if (!is_comment (line) && !is_side_band (line))
    tf_fault_add (&self->malformed, 1, number);
}

/* Reads the lines under a header. Returns false if the chunk ends before the sample does. */
static bool
read_body (PerfScript *self, TfLines *lines)
{
  for (;;)
    {
      TfPerfHeader next;
      TfLines before = *lines;
      TfText line;

      if (!tf_lines_next (lines, &line))
        return lines->at_end;
      if (is_empty (line) && !lines->lacks_newline)
        return true;
      if (!tf_text_has_prefix (line, TF_TEXT ("\t")) && parse_header (line, &next))
        {
          *lines = before;
          return true;
        }
      read_body_line (self, line, lines->number);
    }
}

static bool
read_sample (PerfScript *self, const TfPerfHeader *header, TfLines *lines)
{
  TfRecording *recording = self->reader.recording;
  size_t header_number = lines->number;
  uint32_t stack = tf_perf_read_usual_stack (recording, lines, self->memo, &self->frames);

  if (stack != TF_NONE)
    {
      add_sample (self, header, stack);
      return true;
    }

  self->frames.length = 0;
  self->malformed.count = 0;
  self->in_tracing_data = false;
  self->has_tabs = false;
  self->ends_in_module = lines->lacks_newline && get_lone_frame (header).module.length > 0;
  if (!read_body (self, lines))
    return false;

  if (lines->lacks_newline && !self->ends_in_module)
    {
      tf_fault_add (&self->reader.faults[FAULT_CUT_OFF], 1, header_number);
      return true;
    }

  tf_fault_add (&self->reader.faults[FAULT_MALFORMED], self->malformed.count,
                self->malformed.first_position);
  if (self->frames.length == 0)
    tf_vector_push (&self->frames, get_lone_frame (header));
  add_sample (self, header, tf_perf_add_stack (recording, &self->frames));
  return true;
}

/* What `--header` writes, such as `# cmdline : perf record`. */
static void
read_comment (TfRecording *recording, TfText line)
{
  static const char *const keys[TF_N_FACTS] = { [TF_FACT_COMMAND] = "# cmdline :",
                                                [TF_FACT_DEVICE] = "# hostname :",
                                                [TF_FACT_SYSTEM] = "# os release :",
                                                [TF_FACT_PROCESSOR] = "# cpudesc :" };

  for (TfFact fact = 0; fact < TF_N_FACTS; fact++)
    if (keys[fact] != NULL && tf_text_has_prefix (line, tf_text (keys[fact])))
      tf_recording_set_fact (recording, fact,
                             tf_text_trim (tf_text_skip (line, strlen (keys[fact]))));
}

/* `-F +metric` repeats a header to print a ratio of two counters. */
static bool
is_derived_metric (const TfPerfHeader *header)
{
  return !header->has_period && tf_text_equal (header->event, TF_TEXT ("metric"));
}

static bool
read_record (PerfScript *self, TfLines *lines)
{
  TfPerfHeader header;
  TfText line;

  if (!tf_lines_next (lines, &line))
    return false;
  if (is_empty (line) || tf_perf_is_source_line (line))
    return true;

  if (is_side_band (line))
    read_side_band (self, line);
  else if (parse_header (line, &header))
    return is_derived_metric (&header) || read_sample (self, &header, lines);
  else if (is_comment (line))
    read_comment (self->reader.recording, tf_text_trim_start (line));
  else
    tf_fault_add (&self->reader.faults[lines->lacks_newline ? FAULT_CUT_OFF : FAULT_MALFORMED], 1,
                  lines->number);
  return true;
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  TfLines lines = { .rest = text, .at_end = at_end, .number = reader->position };
  size_t consumed = 0;

  while (read_record ((PerfScript *) reader, &lines))
    {
      consumed = text.length - lines.rest.length;
      reader->position = lines.number;
    }
  return consumed;
}

/* A process is called what its main thread is called; other threads take that one's last name, or
 * failing that, the first name seen in the process. */
static void
name_processes (TfRecording *recording)
{
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);

  for (size_t i = recording->threads.length; i-- > 0;)
    g_hash_table_insert (names, (void *) recording->threads.items[i].process_id,
                         (void *) recording->threads.items[i].name);

  for (size_t i = 0; i < recording->samples.length; i++)
    {
      const TfThread *thread = &recording->threads.items[recording->samples.items[i].thread];

      if (thread->id == thread->process_id)
        g_hash_table_insert (names, (void *) thread->process_id, (void *) thread->name);
    }

  for (size_t i = 0; i < recording->threads.length; i++)
    {
      TfThread *thread = &recording->threads.items[i];

      thread->process_name = thread->id == thread->process_id
                                 ? thread->name
                                 : g_hash_table_lookup (names, thread->process_id);
    }
}

static void
finish (TfReader *reader)
{
  TfFault malformed = reader->faults[FAULT_MALFORMED];
  TfFault cut_off = reader->faults[FAULT_CUT_OFF];
  size_t n_lost = reader->faults[FAULT_LOST].count;

  name_processes (reader->recording);
  tf_recording_count_samples (reader->recording);
  tf_reader_add_waits (reader);

  if (malformed.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu line that is no part of a sample: line %zu",
                                 "skipped %zu lines that are no part of a sample, from line %zu",
                                 malformed.count),
                    malformed.count, malformed.first_position);
  if (n_lost > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("the recorder lost %zu sample", "the recorder lost %zu samples",
                                 n_lost),
                    n_lost);
  if (cut_off.count > 0)
    tf_reader_warn (reader, _ ("the file is cut off; skipped the unfinished sample at line %zu"),
                    cut_off.first_position);
}

static void
compact (TfReader *reader)
{
  tf_recording_compact (&reader->recording);
  tf_stack_memo_forget (((PerfScript *) reader)->memo);
}

static void
init (TfReader *reader)
{
  ((PerfScript *) reader)->memo = tf_stack_memo_new ();
}

static void
clear (TfReader *reader)
{
  PerfScript *self = (PerfScript *) reader;

  tf_stack_memo_free (self->memo);
  tf_vector_clear (&self->frames);
  tf_names_clear (&self->events);
  tf_names_clear (&self->metric_names);
  tf_ids_clear (&self->names_of_events);
}

static bool
starts_with_frame (TfLines lines)
{
  TfPerfFrame frame;
  TfText line;

  return tf_lines_next (&lines, &line) && tf_perf_parse_frame (line, &frame);
}

/* Below the first line, chance has had more tries, so more must agree. */
static bool
is_convincing (const TfPerfHeader *header, TfLines following, bool is_first)
{
  TfPerfFrame lone_frame = get_lone_frame (header);
  bool has_frame = starts_with_frame (following) || lone_frame.module.length > 0;

  if (is_first)
    return header->has_time || has_frame ||
           (header->has_period && !tf_text_equal (lone_frame.symbol, TF_PERF_UNKNOWN_SYMBOL));
  return has_frame && (header->has_time || header->has_period);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfLines lines = { .rest = head, .at_end = is_all };
  size_t n_leading = 0;
  TfPerfHeader header;
  TfText line;

  while (n_leading <= MAX_LEADING_LINES && tf_lines_next (&lines, &line))
    {
      if (parse_header (line, &header) && is_convincing (&header, lines, n_leading == 0))
        return TF_RECOGNITION_YES;
      n_leading += !is_empty (line) && !is_comment (line);
    }

  /* The comments of `--header` run to megabytes on a large machine. */
  return n_leading == 0 && lines.number > 0 && !is_all ? TF_RECOGNITION_NEED_MORE
                                                       : TF_RECOGNITION_NO;
}

static const char *
find_record (TfText text)
{
  TfLines lines = { .rest = text };
  TfPerfHeader header;
  TfText line;

  for (const char *start = text.data; tf_lines_next (&lines, &line); start = lines.rest.data)
    if (lines.number > 1 && parse_header (line, &header))
      return start;
  return NULL;
}

const TfFormat tf_format_perf_script = {
  .name = "perf-script",
  .reader_size = sizeof (PerfScript),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .find_record = find_record,
  .get_growth = tf_growth_of_log,
  .compact = compact,
};
