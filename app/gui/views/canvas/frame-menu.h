/* The context menu of the selected frame, for a graph or a row of a table. */

#pragma once

#include "query/view.h"

#include <gtk/gtk.h>

/* Replaces *@menu with one that is worded for @view. @parent has to unparent it in the end. */
void tf_frame_menu_show (GtkWidget **menu, GtkWidget *parent, const GdkRectangle *area,
                         const TfView *view);
