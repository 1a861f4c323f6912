/* The pass that puts each stack beneath a frame for its process, its thread or the value of an
 * attribute. */

#include "query/attribute-keys.h"
#include "query/attribute-lookup.h"
#include "query/selection.h"
#include "query/shape-pass.h"
#include "requests/merge-ids.h"

static uint32_t
add_thread_group (TfShapePass *pass, const TfThread *thread)
{
  g_autofree char *label = tf_thread_get_label (thread);
  uint32_t node = TF_ROOT;

  if (pass->query->groups_by_process && thread->process_id[0] != '\0')
    node = tf_tree_add_child (&pass->tree, node,
                              tf_shape_pass_add_function (pass, thread->process_name[0] != '\0'
                                                                    ? thread->process_name
                                                                    : thread->process_id));
  if (pass->query->groups_by_thread)
    node = tf_tree_add_child (&pass->tree, node, tf_shape_pass_add_function (pass, label));
  return node;
}

/* Returns the node of the new tree that each sample goes beneath, for the caller to free. */
static uint32_t *
group_by_thread (TfShapePass *pass)
{
  const TfRecording *recording = pass->shape->recording;
  g_autofree uint32_t *of_thread = g_new (uint32_t, recording->threads.length + 1);
  uint32_t *groups = g_new0 (uint32_t, pass->n_samples + 1);

  for (size_t i = 0; i < recording->threads.length; i++)
    of_thread[i] = add_thread_group (pass, &recording->threads.items[i]);
  for (size_t i = 0; i < pass->n_samples; i++)
    {
      uint32_t thread = recording->samples.items[i].thread;

      groups[i] = thread != TF_NONE ? of_thread[thread] : TF_ROOT;
    }
  return groups;
}

static uint32_t
number_value (const TfValue *value, void *data)
{
  g_autofree char *text = tf_value_to_text (value);

  return tf_names_add (data, tf_text (text));
}

/* Only values with a path lose their ids. The name of a pod, say, is all id. */
static void
merge_ids_in_paths (TfNames *values, const char **texts)
{
  TfUsedNames paths = { 0 };
  size_t n_values = values->texts.length;

  for (size_t i = 0; i < n_values; i++)
    if (strchr (texts[i], '/') != NULL)
      tf_vector_push (&paths, (TfUsedName){ .text = texts[i], .n_uses = 1 });
  tf_merge_ids (&paths, values);
  for (size_t i = n_values; i-- > 0 && paths.length > 0;)
    if (strchr (texts[i], '/') != NULL)
      texts[i] = tf_vector_pop (&paths).text;
  tf_vector_clear (&paths);
}

static void
group_by_attribute (TfShapePass *pass, const char *key, uint32_t *groups)
{
  g_auto (TfNames) values = { 0 };
  g_autofree uint32_t *of_sample = tf_attribute_look_up (pass->profile, key, number_value, &values);
  size_t n_values = values.texts.length;
  g_autofree const char **texts = g_new0 (const char *, n_values + 1);
  g_autofree uint32_t *functions = tf_ids_new_unset (n_values + 1); /* the last is for no value */

  for (size_t i = 0; i < n_values; i++)
    texts[i] = values.texts.items[i].data;
  if (pass->query->merges_ids)
    merge_ids_in_paths (&values, texts);

  for (size_t i = 0; i < pass->n_samples; i++)
    {
      size_t value = MIN (of_sample[i], n_values);

      if (functions[value] == TF_NONE)
        {
          g_autofree char *name = value < n_values ? g_strconcat (key, "=", texts[value], NULL)
                                                   : g_strconcat ("[no ", key, "]", NULL);

          functions[value] = tf_shape_pass_add_function (pass, name);
        }
      groups[i] = tf_tree_add_child (&pass->tree, groups[i], functions[value]);
    }
}

/* Where a node of the old tree was last copied to, and for which group. */
typedef struct {
  uint32_t group;
  uint32_t copy;
} Copy;

static uint32_t
copy_into_group (TfShapePass *pass, uint32_t node, uint32_t group, Copy *copies, TfIds *missing)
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

/* Samples are taken group by group, so that each stack is copied once for each group. */
static bool
move_into_groups (TfShapePass *pass, const uint32_t *groups, GError **error)
{
  uint32_t n_groups = tf_tree_get_size (&pass->tree);
  g_autofree uint32_t *first = tf_ids_new_unset (n_groups);
  g_autofree uint32_t *next = g_new (uint32_t, pass->n_samples + 1);
  g_autofree Copy *copies = tf_new0_large (Copy, tf_tree_get_size (pass->shape->tree));
  uint32_t *nodes = pass->shape->node_of_sample;
  g_auto (TfIds) missing = { 0 };

  for (uint32_t i = 0; i < pass->n_samples; i++)
    if (nodes[i] != TF_NONE)
      {
        next[i] = first[groups[i]];
        first[groups[i]] = i;
      }

  for (uint32_t group = TF_ROOT; group < n_groups; group++)
    {
      for (uint32_t i = first[group]; i != TF_NONE; i = next[i])
        nodes[i] = copy_into_group (pass, nodes[i], group, copies, &missing);
      if (!tf_budget_spend (&pass->budget, 0, &pass->tree, error))
        return false;
    }
  tf_shape_pass_adopt_tree (pass);
  return true;
}

static bool
group_samples (TfShapePass *pass, GError **error)
{
  const GPtrArray *keys = pass->query->group_keys;
  g_autofree uint32_t *groups = NULL;

  pass->shape->first_group = tf_functions_get_count (pass->shape->functions);
  groups = group_by_thread (pass);
  for (guint i = 0; keys != NULL && i < keys->len; i++)
    {
      if (!tf_attribute_key_check (pass->profile, keys->pdata[i], error))
        return false;
      group_by_attribute (pass, keys->pdata[i], groups);
    }
  return move_into_groups (pass, groups, error);
}

bool
tf_shape_pass_group (TfShapePass *pass, GError **error)
{
  if (!tf_shape_query_groups (pass->query) || group_samples (pass, error))
    return true;
  g_prefix_error (error, "--group: ");
  return false;
}
