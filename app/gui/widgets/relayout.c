#include "gui/widgets/relayout.h"

#include <gtk/gtk.h>

/* Set on a scrolled window whose content has changed its extent since the last layout. */
#define HAS_CHANGED "tf-extent-has-changed"

static void
on_extent_changed (GObject *scroller)
{
  g_object_set_data (scroller, HAS_CHANGED, GINT_TO_POINTER (TRUE));
}

/* The frame clock repeats the layout before it paints. */
static void
after_layout (GtkWidget *scroller)
{
  if (g_object_steal_data (G_OBJECT (scroller), HAS_CHANGED) == NULL)
    return;
  for (GtkWidget *widget = scroller; widget != NULL; widget = gtk_widget_get_parent (widget))
    gtk_widget_queue_allocate (widget);
}

static void
stop_watching (GtkScrolledWindow *scroller)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (GTK_WIDGET (scroller)),
                                        after_layout, scroller);
  g_signal_handlers_disconnect_by_func (gtk_scrolled_window_get_hadjustment (scroller),
                                        on_extent_changed, scroller);
  g_signal_handlers_disconnect_by_func (gtk_scrolled_window_get_vadjustment (scroller),
                                        on_extent_changed, scroller);
  g_signal_handlers_disconnect_by_func (scroller, stop_watching, NULL);
}

static gboolean
watch (GSignalInvocationHint *hint, guint n_values, const GValue *values, void *data)
{
  void *widget = g_value_get_object (&values[0]);

  if (!GTK_IS_SCROLLED_WINDOW (widget))
    return TRUE;

  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout", G_CALLBACK (after_layout),
                           widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (widget), "changed",
                           G_CALLBACK (on_extent_changed), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (widget), "changed",
                           G_CALLBACK (on_extent_changed), widget, G_CONNECT_SWAPPED);
  g_signal_connect (widget, "unrealize", G_CALLBACK (stop_watching), NULL);
  return TRUE;
}

void
tf_relayout_init (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("realize", G_TYPE_FROM_CLASS (widget_class)), 0,
                              watch, NULL, NULL);
}
