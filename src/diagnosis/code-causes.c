#include "diagnosis/code-causes.h"

#include "diagnosis/code-gains.h"
#include "model/wait-frames.h"

/* A cause accounts for this share of what its finding adds. */
#define MIN_SHARE 0.2

/* A function of running code can be named if it has this share of the gain. */
#define SHARE_OF_FUNCTION 0.6

/* A function is new if it is in no more than one of this many samples of the usual requests. */
#define SAMPLES_TO_BE_NEW 20

/* A waker is named if it ended this share of a wait. */
#define SHARE_OF_WAKER 0.34

typedef struct {
  uint64_t key;
  double gain;
  uint32_t n_requests;
  uint32_t n_usual;
  uint32_t heaviest; /* node */
} Group;

typedef struct {
  TfKeys keys;
  TF_VECTOR (Group) list;
} Groups;

static void
groups_clear (Groups *groups)
{
  tf_keys_clear (&groups->keys);
  tf_vector_clear (&groups->list);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Groups, groups_clear)

static uint32_t
get_key (const TfCodeGains *code, uint32_t node)
{
  return node != TF_NONE ? tf_tree_get_key (&code->tree, node) : TF_NONE;
}

static void
add_to_group (Groups *groups, uint64_t key, const TfCodeGains *code, uint32_t node)
{
  uint32_t index = tf_keys_add (&groups->keys, key);
  Group *group;

  if (index >= groups->list.length)
    tf_vector_push (&groups->list, (Group){ .key = key, .heaviest = node });
  group = &groups->list.items[index];
  group->gain += code->gains.items[node];
  group->n_requests += code->n_requests.items[node];
  group->n_usual += code->n_usual.items[node];
  if (code->gains.items[node] > code->gains.items[group->heaviest])
    group->heaviest = node;
}

static int
compare_groups (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const Group *) b)->gain, ((const Group *) a)->gain);
}

/* One or two stray samples prove nothing. */
static bool
is_cause (const Group *group, double least)
{
  return group->gain >= least && group->gain > 0 && group->n_requests >= TF_FEWEST_SLOW_REQUESTS;
}

/* The functions after @top, down to @node. */
static TfIds
list_functions (const TfCodeGains *code, uint32_t top, uint32_t node)
{
  g_auto (TfIds) reversed = { 0 };
  TfIds functions = { 0 };

  for (; node != top; node = tf_tree_get_parent (&code->tree, node))
    tf_vector_push (&reversed, tf_tree_get_key (&code->tree, node));
  while (reversed.length > 0)
    tf_vector_push (&functions, tf_vector_pop (&reversed));
  return functions;
}

/* Waits are alike if they have one state, in one function of the program. A pause of the collector
 * stops whatever happens to run. */
static uint64_t
get_site (const TfCodeGains *code, const TfCodePlace *place)
{
  uint32_t caller = tf_tree_get_parent (&code->tree, place->state);

  if (caller != TF_ROOT && tf_text_equal (tf_code_gains_get_function (code, caller)->name,
                                          TF_TEXT (TF_FRAME_COLLECTOR_PAUSE)))
    return tf_key_from_pair (get_key (code, caller), TF_NONE);
  return tf_key_from_pair (get_key (code, place->state), get_key (code, place->own));
}

static TfCodeCause
describe_wait (const TfCodeGains *code, const Group *site)
{
  const TfCodePlace *place = &code->places[site->heaviest];
  TfCodeCause cause = { .added = site->gain,
                        .function = (uint32_t) site->key,
                        .waker = TF_NONE,
                        .waker_function = TF_NONE };
  g_auto (Groups) wakers = { 0 };

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&code->tree); node++)
    if (code->places[node].waker != TF_NONE && get_site (code, &code->places[node]) == site->key)
      add_to_group (&wakers,
                    tf_key_from_pair (get_key (code, code->places[node].waker),
                                      get_key (code, code->places[node].waker_own)),
                    code, node);
  tf_vector_sort (&wakers.list, compare_groups, NULL);

  if (wakers.list.length > 0 && wakers.list.items[0].gain >= SHARE_OF_WAKER * site->gain)
    {
      place = &code->places[wakers.list.items[0].heaviest];
      cause.waker = get_key (code, place->waker);
      cause.waker_function = get_key (code, place->waker_own);
      cause.waker_stack = list_functions (code, place->waker, wakers.list.items[0].heaviest);
    }
  cause.state = tf_function_is_waiting (tf_code_gains_get_function (code, place->state))
                    ? TF_CODE_WAITING
                    : TF_CODE_RUNNABLE;
  cause.stack = list_functions (code, TF_ROOT, place->state);
  return cause;
}

static void
find_waits (const TfCodeGains *code, double least, TfCodeCauses *causes)
{
  g_auto (Groups) sites = { 0 };

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (&code->tree); node++)
    if (code->places[node].state != TF_NONE)
      add_to_group (&sites, get_site (code, &code->places[node]), code, node);
  tf_vector_sort (&sites.list, compare_groups, NULL);
  for (size_t i = 0; i < MIN (sites.list.length, TF_MAX_CODE_CAUSES); i++)
    if (is_cause (&sites.list.items[i], least))
      tf_vector_push (causes, describe_wait (code, &sites.list.items[i]));
}

