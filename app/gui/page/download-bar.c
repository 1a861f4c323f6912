#include "gui/page/download-bar.h"

#include "gui/model/properties.h"
#include "gui/page/load-progress.h"

struct _TfDownloadBar {
  AdwBin parent_instance;

  TfLoadProgress *progress;
  TfViewState *state;
};

G_DEFINE_FINAL_TYPE (TfDownloadBar, tf_download_bar, ADW_TYPE_BIN)

/* Before the first scene, the whole page shows the progress. */
static void
update (TfDownloadBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self),
                          tf_view_state_get_scene (self->state) != NULL &&
                              tf_loader_is_loading (tf_view_state_get_loader (self->state)) &&
                              tf_options_has (tf_view_state_get_options (self->state),
                                              TF_OPTION_DEBUGINFOD, NULL));
}

static void
cancel (TfDownloadBar *self)
{
  tf_view_state_remove_option (self->state, TF_OPTION_DEBUGINFOD, NULL);
}

void
tf_download_bar_set_state (TfDownloadBar *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  tf_load_progress_set_loader (self->progress, tf_view_state_get_loader (state));
  tf_object_watch (state, G_CALLBACK (update), self, "options", NULL);
  tf_object_watch (tf_view_state_get_loader (state), G_CALLBACK (update), self, "loading", NULL);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_DOWNLOAD_BAR (object)->state);
  G_OBJECT_CLASS (tf_download_bar_parent_class)->finalize (object);
}

static void
tf_download_bar_class_init (TfDownloadBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  g_type_ensure (TF_TYPE_LOAD_PROGRESS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/download-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TfDownloadBar, progress);
  gtk_widget_class_bind_template_callback (widget_class, cancel);
}

static void
tf_download_bar_init (TfDownloadBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
