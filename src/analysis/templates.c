#include "analysis/templates.h"

#include "analysis/group-weights.h"
#include "base/workers.h"
#include "query/strip-names.h"

#define MIN_SAMPLES_FOR_THREADS 1000

/* Whether it is clang at work on the template that its detail names. */
static bool
is_instantiation (const TfFunction *function)
{
  return function->detail_start > 0 && tf_text_has_prefix (function->name, TF_TEXT ("Instantiate"));
}

/* Whether it is clang at work on the header that its detail names. */
static bool
is_inclusion (const TfFunction *function)
{
  return function->detail_start > 0 &&
         tf_text_equal (tf_function_get_label (function), TF_TEXT ("Source"));
}

bool
tf_functions_have_templates (const TfFunctions *functions)
{
  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    {
      const TfFunction *function = tf_functions_get (functions, i);

      if (is_instantiation (function) || is_inclusion (function))
        return true;
    }
  return false;
}

TfText
tf_function_get_cost_name (const TfFunction *function, TfCostKind kind, GString *buffer)
{
  if (!(kind == TF_COST_HEADER ? is_inclusion (function) : is_instantiation (function)))
    return TF_TEXT ("");
  if (kind != TF_COST_TEMPLATE)
    return tf_function_get_detail (function);
  tf_strip_templates (buffer, tf_function_get_detail (function), "");
  return (TfText){ buffer->str, buffer->len };
}

/* Returns the cost of one kind that each function counts towards, or TF_NONE. */
static uint32_t *
group_functions (TfTemplates *templates, const TfFunctions *functions, TfCostKind kind)
{
  uint32_t *groups = tf_ids_new_unset (tf_functions_get_count (functions));
  g_autoptr (GString) buffer = g_string_new (NULL);

  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    {
      TfText name = tf_function_get_cost_name (tf_functions_get (functions, i), kind, buffer);

      if (name.length == 0)
        continue;
      groups[i] = tf_names_add (&templates->names[kind], name);
      if (groups[i] == templates->costs[kind].length)
        tf_vector_push (&templates->costs[kind],
                        (TfCost){ .name = templates->names[kind].texts.items[groups[i]].data });
    }
  return groups;
}

static int64_t *
count_calls (const TfShape *shape, const TfSelectedSample *selected, size_t n_selected)
{
  int64_t *counts = g_new0 (int64_t, tf_functions_get_count (shape->functions) + 1);

  for (size_t i = 0; i < n_selected; i++)
    if (shape->recording->samples.items[selected[i].sample].kind == TF_SAMPLE_CALL_START &&
        !selected[i].is_remainder)
      counts[tf_tree_get_key (shape->tree, tf_shape_get_node (shape, selected[i].sample))]++;
  return counts;
}

static void
link_instantiations (TfTemplates *templates, uint32_t *const *groups, uint32_t n_functions)
{
  TfCost *instantiations = templates->costs[TF_COST_INSTANTIATION].items;

  for (uint32_t i = 0; i < n_functions; i++)
    if (groups[TF_COST_INSTANTIATION][i] != TF_NONE)
      instantiations[groups[TF_COST_INSTANTIATION][i]].template = groups[TF_COST_TEMPLATE][i];
  for (size_t i = 0; i < templates->costs[TF_COST_INSTANTIATION].length; i++)
    templates->costs[TF_COST_TEMPLATE].items[instantiations[i].template].n_instantiations +=
        tf_cost_is_present (&instantiations[i]);
}

/* The kinds of cost are added up at once, each on a thread. */
typedef struct {
  TfTemplates *templates;
  const TfShape *shape;
  const TfChildren *children;
  const TfWeights *weights;
  const int64_t *counts;
  uint32_t *groups[TF_N_COST_KINDS];
} Sums;

static void
add_up_kind (void *job, void *data)
{
  TfCostKind kind = *(const TfCostKind *) job;
  Sums *sums = data;
  const uint32_t *groups = sums->groups[kind] = group_functions (sums->templates,
                                                                 sums->shape->functions, kind);
  TfCost *costs = sums->templates->costs[kind].items;
  size_t n_costs = sums->templates->costs[kind].length;
  g_autofree TfGroupWeight *group_weights = tf_weigh_groups (sums->shape, sums->children,
                                                             sums->weights, groups, n_costs);

  for (size_t i = 0; i < n_costs; i++)
    {
      costs[i].self = group_weights[i].self;
      costs[i].total = group_weights[i].total;
    }
  for (uint32_t i = 0; i < tf_functions_get_count (sums->shape->functions); i++)
    if (groups[i] != TF_NONE)
      costs[groups[i]].count += sums->counts[i];
}

