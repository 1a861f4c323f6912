#include "gui/page/status-line.h"

#include "analysis/describe.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/page/legend.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"

struct _TfStatusLine {
  GtkBox parent_instance;

  GtkLabel *name;
  GtkLabel *origin;
  GtkLabel *weights;
  GtkLabel *legend;
  TfLegend *change_legend;
  bool is_narrow;

  GSignalGroup *navigator_signals; /* its target is the navigator that is described */
};

G_DEFINE_FINAL_TYPE (TfStatusLine, tf_status_line, GTK_TYPE_BOX)

/* It gives way to the frame under the pointer, and in a narrow window, to any. */
static void
offer_change_legend (TfStatusLine *self, TfNavigator *navigator)
{
  const TfScene *scene = tf_navigator_get_scene (navigator);
  bool is_shown = tf_scene_is_comparison (scene) && scene->timeline == NULL &&
                  tf_navigator_get_hovered (navigator) == TF_NONE && !self->is_narrow;

  tf_legend_set_calm (self->change_legend, tf_scene_is_calm (scene));
  gtk_widget_set_visible (GTK_WIDGET (self->change_legend), is_shown);
}

static void
update_caption (TfStatusLine *self)
{
  g_autoptr (TfNavigator) navigator = g_signal_group_dup_target (self->navigator_signals);
  g_auto (TfCaption) caption = { 0 };
  g_autofree char *name = NULL;
  g_autofree char *origin = NULL;
  uint32_t id;

  if (navigator == NULL || tf_navigator_get_scene (navigator) == NULL)
    return;

  id = tf_navigator_get_hovered (navigator);
  if (id == TF_NONE)
    id = tf_navigator_get_selected (navigator);
  caption = tf_navigator_describe (navigator, id, "  ·  ");
  name = tf_text_abridge (caption.name);
  origin = tf_text_abridge (caption.origin);
  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->origin, tf_text_after_last (tf_text (origin), '/').data);
  gtk_label_set_text (self->weights, caption.amounts);
  offer_change_legend (self, navigator);
}

/* Only the colours of kinds mean something that needs saying. */
static void
update_legend (TfStatusLine *self)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  TfPalette palette;

  tf_palette_init (&palette, tf_settings_get_style ());
  for (TfCodeKind kind = 0; kind < TF_N_CODE_KINDS; kind++)
    {
      TfSwatch swatch = palette.swatches[kind][1];
      g_autofree char *item =
          g_markup_printf_escaped (" <span background='#%06x' foreground='#%06x'>  %s  </span>",
                                   swatch.fill, swatch.ink, tf_code_kind_get_name (kind));

      g_string_append (markup, item);
    }
  gtk_label_set_markup (self->legend, markup->str);
  gtk_widget_set_visible (GTK_WIDGET (self->legend), palette.style.scheme == TF_SCHEME_KIND);
}

void
tf_status_line_set_state (TfStatusLine *self, TfViewState *state)
{
  g_object_bind_property (state, "pointed-navigator", self->navigator_signals, "target",
                          G_BINDING_SYNC_CREATE);
}

void
tf_status_line_set_narrow (TfStatusLine *self, bool is_narrow)
{
  if (is_narrow == self->is_narrow)
    return;
  self->is_narrow = is_narrow;
  update_caption (self);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_STATUS_LINE (object)->navigator_signals);
  G_OBJECT_CLASS (tf_status_line_parent_class)->finalize (object);
}

static void
tf_status_line_class_init (TfStatusLineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_LEGEND);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/status-line.ui");
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, name);
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, origin);
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, weights);
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, legend);
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, change_legend);
}

static void
tf_status_line_init (TfStatusLine *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->navigator_signals = g_signal_group_new (TF_TYPE_NAVIGATOR);
  tf_signal_group_watch (self->navigator_signals, G_CALLBACK (update_caption), self, "scene",
                         "selected", "hovered", "time-zoom", NULL);
  tf_settings_watch_appearance (G_CALLBACK (update_legend), self);
  update_legend (self);
}
