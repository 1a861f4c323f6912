#include "gui/panes/activity/activity-draw.h"

#include "gui/compat.h"
#include "gui/widgets/bar.h"
#include "gui/widgets/helpers.h"
#include "options/comparison.h"
#include "render/ruler.h"

#define LABEL_PADDING 3
#define EDGE_WIDTH 2
#define MAX_BINS 400
#define MARK_HEIGHT 3
#define MARK_COLOR 0xb05cc8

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

const TfActivity *
tf_get_activity (TfViewState *state)
{
  const TfScene *scene = tf_view_state_get_scene (state);

  return scene != NULL ? scene->activity : NULL;
}

TfTimeRange
tf_get_time_range (TfViewState *state, TfPart part)
{
  const TfOptions *options = tf_view_state_get_options (state);
  const char *text = tf_options_get (options,
                                     tf_options_get_time_option (options, part == TF_PART_BASE));
  TfTimeRange range;

  if (text == NULL || tf_get_activity (state) == NULL || !tf_parse_time_range (text, &range, NULL))
    return (TfTimeRange){ 0 };
  range.to = MIN (range.to, tf_get_activity (state)->duration + 1);
  return range;
}

TfActivityPicture
tf_activity_picture_new (TfViewState *state, GtkAdjustment *zoom)
{
  const TfScene *scene = tf_view_state_get_scene (state);
  TfActivityPicture picture = {
    .activity = scene->activity,
    .matches = scene->matching_load,
    .viewport = { .start = gtk_adjustment_get_value (zoom),
                  .width = MAX (gtk_adjustment_get_page_size (zoom), 1) },
    .focused = TF_N_PARTS,
    .has_ruler = scene->timeline == NULL,
  };

  if (scene->timeline != NULL && !scene->timeline->is_waterfall)
    picture.ranges[TF_PART_WHOLE] = tf_navigator_get_time_zoom (
        tf_view_state_get_navigator (state));
  picture.ranges[TF_PART_BASE] = tf_get_time_range (state, TF_PART_BASE);
  picture.ranges[TF_PART_OTHER] = tf_get_time_range (state, TF_PART_OTHER);
  return picture;
}

graphene_rect_t
tf_activity_picture_get_area (const TfActivityPicture *picture, GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  int line = 0;

  if (picture->has_ruler)
    pango_layout_get_pixel_size (layout, NULL, &line);
  return GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                             (float) (gtk_widget_get_height (widget) - line - 1));
}

static bool
has_two_ranges (const TfActivityPicture *picture)
{
  return !tf_time_range_is_empty (picture->ranges[TF_PART_BASE]) &&
         !tf_time_range_is_empty (picture->ranges[TF_PART_OTHER]);
}

GdkRGBA
tf_activity_picture_get_color (const TfActivityPicture *picture, TfPart part)
{
  return tf_color_to_rgba (has_two_ranges (picture) && part == TF_PART_OTHER ? TF_COLOR_OTHER_SIDE
                                                                             : TF_COLOR_BASE_SIDE,
                           1);
}

/* What is out of view ends up just outside the area. */
static float
place_time (const TfActivityPicture *picture, int64_t time, graphene_rect_t area)
{
  double width = (double) area.size.width;
  double x = ((double) time - picture->viewport.start) / picture->viewport.width * width;

  return (float) round (CLAMP (x, -100, width + 100));
}

static graphene_rect_t
place (const TfActivityPicture *picture, TfTimeRange range, graphene_rect_t area)
{
  float left = place_time (picture, range.from, area);
  float right = place_time (picture, MIN (range.to, picture->activity->duration), area);

  return GRAPHENE_RECT_INIT (MIN (left, right - EDGE_WIDTH), area.origin.y,
                             MAX (right - left, EDGE_WIDTH), area.size.height);
}

