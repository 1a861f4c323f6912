/* Each shape option is one pass that builds a new tree from the last and moves the samples over. */

#include "query/shape.h"

#include "model/budget.h"
#include "query/code-kind.h"
#include "query/selection.h"
#include "query/strip-names.h"

typedef struct {
  TfShape *shape;
  const TfModuleMap *modules; /* NULL if there is nothing to match */
  const TfShapeQuery *query;
  GCancellable *cancellable;
  size_t n_samples;
  TfTree tree; /* the one being built */
  TfBudget budget;
} Pass;

/* Returns the node of the new tree that stands for @parent, already in it, calling @key. */
typedef uint32_t (*Step) (Pass *pass, uint32_t parent, uint32_t key, void *data);

static uint32_t
add_pseudo_function (Pass *pass, const char *name)
{
  return tf_functions_add (&pass->shape->own_functions, tf_text (name), TF_TEXT (""));
}

static void
adopt_tree (Pass *pass)
{
  tf_tree_clear (&pass->shape->own_tree);
  pass->shape->own_tree = pass->tree;
  pass->shape->tree = &pass->shape->own_tree;
  tf_tree_init (&pass->tree);
}

static void
rewrite (Pass *pass, Step step, void *data)
{
  const TfTree *old = pass->shape->tree;
  g_autofree uint32_t *moved = tf_new_large (uint32_t, tf_tree_get_size (old));
  uint32_t *nodes = pass->shape->node_of_sample;

  moved[TF_ROOT] = TF_ROOT;
  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (old); node++)
    moved[node] = step (pass, moved[tf_tree_get_parent (old, node)], tf_tree_get_key (old, node),
                        data);
  for (size_t i = 0; i < pass->n_samples; i++)
    if (nodes[i] != TF_NONE)
      nodes[i] = moved[nodes[i]];
  adopt_tree (pass);
}

/* Gives the samples whose stack became empty the one frame @name, or with NULL, drops them. */
static void
move_emptied (Pass *pass, const char *name)
{
  uint32_t *nodes = pass->shape->node_of_sample;
  uint32_t node = TF_NONE;

  for (size_t i = 0; i < pass->n_samples; i++)
    if (nodes[i] == TF_ROOT)
      {
        if (node == TF_NONE && name != NULL)
          node = tf_tree_add_child (&pass->shape->own_tree, TF_ROOT,
                                    add_pseudo_function (pass, name));
        nodes[i] = node;
      }
}

static uint32_t
step_rename (Pass *pass, uint32_t parent, uint32_t frame, void *data)
{
  const uint32_t *renamed = data;

  return tf_tree_add_child (
      &pass->tree, parent,
      renamed[tf_recording_get_frame_function (pass->shape->recording, frame)]);
}

/* The function borrows @name. */
static void
set_name (TfFunction *function, const GString *name)
{
  if (name->len < function->detail_start ||
      memcmp (name->str, function->name.data, function->detail_start) != 0)
    function->detail_start = 0;
  function->name = (TfText){ name->str, name->len };
}

/* The first pass, which also turns frames into functions. */
static bool
rename_functions (Pass *pass, GError **error)
{
  const TfFunctions *functions = &pass->shape->recording->functions;
  uint32_t *renamed = pass->shape->renamed = g_new (uint32_t,
                                                    tf_functions_get_count (functions) + 1);
  g_autoptr (GString) stripped = g_string_new (NULL);
  g_autoptr (GString) merged = g_string_new (NULL);
  bool strips = pass->query->strips_templates;
  bool merges = pass->query->merges_lambdas;

  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    {
      TfFunction function = *tf_functions_get (functions, i);

      if (strips && memchr (function.name.data, '<', function.name.length) != NULL)
        {
          tf_strip_templates (stripped, function.name, "");
          set_name (&function, stripped);
        }
      if (merges)
        {
          tf_strip_lambda_number (merged, function.name);
          set_name (&function, merged);
        }
      renamed[i] = tf_functions_add_copy (&pass->shape->own_functions, &function);
    }
  pass->shape->functions = &pass->shape->own_functions;
  rewrite (pass, step_rename, renamed);
  return true;
}

/* Marks the functions whose name, or for --hide-module whose module, matches @regex, which is a
 * value of @option. */
static bool
mark_matches (Pass *pass, const GRegex *regex, TfOption option, bool *is_marked, GError **error)
{
  const TfFunctions *functions = pass->shape->functions;

  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    {
      const TfFunction *function = tf_functions_get (functions, i);
      TfText text = option == TF_OPTION_HIDE_MODULE ? function->module : function->name;

      if (g_cancellable_set_error_if_cancelled (pass->cancellable, error))
        return false;
      if (!is_marked[i] && text.length > 0 && !tf_regex_match (regex, text, &is_marked[i], error))
        {
          g_prefix_error (error, "--%s: ", tf_option_get_info (option)->name);
          return false;
        }
    }
  return true;
}

