#include "gui/page/base-bar.h"

#include "base/i18n.h"
#include "gui/model/comparing.h"
#include "gui/model/properties.h"
#include "gui/page/load-progress.h"

/* A base that is read sooner gets no bar, so that the graph does not jump. */
#define DELAY_MILLISECONDS 200

struct _TfBaseBar {
  AdwBin parent_instance;

  GtkLabel *label;
  TfLoadProgress *progress;

  TfViewState *state;
  GSignalGroup *loader_signals;
  guint show_source;
};

G_DEFINE_FINAL_TYPE (TfBaseBar, tf_base_bar, ADW_TYPE_BIN)

static gboolean
on_delay_over (void *data)
{
  TfBaseBar *self = data;

  self->show_source = 0;
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  return G_SOURCE_REMOVE;
}

static void
update (TfBaseBar *self)
{
  g_autoptr (TfLoader) loader = g_signal_group_dup_target (self->loader_signals);
  g_autofree char *text = NULL;

  g_clear_handle_id (&self->show_source, g_source_remove);
  if (loader == NULL || !tf_loader_is_loading (loader))
    {
      tf_load_progress_set_loader (self->progress, NULL);
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return;
    }

  /* Translators: %s is the name of a file. */
  text = g_strdup_printf (_ ("Reading “%s” to compare with…"), tf_loader_get_title (loader));
  gtk_label_set_text (self->label, text);
  tf_load_progress_set_loader (self->progress, loader);
  self->show_source = g_timeout_add (DELAY_MILLISECONDS, on_delay_over, self);
}

static void
on_cancel_clicked (TfBaseBar *self)
{
  tf_set_comparing (self->state, false);
  tf_view_state_end_gesture (self->state);
}

void
tf_base_bar_set_state (TfBaseBar *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  g_object_bind_property (state, "base-loader", self->loader_signals, "target",
                          G_BINDING_SYNC_CREATE);
}

static void
dispose (GObject *object)
{
  TfBaseBar *self = TF_BASE_BAR (object);

  if (self->loader_signals != NULL)
    g_signal_handlers_disconnect_by_data (self->loader_signals, self);
  g_clear_object (&self->loader_signals);
  g_clear_handle_id (&self->show_source, g_source_remove);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tf_base_bar_parent_class)->dispose (object);
}

static void
tf_base_bar_class_init (TfBaseBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;

  g_type_ensure (TF_TYPE_LOAD_PROGRESS);
  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/page/base-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TfBaseBar, label);
  gtk_widget_class_bind_template_child (widget_class, TfBaseBar, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel_clicked);
}

static void
tf_base_bar_init (TfBaseBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->loader_signals = g_signal_group_new (TF_TYPE_LOADER);
  tf_signal_group_watch (self->loader_signals, G_CALLBACK (update), self, "loading", NULL);
}
