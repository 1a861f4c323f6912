#include "gui/page/waiting-bar.h"

#include "base/i18n.h"
#include "model/quantity.h"

#define MOSTLY 0.5

struct _TfWaitingBar {
  AdwBin parent_instance;

  GtkLabel *message;
  GtkActionable *button;

  bool is_closed;
};

G_DEFINE_FINAL_TYPE (TfWaitingBar, tf_waiting_bar, ADW_TYPE_BIN)

/* Returns TF_NONE if the recording has no such metric of time. */
static uint32_t
find_metric (const TfRecording *recording, const char *name)
{
  for (uint32_t i = 0; i < recording->metrics.length; i++)
    if (g_str_equal (recording->metrics.items[i].name, name) &&
        recording->metrics.items[i].unit == &tf_unit_nanoseconds)
      return i;
  return TF_NONE;
}

/* Returns whether there is something to offer. */
static bool
make_offer (TfWaitingBar *self, const TfRecording *recording, uint32_t shown_metric)
{
  uint32_t wall = find_metric (recording, TF_METRIC_WALL);
  uint32_t off_cpu = find_metric (recording, TF_METRIC_OFF_CPU);
  g_autofree char *selector = NULL;
  g_autofree char *percentage = NULL;
  g_autofree char *message = NULL;
  double share;

  if (wall == TF_NONE || off_cpu == TF_NONE || shown_metric != recording->default_metric ||
      shown_metric == wall)
    return false;
  share = (double) recording->metrics.items[off_cpu].total /
          (double) MAX (recording->metrics.items[wall].total, 1);
  if (share <= MOSTLY)
    return false;

  percentage = tf_format_percent (share);
  /* Translators: %s is a percentage. */
  message =
      g_strdup_printf (_ ("The threads waited for %s of their time, which this graph leaves out."),
                       percentage);
  gtk_label_set_text (self->message, message);
  selector = tf_metric_get_selector (recording, wall);
  gtk_actionable_set_action_target (self->button, "s", selector);
  return true;
}

void
tf_waiting_bar_set_scene (TfWaitingBar *self, const TfScene *scene)
{
  g_return_if_fail (TF_IS_WAITING_BAR (self));

  gtk_widget_set_visible (GTK_WIDGET (self), !self->is_closed && scene != NULL &&
                                                 make_offer (self, tf_scene_get_recording (scene),
                                                             tf_scene_get_metric_id (scene)));
}

static void
on_close_clicked (TfWaitingBar *self)
{
  self->is_closed = true;
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
tf_waiting_bar_class_init (TfWaitingBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/waiting-bar.ui");

  gtk_widget_class_bind_template_child (widget_class, TfWaitingBar, message);
  gtk_widget_class_bind_template_child (widget_class, TfWaitingBar, button);
  gtk_widget_class_bind_template_callback (widget_class, on_close_clicked);
}

static void
tf_waiting_bar_init (TfWaitingBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
