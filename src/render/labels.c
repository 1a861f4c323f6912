#include "render/labels.h"

#include "base/names.h"
#include "render/short-name.h"

/* The cache starts afresh at this size, which is many screenfuls. */
#define MAX_CACHED 20000

#define MIN_GLYPHS 3

typedef struct {
  PangoFont *font;
  int end; /* from the start of the text, in Pango units */
  bool starts_word;
} Place;

/* A shaped text, flattened so that any stretch of its glyphs can be drawn. */
typedef struct {
  TF_VECTOR (PangoGlyphInfo) glyphs;
  TF_VECTOR (Place) places;
  size_t own_start; /* the glyphs of the function's own name */
  size_t own_end;
  size_t n_underscores; /* with which that starts */
} Shaped;

typedef struct {
  Shaped *whole; /* shaped when there is first a chance that it fits */
  Shaped *compact;
  bool is_compact_whole;
} Label;

/* The glyphs from @start up to @end, and whether an ellipsis goes before or after them. */
typedef struct {
  size_t start;
  size_t end;
  bool is_cut_before;
  bool is_cut_after;
} Excerpt;

struct TfLabels {
  PangoLayout *layout;
  GHashTable *fonts; /* holds a reference to each one in use */
  Shaped *ellipsis;
  int baseline;
  int height;

  TfNames names;
  TF_VECTOR (Label) labels; /* one for each name */
};

static int
measure (const Shaped *shaped, size_t start, size_t end)
{
  return (end > 0 ? shaped->places.items[end - 1].end : 0) -
         (start > 0 ? shaped->places.items[start - 1].end : 0);
}

static int
measure_all (const Shaped *shaped)
{
  return measure (shaped, 0, shaped->glyphs.length);
}

static bool
follows_separator (TfText before)
{
  return before.length > 0 && (strchr (":./+", tf_text_end (before)[-1]) != NULL ||
                               tf_text_has_suffix (before, TF_TEXT ("] ")));
}

static void
append_run (TfLabels *labels, Shaped *shaped, const PangoGlyphItem *run, TfText text, TfText own)
{
  PangoFont *font = run->item->analysis.font;

  if (font == NULL)
    return;
  if (!g_hash_table_contains (labels->fonts, font))
    g_hash_table_add (labels->fonts, g_object_ref (font));

  for (int i = 0; i < run->glyphs->num_glyphs; i++)
    {
      const char *character = text.data + run->item->offset + run->glyphs->log_clusters[i];
      bool starts_word = follows_separator (tf_text_between (text.data, character)) &&
                         *character != ':';

      tf_vector_push (&shaped->places,
                      (Place){ .font = font,
                               .end = measure_all (shaped) + run->glyphs->glyphs[i].geometry.width,
                               .starts_word = starts_word });
      tf_vector_push (&shaped->glyphs, run->glyphs->glyphs[i]);
      shaped->own_start += character < own.data;
      shaped->own_end += character < tf_text_end (own);
      shaped->n_underscores += character == own.data + shaped->n_underscores && *character == '_';
    }
}

static Shaped *
shape (TfLabels *labels, TfText text, TfText own)
{
  Shaped *shaped = g_new0 (Shaped, 1);

  pango_layout_set_text (labels->layout, text.data, (int) text.length);
  for (const GSList *run = pango_layout_get_line_readonly (labels->layout, 0)->runs; run != NULL;
       run = run->next)
    append_run (labels, shaped, run->data, text, own);
  return shaped;
}

static void
shaped_free (Shaped *shaped)
{
  tf_vector_clear (&shaped->glyphs);
  tf_vector_clear (&shaped->places);
  g_free (shaped);
}

static void
forget_labels (TfLabels *labels)
{
  for (size_t i = 0; i < labels->labels.length; i++)
    {
      g_clear_pointer (&labels->labels.items[i].whole, shaped_free);
      g_clear_pointer (&labels->labels.items[i].compact, shaped_free);
    }
  tf_vector_clear (&labels->labels);
  tf_names_clear (&labels->names);
}

TfLabels *
tf_labels_new (PangoContext *context)
{
  TfLabels *labels = g_new0 (TfLabels, 1);
  TfText ellipsis = TF_TEXT ("…");

  labels->fonts = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  labels->layout = pango_layout_new (context);
  pango_layout_set_single_paragraph_mode (labels->layout, TRUE);

  labels->ellipsis = shape (labels, ellipsis, ellipsis);
  labels->baseline = pango_layout_get_baseline (labels->layout);
  pango_layout_get_size (labels->layout, NULL, &labels->height);
  return labels;
}

