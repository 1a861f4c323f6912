/* A table of a document's functions, templates or headers. A worker sorts and filters it, and only
 * while it is on screen. Its selection is the document's: a frame, or a spotlight. */

#pragma once

#include "analysis/listing.h"
#include "gui/model/document.h"

#include <adwaita.h>

#define TF_TYPE_TABLE (tf_table_get_type ())
G_DECLARE_FINAL_TYPE (TfTable, tf_table, TF, TABLE, AdwBin)

/* Call it once. @label is the accessible name. */
void tf_table_set_document (TfTable *self, TfDocument *document, TfListKind kind,
                            const char *label);

void tf_table_set_filter (TfTable *self, const char *text);
void tf_table_sort_by (TfTable *self, TfColumn column);

/* What it shows now; NULL at first. */
const TfListing *tf_table_get_listing (TfTable *self);
