/* Asks which traces to get from a store, or for the address of a Go program, and opens them with
 * the parent's win.open-uri. */

#pragma once

#include <adwaita.h>

#define TF_TYPE_SERVER_DIALOG (tf_server_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TfServerDialog, tf_server_dialog, TF, SERVER_DIALOG, AdwBin)

/* It starts with the search at @address, or with NULL, with the last one. */
void tf_server_dialog_show (GtkWindow *parent, const char *address);
