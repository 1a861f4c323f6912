#include "model/samples.h"

void
tf_sample_columns_set (TfSampleColumns *columns, TfSampleColumn column, size_t sample,
                       uint32_t value)
{
  TfIds *values = &columns->values[column];

  if (value == TF_NONE && sample >= values->length)
    return;
  while (values->length <= sample)
    tf_vector_push (values, TF_NONE);
  values->items[sample] = value;
}

void
tf_sample_columns_append (TfSampleColumns *columns, size_t first_sample,
                          const TfSampleColumns *other,
                          const uint32_t *const new_ids[TF_N_SAMPLE_COLUMNS])
{
  for (TfSampleColumn column = 0; column < TF_N_SAMPLE_COLUMNS; column++)
    {
      const TfIds *values = &other->values[column];

      for (size_t i = 0; i < values->length; i++)
        if (values->items[i] != TF_NONE)
          tf_sample_columns_set (columns, column, first_sample + i,
                                 new_ids[column][values->items[i]]);
    }
}

void
tf_sample_columns_clear (TfSampleColumns *columns)
{
  for (TfSampleColumn column = 0; column < TF_N_SAMPLE_COLUMNS; column++)
    tf_ids_clear (&columns->values[column]);
}

static void
filter_column (TfIds *values, const bool *is_kept)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < values->length; i++)
    if (is_kept[i])
      values->items[n_kept++] = values->items[i];
  values->length = n_kept;
}

void
tf_samples_filter (TfSamples *samples, TfSampleColumns *columns, const bool *is_kept)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < samples->length; i++)
    if (is_kept[i])
      samples->items[n_kept++] = samples->items[i];
  samples->length = n_kept;

  for (TfSampleColumn column = 0; column < TF_N_SAMPLE_COLUMNS; column++)
    filter_column (&columns->values[column], is_kept);
}
