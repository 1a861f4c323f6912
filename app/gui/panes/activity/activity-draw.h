/* The picture of the activity strip. */

#pragma once

#include "render/scene.h"

#include <gtk/gtk.h>

typedef struct {
  const TfActivity *activity;
  TfTimeRange
      ranges[TF_N_PARTS]; /* empty where none is chosen; the whole's is the zoom of a timeline */
  TfPart focused;         /* the range that keys move */
} TfActivityPicture;

void tf_activity_draw (const TfActivityPicture *picture, GtkWidget *widget, GtkSnapshot *snapshot);

static inline bool
tf_time_range_is_empty (TfTimeRange range)
{
  return range.to <= range.from;
}
