#include "render/waterfall.h"

#include "base/i18n.h"
#include "model/quantity.h"
#include "render/ruler.h"
#include "requests/operations.h"

#define PADDING 5
#define BAR_INSET 3
#define PATH_THICKNESS 3
#define STRIPE_WIDTH 3
#define BADGE_RADIUS 6.5

#define FAILURE_COLOR 0xe01b24U

typedef struct {
  const TfWaterfall *waterfall;
  const TfTimeline *timeline;
  TfLabels *labels;
  cairo_t *cr;
  double scale;
} Painter;

static TfColor
get_ink (const Painter *painter, double strength)
{
  return tf_palette_get_ink (painter->waterfall->palette, strength);
}

static void
fill (const Painter *painter, TfColor color, cairo_rectangle_t area)
{
  tf_color_set_source (painter->cr, color);
  cairo_rectangle (painter->cr, area.x, area.y, area.width, area.height);
  cairo_fill (painter->cr);
}

static double
measure (const Painter *painter, const char *text)
{
  return ceil (tf_labels_get_width (painter->labels, tf_text (text)));
}

/* Centred on the height of @area. */
static void
write_text (const Painter *painter, TfColor ink, const char *text, cairo_rectangle_t area)
{
  double top = area.y + round ((area.height - ceil (tf_labels_get_height (painter->labels))) / 2);

  tf_color_set_source (painter->cr, ink);
  tf_labels_draw (painter->labels, painter->cr, tf_text (text), area.x, top, area.width);
}

/* Writes at the start of @area, and takes the room out of that. */
static void
write_word (const Painter *painter, TfColor ink, const char *text, cairo_rectangle_t *area)
{
  double width = measure (painter, text) + PADDING;

  write_text (painter, ink, text, *area);
  area->x += width;
  area->width -= width;
}

static cairo_rectangle_t
place_line (const Painter *painter, uint32_t line)
{
  const TfGrid *grid = &painter->waterfall->grid;

  return (cairo_rectangle_t){ 0, round (line * grid->row_height - grid->scroll),
                              painter->waterfall->width, grid->row_height };
}

/* A search that matches no span, such as one for a trace id, dims nothing. */
static bool
is_dimmed (const Painter *painter, uint32_t block)
{
  const TfIds *matches = &painter->waterfall->scene->matching_blocks;
  size_t count = tf_ids_count_up_to (matches, block);

  return matches->length > 0 && (count == 0 || matches->items[count - 1] != block);
}

static TfSwatch
get_swatch (const Painter *painter, uint32_t block)
{
  const TfPalette *palette = painter->waterfall->palette;
  TfSwatch swatch = tf_palette_get_service_swatch (palette,
                                                   painter->timeline->spans.items[block].service);

  return is_dimmed (painter, block) ? tf_palette_dim (palette, swatch) : swatch;
}

static cairo_rectangle_t
place_bar (const Painter *painter, const TfBox *box)
{
  cairo_rectangle_t area = tf_grid_place (&painter->waterfall->grid, box, painter->scale);

  area.y += BAR_INSET - 1;
  area.height -= 2 * BAR_INSET - 1;
  return area;
}

static void
outline (const Painter *painter, TfColor color, cairo_rectangle_t area, bool is_dashed)
{
  cairo_t *cr = painter->cr;

  tf_color_set_source (cr, color);
  cairo_set_line_width (cr, 2);
  cairo_set_dash (cr, (const double[]){ 4, 3 }, is_dashed ? 2 : 0, 0);
  cairo_rectangle (cr, area.x + 1, area.y + 1, MAX (area.width - 2, 0), area.height - 2);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
}

/* A span that the request did not wait for is hollow. */
static void
paint_bar (const Painter *painter, const TfBox *box)
{
  const TfSpanRow *row = &painter->timeline->spans.items[box->node];
  cairo_rectangle_t area = place_bar (painter, box);
  bool is_hollow = row->role == TF_SPAN_NOT_AWAITED;
  TfColor color = get_swatch (painter, box->node).fill;

  if (!is_hollow)
    fill (painter, color, area);
  if (row->span->status == TF_STATUS_ERROR)
    outline (painter, FAILURE_COLOR, area, is_hollow);
  else if (is_hollow)
    outline (painter, tf_color_mix (color, get_ink (painter, 1), 0.2), area, true);
}

static void
paint_wait (const Painter *painter, const TfBox *box)
{
  const uint32_t *marks = painter->timeline->row_starts.items + painter->timeline->n_blocks +
                          box->node;
  cairo_rectangle_t bar = place_bar (painter, box);

  for (uint32_t i = marks[0]; i < marks[1]; i++)
    {
      double left = MAX (round (tf_waterfall_place_time (painter->waterfall,
                                                         painter->timeline->blocks[i].start)),
                         bar.x);
      double right = MIN (round (tf_waterfall_place_time (painter->waterfall,
                                                          painter->timeline->blocks[i].end)),
                          bar.x + bar.width);

      if (left < right)
        fill (painter, get_ink (painter, 0.85),
              (cairo_rectangle_t){ left, bar.y + bar.height - 1, right - left,
                                   PATH_THICKNESS - 1 });
    }
}

