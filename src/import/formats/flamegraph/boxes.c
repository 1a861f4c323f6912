#include "import/formats/flamegraph/boxes.h"

/* Positions are rounded, so the middle of a narrow box may lie just beside its parent. */
#define SLACK 0.0001

static int
compare_boxes (const void *first, const void *second, void *data)
{
  const TfDrawnBox *a = first;
  const TfDrawnBox *b = second;

  return a->row != b->row ? TF_COMPARE (a->row, b->row) : TF_COMPARE (a->left, b->left);
}

static double
measure_distance (const TfDrawnBox *box, double x)
{
  return MAX (box->left - x, x - (box->left + box->width));
}

/* Returns the nearest box from @start up to @end, which are the boxes of one row. */
static size_t
find_nearest (const TfDrawnBox *boxes, size_t start, size_t end, double x)
{
  size_t low = start;
  size_t high = end;

  while (high - low > 1)
    {
      size_t middle = low + (high - low) / 2;

      if (boxes[middle].left <= x)
        low = middle;
      else
        high = middle;
    }
  if (low + 1 < end && measure_distance (&boxes[low + 1], x) < measure_distance (&boxes[low], x))
    return low + 1;
  return low;
}

/* Gives each box but the root the stack and the weight of a sample. Returns how many stand on
 * nothing, which are left out. */
static size_t
stack_boxes (TfRecording *recording, const TfDrawnBoxes *boxes, TfSample *samples)
{
  const TfDrawnBox *items = boxes->items;
  size_t start_below = 0;
  size_t start = 0;
  size_t n_floating = 0;

  for (size_t i = 1; i < boxes->length; i++)
    {
      double middle = items[i].left + items[i].width / 2;
      size_t parent;

      if (items[i].row != items[start].row)
        {
          start_below = start;
          start = i;
        }
      parent = find_nearest (items, start_below, MAX (start, 1), middle);
      if (start == 0 || samples[parent].stack == TF_NONE ||
          measure_distance (&items[parent], middle) > SLACK * items[0].width)
        {
          samples[i].stack = TF_NONE;
          n_floating++;
          continue;
        }
      samples[i].stack = tf_tree_add_child (&recording->stacks, samples[parent].stack,
                                            items[i].frame);
      samples[parent].weight = MAX (samples[parent].weight - samples[i].weight, 0);
    }
  return n_floating;
}

void
tf_reader_add_drawn_boxes (TfReader *reader, TfDrawnBoxes *boxes, uint16_t metric, double noise)
{
  g_autofree TfSample *samples = g_new0 (TfSample, boxes->length + 1);
  uint8_t decimals = 0;
  size_t n_floating;
  double least;

  tf_vector_sort (boxes, compare_boxes, NULL);
  for (size_t i = 0; i < boxes->length; i++)
    decimals = MAX (decimals, boxes->items[i].total.decimals);
  for (size_t i = 0; i < boxes->length; i++)
    {
      samples[i] = tf_sample_new (TF_ROOT);
      samples[i].weight = tf_decimal_scale (boxes->items[i].total, decimals);
      samples[i].decimals = decimals;
      samples[i].metric = metric;
    }

  least = noise * (double) samples[0].weight;
  n_floating = stack_boxes (reader->recording, boxes, samples);
  for (size_t i = 0; i < boxes->length; i++)
    if (samples[i].stack != TF_NONE && (double) samples[i].weight > least)
      tf_recording_add_sample (reader->recording, samples[i], TF_NONE);

  if (n_floating > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu box that stands on no other",
                                 "skipped %zu boxes that stand on no other", n_floating),
                    n_floating);
}
