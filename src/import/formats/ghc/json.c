/* What a Haskell program writes with +RTS -pj: a list of cost centres, and a tree of their ids. */

#include "import/formats/ghc/cost-centre.h"
#include "import/shared/elements.h"
#include "import/shared/nested-nodes.h"
#include "import/shared/outline.h"

enum {
  SECTION_FILE = 1,
  SECTION_CENTRES,
  SECTION_CENTRE,
  SECTION_NODE,
  SECTION_CHILDREN,
  SECTION_ID,
  SECTION_TICKS,
  SECTION_ALLOCATED,
};

enum {
  FAULT_ENTRY,
};

static const TfOutlineRule rules[] = {
  { SECTION_CHILDREN, NULL, '{', SECTION_NODE },
  { SECTION_NODE, "id", 0, SECTION_ID },
  { SECTION_NODE, "ticks", 0, SECTION_TICKS },
  { SECTION_NODE, "alloc", 0, SECTION_ALLOCATED },
  { SECTION_NODE, "children", '[', SECTION_CHILDREN },
  { SECTION_CENTRES, NULL, 0, SECTION_CENTRE },
  { TF_SECTION_OUTSIDE, NULL, '{', SECTION_FILE },
  { SECTION_FILE, "cost_centres", '[', SECTION_CENTRES },
  { SECTION_FILE, "profile", '{', SECTION_NODE },
  { 0 },
};

typedef struct {
  TfReader reader;
  TfOutline outline;
  TfJsonParser *parser;
  TfKeys ids;
  TfIds frames;        /* for each of those */
  TfNestedNodes nodes; /* until the document ends, their frames are indices into those */
} Profile;

static uint32_t
find_centre (Profile *self, int64_t id)
{
  uint32_t index = tf_keys_add (&self->ids, (uint64_t) id);

  if (index == self->frames.length)
    tf_vector_push (&self->frames, TF_NONE);
  return index;
}

static bool
read_centre (Profile *self, const cJSON *json)
{
  int64_t id;
  uint32_t index;

  if (!tf_json_get_integer (json, "id", &id))
    return false;
  index = find_centre (self, id);
  self->frames.items[index] = tf_ghc_add_cost_centre (&self->reader,
                                                      tf_json_get_text (json, "label"),
                                                      tf_json_get_text (json, "module"),
                                                      tf_json_get_text (json, "src_loc"));
  return true;
}

static bool
read_member (Profile *self, TfOutlineItem item)
{
  TfNestedNode *node = tf_nested_nodes_get_innermost (&self->nodes);
  double number;

  if (!tf_json_read_number (item.value, &number))
    return false;
  if (item.section == SECTION_ID)
    node->frame = find_centre (self, tf_weight_from_double (number));
  else
    node->weights[item.section == SECTION_TICKS ? TF_GHC_METRIC_TICKS : TF_GHC_METRIC_ALLOCATED] =
        tf_weight_from_double (number);
  return true;
}

static void
visit (TfReader *reader, TfOutlineItem item)
{
  Profile *self = (Profile *) reader;

  if (item.section == SECTION_CENTRE ? !read_centre (self, tf_json_parse (self->parser, item.value))
                                     : !read_member (self, item))
    tf_fault_add (&reader->faults[FAULT_ENTRY], 1, item.position);
}

static void
enter (TfReader *reader, int section)
{
  if (section == SECTION_NODE)
    tf_nested_nodes_enter (&((Profile *) reader)->nodes);
}

static void
leave (TfReader *reader, int section)
{
  Profile *self = (Profile *) reader;

  if (section == SECTION_NODE)
    tf_nested_nodes_leave (&self->nodes);
  if (section != SECTION_FILE)
    return;

  for (size_t i = 0; i < self->nodes.list.length; i++)
    {
      TfNestedNode *node = &self->nodes.list.items[i];

      node->frame = node->frame != TF_NONE ? self->frames.items[node->frame] : TF_NONE;
      if (node->frame == TF_NONE)
        node->frame = tf_reader_add_frame (reader, (TfFrameFacts){ 0 });
    }
  tf_nested_nodes_finish (&self->nodes, reader->recording);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_outline_feed (&((Profile *) reader)->outline, reader, text, at_end);
}

static void
finish (TfReader *reader)
{
  tf_outline_finish (&((Profile *) reader)->outline, reader, false);
  tf_outline_warn_of_skipped (reader, reader->faults[FAULT_ENTRY]);
}

static void
init (TfReader *reader)
{
  Profile *self = (Profile *) reader;

  self->outline = (TfOutline){ .rules = rules, .visit = visit, .leave = leave, .enter = enter };
  self->parser = tf_json_parser_new ();
  tf_ghc_add_metrics (reader->recording);
}

static void
clear (TfReader *reader)
{
  Profile *self = (Profile *) reader;

  tf_outline_clear (&self->outline);
  tf_json_parser_free (self->parser);
  tf_keys_clear (&self->ids);
  tf_ids_clear (&self->frames);
  tf_nested_nodes_clear (&self->nodes);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_json (tf_json_seek_member (&head,
                                                        (const char *const[]){ "cost_centres",
                                                                               NULL }),
                                   is_all);
}

const TfFormat tf_format_ghc_prof_json = {
  .name = "ghc-prof",
  .reader_size = sizeof (Profile),
  .is_json = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
