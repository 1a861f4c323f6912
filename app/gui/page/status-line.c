#include "gui/page/status-line.h"

#include "analysis/describe.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"

struct _TfStatusLine {
  GtkBox parent_instance;

  GtkLabel *name;
  GtkLabel *origin;
  GtkLabel *weights;
  GtkLabel *legend;
  TfDocument *document;
};

G_DEFINE_FINAL_TYPE (TfStatusLine, tf_status_line, GTK_TYPE_BOX)

static void
on_document_changed (void *object, TfChange changes)
{
  TfStatusLine *self = object;
  TfDocument *document = tf_document_get_active (self->document, true);
  uint32_t id = tf_document_get_hovered (document);
  g_auto (TfCaption) caption = { 0 };
  g_autofree char *name = NULL;
  g_autofree char *origin = NULL;

  if (tf_document_get_scene (document) == NULL ||
      !(changes & (TF_CHANGE_HOVER | TF_CHANGE_SELECTION | TF_CHANGE_ZOOM)))
    return;

  caption = tf_document_describe (document,
                                  id != TF_NONE ? id : tf_document_get_selected (document),
                                  "  ·  ");
  name = tf_text_abridge (caption.name);
  origin = tf_text_abridge (caption.origin);
  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->origin, tf_text_after_last (tf_text (origin), '/').data);
  gtk_label_set_text (self->weights, caption.amounts);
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
tf_status_line_set_document (TfStatusLine *self, TfDocument *document)
{
  self->document = g_object_ref (document);
  tf_document_watch (document, on_document_changed, self);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_STATUS_LINE (object)->document);
  G_OBJECT_CLASS (tf_status_line_parent_class)->finalize (object);
}

static void
tf_status_line_class_init (TfStatusLineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/status-line.ui");
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, name);
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, origin);
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, weights);
  gtk_widget_class_bind_template_child (widget_class, TfStatusLine, legend);
}

static void
tf_status_line_init (TfStatusLine *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tf_settings_watch_appearance (G_CALLBACK (update_legend), self);
  update_legend (self);
}
