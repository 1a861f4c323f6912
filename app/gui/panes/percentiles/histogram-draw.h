/* Where things are in a histogram of a view's units, and how it is drawn. */

#pragma once

#include "gui/model/scene-facts.h"

#include <gtk/gtk.h>

typedef struct {
  const TfView *view;
  double width;
  double height;
  double log_low; /* the sizes at the two ends */
  double log_high;
  TfColor other_color; /* of side B */
} TfAxis;

/* Fails if a side has no units. */
bool tf_axis_init (TfAxis *axis, const TfScene *scene, GtkWidget *widget);

/* Where the boundary before @rank is, and the boundary nearest to @x. */
double tf_axis_locate (const TfAxis *axis, const TfRanking *ranking, size_t rank);
size_t tf_axis_find_rank (const TfAxis *axis, const TfRanking *ranking, double x);

/* The middle of the lane in which the band of @part has its handles. */
double tf_axis_get_lane (const TfAxis *axis, TfPart part);

/* @focused is the part that the keys move, or TF_N_PARTS. */
void tf_histogram_draw (const TfAxis *axis, GtkWidget *widget, cairo_t *cr, TfPart focused);
