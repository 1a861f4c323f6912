/* Shows the manual, which is built into the program. */

#pragma once

#include <adwaita.h>

#define TF_TYPE_HELP_DIALOG (tf_help_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TfHelpDialog, tf_help_dialog, TF, HELP_DIALOG, AdwBin)

/* @page is the name of its file, such as "window.md". */
void tf_help_dialog_show (GtkWindow *parent, const char *page);
