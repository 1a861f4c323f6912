/* The JSON of Valgrind's DHAT, and of Rust's crate of that name. Each place that allocates has its
 * sums and a stack, leaf first, of indices into a table of frames that comes last. */

#include "import/formats/valgrind/frame.h"
#include "import/shared/elements.h"
#include "import/shared/memory-metrics.h"
#include "import/shared/outline.h"

#define VERSION 2

enum {
  SECTION_FILE = 1,
  SECTION_VERSION,
  SECTION_COMMAND,
  SECTION_MODE,
  SECTION_PLACES,
  SECTION_PLACE,
  SECTION_FRAMES,
  SECTION_FRAME,
};

enum {
  FAULT_ENTRY,
};

static const TfOutlineRule rules[] = {
  { SECTION_PLACES, NULL, 0, SECTION_PLACE },
  { SECTION_FRAMES, NULL, 0, SECTION_FRAME },
  { TF_SECTION_OUTSIDE, NULL, '{', SECTION_FILE },
  { SECTION_FILE, "dhatFileVersion", 0, SECTION_VERSION },
  { SECTION_FILE, "cmd", 0, SECTION_COMMAND },
  { SECTION_FILE, "mode", 0, SECTION_MODE },
  { SECTION_FILE, "pps", '[', SECTION_PLACES },
  { SECTION_FILE, "ftbl", '[', SECTION_FRAMES },
  { 0 },
};

/* Only the mode that watches the heap has them all. Another counts what is copied, and a third
 * whatever the program likes. */
static const struct {
  const char *key;
  const TfMetricUnit *unit;
  const char *name;
  const char *name_for_copies;
  const char *name_for_events;
} metrics[] = {
  { "tb", &tf_unit_bytes, TF_METRIC_ALLOCATED, "copied", "weight" },
  { "tbk", &tf_unit_count, TF_METRIC_ALLOCATIONS, "copies", "events" },
  { "gb", &tf_unit_bytes, TF_METRIC_PEAK },
  { "eb", &tf_unit_bytes, TF_METRIC_LEAKED },
  { "rb", &tf_unit_bytes, "reads" },
  { "wb", &tf_unit_bytes, "writes" },
};

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfJsonParser *parser;
  bool counts_copies;
  bool counts_events;

  /* Of the current document. Until it ends, its samples have nodes of @tree as their stacks. */
  TfKeys indices;
  TfTree tree; /* keyed on those */
  TfIds frames;
  TfSamples samples;
} Dhat;

static uint16_t
add_metric (const Dhat *self, size_t index)
{
  const char *name = metrics[index].name;

  if (self->counts_copies && metrics[index].name_for_copies != NULL)
    name = metrics[index].name_for_copies;
  if (self->counts_events && metrics[index].name_for_events != NULL)
    name = metrics[index].name_for_events;
  return tf_recording_add_metric (self->reader.recording, tf_text (name),
                                  self->counts_events ? &tf_unit_count : metrics[index].unit);
}

static bool
read_place (Dhat *self, const cJSON *json)
{
  g_auto (TfIds) path = { 0 };
  TfSample sample;
  double index;

  tf_json_foreach (frame, tf_json_get (json, "fs"))
    if (tf_json_to_number (frame, &index))
      tf_vector_push (&path,
                      tf_keys_add (&self->indices, (uint64_t) tf_weight_from_double (index)));

  sample = tf_sample_new (tf_tree_add_path (&self->tree, &path));
  for (size_t i = 0; i < G_N_ELEMENTS (metrics); i++)
    if (tf_json_get_integer (json, metrics[i].key, &sample.weight))
      {
        sample.metric = add_metric (self, i);
        tf_vector_push (&self->samples, sample);
      }
  return tf_json_get (json, "tb") != NULL;
}

static void
visit (TfReader *reader, TfOutlineItem item)
{
  Dhat *self = (Dhat *) reader;
  const cJSON *json = tf_json_parse_exactly (self->parser, item.value);
  TfText text = cJSON_IsString (json) ? tf_text (json->valuestring) : TF_TEXT ("");
  double version = 0;

  if (item.section == SECTION_PLACE && !read_place (self, json))
    tf_fault_add (&reader->faults[FAULT_ENTRY], 1, item.position);
  else if (item.section == SECTION_FRAME)
    tf_vector_push (&self->frames, tf_text_equal (text, TF_TEXT ("[root]"))
                                       ? TF_NONE
                                       : tf_valgrind_add_frame (reader, text));
  else if (item.section == SECTION_COMMAND)
    tf_recording_set_fact (reader->recording, TF_FACT_COMMAND, text);
  else if (item.section == SECTION_MODE)
    {
      self->counts_copies = tf_text_equal (text, TF_TEXT ("copy"));
      self->counts_events = tf_text_has_suffix (text, TF_TEXT ("ad-hoc"));
    }
  else if (item.section == SECTION_VERSION)
    {
      tf_json_to_number (json, &version);
      tf_reader_check_version (reader, "DHAT", tf_weight_from_double (version), VERSION, VERSION);
    }
}

static void
forget_document (Dhat *self)
{
  tf_keys_clear (&self->indices);
  tf_tree_clear (&self->tree);
  tf_ids_clear (&self->frames);
  tf_vector_clear (&self->samples);
}

static void
leave (TfReader *reader, int section)
{
  Dhat *self = (Dhat *) reader;
  g_auto (TfIds) frames = { 0 };
  g_autofree uint32_t *stacks = NULL;

  if (section != SECTION_FILE)
    return;

  for (size_t i = 0; i < self->indices.keys.length; i++)
    {
      uint64_t index = self->indices.keys.items[i];

      tf_vector_push (&frames, index < self->frames.length
                                   ? self->frames.items[index]
                                   : tf_reader_add_frame (reader, (TfFrameFacts){ 0 }));
    }
  stacks = tf_recording_import_stacks (reader->recording, &self->tree, frames.items);
  for (size_t i = 0; i < self->samples.length; i++)
    {
      TfSample sample = self->samples.items[i];

      tf_recording_add_weight (reader->recording, stacks[sample.stack], sample.metric,
                               sample.weight);
    }
  forget_document (self);
  tf_tree_init (&self->tree);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_outline_feed (&((Dhat *) reader)->outline, reader, text, at_end);
}

static void
finish (TfReader *reader)
{
  tf_outline_finish (&((Dhat *) reader)->outline, reader, false);
  tf_outline_warn_of_skipped (reader, reader->faults[FAULT_ENTRY]);
}

static void
init (TfReader *reader)
{
  Dhat *self = (Dhat *) reader;

  self->outline = (TfOutline){ .rules = rules, .visit = visit, .leave = leave };
  self->parser = tf_json_parser_new ();
  tf_tree_init (&self->tree);
}

static void
clear (TfReader *reader)
{
  Dhat *self = (Dhat *) reader;

  tf_outline_clear (&self->outline);
  tf_json_parser_free (self->parser);
  forget_document (self);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_json (tf_json_seek_member (&head,
                                                        (const char *const[]){ "dhatFileVersion",
                                                                               NULL }),
                                   is_all);
}

const TfFormat tf_format_dhat = {
  .name = "dhat",
  .reader_size = sizeof (Dhat),
  .is_json = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
