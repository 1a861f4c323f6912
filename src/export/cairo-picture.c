/* Draws a poster with cairo, as PNG or PDF. */

#include "export/poster.h"

#include <cairo-pdf.h>

#define LABEL_PADDING 4
#define STRIPE_PERIOD 9

/* cairo's limit for an image, and that of PDF readers for a page. */
#define MAX_PNG_SIZE 32767
#define MAX_PDF_SIZE 14400

/* A PDF can be magnified, so it has narrower boxes too. */
#define MIN_PDF_BOX_WIDTH 0.25

static void
fill (cairo_t *cr, TfSwatch swatch, cairo_rectangle_t area)
{
  double slant = swatch.stripes == TF_STRIPES_RISING ? -area.height : area.height;

  cairo_rectangle (cr, area.x, area.y, area.width, area.height);
  tf_color_set_source (cr, swatch.fill);
  cairo_fill_preserve (cr);
  if (swatch.stripes == TF_STRIPES_NONE)
    {
      cairo_new_path (cr);
      return;
    }

  cairo_save (cr);
  cairo_clip (cr);
  for (int i = (int) floor ((area.x - area.height) / STRIPE_PERIOD);
       i * STRIPE_PERIOD < area.x + area.width + area.height; i++)
    {
      cairo_move_to (cr, i * STRIPE_PERIOD, area.y);
      cairo_rel_line_to (cr, slant, area.height);
    }
  tf_color_set_source (cr, swatch.stripe_fill);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
set_font (PangoContext *context, int size, PangoWeight weight)
{
  PangoFontDescription *font = pango_font_description_from_string ("sans-serif");

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_font_description_set_weight (font, weight);
  pango_context_set_font_description (context, font);
  pango_font_description_free (font);
}

static void
write_line (cairo_t *cr, PangoContext *context, const TfPosterText *text)
{
  g_autoptr (PangoLayout) layout = pango_layout_new (context);

  pango_layout_set_text (layout, text->text, -1);
  pango_layout_set_width (layout, pango_units_from_double (text->width));
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  tf_color_set_source (cr, TF_POSTER_INK);
  cairo_move_to (cr, text->x, text->baseline);
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (layout, 0));
}

static void
draw_graph (cairo_t *cr, const TfPoster *poster, const TfPosterGraph *graph, TfLabels *labels,
            double grain)
{
  for (const TfBox *box = graph->boxes.items; box < graph->boxes.items + graph->boxes.length; box++)
    {
      TfSwatch swatch = tf_picture_get_swatch (&graph->picture, box);
      double left = round ((double) box->left / grain) * grain;
      double width = MAX (round ((double) box->right / grain) * grain - left, grain);
      cairo_rectangle_t area = { graph->left + left, tf_poster_get_row_top (poster, box->row),
                                 width >= 3 ? width - grain : width, TF_POSTER_ROW_HEIGHT - 1 };

      fill (cr, swatch, area);
      tf_color_set_source (cr, swatch.ink);
      if (box->kind == TF_BOX_FRAME)
        tf_labels_draw (labels, cr, tf_poster_get_label (graph, box), area.x + LABEL_PADDING,
                        area.y + round ((area.height - tf_labels_get_height (labels)) / 2),
                        area.width - LABEL_PADDING * 1.5);
    }
}

/* A font map of its own lets this run on any thread. */
static void
draw (cairo_surface_t *surface, const TfPoster *poster, double grain)
{
  g_autoptr (PangoFontMap) fonts = pango_cairo_font_map_new ();
  PangoContext *context = pango_font_map_create_context (fonts);
  g_autoptr (TfLabels) labels = NULL;
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_t *cr = cairo_create (surface);

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_cairo_update_context (cr, context);
  fill (cr, (TfSwatch){ .fill = poster->palette.background },
        (cairo_rectangle_t){ 0, 0, poster->width, poster->height });

  set_font (context, TF_POSTER_TITLE_SIZE, PANGO_WEIGHT_BOLD);
  write_line (cr, context, &poster->title);
  set_font (context, TF_POSTER_FONT_SIZE, PANGO_WEIGHT_NORMAL);
  for (size_t i = 0; i < poster->texts.length; i++)
    write_line (cr, context, &poster->texts.items[i]);
  for (size_t i = 0; i < poster->swatches.length; i++)
    fill (cr, poster->swatches.items[i].swatch, poster->swatches.items[i].area);

  labels = tf_labels_new (context);
  for (size_t i = 0; i < poster->n_graphs; i++)
    draw_graph (cr, poster, &poster->graphs[i], labels, grain);
  cairo_destroy (cr);
  g_object_unref (context);
}

/* Whoever opened the stream finds out whether writing failed. */
static cairo_status_t
write_bytes (void *output, const unsigned char *data, unsigned length)
{
  fwrite (data, 1, length, output);
  return CAIRO_STATUS_SUCCESS;
}

static bool
check_size (const TfPoster *poster, int limit, GError **error)
{
  if (poster->width > limit || poster->height > limit)
    return tf_fail (
        error, TF_ERROR_OUTPUT,
        _ ("the picture would be %.0f × %.0f pixels, and this format allows %d; limit the depth, or write an SVG"),
        poster->width, poster->height, limit);
  return true;
}

static bool
close_surface (cairo_surface_t *surface, GError **error)
{
  cairo_status_t status;

  cairo_surface_finish (surface);
  status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    return tf_fail (error, TF_ERROR_OUTPUT, _ ("cannot draw the picture: %s"),
                    cairo_status_to_string (status));
  return true;
}

static bool
write_png (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  g_auto (TfPoster) poster = { 0 };
  cairo_surface_t *surface;

  tf_poster_fill (&poster, view, settings, 1);
  if (!check_size (&poster, MAX_PNG_SIZE, error))
    return false;
  surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) poster.width,
                                        (int) poster.height);
  draw (surface, &poster, 1);
  cairo_surface_write_to_png_stream (surface, write_bytes, output);
  return close_surface (surface, error);
}

static bool
write_pdf (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  g_auto (TfPoster) poster = { 0 };
  cairo_surface_t *surface;

  tf_poster_fill (&poster, view, settings, MIN_PDF_BOX_WIDTH);
  if (!check_size (&poster, MAX_PDF_SIZE, error))
    return false;
  surface = cairo_pdf_surface_create_for_stream (write_bytes, output, poster.width, poster.height);
  draw (surface, &poster, MIN_PDF_BOX_WIDTH);
  return close_surface (surface, error);
}

const TfExporter tf_exporter_png = {
  .name = "png",
  .description = N_ ("PNG Picture"),
  .endings = { ".png" },
  .is_picture = true,
  .write = write_png,
};
const TfExporter tf_exporter_pdf = {
  .name = "pdf",
  .description = N_ ("PDF Picture"),
  .endings = { ".pdf" },
  .is_picture = true,
  .write = write_pdf,
};
