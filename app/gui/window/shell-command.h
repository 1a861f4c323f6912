/* The commands that reproduce what a tab shows. */

#pragma once

#include "export/export.h"
#include "gui/model/view-state.h"

/* How a picture of the view looks with the current settings. It borrows the loader's title. */
TfExportSettings tf_get_export_settings (TfViewState *state);

/* All are for a shell, and the caller frees them. They are NULL if the input is in no file. */
char *tf_make_input_words (TfViewState *state);
char *tf_make_window_command (TfViewState *state);
char *tf_make_export_command (TfViewState *state);
