#include "gui/panes/percentiles/band-editor.h"

#include "gui/model/comparing.h"
#include "gui/model/properties.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

struct _TfBandEditor {
  GtkBox parent_instance;

  GtkLabel *badge;
  GtkSpinButton *from;
  GtkSpinButton *to;

  TfViewState *state;
  TfPart part;
  TfBand band; /* what the fields showed last */
  bool is_filling;
};

G_DEFINE_FINAL_TYPE (TfBandEditor, tf_band_editor, GTK_TYPE_BOX)

static uint32_t
get_edge (GtkSpinButton *field)
{
  return (uint32_t) lround (gtk_spin_button_get_value (field) * TF_BAND_PERCENT);
}

/* An edge that is moved past the other takes it along. */
static void
on_value_changed (TfBandEditor *self, GtkSpinButton *field)
{
  TfBand band = { get_edge (self->from), get_edge (self->to) };
  uint32_t width = MIN (self->band.to - self->band.from, TF_BAND_PERCENT);

  if (self->is_filling)
    return;

  if (band.from >= band.to && field == self->from)
    band.to = MIN (band.from + width, TF_BAND_END);
  if (band.from >= band.to)
    band = (TfBand){ MAX (band.to, width) - width, MAX (band.to, width) };
  tf_move_band (self->state, self->part, band);
}

static gboolean
on_output (TfBandEditor *self, GtkSpinButton *field)
{
  g_autofree char *text = tf_format_decimals (gtk_spin_button_get_value (field), TF_BAND_DECIMALS);

  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (field))))
    gtk_editable_set_text (GTK_EDITABLE (field), text);
  return TRUE;
}

static void
name_fields (TfBandEditor *self, bool is_comparison)
{
  /* Translators: the names of the fields for a band of percentiles, for screen readers. */
  const char *const names[TF_N_PARTS][2] = {
    [TF_PART_WHOLE] = { _ ("Band starts at percentile"), _ ("Band ends at percentile") },
    [TF_PART_BASE] = { _ ("Band A starts at percentile"), _ ("Band A ends at percentile") },
    [TF_PART_OTHER] = { _ ("Band B starts at percentile"), _ ("Band B ends at percentile") },
  };
  GtkSpinButton *const fields[] = { self->from, self->to };

  for (size_t i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      const char *name = names[is_comparison ? self->part : TF_PART_WHOLE][i];

      gtk_accessible_update_property (GTK_ACCESSIBLE (fields[i]), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      name, -1);
      gtk_widget_set_tooltip_text (GTK_WIDGET (fields[i]), name);
    }
}

static void
on_scene_changed (TfBandEditor *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  const TfView *view = scene != NULL ? scene->view : NULL;

  /* A scene from before the last key press would undo it. */
  if (view == NULL ||
      (!scene->settings.holds_order &&
       !tf_options_equal (view->options, tf_view_state_get_options (self->state), TF_STAGE_BAND)))
    return;

  gtk_widget_set_visible (GTK_WIDGET (self), view->is_comparison || self->part == TF_PART_OTHER);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  if (gtk_widget_get_visible (GTK_WIDGET (self->badge)) != view->is_comparison)
    name_fields (self, view->is_comparison);
  gtk_widget_set_visible (GTK_WIDGET (self->badge), view->is_comparison);

  self->band = tf_view_get_side (view, self->part)->band;
  self->is_filling = true;
  gtk_spin_button_set_value (self->from, (double) self->band.from / TF_BAND_PERCENT);
  gtk_spin_button_set_value (self->to, (double) self->band.to / TF_BAND_PERCENT);
  self->is_filling = false;
}

void
tf_band_editor_set_state (TfBandEditor *self, TfViewState *state, TfPart part)
{
  self->state = g_object_ref (state);
  self->part = part;
  self->band = TF_BAND_ALL;
  tf_label_make_badge (self->badge, part == TF_PART_BASE);
  name_fields (self, true);
  tf_object_watch (state, G_CALLBACK (on_scene_changed), self, "scene", NULL);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_BAND_EDITOR (object)->state);
  G_OBJECT_CLASS (tf_band_editor_parent_class)->finalize (object);
}

static void
tf_band_editor_class_init (TfBandEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH
                                               "/panes/percentiles/band-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, TfBandEditor, badge);
  gtk_widget_class_bind_template_child (widget_class, TfBandEditor, from);
  gtk_widget_class_bind_template_child (widget_class, TfBandEditor, to);
  gtk_widget_class_bind_template_callback (widget_class, on_value_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_output);
}

static void
tf_band_editor_init (TfBandEditor *self)
{
  self->is_filling = true;
  gtk_widget_init_template (GTK_WIDGET (self));
}
