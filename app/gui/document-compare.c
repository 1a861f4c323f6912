/* A document's bands and comparisons. Whether it compares is a matter of its options alone, so the
 * history covers that too. */

#include "document-private.h"

#include "query/comparison.h"
#include "query/requests.h"

static bool
has_units (const TfRecording *recording)
{
  return recording->traces.length > 1 || recording->sources.length > 1 ||
         recording->start_time != TF_NO_TIME;
}

/* The window never shows an empty band, and takes means where there are units. */
static void
complete (TfOptions *options, const TfRecording *recording)
{
  if (tf_options_has (options, TF_OPTION_PERCENTILE, NULL) ||
      tf_options_has (options, TF_OPTION_BASE, NULL))
    tf_options_add_default (options, TF_OPTION_MIN_UNITS, "1");
  if (tf_options_compare (options))
    tf_options_add_default (options, TF_OPTION_NORMALIZE, has_units (recording) ? "mean" : "total");
}

/* Percentiles over different kinds of request mean little. Returns how many requests there are. */
static size_t
choose_root (TfOptions *options, const TfRecording *recording)
{
  g_auto (TfOperations) operations = tf_operations_list (recording);

  if (operations.length < 2 || operations.items[1].n_roots == 0 ||
      tf_options_has (options, TF_OPTION_SERVICE, NULL) ||
      tf_options_has (options, TF_OPTION_OPERATION, NULL))
    return recording->traces.length;

  tf_options_add (options, TF_OPTION_SERVICE, operations.items[0].service, NULL);
  tf_options_add (options, TF_OPTION_OPERATION, operations.items[0].operation, NULL);
  return operations.items[0].n_roots;
}

void
tf_document_choose_start (TfDocument *self)
{
  TfOptions *options = tf_history_get_step (self->history)->options;

  tf_options_compare_columns (options, self->recording);
  if ((choose_root (options, self->recording) > 1 && !tf_options_affect (options, TF_STAGE_BAND)) ||
      tf_options_has (options, TF_OPTION_BASE, NULL))
    tf_options_compare_tail (options);
  complete (options, self->recording);
}

static void
apply (TfDocument *self, TfOptions *options, const char *gesture)
{
  complete (options, self->recording);
  tf_document_set_options (self, options, gesture);
}

bool
tf_document_is_comparing (TfDocument *self)
{
  return tf_options_compare (tf_document_get_options (self));
}

void
tf_document_set_comparing (TfDocument *self, bool is_comparing)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));

  if (is_comparing == tf_document_is_comparing (self))
    return;

  if (!is_comparing)
    {
      g_clear_pointer (&self->last_comparison, tf_options_free);
      self->last_comparison = tf_options_copy (options);
      tf_options_replace (options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
    }
  else if (self->last_comparison != NULL)
    tf_options_replace (options, self->last_comparison, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  else
    tf_options_compare_tail (options);
  apply (self, options, NULL);
}

void
tf_document_compare_with (TfDocument *self, const char *const *names, TfRecording *recording)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));

  tf_options_replace (options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  for (size_t i = 0; names[i] != NULL; i++)
    tf_options_add (options, TF_OPTION_BASE_INPUT, names[i], NULL);
  if (recording != NULL)
    g_hash_table_insert (self->lent_bases, g_strdup (names[0]), tf_recording_ref (recording));
  apply (self, options, NULL);
}

void
tf_document_swap_sides (TfDocument *self)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));
  const TfView *view = self->scene != NULL ? self->scene->view : NULL;

  /* Only the other side is widened, so a widened one goes over as the band it became. */
  if (view != NULL && view->other.is_widened && tf_options_has (options, TF_OPTION_BASE, NULL))
    {
      g_autofree char *band = tf_band_format (tf_side_get_shown_band (&view->other));

      tf_options_add (options, TF_OPTION_PERCENTILE, band, NULL);
      tf_options_add (options, TF_OPTION_MIN_UNITS, "1", NULL);
    }
  tf_options_swap_sides (options);
  apply (self, options, NULL);
}

void
tf_document_set_bands (TfDocument *self, const char *base, const char *other)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));
  static const TfOption replaced[] = { TF_OPTION_BASE, TF_OPTION_PERCENTILE, TF_OPTION_MIN_UNITS,
                                       TF_OPTION_ONLY };

  for (size_t i = 0; i < G_N_ELEMENTS (replaced); i++)
    tf_options_remove (options, replaced[i], NULL);
  if (base[0] != '\0')
    tf_options_add (options, TF_OPTION_BASE, base, NULL);
  if (other[0] != '\0' && tf_options_add (options, TF_OPTION_PERCENTILE, other, NULL))
    tf_options_add (options, TF_OPTION_MIN_UNITS, "3", NULL);
  apply (self, options, NULL);
}

void
tf_document_move_band (TfDocument *self, TfPart part, TfBand band, bool is_dragging)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));
  const char *old = tf_options_get (options, TF_OPTION_PERCENTILE);
  g_autofree char *text = tf_band_format (band);

  self->is_dragging = is_dragging;
  if (part == TF_PART_BASE)
    tf_options_add (options, TF_OPTION_BASE, text, NULL);
  else
    {
      /* Without a band of its own, a base input would follow this one. */
      if (tf_options_compare (options))
        tf_options_add_default (options, TF_OPTION_BASE, old != NULL ? old : "P100");
      tf_options_add (options, TF_OPTION_PERCENTILE, text, NULL);
      tf_options_add (options, TF_OPTION_MIN_UNITS, "1", NULL);
      tf_options_remove (options, TF_OPTION_ONLY, NULL);
      tf_options_remove (options, TF_OPTION_PERCENTILE, "P100");
    }
  apply (self, options, "band");
}

void
tf_document_end_drag (TfDocument *self)
{
  if (!self->is_dragging)
    return;
  self->is_dragging = false;
  tf_history_move (self->history, 0);
  tf_document_query (self);
}

void
tf_document_set_root (TfDocument *self, const char *service, const char *operation)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));

  tf_options_remove (options, TF_OPTION_SERVICE, NULL);
  tf_options_remove (options, TF_OPTION_OPERATION, NULL);
  if (service != NULL)
    tf_options_add (options, TF_OPTION_SERVICE, service, NULL);
  if (operation != NULL)
    tf_options_add (options, TF_OPTION_OPERATION, operation, NULL);
  tf_document_set_options (self, options, NULL);
}
