#include "render/chart.h"

#include "render/ruler.h"
#include "render/short-name.h"

#define PADDING 4
#define HEADING_INDENT 20
#define SUMMARY_PALENESS 0.3

typedef struct {
  const TfChart *chart;
  const TfTimeline *timeline;
  TfLabels *labels;
  cairo_surface_t *surface;
  double scale;
  cairo_t *cr;
} Painter;

static TfColor
get_foreground (const Painter *painter, double strength)
{
  return tf_palette_get_ink (painter->chart->palette, strength);
}

static void
fill (const Painter *painter, TfColor color, cairo_rectangle_t area)
{
  tf_swatch_fill ((TfSwatch){ .fill = color }, area, painter->surface, painter->scale);
}

/* Centred on the height of @area. */
static void
write_text (const Painter *painter, TfColor ink, TfText text, cairo_rectangle_t area)
{
  tf_color_set_source (painter->cr, ink);
  tf_labels_draw (painter->labels, painter->cr, text, area.x,
                  area.y +
                      round ((area.height - ceil (tf_labels_get_height (painter->labels))) / 2),
                  area.width);
}

static const TfFunction *
get_function (const Painter *painter, const TfBox *box)
{
  return tf_functions_get (painter->timeline->view->shape->functions,
                           painter->timeline->blocks[box->node].function);
}

static TfSwatch
get_swatch (const Painter *painter, const TfBox *box)
{
  const TfPalette *palette = painter->chart->palette;
  const TfSearch *search = painter->chart->scene->search;
  TfSwatch swatch = { .fill = palette->run };

  if (box->kind == TF_BOX_MARK)
    return (TfSwatch){ .fill = palette->mark };
  if (box->kind == TF_BOX_FRAME)
    swatch = tf_palette_get_swatch (palette, get_function (painter, box));
  if (box->is_summary)
    swatch.fill = tf_color_mix (swatch.fill, TF_COLOR_WHITE, SUMMARY_PALENESS);
  return search != NULL && (box->kind == TF_BOX_RUN ||
                            !search->is_match[painter->timeline->blocks[box->node].function])
             ? tf_palette_dim (palette, swatch)
             : swatch;
}

static cairo_rectangle_t
place (const Painter *painter, const TfBox *box)
{
  return tf_grid_place (&painter->chart->lines, box, painter->scale);
}

static cairo_rectangle_t
place_line (const Painter *painter, uint32_t line)
{
  return place (painter, &(TfBox){
                             .kind = TF_BOX_MARK,
                             .node = 0,
                             .row = line,
                             .left = 0,
                             .right = (float) painter->chart->width,
                         });
}

static double
place_time (const TfChart *chart, int64_t time)
{
  return round (-tf_viewport_get_start (chart->viewport, time) * chart->width /
                chart->viewport.width);
}

static void
for_each_heading (const Painter *painter,
                  void (*paint) (const Painter *, uint32_t track, cairo_rectangle_t area))
{
  const TfChart *chart = painter->chart;
  uint32_t first;
  uint32_t end = tf_chart_find_lines (chart, &first);

  for (uint32_t track = tf_chart_find_track (chart, first);
       track < painter->timeline->tracks.length && chart->heading_lines->items[track] < end;
       track++)
    paint (painter, track, place_line (painter, chart->heading_lines->items[track]));
}

static void
fill_heading (const Painter *painter, uint32_t track, cairo_rectangle_t area)
{
  fill (painter, get_foreground (painter, 0.07), area);
}

