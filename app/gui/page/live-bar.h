/* The bar above a graph that grows: what it holds, and the controls of following. */

#pragma once

#include "gui/model/loader.h"

#include <adwaita.h>

#define TF_TYPE_LIVE_BAR (tf_live_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfLiveBar, tf_live_bar, TF, LIVE_BAR, AdwBin)

void tf_live_bar_set_loader (TfLiveBar *self, TfLoader *loader);
