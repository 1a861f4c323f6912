/* The columns of a table, and how the user has sorted them. */

#pragma once

#include "analysis/listing.h"
#include "gui/widgets/rows.h"

typedef struct TfColumns TfColumns;

typedef struct {
  GtkWidget *(*create) (void *owner, TfColumn column);
  TfRowFillFunc fill;
  void *owner;
} TfCellFuncs;

/* Gives @view, which owns the result, a column for each TfColumn. */
TfColumns *tf_columns_new (GtkColumnView *view, TfRows *rows, TfCellFuncs funcs);

/* Shows and names the columns that @listing has. */
void tf_columns_update (TfColumns *columns, const TfListing *listing);

void tf_columns_get_order (TfColumns *columns, TfColumn *column, bool *is_descending);

/* Texts go upwards and amounts downwards. */
void tf_columns_reset_order (TfColumns *columns, TfColumn column);

/* The same; or if it is sorted that way already, the other way. */
void tf_columns_sort_by (TfColumns *columns, TfColumn column);
