#include "gui/panes/activity/subsecond-draw.h"

#include "gui/settings.h"
#include "gui/widgets/helpers.h"

/* In pixels. */
#define REACH 3
#define SLACK 5 /* a hand that strays less stays in its column */
#define MIN_COLUMN_WIDTH 3
#define OUTLINE 2

/* What the colours are relative to. */
typedef struct {
  double highest;
  double highest_match;
  bool is_dark;
} Scale;

static double
weigh_cell (const TfLoadCurve *curve, int64_t column, int row)
{
  double length = (double) curve->round / TF_SUBSECOND_ROWS;
  double from = (double) column * (double) curve->round + row * length;

  return tf_load_curve_weigh (curve, from, from + length);
}

static int64_t
find_column (const TfActivityPicture *picture, double x, double width)
{
  double time = picture->viewport.start + x / MAX (width, 1) * picture->viewport.width;

  return (int64_t) CLAMP (time, 0, (double) picture->activity->duration - 1) /
         picture->activity->curve->round;
}

static double
get_usual_weight (const TfActivity *activity)
{
  const TfLoadCurve *curve = activity->curve;

  return curve->sums[curve->n_steps] * (double) curve->round / TF_SUBSECOND_ROWS /
         (double) activity->duration;
}

/* How far the rows from @top to @bottom are from the usual; or with a search, how much matches. */
static double
measure_contrast (const TfActivityPicture *picture, int64_t column, int top, int bottom)
{
  const TfLoadCurve *curve = picture->matches != NULL ? picture->matches : picture->activity->curve;
  double usual = picture->matches != NULL ? 0 : get_usual_weight (picture->activity);
  double sum = 0;

  for (int row = top; row <= bottom; row++)
    sum += weigh_cell (curve, column, row) - usual;
  return fabs (sum);
}

/* So a burst and a stall both survive where columns share pixels. */
static int64_t
choose_column (const TfActivityPicture *picture, int64_t first, int64_t last, int top, int bottom)
{
  int64_t best = (first + last) / 2;

  for (int64_t column = first; column <= last && first < last; column++)
    if (measure_contrast (picture, column, top, bottom) >
        measure_contrast (picture, best, top, bottom))
      best = column;
  return best;
}

static int
find_row (graphene_rect_t area, float y)
{
  return (int) CLAMP (y / MAX (area.size.height, 1) * TF_SUBSECOND_ROWS, 0, TF_SUBSECOND_ROWS - 1);
}

TfTimeRange
tf_subsecond_find_range (const TfActivityPicture *picture, GtkWidget *widget,
                         graphene_point_t start, graphene_point_t end)
{
  graphene_rect_t area = tf_activity_picture_get_area (picture, widget);
  int64_t round = picture->activity->curve->round;
  int64_t cell = round / TF_SUBSECOND_ROWS;
  double width = (double) area.size.width;
  double x = (double) start.x;
  double reach = picture->viewport.width / (double) round * 2 * REACH > width ? REACH : 0;
  int start_row = find_row (area, start.y);
  int end_row = find_row (area, end.y);
  int64_t from = find_column (picture, x, width) * round;
  int64_t to = find_column (picture, (double) end.x, width) * round;

  if (fabsf (end.x - start.x) < SLACK)
    from = to = round * choose_column (picture, find_column (picture, x - reach, width),
                                       find_column (picture, x + reach, width),
                                       MIN (start_row, end_row), MAX (start_row, end_row));
  from += start_row * cell;
  to += end_row * cell;
  return (TfTimeRange){ MIN (from, to), MAX (from, to) + cell };
}

static Scale
measure (const TfActivityPicture *picture)
{
  Scale scale = { .is_dark = tf_settings_get_style ().is_dark };

  for (int64_t column = find_column (picture, 0, 1); column <= find_column (picture, 1, 1);
       column++)
    for (int row = 0; row < TF_SUBSECOND_ROWS; row++)
      {
        scale.highest = fmax (scale.highest, weigh_cell (picture->activity->curve, column, row));
        if (picture->matches != NULL)
          scale.highest_match = fmax (scale.highest_match,
                                      weigh_cell (picture->matches, column, row));
      }
  return scale;
}

/* Squaring keeps the everyday level pale. */
static TfColor
choose_color (const TfActivityPicture *picture, Scale scale, int64_t column, int row)
{
  TfColor ground = scale.is_dark ? 0x1e1e1e : TF_COLOR_WHITE;
  double level = scale.highest > 0
                     ? weigh_cell (picture->activity->curve, column, row) / scale.highest
                     : 0;
  double match = scale.highest_match > 0
                     ? weigh_cell (picture->matches, column, row) / scale.highest_match
                     : 0;
  TfColor warm = tf_color_mix (ground, scale.is_dark ? 0xc64600 : 0xffbe6f, MIN (level * 1.5, 1));

  if (match > 0)
    return tf_color_mix (ground, scale.is_dark ? 0xf0a8f5 : 0x613583, 0.35 + 0.65 * match);
  if (picture->matches != NULL)
    return tf_color_mix (ground, 0x808080, 0.4 * level);
  return tf_color_mix (warm, scale.is_dark ? 0xf9f06b : 0xa51d2d, level * level);
}

