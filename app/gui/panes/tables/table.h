/* A table of a profile's functions, templates or headers. A worker sorts and filters it, and only
 * while it is on screen. Its selection is the selected frame, or the view state's highlight. */

#pragma once

#include "analysis/listing.h"
#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_TABLE (tf_table_get_type ())
G_DECLARE_FINAL_TYPE (TfTable, tf_table, TF, TABLE, AdwBin)

/* Call it once. @label is the accessible name. */
void tf_table_set_state (TfTable *self, TfViewState *state, TfListKind kind, const char *label);

void tf_table_set_filter (TfTable *self, const char *text);
void tf_table_set_grouping (TfTable *self, TfGrouping grouping);
void tf_table_sort_by (TfTable *self, TfColumn column);

/* What it shows now; NULL at first. */
const TfListing *tf_table_get_listing (TfTable *self);
