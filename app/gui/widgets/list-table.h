/* A table of any length whose rows can be activated. Its owner keeps and sorts the data. The
 * headings are buttons, so they sort by keyboard too. */

#pragma once

#include <adwaita.h>
#include <stdbool.h>
#include <stdio.h>

#define TF_TYPE_LIST_TABLE (tf_list_table_get_type ())
G_DECLARE_FINAL_TYPE (TfListTable, tf_list_table, TF, LIST_TABLE, GtkBox)

#define TF_MAX_LIST_COLUMNS 5

typedef struct {
  const char *title; /* NULL hides the column */
  int n_characters;  /* how wide it is; 0 for the one that takes the rest */
  bool is_number;
  bool is_sortable;
  const char *bar_class; /* the style of a bar before the text, or NULL for none */
} TfListColumn;

/* What a row shows. The table frees the texts, which may be NULL. */
typedef struct {
  char *texts[TF_MAX_LIST_COLUMNS];
  double shares[TF_MAX_LIST_COLUMNS];
  bool is_current;
  bool is_strong;
  bool starts_group;

  const char *copy_label; /* names a button that copies the text of @copied_column, or is NULL */
  size_t copied_column;
} TfListEntry;

typedef struct {
  size_t column;
  bool is_descending;
} TfListOrder;

typedef struct {
  void (*fill) (void *owner, guint position, TfListEntry *entry);
  void (*activate) (void *owner, guint position);
  void (*sort) (void *owner, TfListOrder order); /* only needed with a sortable column */
  void *owner;
} TfListTableFuncs;

/* @name is for screen readers. */
TfListTable *tf_list_table_new (const char *name, TfListTableFuncs funcs, TfListOrder order);

/* Call it whenever the data changed. It copies TF_MAX_LIST_COLUMNS @columns, but not their texts.
 */
void tf_list_table_update (TfListTable *self, const TfListColumn *columns, guint n_rows);

/* Finds where the row with the focus is, or else the table, for a menu to point at. */
GdkRectangle tf_list_table_locate_focus (TfListTable *self);

void tf_list_table_write_csv (TfListTable *self, FILE *output);
