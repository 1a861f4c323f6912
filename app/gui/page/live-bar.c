#include "gui/page/live-bar.h"

#include "gui/model/properties.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

struct _TfLiveBar {
  AdwBin parent_instance;

  GtkWidget *light;
  GtkLabel *state;
  GtkLabel *amount;
  GtkMenuButton *duration_button;
  GMenu *duration_menu;

  TfLoader *loader;
};

G_DEFINE_FINAL_TYPE (TfLiveBar, tf_live_bar, ADW_TYPE_BIN)

static char *
name_duration (int64_t nanoseconds)
{
  g_autofree char *length = tf_format_duration ((double) nanoseconds);

  /* Translators: %s is a time, such as “10 s”. */
  return nanoseconds > 0 ? g_strdup_printf (_ ("Last %s"), length) : g_strdup (_ ("Everything"));
}

static bool
is_recording (TfLoader *loader)
{
  TfRecorder *recorder = tf_loader_get_recorder (loader);

  return recorder != NULL && !tf_recorder_has_ended (recorder);
}

static const char *
name_state (TfLoader *loader)
{
  if (tf_loader_is_stopping (loader))
    return _ ("Stopping…");
  if (tf_loader_is_paused (loader))
    return _ ("Paused");
  if (is_recording (loader) && tf_loader_get_receiver (loader) != NULL)
    return _ ("Receiving");
  if (is_recording (loader))
    return C_ ("state", "Recording");
  return _ ("Following");
}

static char *
describe_amount (const TfRecording *recording)
{
  size_t count = recording->samples.length > 0
                     ? recording->metrics.items[recording->default_metric].n_samples
                     : recording->traces.length;
  g_autofree char *number = tf_format_number ((double) count);
  g_autofree char *length = tf_format_duration ((double) recording->end_time -
                                                (double) recording->start_time);

  if (recording->samples.length == 0)
    return g_strdup_printf (tf_ngettext ("%s trace", "%s traces", count), number);
  if (recording->start_time == TF_NO_TIME)
    return g_strdup_printf (tf_ngettext ("%s record", "%s records", count), number);
  /* Translators: a number, and a time such as “10 s”. */
  return g_strdup_printf (tf_ngettext ("%s sample in %s", "%s samples in %s", count), number,
                          length);
}

static void
show_state (TfLiveBar *self)
{
  bool is_paused = tf_loader_is_paused (self->loader);
  bool records = is_recording (self->loader);

  gtk_label_set_text (self->state, name_state (self->loader));
  tf_widget_set_class (self->light, "error", records);
  tf_widget_set_class (self->light, "success", !records && !is_paused);
  tf_widget_set_class (self->light, "dim-label", !records && is_paused);
}

static void
show_amount (TfLiveBar *self)
{
  const TfRecording *recording = tf_loader_get_recording (self->loader);
  TfReceiver *receiver = tf_loader_get_receiver (self->loader);
  g_autofree char *amount = NULL;
  g_autofree char *text = NULL;

  if (recording != NULL && tf_loader_is_following (self->loader))
    amount = describe_amount (recording);
  if (amount != NULL && receiver != NULL)
    /* Translators: such as “120 traces”, and an address. */
    text = g_strdup_printf (C_ ("receiving", "%s at %s"), amount, tf_receiver_get_url (receiver));
  else
    text = g_strdup (amount != NULL ? amount : "");
  gtk_label_set_text (self->amount, text);
}

static void
show_duration (TfLiveBar *self)
{
  g_autofree char *duration = name_duration (tf_loader_get_duration (self->loader));

  tf_menu_button_set_text (self->duration_button, duration);
}

void
tf_live_bar_set_loader (TfLiveBar *self, TfLoader *loader)
{
  self->loader = g_object_ref (loader);
  g_object_bind_property (loader, "following", self, "visible", G_BINDING_SYNC_CREATE);
  tf_object_watch (loader, G_CALLBACK (show_state), self, "following", "stopping", "paused", NULL);
  tf_object_watch (loader, G_CALLBACK (show_amount), self, "following", "recording", NULL);
  tf_object_watch (loader, G_CALLBACK (show_duration), self, "duration", NULL);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_LIVE_BAR (object)->loader);

  G_OBJECT_CLASS (tf_live_bar_parent_class)->finalize (object);
}

static void
tf_live_bar_class_init (TfLiveBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class, TF_RESOURCE_PATH "/page/live-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TfLiveBar, light);
  gtk_widget_class_bind_template_child (widget_class, TfLiveBar, state);
  gtk_widget_class_bind_template_child (widget_class, TfLiveBar, amount);
  gtk_widget_class_bind_template_child (widget_class, TfLiveBar, duration_button);
  gtk_widget_class_bind_template_child (widget_class, TfLiveBar, duration_menu);
}

static void
tf_live_bar_init (TfLiveBar *self)
{
  static const int64_t seconds[] = { 0, 5, 10, 30, 60, 300, 1800 };

  gtk_widget_init_template (GTK_WIDGET (self));
  for (size_t i = 0; i < G_N_ELEMENTS (seconds); i++)
    {
      g_autofree char *label = name_duration (seconds[i] * TF_NANOSECONDS_PER_SECOND);
      g_autoptr (GMenuItem) item =
          tf_menu_item_new (label, "win.last",
                            tf_fraction_format ((uint64_t) seconds[i], 1, 0).text);

      g_menu_append_item (self->duration_menu, item);
    }
}
