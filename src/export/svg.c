/* Writes a poster as one SVG file, with real text, tooltips, zoom and search. cairo's own SVG
 * surface would turn the text into outlines. */

#include "export/svg.h"

#include "analysis/describe.h"
#include "base/workers.h"
#include "export/poster.h"
#include "export/resources.h"
#include "io/output.h"
#include "render/short-name.h"

/* Narrower than anything that shows, so that zooming in has detail to reveal. */
#define MIN_BOX_WIDTH 0.1

/* svg.js fits labels by the same measures. */
#define LABEL_PADDING 4
#define CHARACTER_WIDTH 6.6

#define BOXES_PER_JOB 6000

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

/* Writes some boxes into memory, on any thread. */
typedef struct {
  const TfPoster *poster;
  const TfPosterGraph *graph;
  size_t first;
  TfBuffer buffer;

  const char *too_narrow;
  GString *short_name;
  GHashTable *descriptions; /* by the weights that they describe, as most frames share those */
} BoxWriter;

void
tf_markup_write_text (FILE *output, TfText text)
{
  /* XML cannot hold U+FFFE and U+FFFF in any form. */
  static const bool is_special[UINT8_MAX + 1] = {
    ['<'] = 1, ['>'] = 1, ['&'] = 1, ['"'] = 1, [0xef] = 1
  };
  const char *plain = text.data;

  for (; text.length > 0; text = tf_text_skip (text, 1))
    {
      uint8_t byte = (uint8_t) text.data[0];

      if (!is_special[byte] ||
          (byte == 0xef && !tf_text_has_prefix (text, TF_TEXT ("\xef\xbf\xbe")) &&
           !tf_text_has_prefix (text, TF_TEXT ("\xef\xbf\xbf"))))
        continue;
      fwrite_unlocked (plain, 1, (size_t) (text.data - plain), output);
      if (byte != 0xef)
        fputs_unlocked ((const char[]){ '&', '#', (char) ('0' + byte / 10),
                                        (char) ('0' + byte % 10), ';', '\0' },
                        output);
      else
        {
          fputs_unlocked ("\uFFFD", output);
          text = tf_text_skip (text, 2);
        }
      plain = text.data + 1;
    }
  fwrite_unlocked (plain, 1, (size_t) (text.data - plain), output);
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
  tf_markup_write_text (writer->output, tf_text (clean));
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
    tf_markup_write_text (output, name);
  else
    {
      tf_markup_write_text (output,
                            tf_text_between (name.data,
                                             g_utf8_offset_to_pointer (name.data, room - 1)));
      fputs ("…", output);
    }
}

static const char *
describe_box (const BoxWriter *writer, const TfBox *box)
{
  const TfView *view = writer->poster->scene->view;
  const TfWeights *other = view->other.weights;
  const TfWeights *base = view->is_comparison ? view->base.weights : other;
  const int64_t weights[] = { base->total[box->node], base->self[box->node],
                              other->total[box->node], other->self[box->node],
                              box->node == TF_ROOT };
  g_autoptr (GBytes) key = g_bytes_new (weights, sizeof weights);
  char *text = g_hash_table_lookup (writer->descriptions, key);

  if (text == NULL)
    {
      text = tf_describe_weights (view, box->node, "\n");
      g_hash_table_insert (writer->descriptions, g_steal_pointer (&key), text);
    }
  return text;
}

/* A picture has hundreds of thousands of these, for which printf() is slow. */
static void
write_number (FILE *output, const char *before, double number)
{
  fputs_unlocked (before, output);
  fputs_unlocked (format_pixels (number).text, output);
}