static GdkTexture *
paint_cells (const TfActivityPicture *picture, int width, int height)
{
  uint32_t *pixels = g_new (uint32_t, (size_t) width * (size_t) height);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels,
                                               (size_t) width * (size_t) height * sizeof *pixels);
  bool are_narrow = picture->viewport.width / (double) picture->activity->curve->round *
                        MIN_COLUMN_WIDTH >
                    width;
  int step = are_narrow ? MIN_COLUMN_WIDTH : 1;
  Scale scale = measure (picture);

  for (int left = 0; left < width; left += step)
    for (int row = 0; row < TF_SUBSECOND_ROWS; row++)
      {
        int64_t first = find_column (picture, left, width);
        int64_t last = MAX (find_column (picture, left + step, width) - 1, first);
        uint32_t color = 0xff000000U | choose_color (picture, scale,
                                                     choose_column (picture, first, last, row, row),
                                                     row);

        for (int y = row * height / TF_SUBSECOND_ROWS; y < (row + 1) * height / TF_SUBSECOND_ROWS;
             y++)
          for (int x = left; x < MIN (left + step, width); x++)
            pixels[y * width + x] = color;
      }
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes,
                                 (size_t) width * sizeof *pixels);
}

/* The columns from @first up to @end, between two shares of their height. */
static graphene_rect_t
place (const TfActivityPicture *picture, graphene_rect_t area, int64_t first, int64_t end,
       double top, double bottom)
{
  double round = (double) picture->activity->curve->round;
  double width = (double) area.size.width;
  double left = CLAMP (((double) first * round - picture->viewport.start) /
                           picture->viewport.width * width,
                       -100, width + 100);
  double right = CLAMP (((double) end * round - picture->viewport.start) / picture->viewport.width *
                            width,
                        -100, width + 100);

  return GRAPHENE_RECT_INIT ((float) left, (float) top * area.size.height, (float) (right - left),
                             (float) (bottom - top) * area.size.height);
}

static void
draw_range (const TfActivityPicture *picture, TfPart part, GtkSnapshot *snapshot,
            graphene_rect_t area)
{
  TfTimeRange range = picture->ranges[part];
  int64_t round = picture->activity->curve->round;
  int64_t first = range.from / round;
  int64_t last = (range.to - 1) / round;
  double top = (double) (range.from - first * round) / (double) round;
  double bottom = (double) (range.to - last * round) / (double) round;
  GdkRGBA color = tf_activity_picture_get_color (picture, part);
  graphene_rect_t pieces[] = {
    place (picture, area, first, first + 1, top, first == last ? bottom : 1),
    place (picture, area, first + 1, MAX (last, first + 1), 0, 1),
    place (picture, area, last, last + 1, 0, first == last ? 0 : bottom),
  };
  GskRoundedRect outline;

  /* A range within one column is small, and gets a frame instead of a veil. */
  if (first == last)
    {
      graphene_rect_inset (&pieces[0], -2 * OUTLINE, -OUTLINE);
      gtk_snapshot_append_border (snapshot,
                                  gsk_rounded_rect_init_from_rect (&outline, &pieces[0], OUTLINE),
                                  (const float[]){ OUTLINE, OUTLINE, OUTLINE, OUTLINE },
                                  (const GdkRGBA[]){ color, color, color, color });
      return;
    }
  color.alpha = 0.4F;
  for (size_t i = 0; i < G_N_ELEMENTS (pieces); i++)
    gtk_snapshot_append_color (snapshot, &color, &pieces[i]);
}

void
tf_subsecond_draw (const TfActivityPicture *picture, GtkWidget *widget, GtkSnapshot *snapshot)
{
  graphene_rect_t area = tf_activity_picture_get_area (picture, widget);
  g_autoptr (GdkTexture) cells = NULL;

  if (area.size.width < 1 || area.size.height < 1)
    return;
  cells = paint_cells (picture, (int) area.size.width, (int) area.size.height);
  gtk_snapshot_append_texture (snapshot, cells, &area);
  tf_activity_draw_ruler (picture, widget, snapshot);
  for (TfPart part = TF_PART_BASE; part < TF_N_PARTS; part++)
    if (!tf_time_range_is_empty (picture->ranges[part]))
      draw_range (picture, part, snapshot, area);
}
