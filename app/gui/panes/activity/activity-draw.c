#include "gui/panes/activity/activity-draw.h"

#include "gui/compat.h"
#include "gui/widgets/bar.h"
#include "gui/widgets/helpers.h"
#include "render/ruler.h"

#define LABEL_PADDING 3
#define EDGE_WIDTH 2

static void
write_text (GtkSnapshot *snapshot, PangoLayout *layout, float x, float y, GdkRGBA color)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static GdkRGBA
fade (GdkRGBA color, float alpha)
{
  color.alpha *= alpha;
  return color;
}

static graphene_rect_t
place (const TfActivity *activity, TfTimeRange range, graphene_rect_t area)
{
  float scale = area.size.width / (float) activity->duration;
  float left = MIN (roundf ((float) range.from * scale), area.size.width - EDGE_WIDTH);
  float right = roundf ((float) MIN (range.to, activity->duration) * scale);

  return GRAPHENE_RECT_INIT (left, area.origin.y, MAX (right - left, EDGE_WIDTH), area.size.height);
}

/* Under @area. */
static void
draw_ruler (const TfActivity *activity, PangoLayout *layout, GtkSnapshot *snapshot,
            graphene_rect_t area, GdkRGBA ink)
{
  TfTicks ticks = tf_ticks_choose ((TfViewport){ .width = (double) activity->duration },
                                   (double) area.size.width);
  GdkRGBA line = fade (ink, 0.25F);

  gtk_snapshot_append_color (snapshot, &line,
                             &GRAPHENE_RECT_INIT (0, area.size.height, area.size.width, 1));
  for (int64_t i = 0; i <= ticks.last / ticks.step; i++)
    {
      g_autofree char *label = tf_ticks_label (ticks, i * ticks.step);
      float x = place (activity, (TfTimeRange){ i * ticks.step }, area).origin.x;
      int width;

      pango_layout_set_text (layout, label, -1);
      pango_layout_get_pixel_size (layout, &width, NULL);
      gtk_snapshot_append_color (snapshot, &line,
                                 &GRAPHENE_RECT_INIT (x, area.size.height + 1, 1, 5));
      if (x + LABEL_PADDING + (float) width <= area.size.width)
        write_text (snapshot, layout, x + LABEL_PADDING, area.size.height + 1, fade (ink, 0.75F));
    }
}

static void
draw_range (const TfActivityPicture *picture, TfPart part, PangoLayout *layout,
            GtkSnapshot *snapshot, graphene_rect_t area)
{
  const TfActivity *activity = picture->activity;
  bool compares = !tf_time_range_is_empty (picture->ranges[TF_PART_BASE]);
  GdkRGBA color = tf_color_to_rgba (compares && part == TF_PART_OTHER ? TF_COLOR_OTHER_SIDE
                                                                      : TF_COLOR_BASE_SIDE,
                                    1);
  graphene_rect_t range = place (activity, picture->ranges[part], area);
  GdkRGBA tint = fade (color, part == picture->focused ? 0.3F : 0.14F);
  int width;
  int height;

  gtk_snapshot_append_color (snapshot, &tint, &range);
  gtk_snapshot_push_clip (snapshot, &range);
  tf_snapshot_bins (snapshot, activity->bins, activity->n_bins, 0, area, fade (color, 0.6F));
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (range.origin.x, 0, EDGE_WIDTH,
                                                  range.size.height));
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (range.origin.x + range.size.width - EDGE_WIDTH, 0,
                                                  EDGE_WIDTH, range.size.height));
  if (!compares)
    return;

  pango_layout_set_markup (layout, part == TF_PART_BASE ? "<b>A</b>" : "<b>B</b>", -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (range.origin.x, 0,
                                                  (float) width + 2 * LABEL_PADDING,
                                                  (float) height));
  write_text (snapshot, layout, range.origin.x + LABEL_PADDING, 0, (GdkRGBA){ 1, 1, 1, 1 });
}

void
tf_activity_draw (const TfActivityPicture *picture, GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  graphene_rect_t area;
  GdkRGBA ink;
  int line;

  pango_layout_get_pixel_size (layout, NULL, &line);
  area = GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                             (float) (gtk_widget_get_height (widget) - line - 1));
  tf_widget_get_color (widget, &ink);

  tf_snapshot_bins (snapshot, picture->activity->bins, picture->activity->n_bins, 0, area,
                    fade (ink, 0.3F));
  draw_ruler (picture->activity, layout, snapshot, area, ink);
  for (TfPart part = TF_PART_BASE; part < TF_N_PARTS; part++)
    if (!tf_time_range_is_empty (picture->ranges[part]))
      draw_range (picture, part, layout, snapshot, area);

  if (!tf_time_range_is_empty (picture->ranges[TF_PART_WHOLE]))
    {
      graphene_rect_t zoom = place (picture->activity, picture->ranges[TF_PART_WHOLE],
                                    GRAPHENE_RECT_INIT (0, area.size.height - 1, area.size.width,
                                                        3));

      gtk_snapshot_append_color (snapshot, &ink, &zoom);
    }
}
