/* The pane under the graph, with a page for functions, and one for the templates and headers of a
 * build. */

#pragma once

#include "gui/panes/tables/table.h"

#define TF_TYPE_TABLES_PANE (tf_tables_pane_get_type ())
G_DECLARE_FINAL_TYPE (TfTablesPane, tf_tables_pane, TF, TABLES_PANE, GtkBox)

void tf_tables_pane_set_state (TfTablesPane *self, TfViewState *state);

/* The table in front: of two, the one with a chosen row, or else the first. */
TfTable *tf_tables_pane_get_table (TfTablesPane *self);

void tf_tables_pane_show_source (TfTablesPane *self);
