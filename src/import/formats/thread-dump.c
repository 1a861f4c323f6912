/* The dumps of a JVM's threads that jstack, jcmd and SIGQUIT print, one or many. Each thread of
 * each dump is a sample. Whatever else the program has printed may lie between them.
 *
 *   2026-01-31 14:30:00
 *   Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode, sharing):
 *
 *   "main" #1 prio=5 tid=0x00007fa15c017ea0 nid=0x5063 waiting on condition
 *      java.lang.Thread.State: TIMED_WAITING (sleeping)
 *   	at Bank.main(Bank.java:9)
 */

#include "import/shared/line-reader.h"

#define START "Full thread dump"
#define DATE_LENGTH (sizeof "2026-01-31 14:30:00" - 1)

enum {
  METRIC_SAMPLES,
  METRIC_RUNNABLE,
};

typedef struct {
  TfReader reader;
  int64_t date; /* of the line before, or TF_NO_TIME */
  bool is_in_dump;
  bool lacks_times;

  /* The thread that is being read, if the sample has one. */
  TfSample sample;
  TfIds frames; /* leaf first */
  uint32_t attributes;
  bool is_runnable;
} ThreadDump;

static void
finish_thread (ThreadDump *self)
{
  TfRecording *recording = self->reader.recording;
  TfSample sample = self->sample;

  if (self->frames.length > 0)
    {
      sample.stack = tf_tree_add_path (&recording->stacks, &self->frames);
      tf_recording_add_sample (recording, sample, self->attributes);
      sample.metric = METRIC_RUNNABLE;
      if (self->is_runnable)
        tf_recording_add_sample (recording, sample, self->attributes);
    }
  self->sample.thread = TF_NONE;
  self->frames.length = 0;
  self->attributes = TF_NONE;
  self->is_runnable = false;
}

/* The report of a deadlock repeats stacks, under a name without these ids. A name may hold quotes.
 */
static void
start_thread (ThreadDump *self, TfText line)
{
  TfText name;
  TfText rest;
  TfText before;
  TfText id;
  uint64_t number;
  TfNumberText digits;

  if (!tf_text_split_at_last (tf_text_skip (line, 1), TF_TEXT ("\""), &name, &rest) ||
      !tf_text_split (rest, TF_TEXT (" tid="), &before, &id))
    return;

  tf_text_split (rest, TF_TEXT (" nid="), &before, &id);
  id = tf_text_take_word (&id);
  if (tf_text_has_prefix (id, TF_TEXT ("0x")) && tf_text_to_hex (tf_text_skip (id, 2), &number))
    {
      digits = tf_fraction_format (number, 1, 0);
      id = tf_text (digits.text);
    }
  self->sample.thread = tf_recording_add_thread (self->reader.recording, id, name, TF_TEXT (""),
                                                 TF_TEXT (""));
}

/* In the brackets, a module and its version may stand before the file. */
static void
read_frame (ThreadDump *self, TfText text)
{
  TfFrameFacts facts = { .name = text };
  TfText place;

  if (tf_text_split (text, TF_TEXT ("("), &facts.name, &place) &&
      tf_text_has_suffix (place, TF_TEXT (")")))
    tf_frame_facts_read_position (&facts, tf_text_after_last (tf_text_drop (place, 1), '/'));
  tf_vector_push (&self->frames, tf_reader_add_frame (&self->reader, facts));
}

static void
read_state (ThreadDump *self, TfText text)
{
  TfAttributes *attributes = &self->reader.recording->attributes;
  TfText state = tf_text_take_word (&text);

  self->is_runnable = tf_text_equal (state, TF_TEXT ("RUNNABLE"));
  tf_attributes_append (attributes, TF_TEXT ("state"), tf_value_from_text (state));
  self->attributes = tf_attributes_finish_set (attributes);
}

/* It is in the JVM's time zone, which the dump does not name. */
static int64_t
read_date (TfText line)
{
  char text[DATE_LENGTH + 2] = "";
  g_autoptr (GDateTime) date = NULL;

  if (line.length != DATE_LENGTH || !tf_is_digit (line.data[0]))
    return TF_NO_TIME;
  memcpy (text, line.data, DATE_LENGTH);
  text[DATE_LENGTH] = 'Z';
  date = g_date_time_new_from_iso8601 (text, NULL);
  if (date == NULL || ABS (g_date_time_to_unix (date)) > TF_MAX_TIME / TF_NANOSECONDS_PER_SECOND)
    return TF_NO_TIME;
  return g_date_time_to_unix (date) * TF_NANOSECONDS_PER_SECOND;
}

static bool
read_line (TfReader *reader, TfText line)
{
  ThreadDump *self = (ThreadDump *) reader;
  TfText text = tf_text_trim (line);

  if (self->sample.thread != TF_NONE && tf_text_take_prefix (&text, TF_TEXT ("at ")))
    read_frame (self, text);
  else if (tf_text_take_prefix (&text, TF_TEXT ("java.lang.Thread.State:")))
    read_state (self, text);
  else if (self->is_in_dump && tf_text_has_prefix (text, TF_TEXT ("\"")))
    {
      finish_thread (self);
      start_thread (self, text);
    }
  else if (tf_text_has_prefix (text, TF_TEXT ("JNI global ref")))
    {
      finish_thread (self);
      self->is_in_dump = false;
    }
  else if (tf_text_has_prefix (text, TF_TEXT (START)))
    {
      finish_thread (self);
      self->is_in_dump = true;
      self->sample.time = self->date;
      self->lacks_times |= self->date == TF_NO_TIME;
    }
  else if (text.length > 0)
    self->date = read_date (text);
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
  ThreadDump *self = (ThreadDump *) reader;

  finish_thread (self);
  for (size_t i = 0; i < reader->recording->samples.length && self->lacks_times; i++)
    reader->recording->samples.items[i].time = TF_NO_TIME;
  tf_reader_finish_lines (reader, self->is_in_dump ? TF_ENDING_MISSING : TF_ENDING_FOUND);
}

static void
init (TfReader *reader)
{
  ThreadDump *self = (ThreadDump *) reader;

  self->date = TF_NO_TIME;
  self->sample = tf_sample_new (TF_ROOT);
  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);
  tf_recording_add_metric (reader->recording, TF_TEXT ("runnable"), &tf_unit_count);
}

static void
clear (TfReader *reader)
{
  tf_ids_clear (&((ThreadDump *) reader)->frames);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_bool (tf_text_has_prefix (head, TF_TEXT (START " ")) ||
                                   tf_text_find (head, TF_TEXT ("\n" START " ")) != NULL);
}

const TfFormat tf_format_thread_dump = {
  .name = "thread-dump",
  .reader_size = sizeof (ThreadDump),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
