#include "gui/panes/tables/tree-page.h"

#include "gui/model/exploring.h"
#include "gui/model/job.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/views/canvas/frame-menu.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/list-table.h"
#include "model/quantity.h"
#include "query/path.h"

enum {
  COLUMN_SHARE,  /* in a comparison, the change */
  COLUMN_FIRST,  /* the total; or that of A */
  COLUMN_SECOND, /* the self weight; or the total of B */
  COLUMN_FUNCTION,
  COLUMN_MODULE,
};

typedef struct {
  TfView *view;
  TfTreeDirection direction;
  TfCallTree *tree;
} Work;

struct _TfTreePage {
  AdwBin parent_instance;

  TfListTable *table;
  GtkWidget *menu;
  TfViewState *state;
  TfJob *job;
  TfTreeDirection direction;

  TfView *asked_view; /* of the last request */
  TfCallTree *tree;
  uint32_t current; /* a branch, or TF_NONE */
  bool is_selecting;
};

G_DEFINE_FINAL_TYPE (TfTreePage, tf_tree_page, ADW_TYPE_BIN)

static void
fill_comparison (const TfCallTree *tree, const TfBranch *branch, TfListEntry *entry)
{
  const TfBranch *root = &tree->branches.items[TF_ROOT];
  double change = tf_branch_get_change (branch);
  double share = fabs (change) / MAX (root->total, root->base_total);
  g_autofree char *amount = change != 0 ? tf_describe_change (tree->view, change) : NULL;
  g_autofree char *percent = tf_format_percent (share);

  entry->texts[COLUMN_SHARE] = amount != NULL ? g_strdup_printf ("%s · %s", amount, percent) : NULL;
  entry->shares[COLUMN_SHARE] = share;
  entry->bar_class = change > 0 ? "other" : "base";
  entry->texts[COLUMN_FIRST] = tf_format_amount (branch->base_total,
                                                 tf_view_get_metric (tree->view));
  entry->texts[COLUMN_SECOND] = tf_format_amount (branch->total, tf_view_get_metric (tree->view));
}

static void
fill_weights (const TfCallTree *tree, const TfBranch *branch, TfListEntry *entry)
{
  const TfMetric *metric = tf_view_get_metric (tree->view);
  double share = branch->total / tree->branches.items[TF_ROOT].total;

  entry->texts[COLUMN_SHARE] = tf_format_percent (share);
  entry->shares[COLUMN_SHARE] = share;
  entry->texts[COLUMN_FIRST] = tf_format_amount (branch->total, metric);
  entry->texts[COLUMN_SECOND] = branch->self > 0 ? tf_format_amount (branch->self, metric) : NULL;
}

static bool
matches_search (TfTreePage *self, const TfFunction *function)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  uint32_t id = scene->search != NULL ? tf_scene_find_function (scene, function) : TF_NONE;

  return id != TF_NONE && scene->search->is_match[id];
}

static void
fill (void *owner, guint position, TfListEntry *entry)
{
  TfTreePage *self = owner;
  uint32_t id = self->tree->rows.items[position];
  const TfBranch *branch = &self->tree->branches.items[id];
  const TfFunction *function = tf_call_tree_get_function (self->tree, id);

  if (self->tree->view->is_comparison)
    fill_comparison (self->tree, branch, entry);
  else
    fill_weights (self->tree, branch, entry);
  entry->texts[COLUMN_FUNCTION] = tf_text_abridge (function->name.data);
  if (function->module.length > 0)
    entry->texts[COLUMN_MODULE] = tf_text_abridge (tf_text_after_last (function->module, '/').data);

  entry->depth = branch->depth - 1;
  entry->can_expand = branch->can_expand;
  entry->is_expanded = branch->is_expanded;
  entry->is_current = id == self->current;
  entry->is_strong = matches_search (self, function);
}

static bool
has_modules (const TfCallTree *tree)
{
  for (size_t i = 0; i < tree->rows.length; i++)
    if (tf_call_tree_get_function (tree, tree->rows.items[i])->module.length > 0)
      return true;
  return false;
}