static void
write_box (const BoxWriter *writer, const TfBox *box)
{
  const TfView *view = writer->poster->scene->view;
  const TfPosterGraph *graph = writer->graph;
  double top = tf_poster_get_row_top (writer->poster, box->row);
  FILE *output = writer->buffer.stream;
  bool is_frame = box->kind == TF_BOX_FRAME;
  TfText name = tf_poster_get_label (graph, box);
  TfText own = tf_name_shorten (writer->short_name, name);
  const char *weights = is_frame ? describe_box (writer, box) : writer->too_narrow;
  double width = box->right - box->left;

  write_number (output, "<g data-row=\"", box->row);
  if (is_frame && writer->poster->n_graphs > 1)
    write_number (output, "\" data-node=\"", box->node);
  if (is_frame && !view->is_comparison)
    {
      const TfWeights *amounts = view->other.weights;

      fputs_unlocked ("\" data-total=\"", output);
      fputs_unlocked (tf_weights_format (amounts, amounts->total[box->node]).text, output);
    }
  if (!tf_text_equal (own, name))
    {
      fputs_unlocked ("\" data-own=\"", output);
      tf_markup_write_text (output, own);
    }
  fputs_unlocked ("\"><title>", output);
  tf_markup_write_text (output, name);
  fputc_unlocked ('\n', output);
  tf_markup_write_text (output, tf_text (weights));

  write_number (output, "</title><rect x=\"", box->left);
  write_number (output, "\" y=\"", top);
  write_number (output, "\" width=\"", width);
  write_number (output, "\" height=\"", TF_POSTER_ROW_HEIGHT - 1);
  fputc_unlocked ('"', output);
  write_fill (output, tf_picture_get_swatch (&graph->picture, box));
  write_number (output, "/><text x=\"", box->left + LABEL_PADDING);
  write_number (output, "\" y=\"", top + TF_POSTER_ROW_HEIGHT - 5);
  fputs_unlocked ("\">", output);
  write_label (output, name, own, width);
  fputs_unlocked ("</text></g>\n", output);
}

static void
write_some_boxes (void *job, void *data)
{
  BoxWriter *writer = job;
  const TfBoxes *boxes = &writer->graph->boxes;

  writer->short_name = g_string_new (NULL);
  writer->descriptions = g_hash_table_new_full (g_bytes_hash, g_bytes_equal,
                                                (GDestroyNotify) g_bytes_unref, g_free);
  writer->too_narrow = _ ("Frames too narrow to draw");
  tf_buffer_open (&writer->buffer);
  for (size_t i = writer->first; i < MIN (writer->first + BOXES_PER_JOB, boxes->length); i++)
    write_box (writer, &boxes->items[i]);
  g_hash_table_unref (writer->descriptions);
  g_string_free (writer->short_name, TRUE);
}

static void
collect_boxes (void *job, void *output)
{
  g_autofree BoxWriter *writer = job;
  g_autoptr (GBytes) text = tf_buffer_take_bytes (&writer->buffer);

  fwrite (g_bytes_get_data (text, NULL), 1, g_bytes_get_size (text), output);
}

static void
write_boxes (const Writer *writer, const TfPosterGraph *graph)
{
  TfWorkers *workers = tf_workers_new (graph->boxes.length > BOXES_PER_JOB ? g_get_num_processors ()
                                                                           : 1,
                                       write_some_boxes, collect_boxes, writer->output);

  for (size_t first = 0; first < graph->boxes.length; first += BOXES_PER_JOB)
    tf_workers_add (workers,
                    g_memdup2 (&(BoxWriter){ writer->poster, graph, first }, sizeof (BoxWriter)));
  tf_workers_finish (workers);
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
  TfNumberText width = format_pixels (poster->width);
  TfNumberText height = format_pixels (poster->height + TF_POSTER_LINE_HEIGHT);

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
               format_pixels (graph->left).text);
      write_attribute (output, "data-metric", metric->name);
      write_attribute (output, "data-unit", metric->unit->name);
      if (poster->scene->view->is_comparison)
        write_attribute (output, "data-comparison", "true");

      fputs (">\n", output);

      write_boxes (writer, graph);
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

const TfExporter tf_exporter_svg = { "svg", N_ ("Interactive SVG"), { ".svg" }, true, write_view };
