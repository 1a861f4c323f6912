#include "gui/views/timeline-view.h"

#include "gui/model/properties.h"
#include "render/chart.h"

struct _TfTimelineView {
  TfCanvas canvas;

  const TfTimeline *timeline; /* the scene's */
  GHashTable *collapsed;      /* the labels of tracks, which outlast a change of filters */
  TfIds heading_lines;
};

G_DEFINE_FINAL_TYPE (TfTimelineView, tf_timeline_view, TF_TYPE_CANVAS)

static TfChart
get_chart (TfTimelineView *self)
{
  TfCanvas *canvas = &self->canvas;

  return (TfChart){
    .scene = canvas->scene,
    .heading_lines = &self->heading_lines,
    .viewport = canvas->viewport,
    .width = gtk_widget_get_width (GTK_WIDGET (self)),
    .min_width = 1.0 / gtk_widget_get_scale_factor (GTK_WIDGET (self)),
    .lines = canvas->rows,
    .palette = &canvas->palette,
  };
}

/* The ruler has the first row, and one stays empty after the last. */
static void
arrange (TfCanvas *canvas)
{
  TfTimelineView *self = TF_TIMELINE_VIEW (canvas);
  double row_height = canvas->rows.row_height = tf_canvas_get_row_height (canvas);
  double range =
      MAX ((*tf_vector_last (&self->heading_lines) + 2) * row_height - canvas->rows.height, 0);
  double scroll = CLAMP (tf_navigator_get_scroll (canvas->navigator) * row_height, 0, range);

  canvas->rows.scroll = round (scroll) - row_height;
  tf_canvas_set_scroll (canvas, scroll, range);
  tf_canvas_invalidate (canvas);
}

static void
count_lines (TfTimelineView *self)
{
  self->heading_lines.length = 0;
  tf_vector_push (&self->heading_lines, 0);
  for (size_t i = 0; i < self->timeline->tracks.length; i++)
    {
      const TfTrack *track = &self->timeline->tracks.items[i];
      uint32_t next = self->heading_lines.items[i] + 1 +
                      (g_hash_table_contains (self->collapsed, track->label) ? 0 : track->n_rows);

      tf_vector_push (&self->heading_lines, next);
    }
  arrange (&self->canvas);
}

static void
toggle_track (TfTimelineView *self, uint32_t track)
{
  const char *label = self->timeline->tracks.items[track].label;

  if (!g_hash_table_remove (self->collapsed, label))
    g_hash_table_add (self->collapsed, g_strdup (label));
  count_lines (self);
}

static void
reveal (TfCanvas *canvas, uint32_t block)
{
  TfTimelineView *self = TF_TIMELINE_VIEW (canvas);
  uint32_t row = tf_timeline_find_row (self->timeline, block);
  uint32_t track = tf_timeline_find_track (self->timeline, row);
  double line = self->heading_lines.items[track] + 1 + row -
                self->timeline->tracks.items[track].first_row;
  double scroll = MAX (tf_navigator_get_scroll (canvas->navigator),
                       line + 3 - canvas->rows.height / canvas->rows.row_height);

  if (g_hash_table_contains (self->collapsed, self->timeline->tracks.items[track].label))
    toggle_track (self, track);
  tf_navigator_set_scroll (canvas->navigator, CLAMP (scroll, 0, line - 1));
}

static void
on_scene_changed (TfTimelineView *self)
{
  TfScene *scene = tf_navigator_get_scene (self->canvas.navigator);

  self->timeline = scene != NULL && scene->timeline != NULL && !scene->timeline->is_waterfall
                       ? scene->timeline
                       : NULL;
  tf_canvas_set_scene (&self->canvas, self->timeline != NULL ? scene : NULL);
  if (self->timeline == NULL)
    return;

  count_lines (self);
  tf_canvas_go_to_time_zoom (&self->canvas);
}

