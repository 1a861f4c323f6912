/* The context menu of the selected frame, for a graph or a row of a table. */

#pragma once

#include <gtk/gtk.h>

/* Makes *@menu the first time. @parent has to unparent it in the end. */
void tf_frame_menu_show (GtkWidget **menu, GtkWidget *parent, const GdkRectangle *area);
