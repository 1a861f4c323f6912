/* Writes a poster as one SVG file, with real text, tooltips, zoom and search. cairo's own SVG
 * surface would turn the text into outlines. */

#include "export/svg.h"

#include "export/markup.h"
#include "export/poster.h"
#include "export/resources.h"
#include "export/svg-boxes.h"

/* Narrower than anything that shows, so that zooming in has detail to reveal. */
#define MIN_BOX_WIDTH 0.1

#define STYLE                                                         \
  "text { font: 12px sans-serif; fill: #241f31; white-space: pre }\n" \
  "#title { font-size: 17px; font-weight: bold }\n"                   \
  ".control { fill: #1c71d8; cursor: pointer }\n"                     \
  ".frames g { cursor: pointer }\n"                                   \
  ".frames text { pointer-events: none }\n"                           \
  ".frames g:hover rect { stroke: #241f31 }\n"                        \
  ".dimmed rect { opacity: 0.25 }\n"                                  \
  ".hidden { display: none }\n"

typedef struct {
  FILE *output;
  const TfPoster *poster;
} Writer;

static void
write_line (const Writer *writer, const char *attributes, double x, double y, const char *text)
{
  g_autofree char *clean = tf_text_repair (tf_text (text));

  fprintf (writer->output, "<text %s x=\"%s\" y=\"%s\">", attributes, tf_svg_format_pixels (x).text,
           tf_svg_format_pixels (y).text);
  tf_markup_write_text (writer->output, tf_text (clean));
  fputs ("</text>\n", writer->output);
}

static void
write_pattern (FILE *output, TfSwatch swatch, GHashTable *written)
{
  if (swatch.stripes == TF_STRIPES_NONE ||
      !g_hash_table_add (written, GUINT_TO_POINTER (swatch.fill << 2 | swatch.stripes)))
    return;
  fprintf (
      output,
      "<pattern id=\"stripes-%d-%06x\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(%d)\">"
      "<rect width=\"6\" height=\"6\" fill=\"#%06x\"/><rect width=\"2\" height=\"6\" fill=\"#%06x\"/></pattern>\n",
      swatch.stripes, swatch.fill, swatch.stripes == TF_STRIPES_RISING ? 45 : -45, swatch.fill,
      swatch.stripe_fill);
}

static void
write_patterns (const Writer *writer)
{
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);
  const TfPoster *poster = writer->poster;

  fputs ("<defs>\n", writer->output);
  for (const TfPosterGraph *graph = poster->graphs; graph < poster->graphs + poster->n_graphs;
       graph++)
    for (size_t i = 0; i < graph->boxes.length && poster->scene->view->is_comparison; i++)
      write_pattern (writer->output,
                     tf_picture_get_swatch (&graph->picture, &graph->boxes.items[i]), written);
  for (size_t i = 0; i < poster->swatches.length; i++)
    write_pattern (writer->output, poster->swatches.items[i].swatch, written);
  fputs ("</defs>\n", writer->output);
}

static void
write_heading (const Writer *writer)
{
  const TfPoster *poster = writer->poster;
  FILE *output = writer->output;

  fprintf (output, "<g id=\"heading\"><rect width=\"100%%\" height=\"%s\" fill=\"#ffffff\"/>\n",
           tf_svg_format_pixels (poster->top).text);
  write_line (writer, "id=\"title\"", poster->title.x, poster->title.baseline, poster->title.text);
  write_line (writer, "id=\"search\" class=\"control\" text-anchor=\"end\"",
              poster->width - TF_POSTER_MARGIN, poster->title.baseline, _ ("Search"));
  write_line (writer, "id=\"reset\" class=\"control hidden\" text-anchor=\"end\"",
              poster->width - TF_POSTER_MARGIN, poster->title.baseline + TF_POSTER_LINE_HEIGHT,
              _ ("Reset Zoom"));

  for (const TfPosterText *text = poster->texts.items;
       text < poster->texts.items + poster->texts.length; text++)
    write_line (writer, "", text->x, text->baseline, text->text);
  for (size_t i = 0; i < poster->swatches.length; i++)
    {
      cairo_rectangle_t area = poster->swatches.items[i].area;
      g_autoptr (GString) fill = g_string_new (NULL);

      tf_svg_append_fill (fill, poster->swatches.items[i].swatch);
      fprintf (output, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\"/>\n",
               tf_svg_format_pixels (area.x).text, tf_svg_format_pixels (area.y).text,
               tf_svg_format_pixels (area.width).text, tf_svg_format_pixels (area.height).text,
               fill->str);
    }
  fputs ("</g>\n", output);
}

static void
write_attribute (FILE *output, const char *name, const char *value)
{
  fprintf (output, " %s=\"", name);
  tf_markup_write_text (output, tf_text (value));
  fputc ('"', output);
}

GBytes *
tf_svg_get_script (void)
{
  return g_resource_lookup_data (tf_export_get_resource (), "/export/svg.js",
                                 G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

/* It leaves the element open. */
static void
write_picture (const Writer *writer)
{
  const TfMetric *metric = tf_view_get_metric (writer->poster->scene->view);
  const TfPoster *poster = writer->poster;
  FILE *output = writer->output;
  TfNumberText width = tf_svg_format_pixels (poster->width);
  TfNumberText height = tf_svg_format_pixels (poster->height + TF_POSTER_LINE_HEIGHT);

  fprintf (
      output,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\"",
      width.text, height.text, width.text, height.text);
  write_attribute (output, "data-prompt", _ ("Search frames with a regular expression:"));
  /* Translators: in an exported picture; {share} stays as it is, and becomes a percentage. */
  write_attribute (output, "data-matched", _ ("Matches cover {share} of all"));
  write_attribute (output, "data-invalid", _ ("Invalid pattern"));
  fprintf (output,
           ">\n<style>\n%s</style>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
           STYLE);

  write_patterns (writer);
  write_line (writer, "id=\"status\"", TF_POSTER_MARGIN, poster->bottom + TF_POSTER_LINE_HEIGHT - 2,
              "");
  for (const TfPosterGraph *graph = poster->graphs; graph < poster->graphs + poster->n_graphs;
       graph++)
    {
      fprintf (output, "<g class=\"frames\" transform=\"translate(%s)\"",
               tf_svg_format_pixels (graph->left).text);
      write_attribute (output, "data-metric", metric->name);
      write_attribute (output, "data-unit", metric->unit->name);
      if (poster->scene->view->is_comparison)
        write_attribute (output, "data-comparison", "true");

      fputs (">\n", output);

      tf_svg_write_boxes (output, poster, graph);
      fputs ("</g>\n", output);
    }
  write_heading (writer);
}

void
tf_svg_write_element (FILE *output, TfView *view, const TfExportSettings *settings)
{
  g_auto (TfPoster) poster = { 0 };

  tf_poster_fill (&poster, view, settings, MIN_BOX_WIDTH);
  write_picture (&(Writer){ output, &poster });
  fputs ("</svg>\n", output);
}

static bool
write_view (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  g_autoptr (GBytes) script = tf_svg_get_script ();
  g_auto (TfPoster) poster = { 0 };

  tf_poster_fill (&poster, view, settings, MIN_BOX_WIDTH);
  fputs ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", output);
  write_picture (&(Writer){ output, &poster });
  fprintf (output, "<script><![CDATA[\n%s]]></script>\n</svg>\n",
           (const char *) g_bytes_get_data (script, NULL));
  return true;
}

const TfExporter tf_exporter_svg = {
  .name = "svg",
  .description = N_ ("Interactive SVG"),
  .endings = { ".svg" },
  .is_picture = true,
  .write = write_view,
};
