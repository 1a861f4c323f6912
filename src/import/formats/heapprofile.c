/* The sampled heap profiles that Chrome and Node.js save: a tree of calls, each with the bytes that
 * it allocated and that were still held at the end. */

#include "import/shared/elements.h"
#include "import/shared/nested-nodes.h"
#include "import/shared/outline.h"
#include "import/shared/v8.h"

enum {
  SECTION_FILE = 1,
  SECTION_NODE,
  SECTION_CHILDREN,
  SECTION_FRAME,
  SECTION_SIZE,
};

enum {
  FAULT_ENTRY,
};

static const TfOutlineRule rules[] = {
  { SECTION_CHILDREN, NULL, '{', SECTION_NODE },
  { SECTION_NODE, "callFrame", 0, SECTION_FRAME },
  { SECTION_NODE, "selfSize", 0, SECTION_SIZE },
  { SECTION_NODE, "children", '[', SECTION_CHILDREN },
  { TF_SECTION_OUTSIDE, NULL, '{', SECTION_FILE },
  { SECTION_FILE, "head", '{', SECTION_NODE },
  { 0 },
};

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfJsonParser *parser;
  TfNestedNodes nodes;
} Heapprofile;

static void
enter (TfReader *reader, int section)
{
  if (section == SECTION_NODE)
    tf_nested_nodes_enter (&((Heapprofile *) reader)->nodes);
}

static void
leave (TfReader *reader, int section)
{
  if (section == SECTION_NODE)
    tf_nested_nodes_leave (&((Heapprofile *) reader)->nodes);
}

static void
visit (TfReader *reader, TfOutlineItem item)
{
  Heapprofile *self = (Heapprofile *) reader;
  TfNestedNode *node = tf_nested_nodes_get_innermost (&self->nodes);
  double size;

  if (item.section == SECTION_FRAME)
    node->frame = tf_v8_add_function (reader->recording, tf_json_parse (self->parser, item.value));
  else if (tf_json_read_number (item.value, &size))
    node->weights[0] = tf_weight_from_double (size);
  else
    tf_fault_add (&reader->faults[FAULT_ENTRY], 1, item.position);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_outline_feed (&((Heapprofile *) reader)->outline, reader, text, at_end);
}

static void
finish (TfReader *reader)
{
  Heapprofile *self = (Heapprofile *) reader;

  tf_recording_add_metric (reader->recording, TF_TEXT ("bytes"), &tf_unit_bytes);
  tf_outline_finish (&self->outline, reader, false);
  tf_outline_warn_of_skipped (reader, reader->faults[FAULT_ENTRY]);
  tf_nested_nodes_finish (&self->nodes, reader->recording);
}

static void
init (TfReader *reader)
{
  Heapprofile *self = (Heapprofile *) reader;

  self->outline = (TfOutline){ .rules = rules, .visit = visit, .leave = leave, .enter = enter };
  self->parser = tf_json_parser_new ();
}

static void
clear (TfReader *reader)
{
  Heapprofile *self = (Heapprofile *) reader;

  tf_outline_clear (&self->outline);
  tf_json_parser_free (self->parser);
  tf_nested_nodes_clear (&self->nodes);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfJsonStatus status = tf_json_seek_member (&head, (const char *const[]){ "head", NULL });

  if (status == TF_JSON_FOUND)
    status = tf_json_seek_member (&head, (const char *const[]){ "selfSize", NULL });
  return tf_recognition_from_json (status, is_all);
}

const TfFormat tf_format_heapprofile = {
  .name = "heapprofile",
  .reader_size = sizeof (Heapprofile),
  .is_json = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
