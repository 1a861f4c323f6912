/* The report of `sample` on macOS, which Activity Monitor saves too. Its counts include the
 * callees.
 *
 *   Call graph:
 *       825 Thread_15758523   DispatchQueue_1: com.apple.main-thread  (serial)
 *       + 825 start  (in libdyld.dylib) + 1  [0x7fff737cf3d5]
 *       +   825 main  (in rg) + 41  [0x10384b549]  main.c:12
 */

#include "import/shared/line-reader.h"
#include "import/shared/totals.h"

#define MARGIN 4
#define LEVEL_WIDTH 2

typedef struct {
  TfReader reader;
  TfTotals totals;
  uint32_t thread;
  bool is_in_graph;
  bool has_ended;
} Report;

static uint32_t
add_thread (TfRecording *recording, TfText text)
{
  TfText id;
  TfText name;
  TfText rest;

  tf_text_take_prefix (&text, TF_TEXT ("Thread_"));
  id = (TfText){ text.data, tf_text_count_digits (text) };
  name = tf_text_skip (text, id.length);
  tf_text_split (name, TF_TEXT (": "), &rest, &name);
  tf_text_split (name, TF_TEXT ("  "), &name, &rest);
  name = tf_text_trim (name);
  return tf_recording_add_thread (recording, id, name.length > 0 ? name : id, TF_TEXT (""),
                                  TF_TEXT (""));
}

static uint32_t
add_frame (TfReader *reader, TfText text)
{
  TfFrameFacts facts = { .name = text };
  TfText rest;
  TfText before;
  TfText position;

  if (tf_text_split (text, TF_TEXT ("  (in "), &facts.name, &rest))
    {
      if (!tf_text_split (rest, TF_TEXT (") "), &facts.module, &rest))
        tf_text_split_at_last (rest, TF_TEXT (")"), &facts.module, &rest);
      if (tf_text_split (rest, TF_TEXT ("]  "), &before, &position))
        tf_frame_facts_read_position (&facts, position);
    }
  if (tf_text_has_prefix (facts.name, TF_TEXT ("???")))
    facts.name = TF_TEXT ("");
  return tf_reader_add_frame (reader, facts);
}

static bool
read_node (Report *self, TfText line)
{
  TfSample sample = tf_sample_new (TF_ROOT);
  size_t indent = 0;
  size_t depth;

  while (indent < line.length &&
         (line.data[indent] == ' ' || line.data[indent] == '+' || line.data[indent] == '!' ||
          line.data[indent] == ':' || line.data[indent] == '|'))
    indent++;
  line = tf_text_skip (line, indent);
  if (indent < MARGIN || indent % LEVEL_WIDTH != 0 ||
      !tf_text_to_count (tf_text_take_word (&line), &sample.weight))
    return false;

  depth = (indent - MARGIN) / LEVEL_WIDTH;
  if (depth == 0)
    self->thread = add_thread (self->reader.recording, tf_text_trim (line));
  sample.thread = self->thread;
  return tf_totals_add (&self->totals, self->reader.recording, depth,
                        depth > 0 ? add_frame (&self->reader, tf_text_trim (line)) : TF_NONE,
                        sample);
}

static bool
read_line (TfReader *reader, TfText line)
{
  Report *self = (Report *) reader;

  if (self->is_in_graph && (line.length == 0 || line.data[0] == ' '))
    return tf_text_trim (line).length == 0 || read_node (self, line);

  self->has_ended |= self->is_in_graph;
  self->is_in_graph = tf_text_has_prefix (line, TF_TEXT ("Call graph:"));
  self->has_ended &= !self->is_in_graph;
  if (tf_text_take_prefix (&line, TF_TEXT ("Path:")))
    tf_recording_set_fact (reader->recording, TF_FACT_COMMAND, tf_text_trim (line));
  else if (tf_text_take_prefix (&line, TF_TEXT ("OS Version:")))
    tf_recording_set_fact (reader->recording, TF_FACT_SYSTEM, tf_text_trim (line));
  return true;
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_reader_feed_lines (reader, text, at_end, read_line);
}

static void
finish (TfReader *reader)
{
  Report *self = (Report *) reader;

  tf_totals_finish (&self->totals, reader->recording);
  tf_reader_finish_lines (reader, self->has_ended ? TF_ENDING_FOUND : TF_ENDING_MISSING);
}

static void
init (TfReader *reader)
{
  ((Report *) reader)->thread = TF_NONE;
  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
}

static void
clear (TfReader *reader)
{
  tf_totals_clear (&((Report *) reader)->totals);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_bool (
      tf_head_find_line (head, TF_TEXT ("Analysis of sampling "), NULL));
}

const TfFormat tf_format_macos_sample = {
  .name = "macos-sample",
  .reader_size = sizeof (Report),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
