/* Says what the colours of a comparison mean. */

#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define TF_TYPE_LEGEND (tf_legend_get_type ())
G_DECLARE_FINAL_TYPE (TfLegend, tf_legend, TF, LEGEND, GtkBox)

void tf_legend_set_calm (TfLegend *self, bool is_calm);
