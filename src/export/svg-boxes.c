#include "export/svg-boxes.h"

#include "analysis/describe.h"
#include "base/workers.h"
#include "export/markup.h"
#include "render/short-name.h"

/* svg.js fits labels by the same measures. */
#define LABEL_PADDING 4
#define CHARACTER_WIDTH 6.6

#define BOXES_PER_JOB 4000

/* All that the description of a frame's weights depends on. */
typedef struct {
  int64_t base_total;
  int64_t base_self;
  int64_t total;
  int64_t self;
  int64_t is_root;
} Weights;

/* Writes some boxes into memory, on any thread. */
typedef struct {
  const TfPoster *poster;
  const TfPosterGraph *graph;
  size_t first;
  GString *markup;

  const char *too_narrow;
  GString *short_name;

  /* By the Weights that they describe, as most frames share those. One table for all jobs would
   * cost more in waiting than it saves. */
  GHashTable *descriptions;

  /* Boxes come row by row. */
  uint32_t row;
  TfNumberText row_text;
  TfNumberText top;
  TfNumberText baseline;
} Job;

static inline void
append (GString *markup, const char *text)
{
  tf_string_append_text (markup, tf_text (text));
}

TfNumberText
tf_svg_format_pixels (double pixels)
{
  return tf_fraction_format ((uint64_t) llround (MAX (pixels, 0) * 1000), 1000, 3);
}

void
tf_svg_append_fill (GString *markup, TfSwatch swatch)
{
  if (swatch.stripes != TF_STRIPES_NONE)
    {
      g_string_append_printf (markup, "url(#stripes-%d-%06x)", swatch.stripes, swatch.fill);
      return;
    }
  g_string_append_c (markup, '#');
  for (int shift = 20; shift >= 0; shift -= 4)
    g_string_append_c (markup, "0123456789abcdef"[swatch.fill >> shift & 0xf]);
}

/* The whole name if it fits, else the function's own name, else as much of that as fits. */
static void
append_label (GString *markup, TfText name, TfText own, double width)
{
  glong room = (glong) ((width - 2 * LABEL_PADDING) / CHARACTER_WIDTH);

  if (room < 3)
    return;
  if (name.length > (size_t) room * 4 || g_utf8_strlen (name.data, (gssize) name.length) > room)
    name = own;
  if (g_utf8_strlen (name.data, (gssize) name.length) <= room)
    tf_markup_append_text (markup, name);
  else
    {
      tf_markup_append_text (markup,
                             tf_text_between (name.data,
                                              g_utf8_offset_to_pointer (name.data, room - 1)));
      append (markup, "…");
    }
}

static guint
hash_weights (const void *weights)
{
  return (guint) tf_hash_text (0, (TfText){ weights, sizeof (Weights) });
}

static gboolean
are_same_weights (const void *a, const void *b)
{
  return memcmp (a, b, sizeof (Weights)) == 0;
}

static const char *
describe_weights (const Job *job, uint32_t node)
{
  const TfView *view = job->poster->scene->view;
  const TfWeights *other = view->other.weights;
  const TfWeights *base = view->is_comparison ? view->base.weights : other;
  Weights weights = {
    .base_total = base->total[node],
    .base_self = base->self[node],
    .total = other->total[node],
    .self = other->self[node],
    .is_root = node == TF_ROOT,
  };
  char *text = g_hash_table_lookup (job->descriptions, &weights);

  if (text == NULL)
    {
      text = tf_describe_weights (view, node, "\n");
      g_hash_table_insert (job->descriptions, g_memdup2 (&weights, sizeof weights), text);
    }
  return text;
}

static void
start_row (Job *job, uint32_t row)
{
  double top = tf_poster_get_row_top (job->poster, row);

  job->row = row;
  job->row_text = tf_svg_format_pixels (row);
  job->top = tf_svg_format_pixels (top);
  job->baseline = tf_svg_format_pixels (top + TF_POSTER_ROW_HEIGHT - 5);
}