/* The same for each of @regexes, which may be NULL. */
static bool
mark_all_matches (Pass *pass, const GPtrArray *regexes, TfOption option, bool *is_marked,
                  GError **error)
{
  for (guint i = 0; regexes != NULL && i < regexes->len; i++)
    if (!mark_matches (pass, regexes->pdata[i], option, is_marked, error))
      return false;
  return true;
}

static uint32_t
step_hide (Pass *pass, uint32_t parent, uint32_t function, void *data)
{
  const bool *is_hidden = data;

  return is_hidden[function] ? parent : tf_tree_add_child (&pass->tree, parent, function);
}

static bool
hide (Pass *pass, GError **error)
{
  bool hides_system = pass->query->hides_system_code;
  g_autofree bool *is_hidden = NULL;

  if (!hides_system && pass->query->hidden_names == NULL && pass->query->hidden_modules == NULL)
    return true;

  is_hidden = g_new0 (bool, tf_functions_get_count (pass->shape->functions) + 1);
  for (uint32_t i = 0; hides_system && i < tf_functions_get_count (pass->shape->functions); i++)
    is_hidden[i] = tf_function_is_system (tf_functions_get (pass->shape->functions, i));
  if (!mark_all_matches (pass, pass->query->hidden_names, TF_OPTION_HIDE, is_hidden, error) ||
      !mark_all_matches (pass, pass->query->hidden_modules, TF_OPTION_HIDE_MODULE, is_hidden,
                         error))
    return false;
  rewrite (pass, step_hide, is_hidden);
  move_emptied (pass, "[hidden]");
  return true;
}

static uint32_t
step_match (Pass *pass, uint32_t parent, uint32_t function, void *data)
{
  const uint32_t *matches = data;

  return tf_tree_add_child (&pass->tree, parent, matches[function]);
}

/* Lets the first function of each name stand for those in matching modules. This comes after
 * hiding, so that each input's frames are hidden by their own paths. */
static bool
match_functions (Pass *pass, GError **error)
{
  TfShape *shape = pass->shape;
  uint32_t count = tf_functions_get_count (shape->functions);
  g_auto (TfFunctions) distinct = { 0 };
  g_auto (TfIds) firsts = { 0 }; /* the shape's function for each of those */
  g_autofree uint32_t *matches = NULL;

  if (pass->modules == NULL)
    return true;

  matches = g_new (uint32_t, count + 1);
  for (uint32_t i = 0; i < count; i++)
    {
      const TfFunction *function = tf_functions_get (shape->functions, i);
      uint32_t id = tf_functions_add (&distinct, function->name,
                                      tf_module_map_get (pass->modules, function->module));

      if (id == firsts.length)
        tf_vector_push (&firsts, i);
      matches[i] = firsts.items[id];
      shape->own_functions.list.items[matches[i]].is_inlined |= function->is_inlined;
    }

  for (uint32_t i = 0; i < tf_functions_get_count (&shape->recording->functions); i++)
    shape->renamed[i] = matches[shape->renamed[i]];
  rewrite (pass, step_match, matches);
  return true;
}

static uint32_t
step_focus (Pass *pass, uint32_t parent, uint32_t function, void *data)
{
  const bool *is_match = data;

  return parent == TF_ROOT && !is_match[function]
             ? TF_ROOT
             : tf_tree_add_child (&pass->tree, parent, function);
}

static bool
focus (Pass *pass, GError **error)
{
  g_autofree bool *is_match = NULL;

  if (pass->query->focus == NULL)
    return true;

  is_match = g_new0 (bool, tf_functions_get_count (pass->shape->functions) + 1);
  if (!mark_matches (pass, pass->query->focus, TF_OPTION_FOCUS, is_match, error))
    return false;
  rewrite (pass, step_focus, is_match);
  move_emptied (pass, NULL);
  return true;
}

static uint32_t
step_collapse (Pass *pass, uint32_t parent, uint32_t function, void *data)
{
  return tf_tree_get_key (&pass->tree, parent) == function
             ? parent
             : tf_tree_add_child (&pass->tree, parent, function);
}

static bool
collapse_recursion (Pass *pass, GError **error)
{
  if (pass->query->collapses_recursion)
    rewrite (pass, step_collapse, NULL);
  return true;
}

