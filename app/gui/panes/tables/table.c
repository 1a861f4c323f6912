#include "gui/panes/tables/table.h"

#include "gui/model/exploring.h"
#include "gui/model/job.h"
#include "gui/model/properties.h"
#include "gui/panes/tables/cell.h"
#include "gui/panes/tables/columns.h"
#include "gui/views/canvas/frame-menu.h"
#include "gui/widgets/helpers.h"

struct _TfTable {
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkWidget *menu;
  TfRows *rows;
  TfColumns *columns;
  GtkSingleSelection *selection;
  bool is_updating;

  TfViewState *state;
  TfListKind kind;
  char *filter;
  TfGrouping grouping;
  GPtrArray *expanded; /* names of templates */

  TfListing *listing;
  TfJob *job;
  bool is_reordered; /* by the user, who wants to see the first rows next */
  bool has_sorted_by_change;

  guint wanted_row;
  guint frames_to_wait; /* until it is scrolled to */
};

typedef struct {
  TfScene *scene;
  TfListSettings settings;
  TfListing *previous;
  TfListing *listing;
} Work;

G_DEFINE_FINAL_TYPE (TfTable, tf_table, ADW_TYPE_BIN)

static void
free_work (void *data)
{
  Work *work = data;

  tf_scene_unref (work->scene);
  g_free ((char *) work->settings.filter);
  g_strfreev ((GStrv) work->settings.expanded);
  g_clear_pointer (&work->previous, tf_listing_unref);
  g_clear_pointer (&work->listing, tf_listing_unref);
  g_free (work);
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->listing = tf_listing_new (work->scene->view, work->settings, work->previous);
}

static TfSearchTerm
get_term (TfTable *self, TfListRow row)
{
  return (TfSearchTerm){ .text = tf_listing_get_cost (self->listing, row)->name,
                         .kind = TF_SEARCH_COST,
                         .cost_kind = tf_listing_get_cost_kind (self->listing, row) };
}

static guint
find_row_of_selected_function (TfTable *self)
{
  const TfFunction *function;

  if (tf_view_state_get_mode (self->state) == TF_MODE_CALLERS)
    function = tf_get_callers_function (self->state);
  else
    function = tf_navigator_get_selected_function (tf_view_state_get_navigator (self->state));
  if (function == NULL)
    return GTK_INVALID_LIST_POSITION;
  return tf_listing_find_function (self->listing, function);
}

static guint
find_row_of_highlight (TfTable *self)
{
  TfSearchTerm highlight = tf_view_state_get_highlight (self->state);

  if (tf_search_term_is_empty (highlight))
    return GTK_INVALID_LIST_POSITION;
  for (guint i = 0; i < self->listing->rows.length; i++)
    if (tf_search_terms_equal (get_term (self, self->listing->rows.items[i]), highlight))
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static guint
find_current_row (TfTable *self)
{
  if (self->listing == NULL)
    return GTK_INVALID_LIST_POSITION;
  if (self->kind == TF_LIST_FUNCTIONS)
    return find_row_of_selected_function (self);
  return find_row_of_highlight (self);
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  TfTable *self = TF_TABLE (widget);

  if (--self->frames_to_wait > 0)
    return G_SOURCE_CONTINUE;
  if (self->listing != NULL && self->wanted_row < self->listing->rows.length)
    gtk_widget_activate_action (gtk_widget_get_last_child (GTK_WIDGET (self->view)),
                                "list.scroll-to-item", "u", self->wanted_row);
  return G_SOURCE_REMOVE;
}

/* GTK loses its place if it scrolls to a row that has not been through a frame's layout. */
static void
scroll_to (TfTable *self, guint position)
{
  if (self->frames_to_wait == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), on_frame, NULL, NULL);
  self->frames_to_wait = 2;
  self->wanted_row = position;
}

static void
show_selection (TfTable *self)
{
  guint position = find_current_row (self);

  if (position == gtk_single_selection_get_selected (self->selection))
    return;
  self->is_updating = true;
  gtk_single_selection_set_selected (self->selection, position);
  self->is_updating = false;
  scroll_to (self, position);
}

