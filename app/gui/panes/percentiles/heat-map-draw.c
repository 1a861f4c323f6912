#include "gui/panes/percentiles/heat-map-draw.h"

#include "base/i18n.h"
#include "browse/request-facts.h"
#include "gui/compat.h"
#include "model/quantity.h"

#define LABEL_WIDTH 50
#define LABEL_HEIGHT 16
#define PADDING 4
#define MIN_WIDTH_FOR_THREE_TIMES 260

/* A cell with one request is at least this opaque. */
#define MIN_STRENGTH 0.22
#define MIN_CHOSEN_STRENGTH 0.7

static cairo_rectangle_t
get_area (GtkWidget *widget)
{
  return (cairo_rectangle_t){ LABEL_WIDTH, LABEL_HEIGHT,
                              MAX (gtk_widget_get_width (widget) - LABEL_WIDTH - 1, 1),
                              MAX (gtk_widget_get_height (widget) - LABEL_HEIGHT - 2, 1) };
}

TfHeatPlace
tf_heat_map_find_place (GtkWidget *widget, double x, double y)
{
  cairo_rectangle_t area = get_area (widget);

  return (TfHeatPlace){
    .column = (size_t) CLAMP ((x - area.x) / area.width * TF_HEAT_COLUMNS, 0, TF_HEAT_COLUMNS - 1),
    .row = (size_t) CLAMP ((area.y + area.height - y) / area.height * TF_HEAT_ROWS, 0,
                           TF_HEAT_ROWS - 1),
  };
}

static cairo_rectangle_t
place_box (cairo_rectangle_t area, TfHeatBox box)
{
  double left = round (area.width * (double) box.columns.first / TF_HEAT_COLUMNS);
  double right = round (area.width * (double) box.columns.end / TF_HEAT_COLUMNS);
  double top = round (area.height * (1 - (double) box.rows.end / TF_HEAT_ROWS));
  double bottom = round (area.height * (1 - (double) box.rows.first / TF_HEAT_ROWS));

  return (cairo_rectangle_t){ area.x + left, area.y + top, right - left, bottom - top };
}

static void
set_ink (cairo_t *cr, GdkRGBA ink, double alpha)
{
  cairo_set_source_rgba (cr, ink.red, ink.green, ink.blue, ink.alpha * alpha);
}

static void
fill (cairo_t *cr, cairo_rectangle_t area)
{
  cairo_rectangle (cr, area.x, area.y, area.width, area.height);
  cairo_fill (cr);
}

static void
draw_cell (const TfHeatPicture *picture, cairo_t *cr, TfHeatCell cell, cairo_rectangle_t area)
{
  TfColor color = cell.n_chosen > 0 ? picture->chosen_color : TF_COLOR_BASE_SIDE;
  double least = cell.n_chosen > 0 ? MIN_CHOSEN_STRENGTH : MIN_STRENGTH;
  double fullness = log (cell.n_requests) / log (MAX (picture->map->most_requests, 2));

  cairo_set_source_rgba (cr, tf_color_get_channel (color, 0), tf_color_get_channel (color, 1),
                         tf_color_get_channel (color, 2), least + (1 - least) * fullness);
  fill (cr, area);
}

static void
mark_errors (cairo_t *cr, cairo_rectangle_t area, GdkRGBA ink)
{
  double x = area.x + area.width / 2;
  double y = area.y + area.height / 2;

  set_ink (cr, ink, 1);
  cairo_set_line_width (cr, 1.2);
  cairo_move_to (cr, x - 2, y - 2);
  cairo_line_to (cr, x + 2, y + 2);
  cairo_move_to (cr, x + 2, y - 2);
  cairo_line_to (cr, x - 2, y + 2);
  cairo_stroke (cr);
}

static void
draw_cells (const TfHeatPicture *picture, cairo_t *cr, cairo_rectangle_t area, GdkRGBA ink)
{
  for (size_t row = 0; row < TF_HEAT_ROWS; row++)
    for (size_t column = 0; column < TF_HEAT_COLUMNS; column++)
      {
        TfHeatCell cell = picture->map->cells[row][column];
        cairo_rectangle_t place = place_box (area, (TfHeatBox){ { column, column + 1 },
                                                                { row, row + 1 } });

        if (cell.n_requests > 0)
          draw_cell (picture, cr, cell, place);
        if (cell.n_with_errors > 0)
          mark_errors (cr, place, ink);
      }
}

