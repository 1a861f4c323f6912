#include "render/layout.h"

typedef struct {
  uint32_t node;
  int64_t start; /* from the viewport's origin */
} Placed;

typedef struct {
  const TfLayout *layout;
  TfBoxes *boxes;
  double scale;       /* pixels for a unit of weight */
  int64_t min_weight; /* of a box */
  int64_t left_edge;  /* of the view, from the viewport's origin */
  int64_t right_edge;

  uint32_t row;
  bool is_row_used;
  TF_VECTOR (Placed) parents; /* of this row and, after them, of the next */
} Run;

static void
add_box (Run *run, TfBoxKind kind, uint32_t node, int64_t start, int64_t end)
{
  const TfLayout *layout = run->layout;
  double left = ((double) start - layout->viewport.start) * run->scale;
  double right = ((double) end - layout->viewport.start) * run->scale;

  run->is_row_used = true;
  if (kind == TF_BOX_FRAME)
    tf_vector_push (&run->parents, (Placed){ node, start });

  /* cairo draws nothing for a rectangle millions of pixels wide. */
  if (run->row >= layout->first_row)
    tf_vector_push (run->boxes, (TfBox){
                                    .kind = kind,
                                    .node = node,
                                    .row = run->row,
                                    .left = (float) MAX (left, 0),
                                    .right = (float) MIN (right, layout->width),
                                });
}

static int64_t
get_weight (const TfArrangement *arrangement, uint32_t position)
{
  return arrangement->weights->total[arrangement->children->nodes[position]];
}

/* Steps a box's width at a time, so that a million narrow siblings cost no more than the pixels. */
static uint32_t
find_run_end (const Run *run, uint32_t position, uint32_t end, int64_t right_edge)
{
  const TfArrangement *arrangement = run->layout->arrangement;

  while (position < end && get_weight (arrangement, position) < run->min_weight)
    {
      int64_t reached = arrangement->ends[position];

      if (reached >= right_edge)
        return position + 1;

      /* Whatever ends within less than a box of here is too narrow as well. */
      position = tf_arrangement_bisect (arrangement, position + 1, end,
                                        reached + MIN (run->min_weight - 1, right_edge - reached));
    }
  return position;
}

static void
add_marks (Run *run, Placed parent, uint32_t position, uint32_t end)
{
  const TfArrangement *arrangement = run->layout->arrangement;

  while ((position = tf_search_find_holder (run->layout->search, position)) < end)
    {
      int64_t reached = arrangement->ends[position];

      add_box (run, TF_BOX_MARK, parent.node,
               parent.start + reached - get_weight (arrangement, position), parent.start + reached);
      position = tf_arrangement_bisect (arrangement, position + 1, end,
                                        reached + MIN (run->min_weight, INT64_MAX - reached));
    }
}

static void
add_children (Run *run, Placed parent)
{
  const TfArrangement *arrangement = run->layout->arrangement;
  int64_t left_edge = run->left_edge - parent.start;
  int64_t right_edge = run->right_edge - parent.start;
  uint32_t end = arrangement->children->first[parent.node + 1];
  uint32_t position = tf_arrangement_bisect (arrangement, arrangement->children->first[parent.node],
                                             end, MAX (left_edge, 0));

  while (position < end)
    {
      int64_t start = arrangement->ends[position] - get_weight (arrangement, position);
      uint32_t next = find_run_end (run, position, end, right_edge);

      if (start >= right_edge)
        break;

      if (next == position)
        add_box (run, TF_BOX_FRAME, arrangement->children->nodes[position], parent.start + start,
                 parent.start + arrangement->ends[next++]);
      else if (arrangement->ends[next - 1] > start)
        {
          add_box (run, TF_BOX_RUN, parent.node, parent.start + start,
                   parent.start + arrangement->ends[next - 1]);
          if (run->layout->search != NULL && run->row >= run->layout->first_row)
            add_marks (run, parent, position, next);
        }
      position = next;
    }
}

uint32_t
tf_layout_run (const TfLayout *layout, TfBoxes *boxes)
{
  int64_t total = layout->arrangement->weights->total[TF_ROOT];
  Run run = { .layout = layout, .boxes = boxes };

  boxes->length = 0;
  if (total == 0 || layout->viewport.width <= 0 || layout->width <= 0 || layout->end_row == 0)
    return 0;

  run.scale = layout->width / layout->viewport.width;
  run.min_weight = MAX (tf_weight_from_double (ceil (layout->min_width / run.scale)), 1);
  run.left_edge = tf_weight_from_double (layout->viewport.start);
  run.right_edge = tf_weight_from_double (ceil (layout->viewport.start + layout->viewport.width));
  run.right_edge = MIN (run.right_edge, total - layout->viewport.origin);
  add_box (&run, TF_BOX_FRAME, TF_ROOT, -layout->viewport.origin, total - layout->viewport.origin);

  for (run.row = 1; run.row < layout->end_row; run.row++)
    {
      size_t n_parents = run.parents.length;

      run.is_row_used = false;
      for (size_t i = 0; i < n_parents; i++)
        add_children (&run, run.parents.items[i]);
      if (!run.is_row_used)
        break;

      run.parents.length -= n_parents;
      memmove (run.parents.items, run.parents.items + n_parents,
               run.parents.length * sizeof (Placed));
    }
  tf_vector_clear (&run.parents);
  return run.row;
}

void
tf_boxes_clear (TfBoxes *boxes)
{
  tf_vector_clear (boxes);
}