static char *
describe_line (const Painter *painter, uint32_t first)
{
  const TfWaterfallLines *lines = painter->waterfall->lines;
  g_autofree char *duration = NULL;
  double sum = 0;

  for (uint32_t block = first; block != TF_NONE; block = tf_waterfall_lines_get_next (lines, block))
    sum += (double) painter->timeline->blocks[block].end -
           (double) painter->timeline->blocks[block].start;
  duration = tf_format_duration (sum);

  if (tf_waterfall_lines_is_folded (lines, first))
    /* Translators: %s is the duration of many calls. */
    return g_strdup_printf (_ ("%s together"), duration);
  if (painter->timeline->spans.items[first].role == TF_SPAN_NOT_AWAITED)
    /* Translators: %s is the duration of a span. */
    return g_strdup_printf (_ ("%s, not waited for"), duration);
  return g_steal_pointer (&duration);
}

/* The duration stands after the bars from @first to @last if it fits, else before, else on them. */
static void
label_bars (const Painter *painter, const TfBox *first, const TfBox *last)
{
  uint32_t block = painter->waterfall->lines->blocks.items[first->row];
  g_autofree char *text = describe_line (painter, block);
  cairo_rectangle_t area = place_line (painter, first->row);
  TfColor ink = get_ink (painter, 0.7);

  area.y--;
  area.width = measure (painter, text) + PADDING;
  if ((double) last->right + PADDING + area.width <= painter->waterfall->width)
    area.x = ceil ((double) last->right) + PADDING;
  else if ((double) first->left - area.width >= tf_waterfall_get_bars_left (painter->waterfall))
    area.x = floor ((double) first->left) - area.width;
  else
    {
      TfSwatch swatch = get_swatch (painter, block);

      area.x = ceil ((double) first->left) + PADDING;
      if (painter->timeline->spans.items[block].role != TF_SPAN_NOT_AWAITED)
        ink = swatch.ink;
      if (first != last)
        fill (painter, swatch.fill,
              (cairo_rectangle_t){ area.x - PADDING, area.y + BAR_INSET, area.width + PADDING,
                                   area.height - 2 * BAR_INSET - 1 });
    }
  write_text (painter, ink, text, area);
}

static void
paint_bars (const Painter *painter, const TfBoxes *boxes)
{
  size_t first = 0;

  for (size_t i = 0; i < boxes->length; i++)
    {
      paint_bar (painter, &boxes->items[i]);
      paint_wait (painter, &boxes->items[i]);
      if (i + 1 == boxes->length || boxes->items[i + 1].row != boxes->items[i].row)
        {
          label_bars (painter, &boxes->items[first], &boxes->items[i]);
          first = i + 1;
        }
    }
}

/* A line whose span starts beyond the right edge would look empty. */
static void
point_to_late_span (const Painter *painter, uint32_t block, cairo_rectangle_t area)
{
  int64_t start = painter->timeline->blocks[block].start;
  g_autofree char *offset = tf_format_duration ((double) start);
  /* Translators: %s is how long after the start of its request a span starts. */
  g_autofree char *text = g_strdup_printf (_ ("starts at %s →"), offset);
  double width = measure (painter, text) + PADDING;

  if (tf_waterfall_place_time (painter->waterfall, start) > area.width)
    write_text (painter, get_ink (painter, 0.6), text,
                (cairo_rectangle_t){ area.width - width, area.y, width, area.height });
}

