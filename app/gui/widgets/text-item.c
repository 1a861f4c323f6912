#include "gui/widgets/text-item.h"

#include "gui/widgets/bar.h"
#include "gui/widgets/helpers.h"

struct _TfTextItem {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *value;
  GtkLabel *subtitle;
  TfBar *bar;
  GtkLabel *footnote;
};

G_DEFINE_FINAL_TYPE (TfTextItem, tf_text_item, GTK_TYPE_BOX)

static void
tf_text_item_class_init (TfTextItemClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TF_TYPE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/widgets/text-item.ui");
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, title);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, value);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, subtitle);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, bar);
  gtk_widget_class_bind_template_child (widget_class, TfTextItem, footnote);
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
  g_autofree char *name = g_strjoin (" ", texts.title,
                                     texts.subtitle != NULL ? texts.subtitle : texts.value, NULL);
  GtkWidget *row = gtk_widget_get_parent (GTK_WIDGET (self));

  tf_label_show_text (self->title, texts.title);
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

  /* It is the row that takes the focus, and so is read out. */
  if (row != NULL)
    tf_widget_set_accessible_name (row, name);
}
