#include "import/shared/call-order.h"

typedef struct {
  const TfKeys *calls;
  const int64_t *costs;
  size_t stride;
  TfGroups by_caller;
  uint32_t *next_call; /* for each node that was reached, else TF_NONE */
  TfIds finished;
} Search;

TfGroups
tf_groups_new (const TfKeys *pairs, bool by_high_half, size_t n_keys)
{
  TfGroups groups = { g_new0 (uint32_t, n_keys + 2), g_new0 (uint32_t, pairs->keys.length + 1) };
  unsigned shift = by_high_half ? 32 : 0;

  for (size_t i = 0; i < pairs->keys.length; i++)
    groups.starts[(uint32_t) (pairs->keys.items[i] >> shift) + 2]++;
  for (size_t key = 2; key <= n_keys; key++)
    groups.starts[key] += groups.starts[key - 1];
  for (uint32_t i = 0; i < pairs->keys.length; i++)
    groups.items[groups.starts[(uint32_t) (pairs->keys.items[i] >> shift) + 1]++] = i;
  return groups;
}

void
tf_groups_clear (TfGroups *groups)
{
  g_clear_pointer (&groups->starts, g_free);
  g_clear_pointer (&groups->items, g_free);
}

static int
compare_costliest_first (const void *a, const void *b, void *data)
{
  const Search *search = data;

  return TF_COMPARE (search->costs[*(const uint32_t *) b * search->stride],
                     search->costs[*(const uint32_t *) a * search->stride]);
}

static void
reach (Search *search, uint32_t node, TfIds *path)
{
  const uint32_t *starts = search->by_caller.starts;

  if (search->next_call[node] != TF_NONE)
    return;
  search->next_call[node] = starts[node];
  tf_sort (search->by_caller.items + starts[node], starts[node + 1] - starts[node],
           sizeof (uint32_t), compare_costliest_first, search);
  tf_vector_push (path, node);
}

/* Going depth first along the costliest calls enters a circle where most of its time does. */
static void
search_from (Search *search, uint32_t start)
{
  g_auto (TfIds) path = { 0 };

  reach (search, start, &path);
  while (path.length > 0)
    {
      uint32_t node = *tf_vector_last (&path);

      if (search->next_call[node] < search->by_caller.starts[node + 1])
        reach (search,
               (uint32_t)
                   search->calls->keys.items[search->by_caller.items[search->next_call[node]++]],
               &path);
      else
        tf_vector_push (&search->finished, tf_vector_pop (&path));
    }
}

static int
compare_largest_first (const void *a, const void *b, void *data)
{
  const double *values = data;

  return TF_COMPARE (values[*(const uint32_t *) b], values[*(const uint32_t *) a]);
}

/* What is likeliest to be a root comes first: whatever passes on more cost than it is given. */
static TfIds
list_starts (const Search *search, size_t n_nodes)
{
  g_autofree double *surpluses = g_new0 (double, n_nodes);
  TfIds starts = { 0 };

  for (size_t i = 0; i < search->calls->keys.length; i++)
    {
      uint64_t pair = search->calls->keys.items[i];

      surpluses[pair >> 32] += (double) search->costs[i * search->stride];
      surpluses[(uint32_t) pair] -= (double) search->costs[i * search->stride];
    }
  for (uint32_t node = 0; node < n_nodes; node++)
    tf_vector_push (&starts, node);
  tf_vector_sort (&starts, compare_largest_first, surpluses);
  return starts;
}

TfIds
tf_order_calls (const TfKeys *calls, const int64_t *costs, size_t stride, size_t n_nodes)
{
  g_auto (TfGroups) by_caller = tf_groups_new (calls, true, n_nodes);
  g_autofree uint32_t *next_call = tf_ids_new_unset (n_nodes);
  Search search = {
    .calls = calls,
    .costs = costs,
    .stride = stride,
    .by_caller = by_caller,
    .next_call = next_call,
  };
  g_auto (TfIds) starts = list_starts (&search, n_nodes);
  TfIds order = { 0 };

  for (size_t i = 0; i < starts.length; i++)
    search_from (&search, starts.items[i]);

  tf_vector_push (&order, 0);
  while (search.finished.length > 0)
    {
      uint32_t node = tf_vector_pop (&search.finished);

      if (node != 0)
        tf_vector_push (&order, node);
    }
  tf_ids_clear (&search.finished);
  return order;
}
