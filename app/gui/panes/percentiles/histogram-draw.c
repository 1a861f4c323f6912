#include "gui/panes/percentiles/histogram-draw.h"

#include "gui/compat.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

#define PADDING 8
#define LABEL_HEIGHT 16
#define LANE_HEIGHT 10
#define BIN_WIDTH 7
#define MIN_BAR_HEIGHT 3

static const unsigned marks[] = { 50, 99, 95, 90 }; /* those first get their label first */

static TfPart
get_first_part (const TfView *view)
{
  return view->is_comparison ? TF_PART_BASE : TF_PART_OTHER;
}

bool
tf_axis_init (TfAxis *axis, const TfScene *scene, GtkWidget *widget)
{
  const TfView *view = scene->view;

  *axis = (TfAxis){
    .view = view,
    .width = gtk_widget_get_width (widget),
    .height = gtk_widget_get_height (widget),
    .log_low = INFINITY,
    .log_high = 0,
    .other_color = tf_scene_get_other_color (scene),
  };

  for (TfPart part = get_first_part (view); part < TF_N_PARTS; part++)
    {
      const TfRanking *ranking = tf_view_get_side (view, part)->ranking;
      size_t n_empty = tf_ranking_count_up_to (ranking, 0);
      double low;

      if (ranking->n_units == 0)
        return false;

      /* Zero has no logarithm, so empty units stand a little left of the smallest. */
      low = log ((double) MAX (ranking->units[MIN (n_empty, ranking->n_units - 1)].size, 1));
      axis->log_low = MIN (axis->log_low, n_empty > 0 ? low - 0.5 : low);
      axis->log_high = MAX (axis->log_high,
                            log ((double) MAX (ranking->units[ranking->n_units - 1].size, 1)));
    }

  axis->log_high = MAX (axis->log_high, axis->log_low + 0.001);
  return axis->width > 2 * PADDING + BIN_WIDTH;
}

static double
place_size (const TfAxis *axis, int64_t size)
{
  double fraction = size > 0
                        ? (log ((double) size) - axis->log_low) / (axis->log_high - axis->log_low)
                        : 0;

  return PADDING + BIN_WIDTH / 2.0 +
         CLAMP (fraction, 0, 1) * (axis->width - 2 * PADDING - BIN_WIDTH);
}

double
tf_axis_locate (const TfAxis *axis, const TfRanking *ranking, size_t rank)
{
  if (rank == 0 || rank >= ranking->n_units)
    return rank == 0 ? PADDING : axis->width - PADDING;
  return (place_size (axis, ranking->units[rank - 1].size) +
          place_size (axis, ranking->units[rank].size)) /
         2;
}

size_t
tf_axis_find_rank (const TfAxis *axis, const TfRanking *ranking, double x)
{
  double fraction = (x - PADDING - BIN_WIDTH / 2.0) / (axis->width - 2 * PADDING - BIN_WIDTH);

  if (fraction < 0 || fraction >= 1)
    return fraction < 0 ? 0 : ranking->n_units;
  return tf_ranking_count_up_to (ranking,
                                 exp (axis->log_low + fraction * (axis->log_high - axis->log_low)));
}

double
tf_axis_get_lane (const TfAxis *axis, TfPart part)
{
  return axis->height - LANE_HEIGHT * (part == TF_PART_BASE ? 1.5 : 0.5) - 1;
}

static double
get_floor (const TfAxis *axis)
{
  return axis->height - LANE_HEIGHT * (axis->view->is_comparison ? 2 : 1) - 3;
}

static void
set_color (cairo_t *cr, GdkRGBA color, double alpha)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha * alpha);
}

static TfRankRange
get_bin (const TfAxis *axis, const TfRanking *ranking, int x)
{
  return (TfRankRange){ tf_axis_find_rank (axis, ranking, x),
                        tf_axis_find_rank (axis, ranking, x + BIN_WIDTH) };
}

/* The bars of the units of @side that lie in @range. Heights go with the square root of the count,
 * or the tail, which is the point, would not show. */
static void
draw_bars (const TfAxis *axis, cairo_t *cr, const TfSide *side, TfRankRange range)
{
  double room = get_floor (axis) - LABEL_HEIGHT;
  size_t most = 1;

  for (int x = PADDING; x < axis->width - PADDING; x += BIN_WIDTH)
    most = MAX (most, tf_range_count (get_bin (axis, side->ranking, x)));

  for (int x = PADDING; x < axis->width - PADDING; x += BIN_WIDTH)
    {
      TfRankRange bin = get_bin (axis, side->ranking, x);
      TfRankRange part = { MAX (bin.first, range.first), MIN (bin.end, range.end) };
      double height;

      if (part.first >= part.end)
        continue;
      height = MAX (room * sqrt ((double) tf_range_count (bin) / (double) most), MIN_BAR_HEIGHT);
      height = ceil (height * (double) tf_range_count (part) / (double) tf_range_count (bin));
      cairo_rectangle (cr, x, get_floor (axis) - height, BIN_WIDTH - 1, height);
    }
  cairo_fill (cr);
}

