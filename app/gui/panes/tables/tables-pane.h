/* The pane under the graph. Of its pages, it offers those that the profile has something for. */

#pragma once

#include "gui/model/investigation.h"

#include <adwaita.h>

#define TF_TYPE_TABLES_PANE (tf_tables_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfTablesPane, tf_tables_pane, TF, TABLES_PANE, GtkBox)

/* Call it once. */
void tf_tables_pane_set_investigation (TfTablesPane *self, TfInvestigation *investigation);

/* Writes the table in front: of two, the one with a chosen row, or else the first. Returns false if
 * that is not ready. */
bool tf_tables_pane_write_csv (TfTablesPane *self, FILE *output);

void tf_tables_pane_show_source (TfTablesPane *self);
void tf_tables_pane_show_instructions (TfTablesPane *self);

/* Whether either of those two is on screen. */
bool tf_tables_pane_shows_code (TfTablesPane *self);

/* Lists the requests that match @term. */
void tf_tables_pane_show_requests (TfTablesPane *self, TfSearchTerm term);
