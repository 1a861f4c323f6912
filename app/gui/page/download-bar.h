/* Shows how far the download of symbols has come, and lets the user cancel it. */

#pragma once

#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_DOWNLOAD_BAR (tf_download_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfDownloadBar, tf_download_bar, TF, DOWNLOAD_BAR, AdwBin)

void tf_download_bar_set_state (TfDownloadBar *self, TfViewState *state);