static void
label_heading (const Painter *painter, uint32_t track, cairo_rectangle_t area)
{
  const uint32_t *lines = painter->chart->heading_lines->items + track;
  TfText label = tf_text (painter->timeline->tracks.items[track].label);
  cairo_t *cr = painter->cr;

  write_text (painter, get_foreground (painter, 0.85), label,
              (cairo_rectangle_t){ HEADING_INDENT, area.y, area.width - HEADING_INDENT,
                                   area.height });

  cairo_save (cr);
  cairo_translate (cr, HEADING_INDENT / 2.0, area.y + area.height / 2);
  cairo_rotate (cr, lines[1] - lines[0] > 1 ? 0 : -G_PI_2);
  cairo_move_to (cr, -4, -2);
  cairo_line_to (cr, 0, 2);
  cairo_line_to (cr, 4, -2);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
fill_marks (const Painter *painter)
{
  g_auto (TfBoxes) marks = { 0 };

  tf_chart_lay_out_marks (painter->chart, &marks);
  for (size_t i = 0; i < marks.length; i++)
    {
      cairo_rectangle_t area;

      marks.items[i].kind = TF_BOX_MARK;
      area = place (painter, &marks.items[i]);
      fill (painter, tf_color_mix (painter->chart->palette->background, TF_COLOR_OTHER_SIDE, 0.45),
            area);
    }
}

static void
label_box (const Painter *painter, const TfBox *box)
{
  cairo_rectangle_t area = place (painter, box);

  if (box->kind == TF_BOX_FRAME && area.width >= tf_labels_get_height (painter->labels))
    write_text (painter, get_swatch (painter, box).ink,
                tf_name_drop_suffix (get_function (painter, box)->name),
                (cairo_rectangle_t){ area.x + PADDING, area.y, area.width - PADDING * 1.5,
                                     area.height });
}

static void
fill_ticks (const Painter *painter, TfTicks ticks, double height, double strength)
{
  for (int64_t i = 0; i <= (ticks.last - ticks.first) / ticks.step; i++)
    fill (painter, get_foreground (painter, strength),
          (cairo_rectangle_t){ place_time (painter->chart, ticks.first + i * ticks.step), 0, 1,
                               height });
}

static void
paint_ruler (const Painter *painter, TfTicks ticks)
{
  const TfChart *chart = painter->chart;
  double height = chart->lines.row_height;

  cairo_surface_flush (painter->surface);
  fill (painter, chart->palette->background, (cairo_rectangle_t){ 0, 0, chart->width, height });
  fill_ticks (painter, ticks, height, 0.25);
  cairo_surface_mark_dirty (painter->surface);

  for (int64_t i = 0; i <= (ticks.last - ticks.first) / ticks.step; i++)
    {
      g_autofree char *label = tf_ticks_label (ticks, ticks.first + i * ticks.step);
      double x = place_time (chart, ticks.first + i * ticks.step);

      if (x >= 0 &&
          x + PADDING + tf_labels_get_width (painter->labels, tf_text (label)) <= chart->width)
        write_text (painter, get_foreground (painter, 0.62), tf_text (label),
                    (cairo_rectangle_t){ x + PADDING, 0, chart->width, height });
    }
}

void
tf_chart_paint (const TfChart *chart, const TfBoxes *boxes, TfLabels *labels,
                cairo_surface_t *surface)
{
  Painter painter = {
    .chart = chart,
    .timeline = chart->scene->timeline,
    .labels = labels,
    .surface = surface,
  };
  TfTicks ticks = tf_ticks_choose (chart->viewport, chart->width);

  if (chart->viewport.width <= 0 || cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    return;

  cairo_surface_get_device_scale (surface, &painter.scale, NULL);
  cairo_surface_flush (surface);
  fill_ticks (&painter, ticks, chart->lines.height, 0.07);
  for_each_heading (&painter, fill_heading);
  for (size_t i = 0; i < boxes->length; i++)
    tf_swatch_fill (get_swatch (&painter, &boxes->items[i]), place (&painter, &boxes->items[i]),
                    surface, painter.scale);
  fill_marks (&painter);
  cairo_surface_mark_dirty (surface);

  painter.cr = cairo_create (surface);
  for_each_heading (&painter, label_heading);
  for (size_t i = 0; i < boxes->length; i++)
    label_box (&painter, &boxes->items[i]);
  paint_ruler (&painter, ticks);
  cairo_destroy (painter.cr);
  cairo_surface_flush (surface);
}
