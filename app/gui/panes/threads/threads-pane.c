#include "gui/panes/threads/threads-pane.h"

#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/threads/thread-item.h"
#include "gui/panes/threads/thread-order.h"
#include "gui/settings.h"
#include "gui/widgets/rows.h"
#include "model/quantity.h"

struct _TfThreadsPane {
  GtkBox parent_instance;

  GtkEditable *search;
  GtkLabel *summary;
  GtkListView *view;

  TfViewState *state;
  TfView *source; /* the view that @list was made from, which owns its strings */
  TfThreadList list;
  bool is_edited;    /* by clicks that no scene has answered yet */
  GPtrArray *listed; /* rows of @list */
  TfRows *rows;
};

G_DEFINE_FINAL_TYPE (TfThreadsPane, tf_threads_pane, GTK_TYPE_BOX)

static void
refresh (TfThreadsPane *self)
{
  size_t n_threads = self->list.threads.length;
  g_autofree char *kept = NULL;
  g_autofree char *all = tf_format_number ((double) n_threads);
  g_autofree char *summary = NULL;
  size_t n_kept = 0;

  for (size_t i = 0; i < n_threads; i++)
    n_kept += self->list.threads.items[i].n_kept;
  kept = tf_format_number ((double) n_kept);
  summary = g_strdup_printf (tf_ngettext ("%s of %s thread", "%s of %s threads", n_threads), kept,
                             all);
  gtk_label_set_text (self->summary, summary);

  g_clear_pointer (&self->listed, g_ptr_array_unref);
  self->listed = tf_thread_list_arrange (&self->list,
                                         (TfThreadOrder) g_settings_get_enum (tf_settings_get (),
                                                                              "thread-order"),
                                         gtk_editable_get_text (self->search));
  tf_rows_update (self->rows, self->listed->len);
}

static void
on_scene_changed (TfThreadsPane *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);

  /* A scene from before the last click would undo that click. */
  if (scene == NULL ||
      !tf_options_equal (tf_scene_get_options (scene), tf_view_state_get_options (self->state),
                         TF_STAGE_SELECTION))
    return;
  if (self->source != NULL && self->source->other.selection == scene->view->other.selection &&
      !self->is_edited)
    return;

  self->is_edited = false;
  tf_thread_list_clear (&self->list);
  g_clear_pointer (&self->source, tf_view_unref);
  self->source = tf_view_ref (scene->view);
  self->list = tf_thread_list_new (scene->view, scene->activity);
  refresh (self);
}

/* Marks a thread, or all threads of a process. */
static void
mark (TfThreadsPane *self, const TfThreadRow *row, bool is_kept)
{
  TfThreadList *list = &self->list;

  if (row->thread != NULL)
    tf_thread_list_set_kept (list, (size_t) (row - list->threads.items), is_kept);
  else
    for (size_t i = 0; i < list->threads.length; i++)
      if (&list->processes.items[list->threads.items[i].process] == row)
        tf_thread_list_set_kept (list, i, is_kept);
}

static void
apply (TfThreadsPane *self)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_view_state_get_options (self->state));

  self->is_edited = true;
  tf_thread_list_to_options (&self->list, options);
  tf_view_state_set_options (self->state, options, TF_GESTURE_NONE);
  refresh (self);
}

static const TfThreadRow *
get_row (TfThreadsPane *self, guint position)
{
  return self->listed != NULL && position < self->listed->len ? self->listed->pdata[position]
                                                              : NULL;
}

static void
on_row_activated (TfThreadsPane *self, guint position)
{
  const TfThreadRow *row = get_row (self, position);

  if (row == NULL)
    return;
  mark (self, row, row->n_kept < row->n_threads);
  apply (self);
}

static void
on_item_toggled (TfThreadsPane *self, GtkWidget *item)
{
  on_row_activated (self, tf_rows_get_position (item));
}

static void
on_item_isolated (TfThreadsPane *self, GtkWidget *item)
{
  const TfThreadRow *row = get_row (self, tf_rows_get_position (item));

  if (row == NULL)
    return;
  for (size_t i = 0; i < self->list.threads.length; i++)
    tf_thread_list_set_kept (&self->list, i, false);
  mark (self, row, true);
  apply (self);
}

void
tf_threads_pane_check_listed (TfThreadsPane *self, bool is_checked)
{
  if (self->list.threads.length == 0)
    return;
  for (guint i = 0; i < self->listed->len; i++)
    if (get_row (self, i)->thread != NULL)
      mark (self, get_row (self, i), is_checked);
  apply (self);
}

static GtkWidget *
create_item (void *owner)
{
  GtkWidget *item = g_object_new (TF_TYPE_THREAD_ITEM, NULL);

  g_signal_connect_swapped (item, "toggled", G_CALLBACK (on_item_toggled), owner);
  g_signal_connect_swapped (item, "isolated", G_CALLBACK (on_item_isolated), owner);
  return item;
}

static void
fill_item (void *owner, GtkWidget *item, guint position)
{
  TfThreadsPane *self = owner;
  const TfThreadRow *row = get_row (self, position);

  tf_thread_item_fill (TF_THREAD_ITEM (item), &self->list, row, self->source);
}

void
tf_threads_pane_set_state (TfThreadsPane *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  tf_object_watch (state, G_CALLBACK (on_scene_changed), self, "scene", NULL);
}

static void
finalize (GObject *object)
{
  TfThreadsPane *self = TF_THREADS_PANE (object);

  g_clear_object (&self->state);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  g_clear_pointer (&self->source, tf_view_unref);
  tf_thread_list_clear (&self->list);

  G_OBJECT_CLASS (tf_threads_pane_parent_class)->finalize (object);
}

static void
tf_threads_pane_class_init (TfThreadsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/threads/threads-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfThreadsPane, search);
  gtk_widget_class_bind_template_child (widget_class, TfThreadsPane, summary);
  gtk_widget_class_bind_template_child (widget_class, TfThreadsPane, view);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tf_threads_pane_init (TfThreadsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->rows = tf_rows_new_for_list (self->view, create_item, fill_item, self);

  g_signal_connect_object (tf_settings_get (), "changed::units", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tf_settings_get (), "changed::thread-order", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
}
