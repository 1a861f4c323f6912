/* The CPU profiles that Chrome and Node.js save. */

#include "import/format-table.h"
#include "import/shared/elements.h"
#include "import/shared/outline.h"
#include "import/shared/v8.h"

enum {
  PLACE_PROFILE = 1,
  PLACE_NODES,
  PLACE_NODE,
  PLACE_SAMPLES,
  PLACE_SAMPLE,
  PLACE_DELTAS,
  PLACE_DELTA,
  PLACE_TIMESTAMPS,
  PLACE_TIMESTAMP,
  PLACE_START
};

enum {
  FAULT_ENTRY
};

static const TfOutlineRule rules[] = {
  { PLACE_SAMPLES, NULL, 0, PLACE_SAMPLE },
  { PLACE_DELTAS, NULL, 0, PLACE_DELTA },
  { PLACE_TIMESTAMPS, NULL, 0, PLACE_TIMESTAMP },
  { PLACE_NODES, NULL, 0, PLACE_NODE },
  { TF_PLACE_OUTSIDE, NULL, '{', PLACE_PROFILE },
  { PLACE_PROFILE, "nodes", '[', PLACE_NODES },
  { PLACE_PROFILE, "head", 0, PLACE_NODE },
  { PLACE_PROFILE, "samples", '[', PLACE_SAMPLES },
  { PLACE_PROFILE, "timeDeltas", '[', PLACE_DELTAS },
  { PLACE_PROFILE, "timestamps", '[', PLACE_TIMESTAMPS },
  { PLACE_PROFILE, "startTime", 0, PLACE_START },
  { 0 },
};

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfJsonParser *parser;
  TfV8Profile profile;
} Cpuprofile;

static void
visit (TfReader *reader, TfOutlineItem item)
{
  Cpuprofile *self = (Cpuprofile *) reader;
  double number = 0;
  bool is_usable = item.place == PLACE_NODE
                       ? tf_v8_add_node (&self->profile, reader->recording,
                                         tf_json_parse (self->parser, item.value))
                       : tf_json_read_number (item.value, &number);

  if (!is_usable)
    {
      tf_fault_add (&reader->faults[FAULT_ENTRY], 1, item.position);
      number = 0;
    }

  /* A bad entry keeps its place, since samples and times are matched by position. */
  if (item.place == PLACE_SAMPLE)
    tf_v8_add_sample (&self->profile, number);
  else if (item.place == PLACE_START)
    self->profile.start_time = number;
  else if (item.place != PLACE_NODE)
    {
      self->profile.has_timestamps = item.place == PLACE_TIMESTAMP;
      tf_vector_push (&self->profile.times, number);
    }
}

static void
leave (TfReader *reader, int place)
{
  Cpuprofile *self = (Cpuprofile *) reader;

  if (place != PLACE_PROFILE)
    return;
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

  self->outline = (TfOutline){ rules, visit, leave };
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
static TfVerdict
recognize (TfText head, bool is_all)
{
  TfText nodes = head;
  TfJsonStatus status = tf_json_seek_member (&nodes,
                                             (const char *const[]){ "nodes", "head", NULL });

  if (status == TF_JSON_FOUND &&
      (tf_json_enter (&nodes, '[') != TF_JSON_FOUND ||
       tf_json_seek_member (&nodes, (const char *const[]){ "callFrame", NULL }) != TF_JSON_FOUND))
    status = tf_json_seek_member (&head, (const char *const[]){ "startTime", NULL });
  return tf_verdict_from_json (status, is_all);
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