static void
show_rows (TfTreePage *self)
{
  const TfCallTree *tree = self->tree;
  bool is_top_down = tree->direction == TF_TREE_TOP_DOWN;
  TfListColumn columns[TF_MAX_LIST_COLUMNS] = {
    [COLUMN_SHARE] = { _ ("Share"), 9, .is_number = true, .bar_class = "share" },
    [COLUMN_FIRST] = { is_top_down ? _ ("Total") : _ ("Self"), 15, .is_number = true },
    [COLUMN_SECOND] = { is_top_down ? _ ("Self") : NULL, 15, .is_number = true },
    [COLUMN_FUNCTION] = { is_top_down ? _ ("Function and What It Calls")
                                      : _ ("Function and Its Callers") },
    [COLUMN_MODULE] = { has_modules (tree) ? _ ("Module") : NULL, 18 },
  };

  if (tf_view_shows_spans (tree->view))
    {
      columns[COLUMN_FUNCTION].title = _ ("Span");
      columns[COLUMN_MODULE].title = NULL;
    }
  if (tree->view->is_comparison)
    {
      columns[COLUMN_SHARE].title = _ ("Change");
      columns[COLUMN_SHARE].n_characters = 22;
      columns[COLUMN_FIRST].title = is_top_down ? _ ("Total in A") : _ ("Self in A");
      columns[COLUMN_SECOND].title = is_top_down ? _ ("Total in B") : _ ("Self in B");
      columns[COLUMN_MODULE].title = NULL;
    }
  tf_list_table_update (self->table, columns, (guint) tree->rows.length);
}

static void
make_current (TfTreePage *self, uint32_t branch)
{
  self->current = branch;
  show_rows (self);
  if (branch != TF_NONE)
    tf_list_table_scroll_to (self->table, tf_call_tree_find_row (self->tree, branch));
}

/* Whether a path in the graph is one in the tree too. */
static bool
runs_like_graph (TfTreePage *self)
{
  bool is_inverted = tf_view_state_get_mode (self->state) == TF_MODE_GRAPH &&
                     tf_options_has (tf_scene_get_options (tf_view_state_get_scene (self->state)),
                                     TF_OPTION_INVERT, NULL);

  return is_inverted == (self->tree->direction == TF_TREE_BOTTOM_UP);
}

static void
follow_selection (TfTreePage *self)
{
  TfNavigator *navigator = tf_view_state_get_navigator (self->state);
  const TfFunction *function = tf_navigator_get_selected_function (navigator);
  uint32_t node = tf_navigator_get_selected_node (navigator);
  g_autoptr (GBytes) path = NULL;

  if (self->tree == NULL || self->is_selecting || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (function != NULL && node != TF_NONE && runs_like_graph (self))
    path = tf_path_new (tf_scene_get_shape (tf_navigator_get_scene (navigator)), node);
  else if (function != NULL && self->tree->direction == TF_TREE_BOTTOM_UP)
    path = tf_path_new_for_function (function);
  make_current (self, path != NULL ? tf_call_tree_reveal (self->tree, path) : TF_NONE);
}

/* Bottom-up beside an upright graph, that is the row's own function on its heaviest stack. */
static uint32_t
find_frame (TfTreePage *self, uint32_t id)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  const TfShape *shape = self->tree->view->shape;
  const TfBranch *branch = &self->tree->branches.items[id];
  uint32_t node = branch->node;
  g_autoptr (GBytes) path = NULL;
  bool is_exact = false;

  if (runs_like_graph (self))
    path = tf_call_tree_get_path (self->tree, id);
  else if (self->tree->direction == TF_TREE_BOTTOM_UP)
    {
      for (uint32_t depth = 1; depth < branch->depth; depth++)
        node = tf_tree_get_parent (shape->tree, node);
      path = tf_path_new (shape, node);
    }

  if (path != NULL && tf_view_state_get_mode (self->state) == TF_MODE_GRAPH &&
      scene->timeline == NULL)
    node = tf_path_resolve (path, tf_scene_get_shape (scene), scene->children,
                            tf_scene_get_weights (scene, TF_PART_WHOLE), &is_exact);
  return is_exact ? node : TF_NONE;
}

static void
select_branch (TfTreePage *self, uint32_t branch)
{
  uint32_t node = find_frame (self, branch);

  self->is_selecting = true;
  if (node != TF_NONE)
    tf_navigator_reveal (tf_view_state_get_navigator (self->state), TF_PART_WHOLE, node);
  else
    tf_go_to_function (self->state, tf_call_tree_get_function (self->tree, branch));
  self->is_selecting = false;
  make_current (self, branch);
}

