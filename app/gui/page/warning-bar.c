#include "gui/page/warning-bar.h"

#include "base/i18n.h"
#include "base/text.h"

struct _TfWarningBar {
  AdwBin parent_instance;

  GtkLabel *first;
  GtkMenuButton *button;
  GtkLabel *all;
  GtkWidget *symbol_buttons;
};

G_DEFINE_FINAL_TYPE (TfWarningBar, tf_warning_bar, ADW_TYPE_BIN)

/* Most warnings start with the path of their file, of which the bar has room only for the end. */
static const char *
skip_folder (const char *warning)
{
  const char *end = warning[0] == '/' ? strstr (warning, ": ") : NULL;

  return end != NULL ? tf_text_after_last (tf_text_between (warning, end), '/').data : warning;
}

void
tf_warning_bar_set_warnings (TfWarningBar *self, GStrv warnings)
{
  g_autofree char *all = g_strjoinv ("\n\n", warnings);
  guint count = g_strv_length (warnings);
  g_autofree char *label = g_strdup_printf (tf_ngettext ("%u Warning", "%u Warnings", count),
                                            count);

  if (g_str_equal (all, gtk_label_get_text (self->all)))
    return;

  gtk_label_set_text (self->all, all);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  if (count > 0)
    {
      gtk_label_set_text (self->first, skip_folder (warnings[0]));
      gtk_menu_button_set_label (self->button, label);
    }
}

void
tf_warning_bar_offer_symbols (TfWarningBar *self, bool are_missing)
{
  gtk_widget_set_visible (self->symbol_buttons, are_missing);
}

static void
on_close_clicked (TfWarningBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
tf_warning_bar_class_init (TfWarningBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/warning-bar.ui");

  gtk_widget_class_bind_template_child (widget_class, TfWarningBar, first);
  gtk_widget_class_bind_template_child (widget_class, TfWarningBar, button);
  gtk_widget_class_bind_template_child (widget_class, TfWarningBar, all);
  gtk_widget_class_bind_template_child (widget_class, TfWarningBar, symbol_buttons);
  gtk_widget_class_bind_template_callback (widget_class, on_close_clicked);
}

static void
tf_warning_bar_init (TfWarningBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
