#include "gui/panes/threads/thread-item.h"

#include "gui/panes/threads/thread-order.h"
#include "gui/widgets/bar.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

struct _TfThreadItem {
  GtkGrid parent_instance;

  GtkCheckButton *check;
  GtkLabel *name;
  GtkLabel *details;
  GtkLabel *share;
  GtkWidget *only;
  TfBar *bar;
  bool is_filling;
};

G_DEFINE_FINAL_TYPE (TfThreadItem, tf_thread_item, GTK_TYPE_GRID)

static guint toggled_signal;
static guint isolated_signal;

static void
on_toggled (TfThreadItem *self)
{
  if (!self->is_filling)
    g_signal_emit (self, toggled_signal, 0);
}

static void
on_only_clicked (TfThreadItem *self)
{
  g_signal_emit (self, isolated_signal, 0);
}

static void
tf_thread_item_class_init (TfThreadItemClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  toggled_signal = g_signal_new ("toggled", TF_TYPE_THREAD_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  isolated_signal = g_signal_new ("isolated", TF_TYPE_THREAD_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);

  g_type_ensure (TF_TYPE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/threads/thread-item.ui");
  gtk_widget_class_bind_template_child (widget_class, TfThreadItem, check);
  gtk_widget_class_bind_template_child (widget_class, TfThreadItem, name);
  gtk_widget_class_bind_template_child (widget_class, TfThreadItem, details);
  gtk_widget_class_bind_template_child (widget_class, TfThreadItem, share);
  gtk_widget_class_bind_template_child (widget_class, TfThreadItem, only);
  gtk_widget_class_bind_template_child (widget_class, TfThreadItem, bar);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_only_clicked);
}

static void
tf_thread_item_init (TfThreadItem *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
fill_texts (TfThreadItem *self, const TfThreadRow *row, const TfView *view, double share)
{
  const TfMetric samples = { .name = TF_METRIC_SAMPLES, .unit = &tf_unit_count };
  g_autofree char *name = tf_text_abridge (row->name[0] != '\0' ? row->name : row->id);
  g_autofree char *amount = tf_metric_format (tf_view_get_metric (view), row->weight);
  g_autofree char *count = view->recording->has_calls
                               ? g_strdup (amount)
                               : tf_format_amount ((double) row->n_samples, &samples);
  g_autofree char *percent = tf_format_percent (share);
  g_autofree char *details = g_str_equal (name, row->id)
                                 ? g_strdup (count)
                                 : g_strdup_printf ("%s · %s", row->id, count);
  g_autofree char *label = g_strdup_printf (row->thread != NULL ? _ ("Thread %s (%s)")
                                                                : _ ("Process %s (%s)"),
                                            name, row->id);
  /* Translators: an amount, then a percentage. */
  g_autofree char *weight = g_strdup_printf (_ ("%s, %s of all threads"), amount, percent);
  g_autofree char *tooltip = g_strdup_printf ("%s\n%s", label, weight);
  /* Translators: %s is the name of a thread or process. */
  g_autofree char *only = g_strdup_printf (_ ("Show only %s"), name);

  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->details, details);
  gtk_label_set_text (self->share, percent);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->check), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, weight, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->only), GTK_ACCESSIBLE_PROPERTY_LABEL, only,
                                  -1);
}

void
tf_thread_item_fill (TfThreadItem *self, const TfThreadList *list, const TfThreadRow *row,
                     const TfView *view)
{
  double share = (double) row->weight / (double) MAX (list->total, 1);
  const char *classes[] = { "thread-item", row->thread == NULL ? "process" : "thread",
                            tf_thread_list_is_nested (list, row) ? "nested" : "outermost",
                            row->n_kept == 0 ? "left-out" : "kept", NULL };

  fill_texts (self, row, view, share);
  tf_bar_set_activity (self->bar, &row->activity, list->busiest);
  tf_bar_set_share (self->bar, share);

  self->is_filling = true;
  gtk_check_button_set_active (self->check, row->n_kept == row->n_threads);
  gtk_check_button_set_inconsistent (self->check, row->n_kept > 0 && row->n_kept < row->n_threads);
  self->is_filling = false;

  gtk_widget_set_css_classes (GTK_WIDGET (self), classes);
}
