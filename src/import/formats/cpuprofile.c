/* The CPU profiles that Chrome and Node.js save. */

#include "import/reader.h"
#include "import/shared/elements.h"
#include "import/shared/outline.h"
#include "import/shared/v8.h"

enum {
  SECTION_PROFILE = 1,
  SECTION_NODES,
  SECTION_NODE,
  SECTION_SAMPLES,
  SECTION_SAMPLE,
  SECTION_DELTAS,
  SECTION_DELTA,
  SECTION_TIMESTAMPS,
  SECTION_TIMESTAMP,
  SECTION_START
};

enum {
  FAULT_ENTRY
};

static const TfOutlineRule rules[] = {
  { SECTION_SAMPLES, NULL, 0, SECTION_SAMPLE },
  { SECTION_DELTAS, NULL, 0, SECTION_DELTA },
  { SECTION_TIMESTAMPS, NULL, 0, SECTION_TIMESTAMP },
  { SECTION_NODES, NULL, 0, SECTION_NODE },
  { TF_SECTION_OUTSIDE, NULL, '{', SECTION_PROFILE },
  { SECTION_PROFILE, "nodes", '[', SECTION_NODES },
  { SECTION_PROFILE, "head", 0, SECTION_NODE },
  { SECTION_PROFILE, "samples", '[', SECTION_SAMPLES },
  { SECTION_PROFILE, "timeDeltas", '[', SECTION_DELTAS },
  { SECTION_PROFILE, "timestamps", '[', SECTION_TIMESTAMPS },
  { SECTION_PROFILE, "startTime", 0, SECTION_START },
  { 0 },
};

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfJsonParser *parser;
  TfV8Profile profile;
  bool has_all_times; /* a second list of them only repeats the first */
} Cpuprofile;

static void
visit (TfReader *reader, TfOutlineItem item)
{
  Cpuprofile *self = (Cpuprofile *) reader;
  double number = 0;
  bool is_usable = item.section == SECTION_NODE
                       ? tf_v8_add_node (&self->profile, reader->recording,
                                         tf_json_parse (self->parser, item.value))
                       : tf_json_read_number (item.value, &number);

  if (!is_usable)
    {
      tf_fault_add (&reader->faults[FAULT_ENTRY], 1, item.position);
      number = 0;
    }

  /* A bad entry keeps its place, since samples and times are matched by position. */
  if (item.section == SECTION_SAMPLE)
    tf_v8_add_sample (&self->profile, number);
  else if (item.section == SECTION_START)
    self->profile.start_time = number;
  else if (item.section != SECTION_NODE && !self->has_all_times)
    {
      self->profile.has_timestamps = item.section == SECTION_TIMESTAMP;
      tf_vector_push (&self->profile.times, number);
    }
}

static void
leave (TfReader *reader, int section)
{
  Cpuprofile *self = (Cpuprofile *) reader;

  if (section == SECTION_DELTAS || section == SECTION_TIMESTAMPS)
    self->has_all_times = self->profile.times.length > 0;
  if (section != SECTION_PROFILE)
    return;

  self->has_all_times = false;
  tf_v8_finish (&self->profile, reader,
                tf_recording_add_thread (reader->recording, TF_TEXT ("1"), TF_TEXT ("JavaScript"),
                                         TF_TEXT (""), TF_TEXT ("")));
  tf_v8_clear (&self->profile);
  self->profile = (TfV8Profile){ 0 };
}

static void
init (TfReader *reader)
{
  Cpuprofile *self = (Cpuprofile *) reader;

  self->outline = (TfOutline){ .rules = rules, .visit = visit, .leave = leave };
  self->parser = tf_json_parser_new ();
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_outline_feed (&((Cpuprofile *) reader)->outline, reader, text, at_end);
}

static void
finish (TfReader *reader)
{
  tf_outline_finish (&((Cpuprofile *) reader)->outline, reader, false);
  tf_outline_warn_of_skipped (reader, reader->faults[FAULT_ENTRY]);
}

static void
clear (TfReader *reader)
{
  Cpuprofile *self = (Cpuprofile *) reader;

  tf_outline_clear (&self->outline);
  tf_json_parser_free (self->parser);
  tf_v8_clear (&self->profile);
}

/* Heap profiles have a head too, but no start time. A file that is cut off before its start time is
 * known by its first node. */
static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText nodes = head;
  TfJsonStatus status = tf_json_seek_member (&nodes,
                                             (const char *const[]){ "nodes", "head", NULL });

  if (status == TF_JSON_FOUND &&
      (tf_json_enter (&nodes, '[') != TF_JSON_FOUND ||
       tf_json_seek_member (&nodes, (const char *const[]){ "callFrame", NULL }) != TF_JSON_FOUND))
    status = tf_json_seek_member (&head, (const char *const[]){ "startTime", NULL });
  return tf_recognition_from_json (status, is_all);
}

const TfFormat tf_format_cpuprofile = {
  .name = "cpuprofile",
  .reader_size = sizeof (Cpuprofile),
  .is_json = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