/* @alignment says which part of the text, from 0 to 1, is at @point. This frees @text. */
static void
draw_text (GtkWidget *widget, cairo_t *cr, char *text, graphene_point_t point,
           graphene_point_t alignment)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width;
  int height;

  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (cr, MAX (roundf (point.x - alignment.x * (float) width), 0),
                 roundf (point.y - alignment.y * (float) height));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  g_free (text);
}

static char *
format_column_start (const TfHeatMap *map, size_t column)
{
  double offset = (double) map->column_length * (double) column;
  bool is_brief = (double) map->column_length * TF_HEAT_COLUMNS < 5.0 * TF_NANOSECONDS_PER_SECOND;

  return tf_format_time_of_day (map->start_time / TF_NANOSECONDS_PER_MICROSECOND +
                                    (int64_t) (offset / TF_NANOSECONDS_PER_MICROSECOND),
                                is_brief ? 3 : 0);
}

static char *
format_row_start (const TfHeatMap *map, size_t row)
{
  return tf_format_duration (tf_heat_map_get_latency (map, row) * TF_NANOSECONDS_PER_MICROSECOND);
}

static void
draw_labels (const TfHeatMap *map, GtkWidget *widget, cairo_t *cr, cairo_rectangle_t area)
{
  size_t step = area.width >= MIN_WIDTH_FOR_THREE_TIMES ? TF_HEAT_COLUMNS / 2 : TF_HEAT_COLUMNS;
  float edge = (float) area.x - PADDING;

  for (size_t column = 0; column <= TF_HEAT_COLUMNS; column += step)
    {
      float share = (float) column / TF_HEAT_COLUMNS;

      draw_text (widget, cr, format_column_start (map, column),
                 GRAPHENE_POINT_INIT ((float) area.x + (float) area.width * share, 0),
                 GRAPHENE_POINT_INIT (share, 0));
    }
  draw_text (widget, cr, format_row_start (map, TF_HEAT_ROWS),
             GRAPHENE_POINT_INIT (edge, (float) area.y), GRAPHENE_POINT_INIT (1, 0));
  draw_text (widget, cr, format_row_start (map, 0),
             GRAPHENE_POINT_INIT (edge, (float) (area.y + area.height)),
             GRAPHENE_POINT_INIT (1, 1));
}

void
tf_heat_map_draw (const TfHeatPicture *picture, GtkWidget *widget, cairo_t *cr)
{
  cairo_rectangle_t area = get_area (widget);
  GdkRGBA ink;

  tf_widget_get_color (widget, &ink);
  set_ink (cr, ink, 0.05);
  fill (cr, area);
  draw_cells (picture, cr, area, ink);
  set_ink (cr, ink, 0.75);
  draw_labels (picture->map, widget, cr, area);

  if (picture->box != NULL)
    {
      cairo_rectangle_t outline = place_box (area, *picture->box);

      tf_color_set_source (cr, picture->chosen_color);
      cairo_set_line_width (cr, 2);
      cairo_rectangle (cr, outline.x, outline.y, outline.width, outline.height);
      cairo_stroke (cr);
    }
}

static TfHeatCell
add_up (const TfHeatMap *map, TfHeatBox box)
{
  TfHeatCell sum = { 0 };

  for (size_t row = box.rows.first; row < box.rows.end; row++)
    for (size_t column = box.columns.first; column < box.columns.end; column++)
      {
        sum.n_requests += map->cells[row][column].n_requests;
        sum.n_with_errors += map->cells[row][column].n_with_errors;
      }
  return sum;
}

char *
tf_heat_map_describe (const TfHeatMap *map, TfHeatBox box)
{
  TfHeatCell sum = add_up (map, box);
  g_autofree char *start = format_column_start (map, box.columns.first);
  g_autofree char *end = format_column_start (map, box.columns.end);
  g_autofree char *fastest = format_row_start (map, box.rows.first);
  g_autofree char *slowest = format_row_start (map, box.rows.end);
  g_autofree char *requests = tf_describe_units ((TfUnitRule){ .kind = TF_UNIT_REQUEST },
                                                 sum.n_requests);
  g_autofree char *errors = tf_format_number (sum.n_with_errors);

  /* Translators: two times of day, two durations, a count such as “3 requests”, and a number. */
  return g_strdup_printf (_ ("%s–%s, %s to %s: %s, %s with errors (×)"), start, end, fastest,
                          slowest, requests, errors);
}