static void
draw_band (const TfAxis *axis, cairo_t *cr, TfPart part, bool is_focused)
{
  const TfSide *side = tf_view_get_side (axis->view, part);
  GdkRGBA color = tf_color_to_rgba (axis->view->is_comparison && part == TF_PART_OTHER
                                        ? axis->other_color
                                        : TF_COLOR_BASE_SIDE,
                                    1);
  double edges[] = { tf_axis_locate (axis, side->ranking, side->band_range.first),
                     tf_axis_locate (axis, side->ranking, side->band_range.end) };
  double lane = tf_axis_get_lane (axis, part);

  set_color (cr, color, 0.1);
  cairo_rectangle (cr, round (edges[0]), LABEL_HEIGHT, MAX (round (edges[1]) - round (edges[0]), 1),
                   get_floor (axis) - LABEL_HEIGHT);
  cairo_fill (cr);

  set_color (cr, color, tf_view_has_one_ranking (axis->view) ? 1 : 0.7);
  draw_bars (axis, cr, side, side->band_range);

  set_color (cr, color, 1);
  cairo_rectangle (cr, edges[0], lane - (is_focused ? 2 : 1), edges[1] - edges[0],
                   is_focused ? 4 : 2);
  cairo_fill (cr);
  for (size_t i = 0; i < G_N_ELEMENTS (edges); i++)
    {
      cairo_arc (cr, edges[i], lane, LANE_HEIGHT / 2.0 - (is_focused ? -0.5 : 0.5), 0, 2 * G_PI);
      cairo_fill (cr);
    }
}

/* Draws @text centred on @x, unless it would touch one of the labels in @taken. */
static bool
try_label (const TfAxis *axis, cairo_t *cr, PangoLayout *layout, const char *text, double x,
           cairo_region_t *taken)
{
  cairo_rectangle_int_t area = { .height = 1 };

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &area.width, NULL);
  area.x = (int) CLAMP (x - area.width / 2.0, 0, axis->width - area.width);
  if (cairo_region_contains_rectangle (taken, &(cairo_rectangle_int_t){
                                                  area.x - PADDING, 0, area.width + 2 * PADDING,
                                                  1 }) != CAIRO_REGION_OVERLAP_OUT)
    return false;

  cairo_region_union_rectangle (taken, &area);
  cairo_move_to (cr, area.x, 0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  return true;
}

static void
draw_marks (const TfAxis *axis, GtkWidget *widget, cairo_t *cr, GdkRGBA ink)
{
  const TfRanking *ranking = axis->view->other.ranking;
  const TfMetric *metric = tf_view_get_metric (axis->view);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  cairo_region_t *taken = cairo_region_create ();

  for (size_t i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      int64_t size = tf_ranking_get_percentile (ranking, marks[i] * TF_BAND_PERCENT);
      g_autofree char *amount = tf_metric_format (metric, size);
      g_autofree char *name = g_strdup_printf ("P%u", marks[i]);
      g_autofree char *label = g_strdup_printf ("%s · %s", name, amount);
      double x = round (place_size (axis, size));

      set_color (cr, ink, 0.4);
      cairo_rectangle (cr, x, LABEL_HEIGHT - 1, 1, get_floor (axis) - LABEL_HEIGHT + 1);
      cairo_fill (cr);
      set_color (cr, ink, 0.9);
      if (!try_label (axis, cr, layout, label, x, taken))
        try_label (axis, cr, layout, name, x, taken);
    }

  set_color (cr, ink, 0.65);
  for (size_t end = 0; end < 2; end++)
    {
      int64_t size = ranking->units[end * (ranking->n_units - 1)].size;
      g_autofree char *amount = tf_metric_format (metric, size);

      try_label (axis, cr, layout, amount, place_size (axis, size), taken);
    }
  cairo_region_destroy (taken);
}

void
tf_histogram_draw (const TfAxis *axis, GtkWidget *widget, cairo_t *cr, TfPart focused)
{
  const TfView *view = axis->view;
  GdkRGBA ink;

  tf_widget_get_color (widget, &ink);
  set_color (cr, ink, 0.3);
  cairo_rectangle (cr, PADDING, get_floor (axis), axis->width - 2 * PADDING, 1);
  cairo_fill (cr);
  for (TfPart part = tf_view_has_one_ranking (view) ? TF_PART_OTHER : TF_PART_BASE;
       part < TF_N_PARTS; part++)
    draw_bars (axis, cr, tf_view_get_side (view, part), (TfRankRange){ 0, SIZE_MAX });

  draw_marks (axis, widget, cr, ink);
  for (TfPart part = get_first_part (view); part < TF_N_PARTS; part++)
    draw_band (axis, cr, part, part == focused);
}
