#include "gui/widgets/bar.h"

#include "gui/compat.h"
#include "gui/widgets/helpers.h"

#include <math.h>

struct _TfBar {
  GtkWidget parent_instance;
  float share;
  TfThreadActivity activity;
  float highest; /* 0 for a bar */
};

G_DEFINE_FINAL_TYPE (TfBar, tf_bar, GTK_TYPE_WIDGET)

void
tf_snapshot_bins (GtkSnapshot *snapshot, const float *bins, size_t n_bins, float highest,
                  graphene_rect_t area, GdkRGBA color)
{
  for (size_t i = 0; i < n_bins; i++)
    highest = MAX (highest, bins[i]);
  for (size_t i = 0; i < n_bins; i++)
    {
      float left = roundf (area.size.width * (float) i / (float) n_bins);
      float right = roundf (area.size.width * (float) (i + 1) / (float) n_bins);
      float height = bins[i] > 0 ? MAX (roundf (bins[i] / highest * area.size.height), 1) : 0;

      if (height > 0 && right > left)
        gtk_snapshot_append_color (snapshot, &color,
                                   &GRAPHENE_RECT_INIT (area.origin.x + left,
                                                        area.origin.y + area.size.height - height,
                                                        right - left, height));
    }
}

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfBar *self = TF_BAR (widget);
  float width = (float) gtk_widget_get_width (widget);
  float height = (float) gtk_widget_get_height (widget);
  float filled = self->share * width;
  float left = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? width - filled : 0;
  GdkRGBA color;

  tf_widget_get_color (widget, &color);
  if (self->highest > 0)
    tf_snapshot_bins (snapshot, self->activity.bins, TF_THREAD_BINS, self->highest,
                      GRAPHENE_RECT_INIT (0, 0, width, height), color);
  else
    gtk_snapshot_append_color (snapshot, &color, &GRAPHENE_RECT_INIT (left, 0, filled, height));
}

static void
tf_bar_class_init (TfBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = draw;
  gtk_widget_class_set_css_name (widget_class, "sharebar");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
tf_bar_init (TfBar *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
tf_bar_set_share (TfBar *self, double share)
{
  self->share = (float) CLAMP (share, 0, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
tf_bar_set_activity (TfBar *self, const TfThreadActivity *activity, float highest)
{
  self->activity = *activity;
  self->highest = highest;
  tf_widget_set_class (GTK_WIDGET (self), "sparkline", highest > 0);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