static void
paint_expander (const Painter *painter, double x, double y, bool is_folded)
{
  cairo_t *cr = painter->cr;

  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_rotate (cr, is_folded ? -G_PI_2 : 0);
  cairo_move_to (cr, -4, -2);
  cairo_line_to (cr, 0, 2);
  cairo_line_to (cr, 4, -2);
  tf_color_set_source (cr, get_ink (painter, 0.85));
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* Paints at the start of @area, and takes the room out of that. */
static void
paint_failure_badge (const Painter *painter, cairo_rectangle_t *area)
{
  double x = round (area->x + BADGE_RADIUS);
  double y = round (area->y + area->height / 2);

  tf_color_set_source (painter->cr, FAILURE_COLOR);
  cairo_new_path (painter->cr);
  cairo_arc (painter->cr, x, y, BADGE_RADIUS, 0, 2 * G_PI);
  cairo_fill (painter->cr);
  fill (painter, TF_COLOR_WHITE, (cairo_rectangle_t){ x - 1, y - 4, 2, 5 });
  fill (painter, TF_COLOR_WHITE, (cairo_rectangle_t){ x - 1, y + 2, 2, 2 });

  area->x += 2 * BADGE_RADIUS + PADDING;
  area->width -= 2 * BADGE_RADIUS + PADDING;
}

/* The service is named where it changes. */
static void
paint_name (const Painter *painter, uint32_t block, cairo_rectangle_t area)
{
  const TfSpanRow *rows = painter->timeline->spans.items;
  const TfSpanRow *row = &rows[block];
  const TfFunction *function = tf_functions_get (painter->timeline->view->shape->functions,
                                                 painter->timeline->blocks[block].function);
  const char *operation = tf_function_get_operation (function);
  bool is_folded = tf_waterfall_lines_is_folded (painter->waterfall->lines, block);
  g_autofree char *count = g_strdup_printf ("%u ×", row->n_equal);
  TfColor ink = get_ink (painter, is_dimmed (painter, block) ? 0.5 : 0.88);

  area.x = tf_waterfall_get_indent (painter->waterfall, block) + TF_EXPANDER_WIDTH;
  if (row->first_equal == block)
    paint_expander (painter, area.x - TF_EXPANDER_WIDTH / 2.0, area.y + area.height / 2, is_folded);
  fill (painter, get_swatch (painter, block).fill,
        (cairo_rectangle_t){ area.x, area.y + BAR_INSET, STRIPE_WIDTH,
                             area.height - 2 * BAR_INSET });

  area.x += STRIPE_WIDTH + PADDING;
  area.width = tf_waterfall_get_bars_left (painter->waterfall) - PADDING - area.x;
  if (row->span->status == TF_STATUS_ERROR || (is_folded && row->has_failure))
    paint_failure_badge (painter, &area);
  if (is_folded)
    write_word (painter, ink, count, &area);
  if (operation != NULL && (row->parent == TF_NONE || rows[row->parent].service != row->service))
    write_word (painter, get_ink (painter, 0.6), function->module.data, &area);
  write_text (painter, ink, operation != NULL ? operation : function->name.data, area);
}

static void
paint_ticks (const Painter *painter, TfTicks ticks, double height, bool has_labels)
{
  for (int64_t i = 0; i <= (ticks.last - ticks.first) / ticks.step; i++)
    {
      int64_t time = ticks.first + i * ticks.step;
      double x = round (tf_waterfall_place_time (painter->waterfall, time));
      g_autofree char *label = tf_ticks_label (ticks, time);

      if (x < tf_waterfall_get_bars_left (painter->waterfall))
        continue;
      fill (painter, get_ink (painter, has_labels ? 0.25 : 0.07),
            (cairo_rectangle_t){ x, 0, 1, height });
      if (has_labels && x + PADDING + measure (painter, label) <= painter->waterfall->width)
        write_text (painter, get_ink (painter, 0.62), label,
                    (cairo_rectangle_t){ x + PADDING, 0, painter->waterfall->width, height });
    }
}

static void
paint_ruler (const Painter *painter, TfTicks ticks)
{
  const TfWaterfall *waterfall = painter->waterfall;
  const char *legend = _ ("Underlined: the critical path");
  double height = waterfall->grid.row_height;
  double room = tf_waterfall_get_bars_left (waterfall) - 2 * PADDING;

  fill (painter, waterfall->palette->background,
        (cairo_rectangle_t){ 0, 0, waterfall->width, height });
  paint_ticks (painter, ticks, height, true);
  if (measure (painter, legend) <= room)
    write_text (painter, get_ink (painter, 0.62), legend,
                (cairo_rectangle_t){ PADDING, 0, room, height });
}

void
tf_waterfall_paint (const TfWaterfall *waterfall, const TfBoxes *boxes, TfLabels *labels,
                    cairo_surface_t *surface)
{
  Painter painter = { .waterfall = waterfall,
                      .timeline = waterfall->scene->timeline,
                      .labels = labels };
  TfRankRange lines = tf_waterfall_find_lines (waterfall);
  TfTicks ticks;

  if (waterfall->viewport.width <= 0 || cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    return;
  ticks = tf_ticks_choose (waterfall->viewport, tf_waterfall_get_bars_width (waterfall));
  cairo_surface_get_device_scale (surface, &painter.scale, NULL);
  painter.cr = cairo_create (surface);

  paint_ticks (&painter, ticks, waterfall->grid.height, false);
  for (uint32_t line = (uint32_t) lines.first; line < lines.end; line++)
    {
      paint_name (&painter, waterfall->lines->blocks.items[line], place_line (&painter, line));
      point_to_late_span (&painter, waterfall->lines->blocks.items[line],
                          place_line (&painter, line));
    }
  paint_bars (&painter, boxes);
  paint_ruler (&painter, ticks);

  cairo_destroy (painter.cr);
  cairo_surface_flush (surface);
}