static inline void
append_value (GString *markup, const char *before, const char *value)
{
  append (markup, before);
  append (markup, value);
}

/* The group's start, with what svg.js needs to know, and its tooltip. */
static void
open_group (const Job *job, const TfBox *box, TfText name, TfText own)
{
  const TfView *view = job->poster->scene->view;
  const TfWeights *weights = view->other.weights;
  bool is_frame = box->kind == TF_BOX_FRAME;
  GString *markup = job->markup;

  append_value (markup, "<g data-row=\"", job->row_text.text);
  if (is_frame && job->poster->n_graphs > 1)
    append_value (markup, "\" data-node=\"", tf_svg_format_pixels (box->node).text);
  if (is_frame && !view->is_comparison)
    append_value (markup, "\" data-total=\"",
                  tf_weights_format (weights, weights->total[box->node]).text);
  if (!tf_text_equal (own, name))
    {
      append (markup, "\" data-own=\"");
      tf_markup_append_text (markup, own);
    }
  append (markup, "\"><title>");
  tf_markup_append_text (markup, name);
  append (markup, "\n");
  tf_markup_append_text (markup,
                         tf_text (is_frame ? describe_weights (job, box->node) : job->too_narrow));
  append (markup, "</title>");
}

static void
append_box (Job *job, const TfBox *box)
{
  TfText name = tf_poster_get_label (job->graph, box);
  TfText own = tf_name_shorten (job->short_name, name);
  double width = box->right - box->left;
  GString *markup = job->markup;

  if (box->row != job->row)
    start_row (job, box->row);
  open_group (job, box, name, own);

  append_value (markup, "<rect x=\"", tf_svg_format_pixels (box->left).text);
  append_value (markup, "\" y=\"", job->top.text);
  append_value (markup, "\" width=\"", tf_svg_format_pixels (width).text);
  append_value (markup, "\" height=\"", tf_fraction_format (TF_POSTER_ROW_HEIGHT - 1, 1, 0).text);
  append (markup, "\" fill=\"");
  tf_svg_append_fill (markup, tf_picture_get_swatch (&job->graph->picture, box));

  append_value (markup, "\"/><text x=\"", tf_svg_format_pixels (box->left + LABEL_PADDING).text);
  append_value (markup, "\" y=\"", job->baseline.text);
  append (markup, "\">");
  append_label (markup, name, own, width);
  append (markup, "</text></g>\n");
}

static void
run_job (void *item, void *data)
{
  Job *job = item;
  const TfBoxes *boxes = &job->graph->boxes;
  size_t end = MIN (job->first + BOXES_PER_JOB, boxes->length);

  job->markup = g_string_new (NULL);
  job->too_narrow = _ ("Frames too narrow to draw");
  job->short_name = g_string_new (NULL);
  job->descriptions = g_hash_table_new_full (hash_weights, are_same_weights, g_free, g_free);
  job->row = TF_NONE;
  for (size_t i = job->first; i < end; i++)
    append_box (job, &boxes->items[i]);
  g_hash_table_unref (job->descriptions);
  g_string_free (job->short_name, TRUE);
}

static void
collect_job (void *item, void *output)
{
  g_autofree Job *job = item;
  g_autoptr (GString) markup = job->markup;

  fwrite (markup->str, 1, markup->len, output);
}

void
tf_svg_write_boxes (FILE *output, const TfPoster *poster, const TfPosterGraph *graph)
{
  unsigned n_threads = graph->boxes.length > BOXES_PER_JOB ? g_get_num_processors () : 1;
  TfWorkers *workers = tf_workers_new (n_threads, run_job, collect_job, output);

  for (size_t first = 0; first < graph->boxes.length; first += BOXES_PER_JOB)
    {
      Job *job = g_new (Job, 1);

      *job = (Job){ .poster = poster, .graph = graph, .first = first };
      tf_workers_add (workers, job);
    }
  tf_workers_finish (workers);
}
