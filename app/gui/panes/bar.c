#include "panes/bar.h"

struct _TfBar {
  GtkWidget parent_instance;
  float share;
};

G_DEFINE_FINAL_TYPE (TfBar, tf_bar, GTK_TYPE_WIDGET)

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  float width = (float) gtk_widget_get_width (widget);
  float filled = TF_BAR (widget)->share * width;
  float left = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL ? width - filled : 0;
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (left, 0, filled,
                                                  (float) gtk_widget_get_height (widget)));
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
