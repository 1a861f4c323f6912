#include "gui/views/waterfall-view.h"

#include "gui/model/properties.h"
#include "gui/widgets/helpers.h"
#include "render/waterfall.h"

#define EXTRA_ROW_HEIGHT 4

struct _TfWaterfallView {
  TfCanvas canvas;

  TfWaterfallLines lines; /* of the scene's timeline */
  bool must_reveal;       /* the selected span, as soon as the view has a height */
};

G_DEFINE_FINAL_TYPE (TfWaterfallView, tf_waterfall_view, TF_TYPE_CANVAS)

static TfWaterfall
get_waterfall (TfWaterfallView *self)
{
  return (TfWaterfall){
    .scene = self->canvas.scene,
    .lines = &self->lines,
    .viewport = self->canvas.viewport,
    .width = gtk_widget_get_width (GTK_WIDGET (self)),
    .grid = self->canvas.rows,
    .palette = &self->canvas.palette,
  };
}

/* The ruler has the first row, and one stays empty after the last. */
static void
arrange (TfCanvas *canvas)
{
  double row_height = tf_canvas_get_row_height (canvas) + EXTRA_ROW_HEIGHT;
  double n_rows = (double) TF_WATERFALL_VIEW (canvas)->lines.blocks.length + 2;
  double range = MAX (n_rows * row_height - canvas->rows.height, 0);
  double scroll = CLAMP (tf_navigator_get_scroll (canvas->navigator) * row_height, 0, range);

  canvas->rows.row_height = row_height;
  canvas->rows.scroll = round (scroll) - row_height;
  tf_canvas_set_scroll (canvas, scroll, range);
  tf_canvas_invalidate (canvas);
}

static void
scrolled (TfCanvas *canvas, double value)
{
  tf_navigator_set_scroll (canvas->navigator, value / canvas->rows.row_height);
}

static void
reveal (TfCanvas *canvas, uint32_t block)
{
  TfWaterfallLines *lines = &TF_WATERFALL_VIEW (canvas)->lines;
  double scroll = tf_navigator_get_scroll (canvas->navigator);
  double line;

  tf_waterfall_lines_uncover (lines, block);
  arrange (canvas);

  line = lines->of_block.items[block];
  if (canvas->rows.height == 0)
    {
      TF_WATERFALL_VIEW (canvas)->must_reveal = true;
      return;
    }
  scroll = MAX (scroll, line + 3 - canvas->rows.height / canvas->rows.row_height);
  tf_navigator_set_scroll (canvas->navigator, CLAMP (scroll, 0, MAX (line - 1, 0)));
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TfWaterfallView *self = TF_WATERFALL_VIEW (widget);
  bool must_reveal = self->must_reveal && self->canvas.scene != NULL;

  GTK_WIDGET_CLASS (tf_waterfall_view_parent_class)
      ->size_allocate (widget, width, height, baseline);
  self->must_reveal = false;
  if (must_reveal && tf_navigator_get_selected (self->canvas.navigator) != TF_NONE)
    reveal (&self->canvas, tf_navigator_get_selected (self->canvas.navigator));
}

/* A selection that goes out of sight moves to the line that has swallowed it. */
static bool
toggle_equal_calls (TfWaterfallView *self, uint32_t block)
{
  TfNavigator *navigator = self->canvas.navigator;
  uint32_t selected = tf_navigator_get_selected (navigator);

  if (!tf_waterfall_lines_toggle (&self->lines, block))
    return false;
  if (selected != TF_NONE && self->lines.of_block.items[selected] == TF_NONE)
    tf_navigator_select (navigator, block);
  arrange (&self->canvas);
  return true;
}

static void
on_scene_changed (TfWaterfallView *self)
{
  TfScene *scene = tf_navigator_get_scene (self->canvas.navigator);
  bool is_waterfall = scene != NULL && scene->timeline != NULL && scene->timeline->is_waterfall;

  if (!is_waterfall)
    tf_waterfall_lines_clear (&self->lines);
  else if (scene->timeline != self->lines.timeline)
    tf_waterfall_lines_fill (&self->lines, scene->timeline);

  tf_canvas_set_scene (&self->canvas, is_waterfall ? scene : NULL);
  if (!is_waterfall)
    return;
  if (tf_navigator_get_selected (self->canvas.navigator) != TF_NONE)
    tf_waterfall_lines_uncover (&self->lines, tf_navigator_get_selected (self->canvas.navigator));
  arrange (&self->canvas);
  tf_canvas_go_to_time_zoom (&self->canvas);
}

void
tf_waterfall_view_set_navigator (TfWaterfallView *self, TfNavigator *navigator)
{
  tf_canvas_set_navigator (&self->canvas, navigator);
  tf_object_watch (navigator, G_CALLBACK (on_scene_changed), self, "scene", NULL);
  tf_object_watch (navigator, G_CALLBACK (tf_canvas_follow_time_zoom), self, "time-zoom", NULL);
}

