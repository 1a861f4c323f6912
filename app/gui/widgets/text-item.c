#include "gui/widgets/text-item.h"

#include "gui/widgets/bar.h"
#include "gui/widgets/helpers.h"

struct _TfTextItem {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *value;
  GtkWidget *copy;
  GtkLabel *subtitle;
  TfBar *bar;
  GtkLabel *footnote;
};

G_DEFINE_FINAL_TYPE (TfTextItem, tf_text_item, GTK_TYPE_BOX)

static void
on_copy_clicked (TfTextItem *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.copy-text", "s",
                              gtk_label_get_text (self->title));
}

static void
tf_text_item_class_init (TfTextItemClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TF_TYPE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/widgets/text-item.ui");
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, title);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, value);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, copy);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, subtitle);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, bar);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, footnote);
  gtk_widget_class_bind_template_callback (widget_class, on_copy_clicked);
}

static void
tf_text_item_init (TfTextItem *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
tf_text_item_create (void *owner)
{
  return g_object_new (TF_TYPE_TEXT_ITEM, NULL);
}

void
tf_text_item_fill (TfTextItem *self, TfItemTexts texts)
{
  g_autofree char *whole = g_strjoin (" ", texts.title,
                                      texts.subtitle != NULL ? texts.subtitle : texts.value, NULL);
  g_autofree char *name = tf_text_abridge (whole);
  GtkWidget *row = gtk_widget_get_parent (GTK_WIDGET (self));

  tf_label_show_text (self->title, texts.title);
  gtk_label_set_ellipsize (self->title,
                           texts.is_path ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_MIDDLE);
  tf_label_show_text (self->value, texts.value);
  tf_label_show_text (self->subtitle, texts.subtitle);
  tf_label_show_text (self->footnote, texts.footnote);
  tf_widget_set_class (GTK_WIDGET (self), "current", texts.is_current);

  gtk_widget_set_visible (GTK_WIDGET (self->bar), texts.share != NULL);
  if (texts.share != NULL)
    {
      tf_bar_set_share (self->bar, ABS (*texts.share));
      tf_widget_set_class (GTK_WIDGET (self->bar), "shrunk", texts.has_shrunk);
    }

  gtk_widget_set_visible (self->copy, texts.copy_label != NULL);
  if (texts.copy_label != NULL)
    {
      gtk_widget_set_tooltip_text (self->copy, texts.copy_label);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->copy), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      texts.copy_label, -1);
    }

  /* It is the row that takes the focus, and so is read out. */
  if (row != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}
