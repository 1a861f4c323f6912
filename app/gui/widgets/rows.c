#include "gui/widgets/rows.h"

#define ITEM_KEY "tf-list-item"

/* GTK_LIST_TAB_ITEM, which is newer than the API that we are pinned to. */
#define TAB_LEAVES_AFTER_ONE_ROW 1

struct _TfRows {
  GObject parent_instance;

  guint n_rows;
  GHashTable *bound; /* from GtkListItem to its Column */
};

typedef struct {
  TfRows *rows;
  void *owner;
  TfRowCreateFunc create;
  TfRowFillFunc fill;
} Column;

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return TF_ROWS (model)->n_rows;
}

static void *
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (TfRows, tf_rows, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
finalize (GObject *object)
{
  g_hash_table_unref (TF_ROWS (object)->bound);
  G_OBJECT_CLASS (tf_rows_parent_class)->finalize (object);
}

static void
tf_rows_class_init (TfRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
tf_rows_init (TfRows *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
}

static void
fill_item (void *item, void *data, void *unused)
{
  const Column *column = data;
  guint position = gtk_list_item_get_position (item);

  if (position < column->rows->n_rows)
    column->fill (column->owner, gtk_list_item_get_child (item), position);
}

static void
on_setup (Column *column, GtkListItem *item)
{
  GtkWidget *widget = column->create (column->owner);

  g_object_set_data (G_OBJECT (widget), ITEM_KEY, item);
  gtk_list_item_set_child (item, widget);
}

static void
on_bind (Column *column, GtkListItem *item)
{
  g_hash_table_insert (column->rows->bound, item, column);
  fill_item (item, column, NULL);
}

static void
on_unbind (Column *column, GtkListItem *item)
{
  g_hash_table_remove (column->rows->bound, item);
}

static void
column_free (void *data)
{
  g_object_unref (((Column *) data)->rows);
  g_free (data);
}

GtkListItemFactory *
tf_rows_make_factory (TfRows *self, TfRowCreateFunc create, TfRowFillFunc fill, void *owner)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Column *column = g_new (Column, 1);

  *column = (Column){
    .rows = g_object_ref (self),
    .owner = owner,
    .create = create,
    .fill = fill,
  };
  g_object_set_data_full (G_OBJECT (factory), "tf-column", column, column_free);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), column);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), column);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), column);
  return factory;
}

TfRows *
tf_rows_new (GtkWidget *view)
{
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (view), "tab-behavior") != NULL)
    g_object_set (view, "tab-behavior", TAB_LEAVES_AFTER_ONE_ROW, NULL);
  return g_object_new (TF_TYPE_ROWS, NULL);
}

TfRows *
tf_rows_new_for_list (GtkListView *view, TfRowCreateFunc create, TfRowFillFunc fill, void *owner)
{
  TfRows *self = tf_rows_new (GTK_WIDGET (view));
  g_autoptr (GtkListItemFactory) factory = tf_rows_make_factory (self, create, fill, owner);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self)));

  gtk_list_view_set_factory (view, factory);
  gtk_list_view_set_model (view, GTK_SELECTION_MODEL (model));
  return self;
}

void
tf_rows_update (TfRows *self, guint n_rows)
{
  guint n_old = self->n_rows;
  guint n_kept = MIN (n_rows, n_old);

  self->n_rows = n_rows;
  if (n_rows != n_old)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_old - n_kept, n_rows - n_kept);
  g_hash_table_foreach (self->bound, fill_item, NULL);
}

guint
tf_rows_get_position (GtkWidget *widget)
{
  return gtk_list_item_get_position (g_object_get_data (G_OBJECT (widget), ITEM_KEY));
}
