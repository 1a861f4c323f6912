/* The pictures of the activity strip and of its heat map. */

#pragma once

#include "gui/model/view-state.h"

#include <gtk/gtk.h>

typedef struct {
  const TfActivity *activity;
  const TfLoadCurve *matches; /* NULL without a search */
  TfViewport viewport;        /* in nanoseconds; its origin is 0 */
  TfTimeRange
      ranges[TF_N_PARTS]; /* empty where none is chosen; the whole's is the zoom of a timeline */
  TfPart focused;         /* the range that keys move */
  bool has_ruler;         /* a timeline has its own */
} TfActivityPicture;

/* NULL if the scene has none, or there is no scene. */
const TfActivity *tf_get_activity (TfViewState *state);

/* From the options and not from the scene, so that it follows the hand without delay. */
TfTimeRange tf_get_time_range (TfViewState *state, TfPart part);

/* @state has an activity, and the picture borrows from it. */
TfActivityPicture tf_activity_picture_new (TfViewState *state, GtkAdjustment *zoom);

/* The part of @widget above the ruler. */
graphene_rect_t tf_activity_picture_get_area (const TfActivityPicture *picture, GtkWidget *widget);
GdkRGBA tf_activity_picture_get_color (const TfActivityPicture *picture, TfPart part);
void tf_activity_draw_ruler (const TfActivityPicture *picture, GtkWidget *widget,
                             GtkSnapshot *snapshot);

void tf_activity_draw (const TfActivityPicture *picture, GtkWidget *widget, GtkSnapshot *snapshot);

static inline bool
tf_time_range_is_empty (TfTimeRange range)
{
  return range.to <= range.from;
}
