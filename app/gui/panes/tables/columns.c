#include "gui/panes/tables/columns.h"

#define MODULE_WIDTH 150
#define NAME_WIDTH 90 /* at the least; it takes what the others leave */

typedef struct {
  TfColumns *columns;
  TfColumn id;
  GtkColumnViewColumn *column; /* the view's, or NULL while it is not shown */
} Column;

struct TfColumns {
  GtkColumnView *view;
  TfRows *rows;
  TfCellFuncs funcs;
  Column list[TF_N_COLUMNS];
  TfColumn asked; /* whose sorter was called last */
};

static GtkWidget *
create_cell (void *data)
{
  const Column *column = data;

  return column->columns->funcs.create (column->columns->funcs.owner, column->id);
}

static void
fill_cell (void *data, GtkWidget *cell, guint position)
{
  const Column *column = data;

  column->columns->funcs.fill (column->columns->funcs.owner, cell, position);
}

/* GTK 4.8 does not say how a view is sorted, but it can be made to show it: the rows are sorted
 * elsewhere, and these sorters only tell which of them the view asks first. A first click sorts
 * ascending, so for amounts that is turned around. */
static int
give_away (const void *a, const void *b, void *data)
{
  const Column *column = data;

  column->columns->asked = column->id;
  return column->id > TF_COLUMN_MODULE ? 1 : -1;
}

/* GTK has no API for this, so if its widgets are ever arranged otherwise, nothing happens. */
static void
align_last_heading (GtkColumnView *view)
{
  GtkWidget *heading = gtk_widget_get_first_child (GTK_WIDGET (view));

  heading = heading != NULL ? gtk_widget_get_last_child (heading) : NULL;
  heading = heading != NULL ? gtk_widget_get_first_child (heading) : NULL;
  if (!GTK_IS_BOX (heading))
    return;
  gtk_widget_set_halign (heading, GTK_ALIGN_END);
  gtk_widget_add_css_class (heading, "amount");
}

static void
insert_column (TfColumns *columns, TfColumn id, guint position)
{
  Column *column = &columns->list[id];
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (give_away, column, NULL);
  g_autoptr (GtkColumnViewColumn) added =
      gtk_column_view_column_new (NULL, tf_rows_make_factory (columns->rows, create_cell, fill_cell,
                                                              column));

  *column = (Column){ .columns = columns, .id = id, .column = added };
  g_object_set (added, "sorter", sorter, "expand", id == TF_COLUMN_NAME, "resizable",
                id == TF_COLUMN_MODULE, NULL);
  if (id <= TF_COLUMN_MODULE)
    gtk_column_view_column_set_fixed_width (added,
                                            id == TF_COLUMN_NAME ? NAME_WIDTH : MODULE_WIDTH);

  gtk_column_view_append_column (columns->view, added);
  if (id > TF_COLUMN_MODULE)
    align_last_heading (columns->view);
  gtk_column_view_insert_column (columns->view, position, added);
}

TfColumns *
tf_columns_new (GtkColumnView *view, TfRows *rows, TfCellFuncs funcs)
{
  TfColumns *columns = g_new (TfColumns, 1);

  *columns = (TfColumns){ .view = view, .rows = rows, .funcs = funcs };
  g_object_set_data_full (G_OBJECT (view), "tf-columns", columns, g_free);
  insert_column (columns, TF_COLUMN_SELF, 0);
  insert_column (columns, TF_COLUMN_TOTAL, 1);
  insert_column (columns, TF_COLUMN_NAME, 2);
  return columns;
}

/* A column that is merely hidden would still have a widget in each of 200 rows. */
void
tf_columns_update (TfColumns *columns, const TfListing *listing)
{
  /* The numbers come first, so that they stand right beside the name. */
  static const TfColumn order[TF_N_COLUMNS] = { TF_COLUMN_COUNT, TF_COLUMN_BASE_SELF,
                                                TF_COLUMN_SELF,  TF_COLUMN_BASE_TOTAL,
                                                TF_COLUMN_TOTAL, TF_COLUMN_CHANGE,
                                                TF_COLUMN_NAME,  TF_COLUMN_MODULE };
  guint position = 0;

  for (size_t i = 0; i < TF_N_COLUMNS; i++)
    {
      TfColumn id = order[i];
      Column *column = &columns->list[id];
      bool is_wanted = tf_listing_has_column (listing, id);

      if (is_wanted && column->column == NULL)
        insert_column (columns, id, position);
      else if (!is_wanted && column->column != NULL)
        gtk_column_view_remove_column (columns->view, g_steal_pointer (&column->column));
      if (is_wanted)
        gtk_column_view_column_set_title (column->column, tf_listing_get_title (listing, id));
      position += is_wanted;
    }
}

void
tf_columns_get_order (TfColumns *columns, TfColumn *column, bool *is_descending)
{
  columns->asked = TF_COLUMN_NAME;
  *is_descending = gtk_sorter_compare (gtk_column_view_get_sorter (columns->view), columns->view,
                                       columns->list[0].column) == GTK_ORDERING_LARGER;
  *column = columns->asked;
}

/* Without the first step, GTK 4.8 leaves an arrow on the heading that had it. */
static void
sort (TfColumns *columns, TfColumn column, GtkSortType direction)
{
  GtkSorter *sorter = gtk_column_view_get_sorter (columns->view);

  g_signal_handlers_block_matched (sorter, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL,
                                   columns->funcs.owner);
  gtk_column_view_sort_by_column (columns->view, NULL, direction);
  g_signal_handlers_unblock_matched (sorter, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL,
                                     columns->funcs.owner);
  gtk_column_view_sort_by_column (columns->view, columns->list[column].column, direction);
}

void
tf_columns_sort_by (TfColumns *columns, TfColumn column)
{
  TfColumn old_column;
  bool was_descending;

  tf_columns_get_order (columns, &old_column, &was_descending);
  sort (columns, column,
        column == old_column && was_descending == (column > TF_COLUMN_MODULE) ? GTK_SORT_DESCENDING
                                                                              : GTK_SORT_ASCENDING);
}

void
tf_columns_reset_order (TfColumns *columns, TfColumn column)
{
  sort (columns, column, GTK_SORT_ASCENDING);
}
