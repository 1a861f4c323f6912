#include "query/inversion.h"

#include "model/budget.h"
#include "options/comparison.h"
#include "query/path.h"

/* Enough for a wide screen, and for some zooming before the next view is ready. */
#define PIXELS 8192

/* What is left of a stack, from the frame that is inverted next down to its root. */
typedef struct {
  int64_t weight;
  uint32_t node;
} Rest;

/* A node whose children are still to be made, from a stretch of the rests. */
typedef struct {
  uint32_t node;
  uint32_t first;
  uint32_t end;
  uint32_t n_steps; /* how far along the region's path it lies, or TF_NONE if it is not on it */
  double min_weight;
} Task;

typedef struct {
  const TfTree *upright;
  TfTree *tree;
  TfIds path; /* functions */
  double share;

  Rest *rests;
  Rest *scratch;
  uint32_t *child_of_function; /* 0 between tasks */
  TF_VECTOR (Task) tasks;
  TF_VECTOR (Task) children;
  TF_VECTOR (int64_t) totals;
  TF_VECTOR (int64_t) selves;
} Inversion;

bool
tf_options_allow_lazy_inversion (const TfOptions *options)
{
  return tf_options_has (options, TF_OPTION_INVERT, NULL) && !tf_options_compare (options) &&
         !tf_options_has (options, TF_OPTION_GROUP, NULL) &&
         !tf_options_has (options, TF_OPTION_MAX_DEPTH, NULL) &&
         !tf_options_has (options, TF_OPTION_MIN_PERCENT, NULL);
}

/* Makes the children, and leaves in the end of each how many rests it has. */
static void
count_children (Inversion *self, Task task)
{
  self->children.length = 0;
  for (const Rest *rest = self->rests + task.first; rest < self->rests + task.end; rest++)
    {
      uint32_t function = tf_tree_get_key (self->upright, rest->node);
      Task *child;

      if (self->child_of_function[function] == 0)
        {
          tf_vector_push (&self->children,
                          (Task){ .node = tf_tree_add_child (self->tree, task.node, function) });
          tf_vector_push (&self->totals, 0);
          tf_vector_push (&self->selves, 0);
          self->child_of_function[function] = (uint32_t) self->children.length;
        }
      child = &self->children.items[self->child_of_function[function] - 1];
      self->totals.items[child->node] += rest->weight;
      if (tf_tree_get_parent (self->upright, rest->node) != TF_ROOT)
        child->end++;
      else
        self->selves.items[child->node] += rest->weight;
    }
}

static void
sort_rests (Inversion *self, Task task)
{
  uint32_t next = task.first;

  for (Task *child = self->children.items; child < self->children.items + self->children.length;
       child++)
    {
      child->first = next;
      next += child->end;
      child->end = child->first;
    }
  for (const Rest *rest = self->rests + task.first; rest < self->rests + task.end; rest++)
    {
      TfNode node = self->upright->nodes.items[rest->node];

      if (node.parent != TF_ROOT)
        self->scratch[self->children.items[self->child_of_function[node.key] - 1].end++] =
            (Rest){ rest->weight, node.parent };
    }
  memcpy (self->rests + task.first, self->scratch + task.first,
          (next - task.first) * sizeof (Rest));
}

static void
schedule (Inversion *self, Task task)
{
  double weight = (double) self->totals.items[task.node];

  if (task.n_steps == self->path.length)
    task.min_weight = weight * self->share / PIXELS;
  if (task.first < task.end && (weight >= task.min_weight || task.n_steps != TF_NONE))
    tf_vector_push (&self->tasks, task);
}

static void
expand (Inversion *self, Task task)
{
  count_children (self, task);
  sort_rests (self, task);
  for (size_t i = 0; i < self->children.length; i++)
    {
      Task child = self->children.items[i];
      uint32_t function = tf_tree_get_key (self->tree, child.node);

      self->child_of_function[function] = 0;
      child.min_weight = task.min_weight;
      child.n_steps = task.n_steps < self->path.length && self->path.items[task.n_steps] == function
                          ? task.n_steps + 1
                          : TF_NONE;
      schedule (self, child);
    }
}

static TfWeights *
make_weights (const Inversion *self, const TfWeights *upright)
{
  TfWeights *weights = tf_weights_new_derived (upright, self->tree);

  memcpy (weights->self, self->selves.items, self->selves.length * sizeof (int64_t));
  memcpy (weights->total, self->totals.items, self->totals.length * sizeof (int64_t));
  return weights;
}

TfView *
tf_view_new_lazily_inverted (TfView *parent, TfZoomRegion region, GError **error)
{
  const TfWeights *upright = parent->other.weights;
  g_autoptr (TfShape) shape = tf_shape_new_derived (parent->shape);
  Inversion self = {
    .upright = parent->shape->tree,
    .tree = &shape->own_tree,
    .path = tf_path_find_functions (region.path, shape->functions),
    .share = region.share,
  };
  g_autofree uint32_t *child_of_function = g_new0 (uint32_t,
                                                   tf_functions_get_count (shape->functions) + 1);
  TF_VECTOR (Rest) rests = { 0 };
  g_autofree Rest *scratch = NULL;
  TfBudget budget = { 0 };
  TfView *view;

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (self.upright); node++)
    if (upright->self[node] > 0)
      tf_vector_push (&rests, (Rest){ upright->self[node], node });
  self.rests = rests.items;
  scratch = g_new (Rest, rests.length + 1);
  self.scratch = scratch;
  self.child_of_function = child_of_function;

  tf_vector_push (&self.totals, upright->total[TF_ROOT]);
  tf_vector_push (&self.selves, 0);
  schedule (&self, (Task){
                       .node = TF_ROOT,
                       .first = 0,
                       .end = (uint32_t) rests.length,
                       .n_steps = 0,
                       .min_weight = (double) upright->total[TF_ROOT] / PIXELS,
                   });
  while (self.tasks.length > 0 &&
         tf_budget_spend (&budget,
                          tf_vector_last (&self.tasks)->end - tf_vector_last (&self.tasks)->first,
                          self.tree, error))
    expand (&self, tf_vector_pop (&self.tasks));

  shape->is_inverted = true;
  view = self.tasks.length == 0 ? tf_view_new_derived (parent, tf_shape_ref (shape), NULL,
                                                       make_weights (&self, upright))
                                : NULL;

  tf_ids_clear (&self.path);
  tf_vector_clear (&rests);
  tf_vector_clear (&self.tasks);
  tf_vector_clear (&self.children);
  tf_vector_clear (&self.totals);
  tf_vector_clear (&self.selves);
  return view;
}

TfView *
tf_view_turn_upright (TfView *view, const TfView *previous)
{
  g_autoptr (TfOptions) options = tf_options_copy (view->options);
  TfView *upright;

  if (view->parent != NULL || !view->query->shape.inverts)
    return tf_view_ref (view->parent != NULL ? view->parent : view);
  tf_options_remove (options, TF_OPTION_INVERT, NULL);
  upright = tf_view_new (view->profile->input, view->profile->base_input, options,
                         previous != NULL ? previous : view, NULL, NULL);
  return upright != NULL ? upright : tf_view_ref (view);
}
