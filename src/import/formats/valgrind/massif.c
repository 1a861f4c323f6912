/* Massif's snapshots of the heap. A few of them have a tree, which leads from the allocator to its
 * callers. Only that of the peak is read.
 *
 *   heap_tree=peak
 *   n1: 3000 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 *    n1: 3000 0x1091C7: grab (shop.c:6)
 *     n0: 3000 0x1093DB: main (shop.c:16)
 */

#include "import/formats/valgrind/frame.h"
#include "import/shared/line-reader.h"
#include "import/shared/memory-metrics.h"

/* Massif's own peak may be this far below the real one. */
#define PEAK_INACCURACY 0.02

typedef struct {
  uint32_t callee; /* its node, or TF_NONE for the root */
  uint32_t frame;  /* or TF_NONE */
  int64_t own_size;
  int64_t n_missing_callers;
} Node;

typedef struct {
  TfReader reader;
  int64_t size; /* of the current snapshot */
  int64_t largest_size;

  /* The best snapshot so far. */
  TF_VECTOR (Node) nodes;
  int64_t chosen_size;
  bool has_peak;

  bool is_in_chosen;
  TfIds path;
} Massif;

static void
start_tree (Massif *self, TfText kind)
{
  bool is_peak = tf_text_equal (kind, TF_TEXT ("peak"));

  if (is_peak == self->has_peak)
    self->is_in_chosen = !tf_text_equal (kind, TF_TEXT ("empty")) &&
                         self->size >= self->chosen_size;
  else
    self->is_in_chosen = is_peak;
  if (!self->is_in_chosen)
    return;

  self->has_peak = is_peak;
  self->chosen_size = self->size;
  self->nodes.length = 0;
  self->path.length = 0;
}

/* What lies in places below Massif's threshold stays with its callee, as a stack that starts there.
 */
static bool
read_node (Massif *self, TfText line)
{
  TfText rest = tf_text_trim_start (line);
  size_t depth = line.length - rest.length;
  TfText count = tf_text_take_word (&rest);
  Node node = { .callee = TF_NONE, .frame = TF_NONE };

  if (count.length < strlen ("n0:") || depth > self->path.length ||
      !tf_text_to_count (tf_text_skip (tf_text_drop (count, 1), 1), &node.n_missing_callers) ||
      !tf_text_to_count (tf_text_take_word (&rest), &node.own_size))
    return false;

  self->path.length = depth;
  if (depth > 0)
    {
      Node *callee = &self->nodes.items[*tf_vector_last (&self->path)];

      callee->n_missing_callers--;
      if (tf_text_has_prefix (rest, TF_TEXT (" in ")))
        return true;
      callee->own_size = MAX (callee->own_size - node.own_size, 0);
      node.callee = *tf_vector_last (&self->path);
      node.frame = tf_valgrind_add_frame (&self->reader, rest);
    }
  tf_vector_push (&self->path, (uint32_t) self->nodes.length);
  tf_vector_push (&self->nodes, node);
  return true;
}

static bool
read_line (TfReader *reader, TfText line)
{
  Massif *self = (Massif *) reader;

  if (tf_text_has_prefix (tf_text_trim_start (line), TF_TEXT ("n")))
    return !self->is_in_chosen || read_node (self, line);

  if (tf_text_take_prefix (&line, TF_TEXT ("heap_tree=")))
    start_tree (self, tf_text_trim (line));
  else if (tf_text_take_prefix (&line, TF_TEXT ("cmd:")))
    tf_recording_set_fact (reader->recording, TF_FACT_COMMAND, tf_text_trim (line));
  else if (tf_text_take_prefix (&line, TF_TEXT ("mem_heap_B=")))
    {
      self->is_in_chosen = false;
      if (!tf_text_to_count (tf_text_trim (line), &self->size))
        return false;
      self->largest_size = MAX (self->largest_size, self->size);
    }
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
  const Massif *self = (Massif *) reader;
  TfRecording *recording = reader->recording;
  uint16_t metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_PEAK), &tf_unit_bytes);
  bool is_whole = true;

  for (size_t i = 0; i < self->nodes.length; i++)
    {
      const Node *node = &self->nodes.items[i];

      uint32_t stack = TF_ROOT;

      is_whole &= node->n_missing_callers <= 0;
      for (const Node *step = node; step->frame != TF_NONE && node->own_size > 0;
           step = &self->nodes.items[step->callee])
        stack = tf_tree_add_child (&recording->stacks, stack, step->frame);
      tf_recording_add_weight (recording, stack, metric, node->own_size);
    }

  tf_reader_finish_lines (reader, is_whole ? TF_ENDING_UNMARKED : TF_ENDING_MISSING);
  if ((double) self->chosen_size < (1 - PEAK_INACCURACY) * (double) self->largest_size)
    tf_reader_warn (
        reader,
        _ ("the heap reached %lld bytes, but the largest snapshot with stacks has %lld; record with --detailed-freq=1"),
        (long long) self->largest_size, (long long) self->chosen_size);
}

static void
clear (TfReader *reader)
{
  Massif *self = (Massif *) reader;

  tf_vector_clear (&self->nodes);
  tf_ids_clear (&self->path);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_bool (tf_head_find_line (head, TF_TEXT ("time_unit:"), NULL) &&
                                   tf_head_find_line (head, TF_TEXT ("cmd:"), NULL));
}

const TfFormat tf_format_massif = {
  .name = "massif",
  .reader_size = sizeof (Massif),
  .recognize = recognize,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
