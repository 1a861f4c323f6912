/* A document's bands and comparisons. Whether it compares is a matter of its options alone, so the
 * history covers that too. */

#include "gui/model/document-private.h"

#include "options/comparison.h"
#include "query/defaults.h"
#include "query/path.h"
#include "requests/requests.h"

static TfMode
get_mode (TfLook look)
{
  if (look == TF_LOOK_CALLERS)
    return TF_MODE_CALLERS;
  return look == TF_LOOK_TIMELINE ? TF_MODE_TIMELINE : TF_MODE_GRAPH;
}

static TfFirstView
get_first_view (TfLook look)
{
  if (look == TF_LOOK_GRAPH || look == TF_LOOK_CALLERS)
    return TF_FIRST_VIEW_ONE_SIDE;
  return look == TF_LOOK_COMPARE ? TF_FIRST_VIEW_COMPARISON : TF_FIRST_VIEW_AUTOMATIC;
}

void
tf_document_choose_start (TfDocument *self)
{
  TfStep *step = tf_history_get_step (self->history);

  tf_defaults_apply_on_opening (step->options, self->recording, get_first_view (self->start.look));
  step->mode = get_mode (self->start.look);
  if (self->start.function != NULL)
    step->subject = tf_path_new_for_function (
        &(TfFunction){ tf_text (self->start.function), TF_TEXT ("") });
}

static void
apply (TfDocument *self, TfOptions *options, const char *gesture)
{
  tf_defaults_apply (options, self->recording, TF_PURPOSE_EXPLORE);
  tf_document_set_options (self, options, gesture);
}

TfLook
tf_document_get_look (TfDocument *self)
{
  if (tf_document_get_mode (self) != TF_MODE_GRAPH)
    return tf_document_get_mode (self) == TF_MODE_CALLERS ? TF_LOOK_CALLERS : TF_LOOK_TIMELINE;
  return tf_options_compare (tf_document_get_options (self)) ? TF_LOOK_COMPARE : TF_LOOK_GRAPH;
}

static void
set_comparing (TfDocument *self, bool is_comparing)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));

  if (is_comparing == tf_options_compare (options))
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
  apply (self, options, "look");
}

/* What is selected, or else what was searched for. */
static const TfFunction *
choose_subject (TfDocument *self)
{
  const TfScene *scene = self->scene;
  const TfFunction *function = tf_document_get_selected_function (
      tf_document_get_active (self, false));

  if (function != NULL || scene == NULL || scene->search == NULL ||
      tf_document_get_mode (self) == TF_MODE_CALLERS)
    return function;
  return tf_search_step_function (scene->search, scene->view->shape,
                                  scene->arrangements[TF_PART_WHOLE]->weights, NULL, 1);
}

void
tf_document_set_look (TfDocument *self, TfLook look)
{
  const TfFunction *function = look == TF_LOOK_CALLERS ? choose_subject (self) : NULL;
  bool has_failed = tf_document_lacks_base (self) || tf_document_lacks_units (self);

  if (function != NULL)
    tf_document_show_callers (self, function);

  /* The other two views keep a comparison, unless it would leave them empty too. */
  if (look == TF_LOOK_GRAPH || look == TF_LOOK_COMPARE || has_failed)
    set_comparing (self, look == TF_LOOK_COMPARE);
  tf_document_set_mode (self, get_mode (look), "look");
  tf_history_move (self->history, 0);
}

/* The names may be the same as before while what they stand for is not, so this is always a step.
 */
void
tf_document_compare_with (TfDocument *self, const char *const *names, TfRecording *recording)
{
  TfStep *step = tf_history_add_step (self->history, NULL);

  tf_options_replace (step->options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  for (size_t i = 0; names[i] != NULL; i++)
    tf_options_add (step->options, TF_OPTION_BASE_INPUT, names[i], NULL);
  tf_defaults_apply_on_new_base (step->options, self->recording);

  tf_base_clear (&self->read_base);
  tf_base_clear (&step->lent_base);
  step->lent_base = tf_base_new (names, recording);
  tf_document_query (self);
  tf_document_emit (self, TF_CHANGE_OPTIONS | TF_CHANGE_STATUS);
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
tf_document_set_time (TfDocument *self, TfPart part, TfTimeRange time, bool is_dragging)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));
  TfOption option = tf_options_get_time_option (options, part == TF_PART_BASE);
  g_autofree char *text = tf_time_range_format (time);

  if (part == TF_PART_BASE && !tf_options_compare_selections (options))
    tf_options_replace (options, NULL, TF_STAGE_BAND | TF_STAGE_COMPARISON);
  self->is_dragging = is_dragging;
  tf_options_remove (options, TF_OPTION_ONLY, NULL);
  if (tf_options_add (options, option, text, NULL))
    apply (self, options, "time");
}

/* A request's spans are its calls. Their module is the service. */
bool
tf_document_can_compare_calls (TfDocument *self, const TfFunction *function)
{
  return function != NULL && (function->module.length > 0 && self->recording->spans.length > 0
                                  ? tf_function_get_operation (function) != NULL
                                  : self->recording->has_calls);
}

void
tf_document_compare_calls (TfDocument *self, const TfFunction *function)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));
  TfText label = tf_function_get_label (function);
  g_autofree char *unit = g_strdup_printf ("span:%.*s", (int) label.length, label.data);

  tf_options_replace (options, NULL, TF_STAGE_UNIT | TF_STAGE_BAND | TF_STAGE_COMPARISON);
  if (self->recording->spans.length > 0 && tf_function_get_operation (function) != NULL)
    {
      tf_options_add (options, TF_OPTION_SERVICE, function->module.data, NULL);
      tf_options_add (options, TF_OPTION_OPERATION, tf_function_get_operation (function), NULL);
    }
  else
    tf_options_add (options, TF_OPTION_UNIT, unit, NULL);

  tf_options_compare_tail (options);
  apply (self, options, "look");
  tf_document_set_look (self, TF_LOOK_COMPARE);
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