void
tf_activity_draw_ruler (const TfActivityPicture *picture, GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  graphene_rect_t area = tf_activity_picture_get_area (picture, widget);
  TfTicks ticks = tf_ticks_choose (picture->viewport, (double) area.size.width);
  GdkRGBA line;
  GdkRGBA ink;

  tf_widget_get_color (widget, &ink);
  line = fade (ink, 0.25F);
  for (int64_t i = 0; i <= (ticks.last - ticks.first) / ticks.step && picture->has_ruler; i++)
    {
      g_autofree char *label = tf_ticks_label (ticks, ticks.first + i * ticks.step);
      float x = place_time (picture, ticks.first + i * ticks.step, area);
      int width;

      pango_layout_set_text (layout, label, -1);
      pango_layout_get_pixel_size (layout, &width, NULL);
      gtk_snapshot_append_color (snapshot, &line, &GRAPHENE_RECT_INIT (x, area.size.height, 1, 5));
      if (x >= 0 && x + LABEL_PADDING + (float) width <= area.size.width)
        write_text (snapshot, layout, x + LABEL_PADDING, area.size.height + 1, fade (ink, 0.75F));
    }
}

/* The heights of the bars, and how much of each the search matches. */
typedef struct {
  size_t count;
  float all[MAX_BINS];
  float matching[MAX_BINS];
  float highest;
} Bins;

static void
fill_bins (Bins *bins, const TfActivityPicture *picture)
{
  double length;

  bins->count = (size_t) CLAMP (picture->viewport.width / (double) picture->activity->grain, 1,
                                MAX_BINS);
  length = picture->viewport.width / (double) bins->count;
  for (size_t i = 0; i < bins->count; i++)
    {
      double from = picture->viewport.start + (double) i * length;

      bins->all[i] = (float) tf_load_curve_weigh (picture->activity->curve, from, from + length);
      bins->highest = MAX (bins->highest, bins->all[i]);
      if (picture->matches != NULL)
        bins->matching[i] = (float) tf_load_curve_weigh (picture->matches, from, from + length);
    }
}

/* However little matches, it can be seen. */
static void
draw_matches (Bins *bins, GtkSnapshot *snapshot, graphene_rect_t area)
{
  for (size_t i = 0; i < bins->count; i++)
    if (bins->matching[i] > 0)
      bins->matching[i] = MAX (bins->matching[i], bins->highest * MARK_HEIGHT / area.size.height);
  tf_snapshot_bins (snapshot, bins->matching, bins->count, bins->highest, area,
                    tf_color_to_rgba (MARK_COLOR, 1));
}

static void
draw_range (const TfActivityPicture *picture, TfPart part, const Bins *bins, GtkWidget *widget,
            GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  graphene_rect_t area = tf_activity_picture_get_area (picture, widget);
  graphene_rect_t range = place (picture, picture->ranges[part], area);
  GdkRGBA color = tf_activity_picture_get_color (picture, part);
  GdkRGBA tint = fade (color, part == picture->focused ? 0.3F : 0.14F);
  int width;
  int height;

  gtk_snapshot_append_color (snapshot, &tint, &range);
  gtk_snapshot_push_clip (snapshot, &range);
  tf_snapshot_bins (snapshot, bins->all, bins->count, 0, area, fade (color, 0.6F));
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (range.origin.x, 0, EDGE_WIDTH,
                                                  range.size.height));
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (range.origin.x + range.size.width - EDGE_WIDTH, 0,
                                                  EDGE_WIDTH, range.size.height));
  if (tf_time_range_is_empty (picture->ranges[TF_PART_BASE]))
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
  graphene_rect_t area = tf_activity_picture_get_area (picture, widget);
  Bins bins = { 0 };
  GdkRGBA ink;

  tf_widget_get_color (widget, &ink);
  fill_bins (&bins, picture);
  tf_snapshot_bins (snapshot, bins.all, bins.count, 0, area, fade (ink, 0.25F));
  tf_activity_draw_ruler (picture, widget, snapshot);
  for (TfPart part = TF_PART_BASE; part < TF_N_PARTS; part++)
    if (!tf_time_range_is_empty (picture->ranges[part]))
      draw_range (picture, part, &bins, widget, snapshot);
  if (picture->matches != NULL)
    draw_matches (&bins, snapshot, area);

  if (!tf_time_range_is_empty (picture->ranges[TF_PART_WHOLE]))
    {
      graphene_rect_t zoom = place (picture, picture->ranges[TF_PART_WHOLE],
                                    GRAPHENE_RECT_INIT (0, area.size.height - 2, area.size.width,
                                                        3));

      gtk_snapshot_append_color (snapshot, &ink, &zoom);
    }
}
