/* The commands that reproduce what a document shows. */

#pragma once

#include "export/export.h"
#include "gui/model/document.h"

/* How a picture of the document looks with the current settings. The texts are the document's. */
TfExportSettings tf_document_get_export_settings (TfDocument *document);

/* Both are for a shell, and the caller frees them. They are NULL if the input is in no file. */
char *tf_document_make_window_command (TfDocument *document);
char *tf_document_make_export_command (TfDocument *document);
