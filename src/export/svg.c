#include "export/svg.h"

#include "export/resources.h"
#include "query/describe.h"
#include "render/painter.h"
#include "render/short-name.h"

#define MARGIN 10
#define ROW_HEIGHT 18
#define LINE_HEIGHT 20
#define SWATCH_WIDTH 30

/* Narrower than anything that shows, so that zooming in has detail to reveal. */
#define MIN_BOX_WIDTH 0.1

/* svg.js fits labels by the same measures. */
#define LABEL_PADDING 4
#define CHARACTER_WIDTH 6.6

#define STYLE                                                         \
  "text { font: 12px sans-serif; fill: #241f31; white-space: pre }\n" \
  "#title { font-size: 17px; font-weight: bold }\n"                   \
  ".control { fill: #1c71d8; cursor: pointer }\n"                     \
  "#frames g { cursor: pointer }\n"                                   \
  "#frames text { pointer-events: none }\n"                           \
  "#frames g:hover rect { stroke: #241f31 }\n"                        \
  ".dimmed rect { opacity: 0.25 }\n"                                  \
  ".hidden { display: none }\n"

typedef struct {
  FILE *output;
  const TfScene *scene;
  TfSvgSettings settings;
  TfPalette palette;
  TfPicture picture;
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
write_box (const Writer *writer, const TfBox *box, double top)
{
  FILE *output = writer->output;
  bool is_frame = box->kind == TF_BOX_FRAME;
  TfText name = tf_text (is_frame ? tf_describe_node (writer->scene->view, box->node) : "");
  TfText own = tf_name_shorten (writer->short_name, name);
  g_autofree char *weights = is_frame ? tf_describe_weights (writer->scene->view, box->node, "\n")
                                      : g_strdup (_ ("Frames too narrow to draw"));
  double width = box->right - box->left;

  fprintf (output, "<g data-row=\"%u\"", box->row);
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
           ROW_HEIGHT - 1);
  write_fill (output, tf_picture_get_swatch (&writer->picture, box));
  fprintf (output, "/><text x=\"%s\" y=\"%s\">", format_pixels (box->left + LABEL_PADDING).text,
           format_pixels (top + ROW_HEIGHT - 5).text);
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
write_patterns (const Writer *writer, const TfBoxes *boxes)
{
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);

  fputs ("<defs>\n", writer->output);
  for (size_t i = 0; i < boxes->length; i++)
    write_pattern (writer->output, tf_picture_get_swatch (&writer->picture, &boxes->items[i]),
                   written);
  for (size_t i = 0; i < TF_N_LEGEND_ITEMS; i++)
    write_pattern (writer->output, tf_palette_get_legend_item (&writer->palette, i).swatch,
                   written);
  fputs ("</defs>\n", writer->output);
}

static void
write_legend (const Writer *writer, double y)
{
  double x = MARGIN;

  fputs ("<g id=\"legend\">\n", writer->output);
  for (size_t i = 0; i < TF_N_LEGEND_ITEMS; i++)
    {
      TfLegendItem item = tf_palette_get_legend_item (&writer->palette, i);

      fprintf (writer->output, "<rect x=\"%s\" y=\"%s\" width=\"%d\" height=\"14\"",
               format_pixels (x).text, format_pixels (y - 11).text, SWATCH_WIDTH);
      write_fill (writer->output, item.swatch);
      fputs ("/>", writer->output);
      write_line (writer, "", x + SWATCH_WIDTH + LABEL_PADDING, y, item.label);
      x += SWATCH_WIDTH + (double) g_utf8_strlen (item.label, -1) * CHARACTER_WIDTH + 2 * MARGIN;
    }
  fputs ("</g>\n", writer->output);
}

static void
write_side (const Writer *writer, const TfSide *side, const char *letter, double y)
{
  g_autofree char *title = tf_describe_side (writer->scene->view, side);
  g_autofree char *size = tf_describe_side_size (writer->scene->view, side);
  g_autofree char *text = g_strdup_printf ("%s%s · %s", letter, title, size);

  write_line (writer, "", MARGIN, y, text);
}

