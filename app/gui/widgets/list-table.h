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
  bool is_code;          /* in a monospaced font */
} TfListColumn;

/* What a row shows. The table frees the texts, which may be NULL. */
typedef struct {
  char *texts[TF_MAX_LIST_COLUMNS];
  double shares[TF_MAX_LIST_COLUMNS];
  bool is_current;
  bool is_strong;
  bool starts_group;
  const char *bar_class; /* takes the place of its columns' own, unless it is NULL */

  /* In a tree. */
  unsigned depth;
  bool can_expand;
  bool is_expanded;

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

  /* Optional. The first makes the table a tree, which is indented in @tree_column. */
  void (*expand) (void *owner, guint position, bool is_expanded);
  size_t tree_column;
  void (*show_menu) (void *owner, guint position, const GdkRectangle *area);
} TfListTableFuncs;

/* @name is for screen readers. */
TfListTable *tf_list_table_new (const char *name, TfListTableFuncs funcs, TfListOrder order);

/* Call it whenever the data changed. It copies TF_MAX_LIST_COLUMNS @columns, but not their texts.
 */
void tf_list_table_update (TfListTable *self, const TfListColumn *columns, guint n_rows);

/* Does nothing if the row is in view. */
void tf_list_table_scroll_to (TfListTable *self, guint position);

/* Finds where the row with the focus is, or else the table, for a menu to point at. */
GdkRectangle tf_list_table_locate_focus (TfListTable *self);

void tf_list_table_write_csv (TfListTable *self, FILE *output);
