/* Writes a poster as one SVG file, with real text, tooltips, zoom and search. cairo's own SVG
 * surface would turn the text into outlines. */

#include "export/poster.h"

#include "export/resources.h"
#include "query/describe.h"
#include "render/short-name.h"

/* Narrower than anything that shows, so that zooming in has detail to reveal. */
#define MIN_BOX_WIDTH 0.1

/* svg.js fits labels by the same measures. */
#define LABEL_PADDING 4
#define CHARACTER_WIDTH 6.6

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
  GString *short_name;
} Writer;

static void
write_text (FILE *output, TfText text)
{
  for (size_t i = 0; i < text.length; i++)
    {
      TfText rest = tf_text_skip (text, i);

      if (text.data[i] != '\0' && strchr ("<>&\"", text.data[i]) != NULL)
        fprintf (output, "&#%d;", text.data[i]);
      else if (tf_text_has_prefix (rest, TF_TEXT ("\xef\xbf\xbe")) ||
               tf_text_has_prefix (rest, TF_TEXT ("\xef\xbf\xbf")))
        {
          /* XML cannot hold these two characters in any form. */
          fputs ("\uFFFD", output);
          i += 2;
        }
      else
        fputc_unlocked (text.data[i], output);
    }
}

/* printf would use the locale's decimal point. */
static TfNumberText
format_pixels (double pixels)
{
  return tf_fraction_format ((uint64_t) llround (MAX (pixels, 0) * 1000), 1000, 3);
}

static void
write_line (const Writer *writer, const char *attributes, double x, double y, const char *text)
{
  g_autofree char *clean = tf_text_repair (tf_text (text));

  fprintf (writer->output, "<text %s x=\"%s\" y=\"%s\">", attributes, format_pixels (x).text,
           format_pixels (y).text);
  write_text (writer->output, tf_text (clean));
  fputs ("</text>\n", writer->output);
}

static void
write_fill (FILE *output, TfSwatch swatch)
{
  if (swatch.stripes == TF_STRIPES_NONE)
    fprintf (output, " fill=\"#%06x\"", swatch.fill);
  else
    fprintf (output, " fill=\"url(#stripes-%d-%06x)\"", swatch.stripes, swatch.fill);
}

/* The whole name if it fits, else the function's own name, else as much of that as fits. */
static void
write_label (FILE *output, TfText name, TfText own, double width)
{
  glong room = (glong) ((width - 2 * LABEL_PADDING) / CHARACTER_WIDTH);

  if (room < 3)
    return;
  if (name.length > (size_t) room * 4 || g_utf8_strlen (name.data, (gssize) name.length) > room)
    name = own;
  if (g_utf8_strlen (name.data, (gssize) name.length) <= room)
    write_text (output, name);
  else
    {
      write_text (output,
                  tf_text_between (name.data, g_utf8_offset_to_pointer (name.data, room - 1)));
      fputs ("…", output);
    }
}

static void
write_box (const Writer *writer, const TfPosterGraph *graph, const TfBox *box)
{
  const TfView *view = writer->poster->scene->view;
  double top = tf_poster_get_row_top (writer->poster, box->row);
  FILE *output = writer->output;
  bool is_frame = box->kind == TF_BOX_FRAME;
  TfText name = tf_poster_get_label (graph, box);
  TfText own = tf_name_shorten (writer->short_name, name);
  g_autofree char *weights = is_frame ? tf_describe_weights (view, box->node, "\n")
                                      : g_strdup (_ ("Frames too narrow to draw"));
  double width = box->right - box->left;

  fprintf (output, "<g data-row=\"%u\"", box->row);
  if (is_frame && writer->poster->n_graphs > 1)
    fprintf (output, " data-node=\"%u\"", box->node);
  if (!tf_text_equal (own, name))
    {
      fputs (" data-own=\"", output);
      write_text (output, own);
      fputc ('"', output);
    }
  fputs ("><title>", output);
  write_text (output, name);
  fputc ('\n', output);
  write_text (output, tf_text (weights));

  fprintf (output, "</title><rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%d\"",
           format_pixels (box->left).text, format_pixels (top).text, format_pixels (width).text,
           TF_POSTER_ROW_HEIGHT - 1);
  write_fill (output, tf_picture_get_swatch (&graph->picture, box));
  fprintf (output, "/><text x=\"%s\" y=\"%s\">", format_pixels (box->left + LABEL_PADDING).text,
           format_pixels (top + TF_POSTER_ROW_HEIGHT - 5).text);
  write_label (output, name, own, width);
  fputs ("</text></g>\n", output);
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
           format_pixels (poster->top).text);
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

      fprintf (output, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"",
               format_pixels (area.x).text, format_pixels (area.y).text,
               format_pixels (area.width).text, format_pixels (area.height).text);
      write_fill (output, poster->swatches.items[i].swatch);
      fputs ("/>\n", output);
    }
  fputs ("</g>\n", output);
}

static void
write_attribute (FILE *output, const char *name, const char *value)
{
  fprintf (output, " %s=\"", name);
  write_text (output, tf_text (value));
  fputc ('"', output);
}

static void
write_script (FILE *output)
{
  g_autoptr (GBytes) script = g_resource_lookup_data (tf_export_get_resource (), "/export/svg.js",
                                                      G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  fprintf (output, "<script><![CDATA[\n%s]]></script>\n",
           (const char *) g_bytes_get_data (script, NULL));
}

static void
write_document (const Writer *writer)
{
  const TfPoster *poster = writer->poster;
  FILE *output = writer->output;
  TfNumberText width = format_pixels (poster->width);
  TfNumberText height = format_pixels (poster->height + TF_POSTER_LINE_HEIGHT);

  fputs ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", output);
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
      fprintf (output, "<g class=\"frames\" transform=\"translate(%s)\">\n",
               format_pixels (graph->left).text);
      for (size_t i = 0; i < graph->boxes.length; i++)
        write_box (writer, graph, &graph->boxes.items[i]);
      fputs ("</g>\n", output);
    }
  write_heading (writer);
  write_script (output);
  fputs ("</svg>\n", output);
}

static bool
write_view (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  g_autoptr (GString) short_name = g_string_new (NULL);
  g_auto (TfPoster) poster = { 0 };

  tf_poster_fill (&poster, view, settings, MIN_BOX_WIDTH);
  write_document (&(Writer){ output, &poster, short_name });
  return true;
}

const TfExporter tf_exporter_svg = { "svg", N_ ("Interactive SVG"), { ".svg" }, true, write_view };