/* Time without a sample says nothing about the code. */
static bool
is_sampled (const TfCodeGains *code, uint32_t node)
{
  TfText name = tf_code_gains_get_function (code, node)->name;

  return code->places[node].state == TF_NONE && !tf_text_equal (name, TF_TEXT (TF_FRAME_RUNNING)) &&
         !tf_text_equal (name, TF_TEXT (TF_FRAME_NOT_FOLLOWED));
}

/* Sums the sampled stacks by each function in them. Returns their sum. */
static Group
group_by_function (const TfCodeGains *code, Groups *functions)
{
  g_autofree uint32_t *last_stack = tf_ids_new_unset (
      tf_functions_get_count (&code->recording->functions));
  Group total = { 0 };

  for (uint32_t leaf = TF_ROOT + 1; leaf < tf_tree_get_size (&code->tree); leaf++)
    {
      if (code->gains.items[leaf] == 0 || !is_sampled (code, leaf))
        continue;
      total.gain += code->gains.items[leaf];
      total.n_usual += code->n_usual.items[leaf];
      for (uint32_t node = leaf; node != TF_ROOT; node = tf_tree_get_parent (&code->tree, node))
        {
          if (last_stack[get_key (code, node)] != leaf)
            add_to_group (functions, get_key (code, node), code, leaf);
          last_stack[get_key (code, node)] = leaf;
        }
    }
  return total;
}

/* The outermost node above @leaf that has @function. */
static uint32_t
find_node (const TfCodeGains *code, uint32_t leaf, uint32_t function)
{
  uint32_t found = leaf;

  for (uint32_t node = leaf; node != TF_ROOT; node = tf_tree_get_parent (&code->tree, node))
    if (get_key (code, node) == function)
      found = node;
  return found;
}

typedef struct {
  const Group *group;
  int rating;
  bool is_new;
  uint32_t depth;
} Candidate;

/* The place to look is where the slow requests leave the usual path. If they only stay longer on
 * it, that is its far end. */
static bool
is_better (const Candidate *a, const Candidate *b)
{
  if (a->rating != b->rating)
    return a->rating > b->rating;
  if (a->is_new != b->is_new)
    return a->is_new;
  return a->is_new ? a->depth < b->depth : a->depth > b->depth;
}

static void
find_running (const TfCodeGains *code, double least, TfCodeCauses *causes)
{
  g_auto (Groups) functions = { 0 };
  Group total = group_by_function (code, &functions);
  Candidate best = { .rating = -1 };

  for (size_t i = 0; i < functions.list.length; i++)
    {
      const Group *group = &functions.list.items[i];
      Candidate candidate = { .group = group };
      uint32_t node;

      if (!is_cause (group, MAX (least, SHARE_OF_FUNCTION * total.gain)))
        continue;
      node = find_node (code, group->heaviest, (uint32_t) group->key);
      candidate.rating = tf_code_gains_rate (code, node);
      candidate.is_new = total.n_usual / SAMPLES_TO_BE_NEW >= MAX (group->n_usual, 1);
      candidate.depth = tf_tree_get_depth (&code->tree, node);
      if (is_better (&candidate, &best))
        best = candidate;
    }

  if (best.group != NULL)
    tf_vector_push (causes, (TfCodeCause){
                                .state = TF_CODE_RUNNING,
                                .added = best.group->gain,
                                .stack = list_functions (code, TF_ROOT, best.group->heaviest),
                                .function = (uint32_t) best.group->key,
                                .waker = TF_NONE,
                                .waker_function = TF_NONE,
                            });
}

static int
compare_causes (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfCodeCause *) b)->added, ((const TfCodeCause *) a)->added);
}

static void
clear_cause (TfCodeCause *cause)
{
  tf_ids_clear (&cause->stack);
  tf_ids_clear (&cause->waker_stack);
}

TfCodeCauses
tf_code_causes_find (const TfRequestTable *table, const uint8_t *roles, uint32_t endpoint,
                     const TfFunction *operation, double added)
{
  g_auto (TfCodeGains) code = tf_code_gains_new (table, roles, endpoint, operation);
  TfCodeCauses causes = { 0 };

  find_waits (&code, MIN_SHARE * added, &causes);
  find_running (&code, MIN_SHARE * added, &causes);

  tf_vector_sort (&causes, compare_causes, NULL);
  while (causes.length > TF_MAX_CODE_CAUSES)
    clear_cause (&tf_vector_pop (&causes));
  return causes;
}

void
tf_code_causes_clear (TfCodeCauses *causes)
{
  for (size_t i = 0; i < causes->length; i++)
    clear_cause (&causes->items[i]);
  tf_vector_clear (causes);
}
