/* Where everything stands in an exported picture, whichever format draws it. All is in pixels. */

#pragma once

#include "export/export.h"
#include "render/painter.h"

#define TF_POSTER_MARGIN 10
#define TF_POSTER_ROW_HEIGHT 18
#define TF_POSTER_LINE_HEIGHT 20
#define TF_POSTER_FONT_SIZE 12
#define TF_POSTER_TITLE_SIZE 17
#define TF_POSTER_INK 0x241f31U

typedef struct {
  char *text;
  double x;
  double baseline;
  double width; /* that it may take */
} TfPosterText;

typedef struct {
  TfSwatch swatch;
  cairo_rectangle_t area;
} TfPosterSwatch;

typedef struct {
  TfPicture picture;
  TfBoxes boxes;
  char *root_label;
  double left;
} TfPosterGraph;

typedef struct {
  TfScene *scene;
  TfPalette palette;
  bool is_icicle;
  double width;
  double height;
  double top; /* of the graphs; above are the texts and the legend */
  double bottom;

  TfPosterText title;
  TF_VECTOR (TfPosterText) texts;
  TF_VECTOR (TfPosterSwatch) swatches;
  TfPosterGraph graphs[2];
  size_t n_graphs;
} TfPoster;

/* Boxes under @min_width become runs. The caller clears @poster. */
void tf_poster_fill (TfPoster *poster, TfView *view, const TfExportSettings *settings,
                     double min_width);
void tf_poster_clear (TfPoster *poster);

double tf_poster_get_row_top (const TfPoster *poster, uint32_t row);

/* The name that stands on a box, which is empty for a run. */
TfText tf_poster_get_label (const TfPosterGraph *graph, const TfBox *box);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfPoster, tf_poster_clear)