static void
write_heading (const Writer *writer)
{
  const TfView *view = writer->scene->view;

  write_line (writer, "id=\"title\"", MARGIN, LINE_HEIGHT + 4, writer->settings.title);
  write_line (writer, "id=\"search\" class=\"control\" text-anchor=\"end\"",
              writer->settings.width - MARGIN, LINE_HEIGHT + 4, _ ("Search"));
  write_line (writer, "id=\"reset\" class=\"control hidden\" text-anchor=\"end\"",
              writer->settings.width - MARGIN, 2 * LINE_HEIGHT + 4, _ ("Reset Zoom"));

  write_side (writer, view->is_comparison ? &view->base : &view->other,
              view->is_comparison ? "A: " : "", 2 * LINE_HEIGHT + 4);
  if (view->is_comparison)
    {
      write_side (writer, &view->other, "B: ", 3 * LINE_HEIGHT + 4);
      write_legend (writer, 4 * LINE_HEIGHT + 4);
    }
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
write_document (const Writer *writer, const TfBoxes *boxes, uint32_t n_rows)
{
  FILE *output = writer->output;
  double top = (writer->scene->view->is_comparison ? 5 : 3) * LINE_HEIGHT;
  double bottom = top + (double) n_rows * ROW_HEIGHT;
  TfNumberText height = format_pixels (bottom + LINE_HEIGHT + MARGIN);

  fputs ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", output);
  fprintf (
      output,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%s\" viewBox=\"0 0 %d %s\"",
      writer->settings.width, height.text, writer->settings.width, height.text);
  write_attribute (output, "data-prompt", _ ("Search frames with a regular expression:"));
  /* Translators: in an exported picture; {share} stays as it is, and becomes a percentage. */
  write_attribute (output, "data-matched", _ ("Matches cover {share} of all"));
  write_attribute (output, "data-invalid", _ ("Invalid pattern"));
  fprintf (output,
           ">\n<style>\n%s</style>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
           STYLE);

  write_patterns (writer, boxes);
  write_line (writer, "id=\"status\"", MARGIN, bottom + LINE_HEIGHT - 2, "");

  fprintf (output, "<g id=\"frames\" transform=\"translate(%d)\">\n", MARGIN);
  for (const TfBox *box = boxes->items; box < boxes->items + boxes->length; box++)
    write_box (writer, box,
               writer->settings.is_icicle ? top + (double) box->row * ROW_HEIGHT
                                          : bottom - ((double) box->row + 1) * ROW_HEIGHT);
  fputs ("</g>\n", output);

  fprintf (output, "<g id=\"heading\"><rect width=\"100%%\" height=\"%s\" fill=\"#ffffff\"/>\n",
           format_pixels (top).text);
  write_heading (writer);
  fputs ("</g>\n", output);

  write_script (output);
  fputs ("</svg>\n", output);
}

void
tf_export_svg (FILE *output, const TfScene *scene, TfSvgSettings settings)
{
  const TfArrangement *arrangement = scene->arrangements[TF_PART_WHOLE];
  g_autoptr (GString) short_name = g_string_new (NULL);
  Writer writer = { output, scene, settings, .short_name = short_name };
  g_auto (TfBoxes) boxes = { 0 };
  TfLayout layout = {
    .arrangement = arrangement,
    .viewport = tf_arrangement_get_viewport (arrangement, TF_ZOOM_TO (TF_ROOT)),
    .width = settings.width - 2 * MARGIN,
    .min_width = MIN_BOX_WIDTH,
    .end_row = TF_NONE,
  };
  uint32_t n_rows = tf_layout_run (&layout, &boxes);

  tf_palette_init (&writer.palette, (TfStyle){ .scheme = scene->view->recording->requests.length > 0
                                                             ? TF_SCHEME_MODULE
                                                             : TF_SCHEME_NAME,
                                               .shows_change = true });
  writer.picture = (TfPicture){ .shape = arrangement->shape,
                                .palette = &writer.palette,
                                .difference = scene->view->is_comparison ? &scene->difference
                                                                         : NULL };
  write_document (&writer, &boxes, n_rows);
}
