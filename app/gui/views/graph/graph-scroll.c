/* The graph's scrolling in depth. The position is the navigator's, and counts from the root, so the
 * root stays put when the graph gets deeper or turns over. */

#include "gui/views/graph/graph-private.h"

#include <math.h>

#define RECOUNT_MILLISECONDS 150

/* Rows to keep in view beyond a revealed one, and to leave empty beyond the deepest. */
#define SPARE_ROWS 1

static double
get_range (TfGraph *self)
{
  return MAX ((self->n_rows + SPARE_ROWS) * self->canvas.rows.row_height - self->canvas.rows.height,
              0);
}

void
tf_graph_scrolled (TfCanvas *canvas, double value)
{
  tf_navigator_set_scroll (canvas->navigator,
                           (canvas->rows.is_icicle ? value
                                                   : get_range (TF_GRAPH (canvas)) - value) /
                               canvas->rows.row_height);
}

/* Side by side, both graphs have the rows of the deeper, so that they scroll as one. */
static void
count_rows (TfGraph *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  TfZoom zoom = tf_navigator_get_zoom (self->canvas.navigator);
  TfBoxes none = { 0 };

  if (self->counted_width == width)
    return;

  self->counted_width = width;
  self->n_rows = 0;
  for (TfPart part = 0; part < TF_N_PARTS; part++)
    if ((part == TF_PART_WHOLE) == (self->part == TF_PART_WHOLE))
      {
        const TfArrangement *arrangement = self->canvas.scene->arrangements[part];
        TfLayout layout = tf_graph_get_layout (self,
                                               tf_arrangement_get_viewport (arrangement, zoom));
        uint32_t n_rows;

        layout.arrangement = arrangement;
        layout.width = width;
        layout.first_row = layout.end_row = TF_NONE;
        n_rows = tf_layout_run (&layout, &none);
        self->n_rows = MAX (self->n_rows, n_rows);
      }
}

void
tf_graph_update_scroll (TfGraph *self)
{
  double range;
  double scroll;

  if (self->canvas.scene == NULL)
    return;

  count_rows (self);
  range = get_range (self);
  scroll = CLAMP (tf_navigator_get_scroll (self->canvas.navigator) * self->canvas.rows.row_height,
                  0, range);
  if (self->canvas.rows.scroll != round (scroll))
    tf_canvas_invalidate (&self->canvas);
  self->canvas.rows.scroll = round (scroll);

  tf_canvas_set_scroll (&self->canvas, self->canvas.rows.is_icicle ? scroll : range - scroll,
                        range);
}

static gboolean
on_zoom_settled (void *data)
{
  TfGraph *self = data;

  self->recount_source = 0;
  tf_graph_recount_rows (self, false);
  return G_SOURCE_REMOVE;
}

/* Counting visits the rows out of view too, so during a gesture it waits for a pause. */
void
tf_graph_recount_rows (TfGraph *self, bool is_gradual)
{
  g_clear_handle_id (&self->recount_source, g_source_remove);
  if (is_gradual)
    self->recount_source = g_timeout_add (RECOUNT_MILLISECONDS, on_zoom_settled, self);
  else
    {
      self->counted_width = 0;
      tf_graph_update_scroll (self);
    }
}

void
tf_graph_scroll_to_node (TfGraph *self, uint32_t node)
{
  double row = tf_tree_get_depth (self->arrangement->shape->tree, node);
  double scroll = tf_navigator_get_scroll (self->canvas.navigator);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  scroll = MAX (scroll,
                row + 1 + SPARE_ROWS - self->canvas.rows.height / self->canvas.rows.row_height);
  tf_navigator_set_scroll (self->canvas.navigator, MAX (MIN (scroll, row - SPARE_ROWS), 0));
}
