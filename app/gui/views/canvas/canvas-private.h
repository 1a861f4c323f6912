#pragma once

#include "gui/views/canvas/canvas.h"

/* canvas-draw.c */
void tf_canvas_update_font (TfCanvas *self);
void tf_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* canvas-pointer.c */
void tf_canvas_init_pointer (TfCanvas *self);
gboolean tf_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                  GtkTooltip *tooltip);

/* canvas-keys.c */
void tf_canvas_class_init_keys (GtkWidgetClass *widget_class);
void tf_canvas_show_menu (TfCanvas *self, const GdkRectangle *area);

/* A growing graph moves under a pointer that rests. Call it for a scene of new data. */
void tf_canvas_hover_again (TfCanvas *self);