static bool
add_inverted (Pass *pass, uint32_t node, uint32_t max_depth, uint32_t *inverted, GError **error)
{
  const TfTree *old = pass->shape->tree;
  uint32_t added = TF_ROOT;
  uint32_t depth = 0;

  for (; node != TF_ROOT && depth < max_depth; node = tf_tree_get_parent (old, node), depth++)
    added = tf_tree_add_child (&pass->tree, added, tf_tree_get_key (old, node));
  *inverted = added;
  return tf_budget_spend (&pass->budget, depth, &pass->tree, error);
}

static bool
invert (Pass *pass, GError **error)
{
  uint32_t *nodes = pass->shape->node_of_sample;
  uint32_t max_depth = pass->query->max_depth > 0 ? pass->query->max_depth : UINT32_MAX;
  g_autofree uint32_t *inverted = NULL;

  if (!pass->query->inverts)
    return true;

  inverted = tf_ids_new_unset (tf_tree_get_size (pass->shape->tree));
  for (size_t i = 0; i < pass->n_samples; i++)
    {
      if (nodes[i] == TF_NONE)
        continue;
      if (g_cancellable_set_error_if_cancelled (pass->cancellable, error))
        return false;
      if (inverted[nodes[i]] == TF_NONE &&
          !add_inverted (pass, nodes[i], max_depth, &inverted[nodes[i]], error))
        {
          g_prefix_error (error, "--invert: ");
          return false;
        }
      nodes[i] = inverted[nodes[i]];
    }
  adopt_tree (pass);
  return true;
}

static uint32_t
add_group (Pass *pass, const TfThread *thread)
{
  g_autofree char *label = tf_thread_get_label (thread);
  uint32_t node = TF_ROOT;

  if (pass->query->groups_by_process && thread->process_id[0] != '\0')
    node = tf_tree_add_child (&pass->tree, node,
                              add_pseudo_function (pass, thread->process_name[0] != '\0'
                                                             ? thread->process_name
                                                             : thread->process_id));
  if (pass->query->groups_by_thread)
    node = tf_tree_add_child (&pass->tree, node, add_pseudo_function (pass, label));
  return node;
}

/* Where a node of the old tree was last copied to, and for which group. */
typedef struct {
  uint32_t group;
  uint32_t copy;
} Copy;

static uint32_t
copy_into_group (Pass *pass, uint32_t node, uint32_t group, Copy *copies, TfIds *missing)
{
  const TfTree *old = pass->shape->tree;
  uint32_t copy;

  for (; node != TF_ROOT && (copies[node].copy == TF_ROOT || copies[node].group != group);
       node = tf_tree_get_parent (old, node))
    tf_vector_push (missing, node);

  pass->budget.n_frames += missing->length;
  copy = node == TF_ROOT ? group : copies[node].copy;
  while (missing->length > 0)
    {
      node = tf_vector_pop (missing);
      copy = tf_tree_add_child (&pass->tree, copy, tf_tree_get_key (old, node));
      copies[node] = (Copy){ group, copy };
    }
  return copy;
}

/* Samples are taken thread by thread, so that each stack is copied once for each thread. */
static bool
group_samples (Pass *pass, GError **error)
{
  const TfRecording *recording = pass->shape->recording;
  size_t n_threads = recording->threads.length;
  g_autofree uint32_t *first = tf_ids_new_unset (n_threads + 1);
  g_autofree uint32_t *next = g_new (uint32_t, pass->n_samples + 1);
  g_autofree Copy *copies = tf_new0_large (Copy, tf_tree_get_size (pass->shape->tree));
  uint32_t *nodes = pass->shape->node_of_sample;
  g_auto (TfIds) missing = { 0 };

  pass->shape->first_group = tf_functions_get_count (pass->shape->functions);
  for (uint32_t i = 0; i < pass->n_samples; i++)
    if (nodes[i] != TF_NONE)
      {
        size_t thread = MIN (recording->samples.items[i].thread, n_threads);

        next[i] = first[thread];
        first[thread] = i;
      }

  for (size_t thread = 0; thread <= n_threads; thread++)
    {
      uint32_t root = thread < n_threads ? add_group (pass, &recording->threads.items[thread])
                                         : TF_ROOT;

      for (uint32_t i = first[thread]; i != TF_NONE; i = next[i])
        nodes[i] = copy_into_group (pass, nodes[i], root, copies, &missing);
      if (!tf_budget_spend (&pass->budget, 0, &pass->tree, error))
        {
          g_prefix_error (error, "--group: ");
          return false;
        }
    }
  adopt_tree (pass);
  return true;
}

