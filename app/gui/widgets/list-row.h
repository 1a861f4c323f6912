/* The widgets of one row of a TfListTable. Widths count in digits, each @digit_width pixels wide.
 */

#pragma once

#include "gui/widgets/list-table.h"

/* A cell is a box with a bar and a label. So is the content of a heading, whose bar stays hidden.
 */
GtkWidget *tf_list_cell_new (void);
void tf_list_cell_fill (GtkWidget *cell, const TfListColumn *column, int digit_width,
                        const char *text);

GtkWidget *tf_list_row_new (void);
GtkWidget *tf_list_row_get_copy_button (GtkWidget *row);

/* Puts a button that folds the row into one of its cells, and returns that button. */
GtkWidget *tf_list_row_add_expander (GtkWidget *row, size_t column);

/* There are TF_MAX_LIST_COLUMNS @columns. */
void tf_list_row_fill (GtkWidget *row, const TfListColumn *columns, int digit_width,
                       const TfListEntry *entry);
