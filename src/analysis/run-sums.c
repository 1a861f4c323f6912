#include "analysis/run-sums.h"

static bool
has_same_total (const TfView *view, uint32_t a, uint32_t b)
{
  return view->base.weights->total[a] == view->base.weights->total[b] &&
         view->other.weights->total[a] == view->other.weights->total[b];
}

static uint32_t
add_quantity (TfRunSums *sums)
{
  return (uint32_t) sums->n_quantities++;
}

/* Its children have been numbered, and one that has all its weight has left its number to it. */
static void
number_node (TfRunSums *sums, uint32_t node)
{
  const TfWeights *base = sums->view->base.weights;
  const TfWeights *other = sums->view->other.weights;
  uint32_t parent = tf_tree_get_parent (sums->view->shape->tree, node);

  if (base->total[node] == 0 && other->total[node] == 0)
    return;
  if (base->self[node] != 0 || other->self[node] != 0)
    sums->self_of_node[node] = add_quantity (sums);

  if (base->self[node] == base->total[node] && other->self[node] == other->total[node])
    sums->total_of_node[node] = sums->self_of_node[node];
  else if (sums->total_of_node[node] == TF_NONE)
    {
      sums->total_of_node[node] = add_quantity (sums);
      sums->owns_total[node] = true;
    }
  if (node != TF_ROOT && has_same_total (sums->view, node, parent))
    sums->total_of_node[parent] = sums->total_of_node[node];
}

/* A function with self weight in only one frame has that frame's number. */
static void
number_functions (TfRunSums *sums)
{
  const TfTree *tree = sums->view->shape->tree;
  size_t n_of_nodes = sums->n_quantities;

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    {
      uint32_t *quantity = &sums->self_of_function[tf_tree_get_key (tree, node)];

      if (sums->self_of_node[node] == TF_NONE)
        continue;
      if (*quantity == TF_NONE)
        *quantity = sums->self_of_node[node];
      else if (*quantity < n_of_nodes)
        *quantity = add_quantity (sums);
    }
}

TfRunSums *
tf_run_sums_new (const TfView *view, const TfRuns *runs)
{
  uint32_t n_nodes = tf_tree_get_size (view->shape->tree);
  uint32_t n_functions = tf_functions_get_count (view->shape->functions);
  TfRunSums *sums = g_new (TfRunSums, 1);

  *sums = (TfRunSums){
    .view = view,
    .runs = runs,
    .total_of_node = tf_ids_new_unset (n_nodes),
    .self_of_node = tf_ids_new_unset (n_nodes),
    .self_of_function = tf_ids_new_unset (n_functions),
    .sums = tf_new0_large (double, (size_t) n_nodes + n_functions),
    .totals = tf_new0_large (double, n_nodes),
    .is_touched = tf_new0_large (bool, n_nodes),
    .owns_total = tf_new0_large (bool, n_nodes),
  };
  for (uint32_t node = n_nodes; node-- > TF_ROOT;)
    number_node (sums, node);
  number_functions (sums);
  return sums;
}

static void
add_sample (TfRunSums *sums, TfSelectedSample entry, double scale)
{
  const TfShape *shape = sums->view->shape;
  uint32_t node = tf_shape_get_node (shape, entry.sample);

  if (node == TF_NONE)
    return;

  sums->sums[node] += scale * (double) entry.weight;
  for (; !sums->is_touched[node]; node = tf_tree_get_parent (shape->tree, node))
    {
      sums->is_touched[node] = true;
      tf_vector_push (&sums->path, node);
    }
  while (sums->path.length > 0)
    tf_vector_push (&sums->touched, tf_vector_pop (&sums->path));
}

static void
close_node (TfRunSums *sums, uint32_t node, double *of_functions, TfRunValues *values)
{
  const TfTree *tree = sums->view->shape->tree;
  double self = sums->sums[node];
  double total = sums->totals[node] + self;

  if (sums->owns_total[node])
    tf_vector_push (values, (TfRunValue){ sums->total_of_node[node], total });
  if (self > 0 && sums->self_of_node[node] != TF_NONE)
    tf_vector_push (values, (TfRunValue){ sums->self_of_node[node], self });

  if (node != TF_ROOT)
    {
      uint32_t function = tf_tree_get_key (tree, node);

      sums->totals[tf_tree_get_parent (tree, node)] += total;
      if (self > 0 && sums->self_of_node[node] != TF_NONE &&
          sums->self_of_function[function] != sums->self_of_node[node])
        {
          if (of_functions[function] == 0)
            tf_vector_push (&sums->touched_functions, function);
          of_functions[function] += self;
        }
    }
  sums->sums[node] = sums->totals[node] = 0;
  sums->is_touched[node] = false;
}

void
tf_run_sums_read (const uint32_t *runs, size_t n_runs, TfRunValues *values, void *data)
{
  TfRunSums *sums = data;
  double *of_functions = sums->sums + tf_tree_get_size (sums->view->shape->tree);

  for (size_t i = 0; i < n_runs; i++)
    {
      const TfRun *run = &sums->runs->list.items[runs[i]];

      for (size_t unit = run->first_unit; unit < run->end_unit; unit++)
        {
          size_t n_selected;
          const TfSelectedSample *selected = tf_runs_get_samples (sums->runs, run, unit,
                                                                  &n_selected);

          for (size_t j = 0; j < n_selected; j++)
            add_sample (sums, selected[j], run->scale);
        }
    }

  sums->n_visits += sums->touched.length;
  while (sums->touched.length > 0)
    close_node (sums, tf_vector_pop (&sums->touched), of_functions, values);
  while (sums->touched_functions.length > 0)
    {
      uint32_t function = tf_vector_pop (&sums->touched_functions);

      tf_vector_push (values,
                      (TfRunValue){ sums->self_of_function[function], of_functions[function] });
      of_functions[function] = 0;
    }
}

void
tf_run_sums_free (TfRunSums *sums)
{
  g_free (sums->total_of_node);
  g_free (sums->self_of_node);
  g_free (sums->self_of_function);
  g_free (sums->sums);
  g_free (sums->totals);
  g_free (sums->is_touched);
  g_free (sums->owns_total);
  tf_ids_clear (&sums->touched);
  tf_ids_clear (&sums->touched_functions);
  tf_ids_clear (&sums->path);
  g_free (sums);
}