static void
activate (void *owner, guint position)
{
  TfTreePage *self = owner;

  select_branch (self, self->tree->rows.items[position]);
}

static void
expand (void *owner, guint position, bool is_expanded)
{
  TfTreePage *self = owner;

  tf_call_tree_set_expanded (self->tree, self->tree->rows.items[position], is_expanded);
  if (tf_call_tree_find_row (self->tree, self->current) == TF_NONE)
    self->current = TF_NONE;
  show_rows (self);
}

static void
show_menu (void *owner, guint position, const GdkRectangle *area)
{
  TfTreePage *self = owner;

  activate (self, position);
  tf_frame_menu_show (&self->menu, GTK_WIDGET (self), area, self->tree->view);
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->tree = tf_call_tree_new (work->view, work->direction);
}

static void
take_tree (void *owner, void *data)
{
  TfTreePage *self = owner;
  Work *work = data;
  g_autoptr (TfCallTree) old = self->tree;

  self->tree = g_steal_pointer (&work->tree);
  if (old != NULL && old->direction == self->tree->direction)
    tf_call_tree_copy_expansion (self->tree, old);
  make_current (self, TF_NONE);
  follow_selection (self);
}

static void
free_work (void *data)
{
  Work *work = data;

  tf_view_unref (work->view);
  g_clear_pointer (&work->tree, tf_call_tree_free);
  g_free (work);
}

static const TfJobFuncs job_funcs = { run_work, take_tree, free_work };

/* A search makes a new scene of the same weights, which changes only what is bold. */
static void
refresh (TfTreePage *self)
{
  const TfScene *scene = self->state != NULL ? tf_view_state_get_scene (self->state) : NULL;
  TfView *view;
  Work *work;

  if (scene == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  view = scene->view->parent != NULL ? scene->view->parent : scene->view;
  if (self->asked_view != NULL && self->asked_view->other.weights == view->other.weights)
    {
      follow_selection (self);
      return;
    }

  g_clear_pointer (&self->asked_view, tf_view_unref);
  self->asked_view = tf_view_ref (view);
  work = g_new (Work, 1);
  *work = (Work){ .view = tf_view_ref (view), .direction = self->direction };
  tf_job_request (self->job, work);
}

void
tf_tree_page_set_state (TfTreePage *self, TfViewState *state)
{
  self->state = g_object_ref (state);
  tf_object_watch (state, G_CALLBACK (refresh), self, "scene", NULL);
  tf_object_watch (tf_view_state_get_navigator (state), G_CALLBACK (follow_selection), self,
                   "selected", NULL);
}

void
tf_tree_page_set_direction (TfTreePage *self, TfTreeDirection direction)
{
  self->direction = direction;
  g_clear_pointer (&self->asked_view, tf_view_unref);
  refresh (self);
}

void
tf_tree_page_expand_heaviest (TfTreePage *self)
{
  if (self->tree != NULL && self->tree->rows.length > 0)
    select_branch (self, tf_call_tree_expand_heaviest (self->tree, self->current != TF_NONE
                                                                       ? self->current
                                                                       : TF_ROOT));
}

static void
dispose (GObject *object)
{
  TfTreePage *self = TF_TREE_PAGE (object);

  g_clear_pointer (&self->job, tf_job_free);
  g_clear_pointer (&self->menu, gtk_widget_unparent);

  G_OBJECT_CLASS (tf_tree_page_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfTreePage *self = TF_TREE_PAGE (object);

  g_clear_pointer (&self->tree, tf_call_tree_free);
  g_clear_pointer (&self->asked_view, tf_view_unref);
  g_clear_object (&self->state);

  G_OBJECT_CLASS (tf_tree_page_parent_class)->finalize (object);
}

static void
tf_tree_page_class_init (TfTreePageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
tf_tree_page_init (TfTreePage *self)
{
  TfListTableFuncs funcs = {
    .fill = fill,
    .activate = activate,
    .owner = self,
    .expand = expand,
    .tree_column = COLUMN_FUNCTION,
    .show_menu = show_menu,
  };

  self->current = TF_NONE;
  self->job = tf_job_new (&job_funcs, self);
  self->table = tf_list_table_new (_ ("Call tree"), funcs, (TfListOrder){ 0 });
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
}