static void
paint (TfCanvas *canvas, cairo_surface_t *surface)
{
  TfWaterfall waterfall = get_waterfall (TF_WATERFALL_VIEW (canvas));

  tf_waterfall_lay_out (&waterfall, &canvas->boxes);
  tf_waterfall_paint (&waterfall, &canvas->boxes, canvas->labels, surface);
}

/* Each span lights up alone, since equal ones stand side by side. */
static uint32_t
get_function (TfCanvas *canvas, uint32_t block)
{
  return block;
}

static void
transform (TfCanvas *canvas, double factor, double x, double shift)
{
  TfWaterfall waterfall = get_waterfall (TF_WATERFALL_VIEW (canvas));
  double width = tf_waterfall_get_bars_width (&waterfall);
  double pivot = (x - tf_waterfall_get_bars_left (&waterfall)) / width;

  tf_navigator_transform (canvas->navigator, TF_PART_WHOLE, factor, CLAMP (pivot, 0, 1),
                          shift / width);
}

static bool
walk (TfCanvas *canvas, GtkDirectionType direction)
{
  TfWaterfallLines *lines = &TF_WATERFALL_VIEW (canvas)->lines;
  uint32_t block = tf_navigator_get_selected (canvas->navigator);
  int step = direction == GTK_DIR_RIGHT || direction == GTK_DIR_DOWN ? 1 : -1;

  if (block == TF_NONE)
    block = 0;
  else if (direction == GTK_DIR_LEFT || direction == GTK_DIR_RIGHT)
    block = tf_waterfall_lines_find_neighbor (lines, block, step);
  else
    block = tf_waterfall_lines_find_vertical (lines, block, step);
  if (block == TF_NONE)
    return false;

  /* However short a span is, its line can be seen, so there is no need to zoom. */
  tf_navigator_select (canvas->navigator, block);
  reveal (canvas, block);
  return true;
}

static bool
click_background (TfCanvas *canvas, graphene_point_t point)
{
  TfWaterfallView *self = TF_WATERFALL_VIEW (canvas);
  TfWaterfall waterfall = get_waterfall (self);
  uint32_t line = tf_grid_find_row (&canvas->rows, (double) point.y);
  uint32_t block;

  if ((double) point.y < canvas->rows.row_height || line >= self->lines.blocks.length)
    return false;
  block = self->lines.blocks.items[line];
  if ((double) point.x > tf_waterfall_get_indent (&waterfall, block) + TF_EXPANDER_WIDTH ||
      !toggle_equal_calls (self, block))
    tf_navigator_select (canvas->navigator, block);
  return true;
}

static gboolean
toggle_selected (GtkWidget *widget, GVariant *arguments, void *data)
{
  TfWaterfallView *self = TF_WATERFALL_VIEW (widget);
  uint32_t block = self->canvas.scene != NULL ? tf_navigator_get_selected (self->canvas.navigator)
                                              : TF_NONE;

  return block != TF_NONE && toggle_equal_calls (self, block);
}

/* The picture is transparent, so this shows through it. */
static void
draw_selected_line (TfWaterfallView *self, GtkSnapshot *snapshot)
{
  const TfGrid *rows = &self->canvas.rows;
  uint32_t block = tf_navigator_get_selected (self->canvas.navigator);
  GdkRGBA color = tf_color_to_rgba (TF_COLOR_BASE_SIDE, 0.16F);
  double top;

  if (block == TF_NONE || self->lines.of_block.items[block] == TF_NONE)
    return;
  top = round (self->lines.of_block.items[block] * rows->row_height - rows->scroll);
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (0, (float) top,
                                                  (float) gtk_widget_get_width (GTK_WIDGET (self)),
                                                  (float) rows->row_height));
}

static void
draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TfWaterfallView *self = TF_WATERFALL_VIEW (widget);

  if (self->canvas.scene != NULL)
    draw_selected_line (self, snapshot);
  GTK_WIDGET_CLASS (tf_waterfall_view_parent_class)->snapshot (widget, snapshot);
}

static void
finalize (GObject *object)
{
  TfWaterfallView *self = TF_WATERFALL_VIEW (object);

  tf_waterfall_lines_clear (&self->lines);

  G_OBJECT_CLASS (tf_waterfall_view_parent_class)->finalize (object);
}

static void
tf_waterfall_view_class_init (TfWaterfallViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TfCanvasClass *canvas_class = &klass->parent_class;

  G_OBJECT_CLASS (klass)->finalize = finalize;

  widget_class->snapshot = draw;
  widget_class->size_allocate = allocate;
  canvas_class->arrange = arrange;
  canvas_class->scrolled = scrolled;
  canvas_class->paint = paint;
  canvas_class->get_function = get_function;
  canvas_class->update_scroll = arrange;
  canvas_class->reveal = reveal;
  canvas_class->transform = transform;
  canvas_class->walk = walk;
  canvas_class->click_background = click_background;
  canvas_class->n_fixed_rows = 1;

  gtk_widget_class_add_binding (widget_class, GDK_KEY_space, 0, toggle_selected, NULL);
}

static void
tf_waterfall_view_init (TfWaterfallView *self)
{
  self->canvas.rows.is_icicle = true;
  self->canvas.click = TF_CLICK_SELECTS_THEN_ZOOMS;
}