void
tf_labels_free (TfLabels *labels)
{
  forget_labels (labels);
  shaped_free (labels->ellipsis);
  g_object_unref (labels->layout);
  g_hash_table_unref (labels->fonts);
  g_free (labels);
}

double
tf_labels_get_height (const TfLabels *labels)
{
  return pango_units_to_double (labels->height);
}

static Label *
get_label (TfLabels *labels, TfText name)
{
  uint32_t id;

  if (labels->labels.length >= MAX_CACHED)
    forget_labels (labels);

  id = tf_names_add (&labels->names, name);
  if (id == labels->labels.length)
    {
      g_autoptr (GString) compact = g_string_new (NULL);
      TfText own = tf_name_shorten (compact, name);
      TfText text = { compact->str, compact->len };

      tf_vector_push (&labels->labels, (Label){ .whole = NULL,
                                                .compact = shape (labels, text, own),
                                                .is_compact_whole = tf_text_equal (text, name) });
    }
  return &labels->labels.items[id];
}

double
tf_labels_get_width (TfLabels *labels, TfText name)
{
  return pango_units_to_double (measure_all (get_label (labels, name)->compact));
}

/* Drops what follows the own name first, then what precedes it, and its own end last. */
static Excerpt
elide (const Shaped *shaped, int width, int ellipsis)
{
  Excerpt excerpt = { .start = 0, .end = shaped->glyphs.length };

  if (measure_all (shaped) <= width)
    return excerpt;

  if (measure (shaped, 0, shaped->own_end) + ellipsis > width)
    {
      excerpt = (Excerpt){ .start = 1, .end = shaped->own_end, .is_cut_before = true };
      for (; excerpt.start <= shaped->own_start && excerpt.start < excerpt.end; excerpt.start++)
        if (shaped->places.items[excerpt.start].starts_word &&
            measure (shaped, excerpt.start, excerpt.end) + ellipsis <= width)
          return excerpt;

      excerpt = (Excerpt){ .start = shaped->own_start, .end = shaped->own_end };
      if (measure (shaped, excerpt.start, excerpt.end) <= width)
        return excerpt;
      excerpt.start = MIN (excerpt.start + shaped->n_underscores, excerpt.end);
      if (measure (shaped, excerpt.start, excerpt.end) <= width)
        return excerpt;
    }

  excerpt.is_cut_after = true;
  while (excerpt.end > excerpt.start &&
         measure (shaped, excerpt.start, excerpt.end) + ellipsis > width)
    excerpt.end--;
  return excerpt;
}

/* Returns where the text ends. */
static double
show (cairo_t *cr, const Shaped *shaped, size_t start, size_t end, double x, double y)
{
  while (start < end)
    {
      PangoFont *font = shaped->places.items[start].font;
      size_t stop = start;
      PangoGlyphString glyphs;

      while (stop < end && shaped->places.items[stop].font == font)
        stop++;
      glyphs = (PangoGlyphString){ .num_glyphs = (int) (stop - start),
                                   .glyphs = shaped->glyphs.items + start };
      cairo_move_to (cr, x, y);
      pango_cairo_show_glyph_string (cr, font, &glyphs);
      x += pango_units_to_double (measure (shaped, start, stop));
      start = stop;
    }
  return x;
}

static const Shaped *
choose_form (TfLabels *labels, TfText name, int width)
{
  Label *label = get_label (labels, name);

  /* A character is seldom narrower than a fifth of the line's height. */
  if (label->is_compact_whole || name.length > (size_t) (width / MAX (labels->height / 5, 1)))
    return label->compact;
  if (label->whole == NULL)
    label->whole = shape (labels, name, name);
  return measure_all (label->whole) <= width ? label->whole : label->compact;
}

void
tf_labels_draw (TfLabels *labels, cairo_t *cr, TfText name, double left, double top, double width)
{
  const Shaped *ellipsis = labels->ellipsis;
  double baseline = top + pango_units_to_double (labels->baseline);
  int room = pango_units_from_double (width);
  const Shaped *shaped;
  Excerpt excerpt;

  if (room < labels->height)
    return;

  shaped = choose_form (labels, name, room);
  excerpt = elide (shaped, room, measure_all (ellipsis));
  if (excerpt.is_cut_after && excerpt.end - excerpt.start < MIN_GLYPHS)
    return;

  if (excerpt.is_cut_before)
    left = show (cr, ellipsis, 0, ellipsis->glyphs.length, left, baseline);
  left = show (cr, shaped, excerpt.start, excerpt.end, left, baseline);
  if (excerpt.is_cut_after)
    show (cr, ellipsis, 0, ellipsis->glyphs.length, left, baseline);
}
