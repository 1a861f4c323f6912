#include "import/shared/totals.h"

static void
close_down_to (TfTotals *totals, TfRecording *recording, size_t depth)
{
  while (totals->open.length > depth)
    tf_recording_add_sample (recording, tf_vector_pop (&totals->open), TF_NONE);
}

bool
tf_totals_add (TfTotals *totals, TfRecording *recording, size_t depth, uint32_t frame,
               TfSample sample)
{
  if (depth > totals->open.length)
    return false;

  close_down_to (totals, recording, depth);
  sample.stack = TF_ROOT;
  if (depth > 0)
    {
      TfSample *parent = tf_vector_last (&totals->open);

      /* Rounded weights may add up to a little more than their parent's. */
      parent->weight = MAX (parent->weight - sample.weight, 0);
      sample.stack = parent->stack;
    }
  if (frame != TF_NONE)
    sample.stack = tf_tree_add_child (&recording->stacks, sample.stack, frame);
  tf_vector_push (&totals->open, sample);
  return true;
}

void
tf_totals_finish (TfTotals *totals, TfRecording *recording)
{
  close_down_to (totals, recording, 0);
}

void
tf_totals_clear (TfTotals *totals)
{
  tf_vector_clear (&totals->open);
}