/* A comparison opens on what changed the most, and that column goes with it. */
static void
follow_comparison (TfTable *self, const TfView *view)
{
  if (self->kind != TF_LIST_FUNCTIONS || view->is_comparison == self->has_sorted_by_change)
    return;
  self->has_sorted_by_change = view->is_comparison;
  tf_columns_reset_order (self->columns, view->is_comparison ? TF_COLUMN_CHANGE : TF_COLUMN_SELF);
}

static void
on_work_done (void *owner, void *data)
{
  TfTable *self = owner;
  Work *work = data;

  g_clear_pointer (&self->listing, tf_listing_unref);
  self->listing = g_steal_pointer (&work->listing);
  self->is_updating = true;
  tf_columns_update (self->columns, self->listing);
  follow_comparison (self, self->listing->view);
  tf_rows_update (self->rows, (guint) self->listing->rows.length);
  self->is_updating = false;
  show_selection (self);
  if (self->is_reordered && !tf_job_is_busy (self->job))
    {
      self->is_reordered = false;
      scroll_to (self, 0);
    }
}

static const TfJobFuncs job_funcs = { run_work, on_work_done, free_work };

static void
refresh (TfTable *self)
{
  TfScene *scene = self->state != NULL ? tf_view_state_get_scene (self->state) : NULL;
  Work *work;

  if (scene == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  work = g_new0 (Work, 1);
  work->scene = tf_scene_ref (scene);
  work->settings = (TfListSettings){
    .kind = self->kind,
    .basis = scene->settings.basis,
    .grouping = self->grouping,
    .filter = g_strdup (self->filter),
    .search = scene->search,
    .expanded = (const char *const *) g_strdupv ((GStrv) self->expanded->pdata),
  };
  tf_columns_get_order (self->columns, &work->settings.sort_column, &work->settings.is_descending);
  if (self->listing != NULL)
    work->previous = tf_listing_ref (self->listing);
  tf_job_request (self->job, work);
}

static void
on_order_changed (TfTable *self)
{
  self->is_reordered = self->listing != NULL && !self->is_updating;
  refresh (self);
}

static void
on_selection_changed (TfTable *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_selection (self);
}

/* Or the graph would stay dimmed, with nothing in view to say why. */
static void
on_unmap (TfTable *self)
{
  if (self->state != NULL && self->kind != TF_LIST_FUNCTIONS)
    tf_view_state_set_highlight (self->state, (TfSearchTerm){ 0 });
}

static void
on_row_selected (TfTable *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);
  TfListRow row;

  if (self->is_updating || position >= self->listing->rows.length)
    return;
  row = self->listing->rows.items[position];
  if (self->kind == TF_LIST_FUNCTIONS)
    tf_go_to_function (self->state, tf_listing_get_function (self->listing, row));
  else
    tf_view_state_set_highlight (self->state, get_term (self, row));
}

static void
toggle_template (TfTable *self, guint position)
{
  const char *name = tf_listing_get_cost (self->listing, self->listing->rows.items[position])->name;
  guint index;

  if (g_ptr_array_find_with_equal_func (self->expanded, name, g_str_equal, &index))
    g_ptr_array_remove_index (self->expanded, index);
  else
    g_ptr_array_add (self->expanded, g_strdup (name));
  refresh (self);
}

static void
on_row_activated (TfTable *self, guint position)
{
  if (self->kind == TF_LIST_TEMPLATES && !self->listing->rows.items[position].is_instantiation)
    toggle_template (self, position);
  else if (self->kind == TF_LIST_FUNCTIONS)
    tf_view_state_show_callers (self->state,
                                tf_listing_get_function (self->listing,
                                                         self->listing->rows.items[position]));
  else
    tf_view_state_step_match (self->state, 1);
}

static void
on_cell_toggled (TfTable *self, GtkWidget *cell)
{
  toggle_template (self, tf_rows_get_position (cell));
}

static void
show_menu (TfTable *self, guint position, const GdkRectangle *area)
{
  if (self->kind != TF_LIST_FUNCTIONS || self->listing == NULL ||
      position >= self->listing->rows.length)
    return;
  gtk_single_selection_set_selected (self->selection, position);
  tf_frame_menu_show (&self->menu, GTK_WIDGET (self), area, self->listing->view);
}