void
tf_timeline_view_set_navigator (TfTimelineView *self, TfNavigator *navigator)
{
  tf_canvas_set_navigator (&self->canvas, navigator);
  tf_object_watch (navigator, G_CALLBACK (on_scene_changed), self, "scene", NULL);
  tf_object_watch (navigator, G_CALLBACK (tf_canvas_follow_time_zoom), self, "time-zoom", NULL);
}

static void
scrolled (TfCanvas *canvas, double value)
{
  tf_navigator_set_scroll (canvas->navigator, value / canvas->rows.row_height);
}

static void
paint (TfCanvas *canvas, cairo_surface_t *surface)
{
  TfChart chart = get_chart (TF_TIMELINE_VIEW (canvas));

  tf_chart_lay_out (&chart, &canvas->boxes);
  tf_chart_paint (&chart, &canvas->boxes, canvas->labels, surface);
}

static uint32_t
get_function (TfCanvas *canvas, uint32_t block)
{
  return canvas->scene->timeline->blocks[block].function;
}

static void
transform (TfCanvas *canvas, double factor, double x, double shift)
{
  double width = gtk_widget_get_width (GTK_WIDGET (canvas));

  tf_navigator_transform (canvas->navigator, TF_PART_WHOLE, factor, x / width, shift / width);
}

static bool
walk (TfCanvas *canvas, GtkDirectionType direction)
{
  const TfTimeline *timeline = canvas->scene->timeline;
  uint32_t block = tf_navigator_get_selected (canvas->navigator);
  int step = direction == GTK_DIR_RIGHT || direction == GTK_DIR_DOWN ? 1 : -1;

  if (timeline->n_blocks == 0)
    return false;

  if (block == TF_NONE)
    block = tf_timeline_bisect (timeline, 0, timeline->row_starts.items[1] - 1,
                                tf_navigator_get_time_zoom (canvas->navigator).from);
  else if (direction == GTK_DIR_LEFT || direction == GTK_DIR_RIGHT)
    block = tf_timeline_find_neighbor (timeline, block, step);
  else
    block = tf_timeline_find_vertical (timeline, block, step);

  if (block != TF_NONE)
    tf_navigator_reveal (canvas->navigator, TF_PART_WHOLE, block);
  return block != TF_NONE;
}

static bool
click_background (TfCanvas *canvas, graphene_point_t point)
{
  TfTimelineView *self = TF_TIMELINE_VIEW (canvas);
  TfChart chart = get_chart (self);
  uint32_t line = (double) point.y >= canvas->rows.row_height
                      ? tf_grid_find_row (&canvas->rows, (double) point.y)
                      : TF_NONE;
  uint32_t track = tf_chart_find_track (&chart, line);

  if (track >= self->timeline->tracks.length || self->heading_lines.items[track] != line)
    return false;
  toggle_track (self, track);
  return true;
}

static gboolean
toggle_selected_track (GtkWidget *widget, GVariant *arguments, void *data)
{
  TfTimelineView *self = TF_TIMELINE_VIEW (widget);
  uint32_t block = tf_navigator_get_selected (self->canvas.navigator);

  if (self->timeline == NULL || block == TF_NONE)
    return FALSE;
  toggle_track (self, tf_timeline_find_track (self->timeline,
                                              tf_timeline_find_row (self->timeline, block)));
  return TRUE;
}

static void
finalize (GObject *object)
{
  g_hash_table_unref (TF_TIMELINE_VIEW (object)->collapsed);
  tf_ids_clear (&TF_TIMELINE_VIEW (object)->heading_lines);
  G_OBJECT_CLASS (tf_timeline_view_parent_class)->finalize (object);
}

static void
tf_timeline_view_class_init (TfTimelineViewClass *klass)
{
  TfCanvasClass *canvas_class = &klass->parent_class;

  G_OBJECT_CLASS (klass)->finalize = finalize;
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

  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_space, 0, toggle_selected_track,
                                NULL);
}

static void
tf_timeline_view_init (TfTimelineView *self)
{
  self->canvas.rows.is_icicle = true;
  self->collapsed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}