TfTemplates *
tf_templates_new (TfView *view)
{
  TfTemplates *templates = g_atomic_rc_box_new0 (TfTemplates);
  bool is_shaped = tf_shape_query_is_set (&view->query->shape);
  g_autoptr (TfShape) shape = is_shaped
                                  ? tf_shape_new (view->profile, &(TfShapeQuery){ 0 }, NULL, NULL)
                                  : tf_shape_ref (view->shape);
  size_t n_selected;
  const TfSelectedSample *selected = tf_side_get_samples (&view->other, &n_selected);
  g_autoptr (TfWeights) weights = is_shaped ? tf_weights_new (shape, view->other.selection->metric,
                                                              selected, n_selected)
                                            : tf_weights_ref (view->other.weights);
  g_autoptr (TfChildren) children = tf_children_new (shape->tree, NULL, NULL);
  g_autofree int64_t *counts = count_calls (shape, selected, n_selected);
  Sums sums = {
    .templates = templates,
    .shape = shape,
    .children = children,
    .weights = weights,
    .counts = counts,
  };
  TfWorkers *workers = tf_workers_new (n_selected < MIN_SAMPLES_FOR_THREADS
                                           ? 1
                                           : MIN (g_get_num_processors (), TF_N_COST_KINDS),
                                       add_up_kind, NULL, &sums);
  TfCostKind kinds[TF_N_COST_KINDS];

  templates->view = tf_view_ref (view);
  templates->total = weights->total[TF_ROOT];
  for (TfCostKind kind = 0; kind < TF_N_COST_KINDS; kind++)
    {
      kinds[kind] = kind;
      tf_workers_add (workers, &kinds[kind]);
    }
  tf_workers_finish (workers);

  link_instantiations (templates, sums.groups, tf_functions_get_count (shape->functions));
  for (TfCostKind kind = 0; kind < TF_N_COST_KINDS; kind++)
    g_free (sums.groups[kind]);
  return templates;
}

TfTemplates *
tf_templates_ref (TfTemplates *templates)
{
  return g_atomic_rc_box_acquire (templates);
}

static void
clear_templates (void *data)
{
  TfTemplates *templates = data;

  tf_view_unref (templates->view);
  for (TfCostKind kind = 0; kind < TF_N_COST_KINDS; kind++)
    {
      tf_vector_clear (&templates->costs[kind]);
      tf_names_clear (&templates->names[kind]);
    }
}

void
tf_templates_unref (TfTemplates *templates)
{
  g_atomic_rc_box_release_full (templates, clear_templates);
}

typedef struct {
  const TfCost *costs;
  TfCostOrder order;
} Sorting;

static int64_t
get_key (const TfCost *cost, TfCostOrder order)
{
  const int64_t keys[] = { [TF_COSTS_BY_COUNT] = cost->count,
                           [TF_COSTS_BY_SELF] = cost->self,
                           [TF_COSTS_BY_TOTAL] = cost->total };

  return keys[order];
}

static int
compare_costs (const void *first, const void *second, void *data)
{
  const Sorting *sorting = data;
  const TfCost *a = &sorting->costs[*(const uint32_t *) first];
  const TfCost *b = &sorting->costs[*(const uint32_t *) second];
  int order = TF_COMPARE (get_key (b, sorting->order), get_key (a, sorting->order));

  return order != 0 ? order : strcmp (a->name, b->name);
}

TfIds
tf_templates_sort (const TfTemplates *templates, TfCostKind kind, TfCostOrder order)
{
  Sorting sorting = { templates->costs[kind].items, order };
  TfIds indices = { 0 };

  for (uint32_t i = 0; i < templates->costs[kind].length; i++)
    if (tf_cost_is_present (&sorting.costs[i]))
      tf_vector_push (&indices, i);
  tf_vector_sort (&indices, compare_costs, &sorting);
  return indices;
}

static size_t
get_divisor (const TfView *view)
{
  return view->normalization == TF_NORMALIZE_MEAN ? MAX (tf_range_count (view->other.range), 1) : 1;
}

TfNumberText
tf_templates_format_count (const TfTemplates *templates, int64_t count)
{
  return tf_fraction_format ((uint64_t) count, get_divisor (templates->view), 3);
}

double
tf_templates_get_count (const TfTemplates *templates, int64_t count)
{
  return (double) count / (double) get_divisor (templates->view);
}
