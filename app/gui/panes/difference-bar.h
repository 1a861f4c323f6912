/* The legend of a comparison, and the controls for how it is shown. */

#pragma once

#include <gtk/gtk.h>

#define TF_TYPE_DIFFERENCE_BAR (tf_difference_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfDifferenceBar, tf_difference_bar, TF, DIFFERENCE_BAR, GtkBox)
