#include "export/poster.h"

#include "analysis/describe.h"

#define SWATCH_WIDTH 26
#define SWATCH_HEIGHT 14
#define PADDING 4

/* A generous guess, since the viewer of an SVG chooses the font. */
#define CHARACTER_WIDTH 7

static double
next_baseline (TfPoster *poster)
{
  return (poster->top += TF_POSTER_LINE_HEIGHT) + PADDING;
}

static void
add_side (TfPoster *poster, const TfSide *side, const char *letter, TfPosterText place)
{
  g_autofree char *title = tf_describe_side (poster->scene->view, side);
  g_autofree char *size = tf_describe_side_size (poster->scene->view, side);

  place.text = g_strdup_printf ("%s%s · %s", letter, title, size);
  tf_vector_push (&poster->texts, place);
}

static double
guess_width (const char *text)
{
  double width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    width += CHARACTER_WIDTH * (1 + g_unichar_iswide (g_utf8_get_char (text)));
  return width;
}

/* @x is 0 to start a new line. Returns where the next item goes. */
static double
add_legend_item (TfPoster *poster, TfLegendItem item, double x)
{
  double width = SWATCH_WIDTH + PADDING + guess_width (item.label);

  if (x == 0 || x + width > poster->width)
    {
      next_baseline (poster);
      x = TF_POSTER_MARGIN;
    }
  tf_vector_push (&poster->swatches, (TfPosterSwatch){ item.swatch,
                                                       { x, poster->top - SWATCH_HEIGHT / 2.0,
                                                         SWATCH_WIDTH, SWATCH_HEIGHT } });
  tf_vector_push (&poster->texts, (TfPosterText){
                                      .text = g_strdup (item.label),
                                      .x = x + SWATCH_WIDTH + PADDING,
                                      .baseline = poster->top + PADDING,
                                      .width = width,
                                  });
  return x + width + TF_POSTER_MARGIN;
}

static void
add_legend (TfPoster *poster)
{
  double x = 0;

  if (poster->scene->view->is_comparison)
    for (size_t i = 0; i < TF_N_LEGEND_ITEMS; i++)
      x = add_legend_item (poster,
                           tf_palette_get_legend_item (&poster->palette, i,
                                                       poster->scene->difference.is_calm),
                           x);
  else if (poster->palette.style.scheme == TF_SCHEME_KIND)
    for (TfCodeKind kind = 0; kind < TF_N_CODE_KINDS; kind++)
      x = add_legend_item (poster,
                           (TfLegendItem){ tf_code_kind_get_name (kind),
                                           poster->palette.swatches[kind][1] },
                           x);
}

static void
add_scaling (TfPoster *poster)
{
  char *text = tf_describe_scaling (poster->scene->view);

  if (text != NULL)
    tf_vector_push (&poster->texts, (TfPosterText){
                                        .text = text,
                                        .x = TF_POSTER_MARGIN,
                                        .baseline = next_baseline (poster),
                                        .width = poster->width - 2 * TF_POSTER_MARGIN,
                                    });
}

static void
add_heading (TfPoster *poster, const char *title, double graph_width)
{
  const TfView *view = poster->scene->view;
  TfPosterText line = {
    .text = NULL,
    .x = TF_POSTER_MARGIN,
    .baseline = next_baseline (poster),
    .width = poster->width - 2 * TF_POSTER_MARGIN,
  };

  poster->title = line;
  poster->title.text = tf_text_repair (tf_text (title));
  if (view->is_comparison)
    add_legend (poster);

  line = (TfPosterText){
    .text = NULL,
    .x = TF_POSTER_MARGIN,
    .baseline = next_baseline (poster),
    .width = graph_width,
  };
  add_side (poster, view->is_comparison ? &view->base : &view->other,
            view->is_comparison ? "A: " : "", line);
  if (view->is_comparison)
    {
      if (poster->n_graphs > 1)
        line.x += graph_width + TF_POSTER_MARGIN;
      else
        line.baseline = next_baseline (poster);
      add_side (poster, &view->other, "B: ", line);
      add_scaling (poster);
    }
  else
    add_legend (poster);
  poster->top += TF_POSTER_LINE_HEIGHT - PADDING;
}

