#include "gui/page/load-progress.h"

#include "base/i18n.h"
#include "model/quantity.h"

#define UPDATE_MILLISECONDS 100

struct _TfLoadProgress {
  AdwBin parent_instance;

  GtkProgressBar *bar;
  TfLoader *loader;
  guint update_source; /* it runs only while the bar is on screen */
};

G_DEFINE_FINAL_TYPE (TfLoadProgress, tf_load_progress, ADW_TYPE_BIN)

static gboolean
update (void *data)
{
  TfLoadProgress *self = data;
  TfProgress *progress = self->loader != NULL ? tf_loader_get_progress (self->loader) : NULL;
  g_autofree char *text = NULL;
  double fraction;
  unsigned seconds;

  if (progress == NULL)
    return G_SOURCE_CONTINUE;

  fraction = tf_progress_get_fraction (progress);
  if (fraction >= 0)
    gtk_progress_bar_set_fraction (self->bar, fraction);
  else
    gtk_progress_bar_pulse (self->bar);

  seconds = tf_progress_get_seconds_to_wait (progress);
  if (seconds > 0)
    text = g_strdup_printf (tf_ngettext ("%u second left", "%u seconds left", seconds), seconds);
  else
    text = tf_format_amount ((double) progress->bytes_read, &(TfMetric){ .unit = &tf_unit_bytes });
  gtk_progress_bar_set_text (self->bar, text);
  return G_SOURCE_CONTINUE;
}

void
tf_load_progress_set_loader (TfLoadProgress *self, TfLoader *loader)
{
  if (g_set_object (&self->loader, loader))
    update (self);
}

static void
map (GtkWidget *widget)
{
  TfLoadProgress *self = TF_LOAD_PROGRESS (widget);

  GTK_WIDGET_CLASS (tf_load_progress_parent_class)->map (widget);
  self->update_source = g_timeout_add (UPDATE_MILLISECONDS, update, self);
}

static void
unmap (GtkWidget *widget)
{
  g_clear_handle_id (&TF_LOAD_PROGRESS (widget)->update_source, g_source_remove);
  GTK_WIDGET_CLASS (tf_load_progress_parent_class)->unmap (widget);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_LOAD_PROGRESS (object)->loader);
  G_OBJECT_CLASS (tf_load_progress_parent_class)->finalize (object);
}

static void
tf_load_progress_class_init (TfLoadProgressClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->map = map;
  GTK_WIDGET_CLASS (klass)->unmap = unmap;
}

static void
tf_load_progress_init (TfLoadProgress *self)
{
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Progress"), -1);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->bar));
}
