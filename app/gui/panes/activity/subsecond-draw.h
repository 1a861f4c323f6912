/* The cells of the sub-second heat map, and their picture. A column is one round of the activity,
 * mostly a second, and its time runs from the top down. */

#pragma once

#include "gui/panes/activity/activity-draw.h"

#define TF_SUBSECOND_ROWS 50

/* Returns the time from the cell at one point of @widget to that at another, with both. Columns can
 * be too narrow to aim at, so a stroke downwards takes the one nearby that stands out most. */
TfTimeRange tf_subsecond_find_range (const TfActivityPicture *picture, GtkWidget *widget,
                                     graphene_point_t start, graphene_point_t end);

void tf_subsecond_draw (const TfActivityPicture *picture, GtkWidget *widget, GtkSnapshot *snapshot);