/* Returns how many rows it has. */
static uint32_t
lay_out (TfPoster *poster, TfPosterGraph *graph, TfPart part, TfLayout layout)
{
  const TfScene *scene = poster->scene;

  graph->root_label = tf_scene_label_root (scene, part);
  graph->picture = (TfPicture){
    .shape = scene->view->shape,
    .search = scene->search,
    .difference = scene->view->is_comparison ? &scene->difference : NULL,
    .palette = &poster->palette,
    .is_base = part == TF_PART_BASE,
    .root_label = graph->root_label,
  };
  layout.arrangement = scene->arrangements[part];
  layout.viewport = tf_arrangement_get_viewport (layout.arrangement, TF_ZOOM_TO (TF_ROOT));
  return tf_layout_run (&layout, &graph->boxes);
}

void
tf_poster_fill (TfPoster *poster, TfView *view, const TfExportSettings *settings, double min_width)
{
  TfLayout layout = { .min_width = min_width, .end_row = TF_NONE };
  TfSceneSettings scene_settings = settings->scene;
  uint32_t n_rows = 0;

  scene_settings.least_share = min_width / settings->width;
  *poster = (TfPoster){
    .scene = tf_scene_new (view, scene_settings, NULL, NULL, NULL),
    .is_icicle = settings->is_icicle,
    .width = settings->width,
    .n_graphs = view->is_comparison && settings->is_side_by_side ? 2 : 1,
  };
  tf_palette_init (&poster->palette, (TfStyle){ .scheme = settings->scheme, .shows_change = true });
  layout.width = floor ((poster->width - TF_POSTER_MARGIN) / (double) poster->n_graphs) -
                 TF_POSTER_MARGIN;
  add_heading (poster, settings->title, layout.width);

  for (size_t i = 0; i < poster->n_graphs; i++)
    {
      uint32_t count = lay_out (poster, &poster->graphs[i],
                                poster->n_graphs > 1 ? TF_PART_BASE + (TfPart) i : TF_PART_WHOLE,
                                layout);

      poster->graphs[i].left = TF_POSTER_MARGIN + (double) i * (layout.width + TF_POSTER_MARGIN);
      n_rows = MAX (n_rows, count);
    }
  poster->bottom = poster->top + (double) n_rows * TF_POSTER_ROW_HEIGHT;
  poster->height = poster->bottom + TF_POSTER_MARGIN;
}

void
tf_poster_clear (TfPoster *poster)
{
  g_clear_pointer (&poster->scene, tf_scene_unref);
  g_free (poster->title.text);
  while (poster->texts.length > 0)
    g_free (tf_vector_pop (&poster->texts).text);
  tf_vector_clear (&poster->texts);
  tf_vector_clear (&poster->swatches);
  for (size_t i = 0; i < poster->n_graphs; i++)
    {
      tf_boxes_clear (&poster->graphs[i].boxes);
      g_free (poster->graphs[i].root_label);
    }
}

double
tf_poster_get_row_top (const TfPoster *poster, uint32_t row)
{
  return poster->is_icicle ? poster->top + (double) row * TF_POSTER_ROW_HEIGHT
                           : poster->bottom - ((double) row + 1) * TF_POSTER_ROW_HEIGHT;
}

TfText
tf_poster_get_label (const TfPosterGraph *graph, const TfBox *box)
{
  if (box->kind != TF_BOX_FRAME)
    return TF_TEXT ("");
  return box->node != TF_ROOT ? tf_shape_get_function (graph->picture.shape, box->node)->name
                              : tf_text (graph->root_label);
}
