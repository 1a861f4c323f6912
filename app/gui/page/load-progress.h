/* A progress bar that shows how far a loader has come. */

#pragma once

#include "gui/model/loader.h"

#include <adwaita.h>

#define TF_TYPE_LOAD_PROGRESS (tf_load_progress_get_type ())
G_DECLARE_FINAL_TYPE (TfLoadProgress, tf_load_progress, TF, LOAD_PROGRESS, AdwBin)

/* @loader may be NULL. */
void tf_load_progress_set_loader (TfLoadProgress *self, TfLoader *loader);
