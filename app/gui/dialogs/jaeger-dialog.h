/* Asks which traces to get from a Jaeger server, and opens them with the parent's win.open-uri. */

#pragma once

#include <adwaita.h>

#define TF_TYPE_JAEGER_DIALOG (tf_jaeger_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TfJaegerDialog, tf_jaeger_dialog, TF, JAEGER_DIALOG, AdwBin)

/* It starts with the search at @address, or with NULL, with the last one. */
void tf_jaeger_dialog_show (GtkWindow *parent, const char *address);
