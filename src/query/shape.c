#include "query/shape.h"

#include "query/shape-pass.h"

static uint32_t
step_collapse (TfShapePass *pass, uint32_t parent, uint32_t function, void *data)
{
  return tf_tree_get_key (&pass->tree, parent) == function
             ? parent
             : tf_tree_add_child (&pass->tree, parent, function);
}

static bool
collapse_recursion (TfShapePass *pass, GError **error)
{
  if (pass->query->collapses_recursion)
    tf_shape_pass_rewrite (pass, step_collapse, NULL);
  return true;
}

static bool
add_inverted (TfShapePass *pass, uint32_t node, uint32_t max_depth, uint32_t *inverted,
              GError **error)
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
invert (TfShapePass *pass, GError **error)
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
  tf_shape_pass_adopt_tree (pass);
  return true;
}

static uint32_t
step_limit_depth (TfShapePass *pass, uint32_t parent, uint32_t function, void *data)
{
  TfIds *room = data; /* how many more frames each node of the new tree may have beneath it */

  if (room->items[parent] == 0)
    return parent;
  tf_vector_push (room, room->items[parent] - 1);
  return tf_tree_add_child (&pass->tree, parent, function);
}

static bool
limit_depth (TfShapePass *pass, GError **error)
{
  g_auto (TfIds) room = { 0 };

  tf_vector_push (&room, pass->query->max_depth);
  if (pass->query->max_depth > 0)
    tf_shape_pass_rewrite (pass, step_limit_depth, &room);
  return true;
}

/* What --min-percent cuts depends on the weights, so the shape only provides the node it needs. */
static bool
add_other_node (TfShapePass *pass, GError **error)
{
  if (pass->query->has_min_percent)
    pass->shape->other_node = tf_tree_add_child (&pass->shape->own_tree, TF_ROOT,
                                                 tf_shape_pass_add_function (pass, "[other]"));
  return true;
}

static bool
run_passes (TfShape *shape, const TfProfile *profile, const TfModuleMap *modules,
            const TfShapeQuery *query, GCancellable *cancellable, GError **error)
{
  static bool (*const passes[]) (TfShapePass *, GError **) = {
    tf_shape_pass_rename, tf_shape_pass_hide, tf_shape_pass_match,
    tf_shape_pass_focus,  collapse_recursion, invert,
    tf_shape_pass_group,  limit_depth,        add_other_node,
  };
  TfShapePass pass = {
    .shape = shape,
    .profile = profile,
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
tf_shape_new (const TfProfile *profile, const TfShapeQuery *query, GCancellable *cancellable,
              GError **error)
{
  TfRecording *recording = profile->recording;
  const TfModuleMap *modules = profile->modules;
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
      if (!run_passes (shape, profile, modules, query, cancellable, error))
        return NULL;
    }
  return g_steal_pointer (&shape);
}

TfShape *
tf_shape_new_derived (TfShape *parent)
{
  TfShape *shape = g_atomic_rc_box_new (TfShape);

  *shape = (TfShape){
    .functions = parent->functions,
    .tree = &shape->own_tree,
    .other_node = TF_NONE,
    .first_group = parent->first_group,
    .recording = tf_recording_ref (parent->recording),
    .parent = tf_shape_ref (parent),
  };
  tf_tree_init (&shape->own_tree);
  return shape;
}

TfSourcePosition
tf_shape_locate (const TfShape *shape, uint32_t frame)
{
  uint32_t id = tf_recording_get_frame_function (shape->recording, frame);
  const TfFunction *own = tf_functions_get (&shape->recording->functions, id);
  const TfFunction *shown = tf_functions_get (shape->functions, tf_shape_get_renamed (shape, id));
  TfSourcePosition position = tf_recording_locate (shape->recording, frame);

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
