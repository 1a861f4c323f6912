/* A thin bar that shows a share, or a sparkline. It is decoration: the number stands beside it as
 * text. */

#pragma once

#include "analysis/activity.h"

#include <gtk/gtk.h>

#define TF_TYPE_BAR (tf_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfBar, tf_bar, TF, BAR, GtkWidget)

void tf_bar_set_share (TfBar *self, double share);

/* A bin as high as @highest fills the height. */
void tf_bar_set_activity (TfBar *self, const TfThreadActivity *activity, float highest);

/* Draws a column for each of @bins, side by side in @area. The highest fills it, unless @highest is
 * higher. */
void tf_snapshot_bins (GtkSnapshot *snapshot, const float *bins, size_t n_bins, float highest,
                       graphene_rect_t area, GdkRGBA color);