static bool
group (Pass *pass, GError **error)
{
  if (!tf_shape_query_groups (pass->query))
    return true;
  return group_samples (pass, error);
}

static uint32_t
step_limit_depth (Pass *pass, uint32_t parent, uint32_t function, void *data)
{
  TfIds *room = data; /* how many more frames each node of the new tree may have beneath it */

  if (room->items[parent] == 0)
    return parent;
  tf_vector_push (room, room->items[parent] - 1);
  return tf_tree_add_child (&pass->tree, parent, function);
}

static bool
limit_depth (Pass *pass, GError **error)
{
  g_auto (TfIds) room = { 0 };

  tf_vector_push (&room, pass->query->max_depth);
  if (pass->query->max_depth > 0)
    rewrite (pass, step_limit_depth, &room);
  return true;
}

/* What --min-percent cuts depends on the weights, so the shape only provides the node it needs. */
static bool
add_other_node (Pass *pass, GError **error)
{
  if (pass->query->has_min_percent)
    pass->shape->other_node = tf_tree_add_child (&pass->shape->own_tree, TF_ROOT,
                                                 add_pseudo_function (pass, "[other]"));
  return true;
}

static bool
run_passes (TfShape *shape, const TfModuleMap *modules, const TfShapeQuery *query,
            GCancellable *cancellable, GError **error)
{
  static bool (*const passes[]) (Pass *, GError **) = {
    rename_functions, hide,  match_functions, focus,          collapse_recursion,
    invert,           group, limit_depth,     add_other_node,
  };
  Pass pass = {
    .shape = shape,
    .modules = modules,
    .query = query,
    .cancellable = cancellable,
    .n_samples = shape->recording->samples.length,
  };
  bool is_ok = true;

  shape->node_of_sample = g_new (uint32_t, pass.n_samples + 1);
  for (size_t i = 0; i < pass.n_samples; i++)
    shape->node_of_sample[i] = shape->recording->samples.items[i].stack;

  tf_tree_init (&pass.tree);
  for (size_t i = 0; i < G_N_ELEMENTS (passes) && is_ok; i++)
    is_ok = !g_cancellable_set_error_if_cancelled (cancellable, error) && passes[i](&pass, error);
  tf_tree_clear (&pass.tree);
  return is_ok;
}

TfShape *
tf_shape_new (TfRecording *recording, const TfModuleMap *modules, const TfShapeQuery *query,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (TfShape) shape = g_atomic_rc_box_new0 (TfShape);

  *shape = (TfShape){
    .functions = &recording->functions,
    .tree = &recording->stacks,
    .other_node = TF_NONE,
    .first_group = TF_NONE,
    .recording = tf_recording_ref (recording),
  };
  if (modules != NULL && modules->is_identity)
    modules = NULL;

  /* Otherwise the recording's own tree is the shape. */
  if (tf_recording_has_lines (recording) || modules != NULL || tf_shape_query_is_set (query))
    {
      if (!run_passes (shape, modules, query, cancellable, error))
        return NULL;
    }
  return g_steal_pointer (&shape);
}

TfShape *
tf_shape_new_derived (TfShape *parent)
{
  TfShape *shape = g_atomic_rc_box_new (TfShape);

  *shape = (TfShape){ parent->functions,
                      &shape->own_tree,
                      TF_NONE,
                      parent->first_group,
                      tf_recording_ref (parent->recording),
                      .parent = tf_shape_ref (parent) };
  tf_tree_init (&shape->own_tree);
  return shape;
}

TfPosition
tf_shape_locate (const TfShape *shape, uint32_t frame)
{
  uint32_t id = tf_recording_get_frame_function (shape->recording, frame);
  const TfFunction *own = tf_functions_get (&shape->recording->functions, id);
  const TfFunction *shown = tf_functions_get (shape->functions, tf_shape_get_renamed (shape, id));
  TfPosition position = tf_recording_locate (shape->recording, frame);

  if (position.file == own->file && shown->file != NULL &&
      !tf_text_equal (own->module, shown->module))
    position.file = shown->file;
  return position;
}

TfShape *
tf_shape_ref (TfShape *shape)
{
  return g_atomic_rc_box_acquire (shape);
}

static void
clear_shape (void *data)
{
  TfShape *shape = data;

  tf_recording_unref (shape->recording);
  g_clear_pointer (&shape->parent, tf_shape_unref);
  g_free (shape->node_of_sample);
  g_free (shape->renamed);
  tf_functions_clear (&shape->own_functions);
  tf_tree_clear (&shape->own_tree);
}

void
tf_shape_unref (TfShape *shape)
{
  g_atomic_rc_box_release_full (shape, clear_shape);
}
