/* A list model that knows only how many rows it has. The owner keeps the data, sorts and filters
 * it, and fills in the few rows on screen, so a table of any length costs no object for each row.
 */

#pragma once

#include <gtk/gtk.h>

typedef GtkWidget *(*TfRowCreateFunc) (void *owner);
typedef void (*TfRowFillFunc) (void *owner, GtkWidget *widget, guint position);

#define TF_TYPE_ROWS (tf_rows_get_type ())
G_DECLARE_FINAL_TYPE (TfRows, tf_rows, TF, ROWS, GObject)

/* Makes @view show the new model. @owner is passed to the callbacks, and must outlive @view. */
TfRows *tf_rows_new_for_list (GtkListView *view, TfRowCreateFunc create, TfRowFillFunc fill,
                              void *owner);

/* A model for a table, whose columns each get a factory. The caller unrefs both. */
TfRows *tf_rows_new (GtkWidget *view);
GtkListItemFactory *tf_rows_make_factory (TfRows *self, TfRowCreateFunc create, TfRowFillFunc fill,
                                          void *owner);

/* Call it whenever the data changed. Rows on screen keep their widgets, focus and scroll position.
 */
void tf_rows_update (TfRows *self, guint n_rows);

/* The row that @widget, which a TfRowCreateFunc made, now shows; or GTK_INVALID_LIST_POSITION. */
guint tf_rows_get_position (GtkWidget *widget);
