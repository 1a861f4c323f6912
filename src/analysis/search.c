#include "analysis/search.h"

#include "options/values.h"

GRegex *
tf_search_term_compile (TfSearchTerm term, GError **error)
{
  g_autofree char *lowered = g_utf8_strdown (term.text, -1);
  g_autofree char *escaped = g_regex_escape_string (term.text, -1);
  g_autofree char *pattern = g_strconcat (g_str_equal (lowered, term.text) ? "(?i)" : "", escaped,
                                          NULL);

  return tf_parse_regex (term.kind == TF_SEARCH_REGEX ? term.text : pattern, error);
}

static bool
match_functions (TfSearch *search, TfSearchTerm term, const TfFunctions *functions,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GRegex) regex = tf_search_term_compile (term, error);

  for (uint32_t i = 0; regex != NULL && i < tf_functions_get_count (functions); i++)
    if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
        !tf_regex_match (regex, tf_functions_get (functions, i)->name, &search->is_match[i], error))
      return false;
  return regex != NULL;
}

/* Costs are named after the recording's functions, which the shape may have stripped. */
static void
match_costs (TfSearch *search, TfSearchTerm term, const TfShape *shape)
{
  const TfFunctions *functions = &shape->recording->functions;
  g_autoptr (GString) buffer = g_string_new (NULL);
  TfText name = tf_text (term.text);

  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    search->is_match[tf_shape_get_renamed (shape, i)] |=
        tf_text_equal (tf_function_get_cost_name (tf_functions_get (functions, i), term.cost_kind,
                                                  buffer),
                       name);
}

static bool *
find_holders (TfSearch *search, const TfTree *tree, const TfChildren *children,
              const TfWeights *weights)
{
  uint32_t n_nodes = tf_tree_get_size (tree);
  bool *holds = tf_new0_large (bool, n_nodes);

  for (uint32_t node = n_nodes - 1; node != TF_ROOT; node--)
    {
      holds[node] |= search->is_match[tf_tree_get_key (tree, node)] && weights->total[node] > 0;
      holds[tf_tree_get_parent (tree, node)] |= holds[node];
    }
  for (uint32_t position = 0; position < n_nodes - 1; position++)
    if (holds[children->nodes[position]])
      tf_vector_push (&search->holders, position);
  return holds;
}

static void
list_matches (TfSearch *search, const TfTree *tree, const TfChildren *children,
              const TfWeights *weights)
{
  g_autofree bool *holds = find_holders (search, tree, children, weights);
  g_auto (TfWalk) walk = { .children = children };
  size_t n_on_stack = 0;

  while (tf_walk_next (&walk))
    {
      if (!holds[walk.node])
        tf_walk_skip (&walk);
      else if (!search->is_match[tf_tree_get_key (tree, walk.node)])
        continue;
      else if (walk.is_leaving)
        n_on_stack--;
      else
        {
          tf_vector_push (&search->matches, walk.node);
          if (n_on_stack++ == 0)
            tf_vector_push (&search->outermost, walk.node);
        }
    }
}

TfSearch *
tf_search_new (TfSearchTerm term, const TfShape *shape, const TfChildren *children,
               const TfWeights *weights, GCancellable *cancellable, GError **error)
{
  g_autoptr (TfSearch) search = g_atomic_rc_box_new0 (TfSearch);

  search->is_match = g_new0 (bool, tf_functions_get_count (shape->functions) + 1);
  if (term.kind == TF_SEARCH_COST)
    match_costs (search, term, shape);
  else if (!match_functions (search, term, shape->functions, cancellable, error))
    return NULL;
  list_matches (search, shape->tree, children, weights);
  return g_steal_pointer (&search);
}

TfSearch *
tf_search_ref (TfSearch *search)
{
  return g_atomic_rc_box_acquire (search);
}

static void
clear_search (void *data)
{
  TfSearch *search = data;

  g_free (search->is_match);
  tf_ids_clear (&search->matches);
  tf_ids_clear (&search->holders);
  tf_ids_clear (&search->outermost);
}

void
tf_search_unref (TfSearch *search)
{
  g_atomic_rc_box_release_full (search, clear_search);
}

int64_t
tf_search_weigh (const TfSearch *search, const TfWeights *weights)
{
  int64_t weight = 0;

  for (size_t i = 0; i < search->outermost.length; i++)
    weight += weights->total[search->outermost.items[i]];
  return weight;
}

static int
compare_sums (const void *first, const void *second, void *data)
{
  const int64_t *sums = data;
  uint32_t a = *(const uint32_t *) first;
  uint32_t b = *(const uint32_t *) second;

  return sums[a] != sums[b] ? TF_COMPARE (sums[b], sums[a]) : TF_COMPARE (a, b);
}

const TfFunction *
tf_search_step_function (const TfSearch *search, const TfShape *shape, const TfWeights *weights,
                         const TfFunction *current, int step)
{
  g_autofree int64_t *sums = g_new0 (int64_t, tf_functions_get_count (shape->functions) + 1);
  g_autofree bool *is_listed = g_new0 (bool, tf_functions_get_count (shape->functions) + 1);
  g_auto (TfIds) functions = { 0 };
  size_t next = 0;

  for (size_t i = 0; i < search->matches.length; i++)
    {
      uint32_t function = tf_tree_get_key (shape->tree, search->matches.items[i]);

      if (!is_listed[function])
        tf_vector_push (&functions, function);
      is_listed[function] = true;
    }
  for (size_t i = 0; i < search->outermost.length; i++)
    sums[tf_tree_get_key (shape->tree, search->outermost.items[i])] +=
        weights->total[search->outermost.items[i]];
  tf_vector_sort (&functions, compare_sums, sums);

  for (size_t i = 0; i < functions.length && current != NULL; i++)
    if (tf_function_is (tf_functions_get (shape->functions, functions.items[i]), current->name,
                        current->module))
      next = (i + (step > 0 ? 1 : functions.length - 1)) % functions.length;
  return functions.length > 0 ? tf_functions_get (shape->functions, functions.items[next]) : NULL;
}

uint32_t
tf_search_find_holder (const TfSearch *search, uint32_t position)
{
  size_t index = position > 0 ? tf_ids_count_up_to (&search->holders, position - 1) : 0;

  return index < search->holders.length ? search->holders.items[index] : TF_NONE;
}
