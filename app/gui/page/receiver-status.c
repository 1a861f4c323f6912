#include "gui/page/receiver-status.h"

#include "base/i18n.h"
#include "model/quantity.h"

#define UPDATE_MILLISECONDS 250

struct _TfReceiverStatus {
  AdwBin parent_instance;

  GtkLabel *variables;
  GtkActionable *copy_button;
  GtkLabel *progress;

  TfReceiver *receiver;
  guint update_source; /* it runs only while the page is on screen */
};

G_DEFINE_FINAL_TYPE (TfReceiverStatus, tf_receiver_status, ADW_TYPE_BIN)

static gboolean
update (void *data)
{
  TfReceiverStatus *self = data;
  size_t count = tf_receiver_count_spans (self->receiver);
  g_autofree char *number = tf_format_number ((double) count);
  g_autofree char *text = g_strdup_printf (
      tf_ngettext (
          "%s span has come. A trace counts when it is complete, which takes a few seconds.",
          "%s spans have come. A trace counts when it is complete, which takes a few seconds.",
          count),
      number);

  if (count > 0 && !g_str_equal (text, gtk_label_get_text (self->progress)))
    gtk_label_set_text (self->progress, text);
  return G_SOURCE_CONTINUE;
}

void
tf_receiver_status_set_receiver (TfReceiverStatus *self, TfReceiver *receiver)
{
  g_autofree char *variables = g_strdup_printf ("export OTEL_EXPORTER_OTLP_ENDPOINT=%s\n"
                                                "export OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf\n"
                                                "export OTEL_TRACES_EXPORTER=otlp",
                                                tf_receiver_get_url (receiver));

  self->receiver = g_object_ref (receiver);
  gtk_label_set_text (self->variables, variables);
  gtk_actionable_set_action_target (self->copy_button, "s", variables);
  gtk_actionable_set_action_name (self->copy_button, "win.copy-text");
}

static void
map (GtkWidget *widget)
{
  TfReceiverStatus *self = TF_RECEIVER_STATUS (widget);

  GTK_WIDGET_CLASS (tf_receiver_status_parent_class)->map (widget);
  self->update_source = g_timeout_add (UPDATE_MILLISECONDS, update, self);
}

static void
unmap (GtkWidget *widget)
{
  g_clear_handle_id (&TF_RECEIVER_STATUS (widget)->update_source, g_source_remove);
  GTK_WIDGET_CLASS (tf_receiver_status_parent_class)->unmap (widget);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_RECEIVER_STATUS (object)->receiver);
  G_OBJECT_CLASS (tf_receiver_status_parent_class)->finalize (object);
}

static void
tf_receiver_status_class_init (TfReceiverStatusClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->map = map;
  widget_class->unmap = unmap;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/receiver-status.ui");
  gtk_widget_class_bind_template_child (widget_class, TfReceiverStatus, variables);
  gtk_widget_class_bind_template_child (widget_class, TfReceiverStatus, copy_button);
  gtk_widget_class_bind_template_child (widget_class, TfReceiverStatus, progress);
}

static void
tf_receiver_status_init (TfReceiverStatus *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