static void
on_secondary_press (TfTable *self, int n_presses, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GtkWidget *cell = target != NULL ? gtk_widget_get_ancestor (target, TF_TYPE_CELL) : NULL;

  if (cell != NULL)
    show_menu (self, tf_rows_get_position (cell), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
}

static gboolean
show_menu_for_selected (GtkWidget *widget, GVariant *arguments, void *data)
{
  TfTable *self = TF_TABLE (widget);

  show_menu (self, gtk_single_selection_get_selected (self->selection),
             &(GdkRectangle){ gtk_widget_get_width (widget) / 2, 0, 1, 1 });
  return TRUE;
}

static GtkWidget *
create_cell (void *owner, TfColumn column)
{
  GtkWidget *cell = tf_cell_new (TF_TABLE (owner)->kind, column);

  g_signal_connect_swapped (cell, "toggled", G_CALLBACK (on_cell_toggled), owner);
  return cell;
}

static void
fill_cell (void *owner, GtkWidget *cell, guint position)
{
  const TfListing *listing = TF_TABLE (owner)->listing;

  if (position < listing->rows.length &&
      tf_listing_has_column (listing, tf_cell_get_column (TF_CELL (cell))))
    tf_cell_fill (TF_CELL (cell), listing, listing->rows.items[position]);
}

void
tf_table_set_state (TfTable *self, TfViewState *state, TfListKind kind, const char *label)
{
  self->state = g_object_ref (state);
  self->kind = kind;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (
                                      gtk_widget_get_last_child (GTK_WIDGET (self->view))),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  tf_columns_reset_order (self->columns,
                          kind == TF_LIST_FUNCTIONS ? TF_COLUMN_SELF : TF_COLUMN_TOTAL);
  tf_object_watch (state, G_CALLBACK (refresh), self, "scene", NULL);
  tf_object_watch (state, G_CALLBACK (on_selection_changed), self, "highlight", NULL);
  tf_object_watch (tf_view_state_get_navigator (state), G_CALLBACK (on_selection_changed), self,
                   "selected", NULL);
  tf_object_watch (tf_view_state_get_callers (state), G_CALLBACK (on_selection_changed), self,
                   "function", NULL);
}

void
tf_table_set_filter (TfTable *self, const char *text)
{
  g_free (self->filter);
  self->filter = g_strdup (text);
  on_order_changed (self);
}

void
tf_table_set_grouping (TfTable *self, TfGrouping grouping)
{
  self->grouping = grouping;
  on_order_changed (self);
}

void
tf_table_sort_by (TfTable *self, TfColumn column)
{
  tf_columns_sort_by (self->columns, column);
}

const TfListing *
tf_table_get_listing (TfTable *self)
{
  return self->listing;
}

static void
dispose (GObject *object)
{
  TfTable *self = TF_TABLE (object);

  self->is_updating = true;
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_pointer (&self->job, tf_job_free);
  g_clear_object (&self->state);
  G_OBJECT_CLASS (tf_table_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfTable *self = TF_TABLE (object);

  g_clear_object (&self->rows);
  g_clear_object (&self->selection);
  g_clear_pointer (&self->listing, tf_listing_unref);
  g_ptr_array_unref (self->expanded);
  g_free (self->filter);
  G_OBJECT_CLASS (tf_table_parent_class)->finalize (object);
}

static void
tf_table_class_init (TfTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/tables/table.ui");
  gtk_widget_class_bind_template_child (widget_class, TfTable, view);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, show_menu_for_selected, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, show_menu_for_selected,
                                NULL);
}

static void
tf_table_init (TfTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = tf_job_new (&job_funcs, self);
  self->expanded = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->rows = tf_rows_new (GTK_WIDGET (self->view));
  self->columns = tf_columns_new (self->view, self->rows,
                                  (TfCellFuncs){
                                      .create = create_cell, .fill = fill_cell, .owner = self });
  self->selection = g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect",
                                  TRUE, "model", self->rows, NULL);
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (self->selection));

  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_order_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
  tf_widget_listen (self,
                    g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL),
                    "pressed", G_CALLBACK (on_secondary_press));
}
