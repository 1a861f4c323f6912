/* Times a 1920×1080 picture while zooming into a profile and out again: Tailfire's, and the same
 * boxes drawn the usual way, with cairo's rectangles and a new PangoLayout for each label. */

#include "import/load.h"
#include "render/painter.h"
#include "render/scene.h"
#include "times.h"

#include <math.h>

#define WIDTH 1920
#define HEIGHT 1080
#define ROW_HEIGHT 20
#define N_FRAMES 400
#define ZOOM_PER_FRAME 1.02

static void
paint_usually (const TfPicture *picture, const TfBoxes *boxes, PangoContext *context,
               cairo_surface_t *surface)
{
  cairo_t *cr = cairo_create (surface);

  for (const TfBox *box = boxes->items; box < boxes->items + boxes->length; box++)
    {
      cairo_rectangle_t area = tf_grid_place (&picture->rows, box, 1);
      TfSwatch swatch = tf_picture_get_swatch (picture, box);
      g_autoptr (PangoLayout) layout = NULL;

      tf_color_set_source (cr, swatch.fill);
      cairo_rectangle (cr, area.x, area.y, area.width, area.height);
      cairo_fill (cr);
      if (box->kind != TF_BOX_FRAME || box->node == TF_ROOT || area.width < ROW_HEIGHT)
        continue;

      layout = pango_layout_new (context);
      pango_layout_set_text (layout, tf_shape_get_function (picture->shape, box->node)->name.data,
                             -1);
      pango_layout_set_width (layout, pango_units_from_double (area.width));
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
      tf_color_set_source (cr, swatch.ink);
      cairo_move_to (cr, area.x, area.y);
      pango_cairo_show_layout (cr, layout);
    }
  cairo_destroy (cr);
}

static void
zoom (const TfScene *scene, PangoContext *context, bool is_usual)
{
  TfLayout layout = { scene->arrangements[TF_PART_WHOLE], .width = WIDTH, .min_width = 1,
                      .end_row = HEIGHT / ROW_HEIGHT };
  TfLabels *labels = tf_labels_new (context);
  TfPalette palette;
  TfPicture picture = { scene->view->shape, .palette = &palette, .root_label = "All",
                        .rows = { .row_height = ROW_HEIGHT, .height = HEIGHT } };
  TfBoxes boxes = { 0 };
  Times times = { 0 };

  tf_palette_init (&palette, (TfStyle){ 0 });
  for (int i = 0; i < N_FRAMES; i++)
    {
      double share = pow (ZOOM_PER_FRAME, -MIN (i, N_FRAMES - i));
      double start = get_now ();
      cairo_surface_t *surface = tf_picture_create_surface (WIDTH, HEIGHT);

      layout.viewport = tf_arrangement_get_viewport (layout.arrangement,
                                                     (TfZoom){ TF_ROOT, (1 - share) / 2,
                                                               (1 + share) / 2 });
      tf_layout_run (&layout, &boxes);
      if (is_usual)
        paint_usually (&picture, &boxes, context, surface);
      else
        tf_picture_paint (&picture, &boxes, labels, surface);
      cairo_surface_destroy (surface);
      tf_vector_push (&times, get_now () - start);
    }
  times_print (&times, is_usual ? "usual" : "tailfire");
  tf_boxes_clear (&boxes);
  tf_labels_free (labels);
}

int
main (int argc, char **argv)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell 10");
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_autoptr (TfOptions) options = tf_options_new ();
  g_auto (TfWarnings) warnings = { 0 };
  g_autoptr (TfRecording) recording = NULL;
  g_autoptr (TfView) view = NULL;
  g_autoptr (TfScene) scene = NULL;

  g_ptr_array_add (inputs, tf_input_new_for_path (argc == 2 ? argv[1] : ""));
  recording = tf_load (inputs, &(TfReadSettings){ 0 }, NULL, &warnings, NULL, NULL);
  if (recording == NULL)
    return EXIT_FAILURE;
  view = tf_view_new (recording, NULL, options, NULL, NULL, NULL);
  scene = tf_scene_new (view, (TfSceneSettings){ TF_ORDER_HEAVIEST }, NULL, NULL, NULL);

  pango_context_set_font_description (context, font);
  zoom (scene, context, false);
  zoom (scene, context, true);
  g_object_unref (context);
  return EXIT_SUCCESS;
}
