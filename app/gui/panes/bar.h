/* A thin bar that shows a share. It is decoration: the number stands beside it as text. */

#pragma once

#include <gtk/gtk.h>

#define TF_TYPE_BAR (tf_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfBar, tf_bar, TF, BAR, GtkWidget)

void tf_bar_set_share (TfBar *self, double share);
