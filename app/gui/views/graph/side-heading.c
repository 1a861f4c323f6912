#include "gui/views/graph/side-heading.h"

#include "analysis/describe.h"
#include "gui/widgets/bar.h"
#include "gui/widgets/helpers.h"

struct _TfSideHeading {
  GtkGrid parent_instance;

  GtkLabel *badge;
  GtkLabel *title;
  GtkLabel *size;
  GtkLabel *caveat;
  TfBar *bar;
};

G_DEFINE_FINAL_TYPE (TfSideHeading, tf_side_heading, GTK_TYPE_GRID)

static void
tf_side_heading_class_init (TfSideHeadingClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TF_TYPE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/views/graph/side-heading.ui");
  gtk_widget_class_bind_template_child (widget_class, TfSideHeading, badge);
  gtk_widget_class_bind_template_child (widget_class, TfSideHeading, title);
  gtk_widget_class_bind_template_child (widget_class, TfSideHeading, size);
  gtk_widget_class_bind_template_child (widget_class, TfSideHeading, caveat);
  gtk_widget_class_bind_template_child (widget_class, TfSideHeading, bar);
}

static void
tf_side_heading_init (TfSideHeading *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static double
get_amount (const TfSide *side)
{
  return tf_weights_get_amount (side->weights, side->weights->total[TF_ROOT]);
}

void
tf_side_heading_fill (TfSideHeading *self, const TfView *view, const TfSide *side)
{
  g_autofree char *title = tf_describe_side (view, side);
  g_autofree char *size = tf_describe_side_size (view, side);
  g_autofree char *caveat = tf_describe_side_caveat (view, side);
  double larger = MAX (get_amount (&view->base), get_amount (&view->other));

  tf_label_make_badge (self->badge, side == &view->base);
  tf_label_show_text (self->title, title);
  tf_label_show_text (self->size, size);

  tf_label_show_text (self->caveat, caveat);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->caveat), caveat);

  tf_bar_set_share (self->bar, larger > 0 ? get_amount (side) / larger : 0);
  gtk_widget_add_css_class (GTK_WIDGET (self->bar), side == &view->base ? "base" : "other");
}
