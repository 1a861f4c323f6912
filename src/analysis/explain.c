#include "analysis/explain.h"

#include <math.h>

/* A cause holds at least this much of the gap. */
#define MIN_SHARE 0.02

/* A callee is a cause apart if it has this much of what it and its smaller siblings changed: four
 * equal ones are listed, and five are one spread. */
#define DOMINANT_SHARE 0.22

/* So is one that has this much of the gap, and is this many times its average sibling. */
#define LARGE_SHARE 0.1
#define OUTLIER_FACTOR 4

/* And one inside which changes this many times its own cancel out. */
#define HIDDEN_FACTOR 1.5

/* And one in which something has changed beyond noise, if no more than this many have. */
#define MAX_REAL_CALLEES 4

/* A unit shows a cause if it has this much of the mean change. */
#define AFFECTED_SHARE 0.25

/* A node that the search reached, and the weight beneath it that no cause has claimed. */
typedef struct {
  uint32_t node;
  uint32_t caller; /* its index among the visits */
  int64_t base;
  int64_t other;
  uint32_t n_callees[2]; /* that fell and that rose, and were not followed */
} Visit;

typedef struct {
  const TfView *view;
  const TfChildren *children;
  double reference;      /* what shares are measured against while searching */
  float *peaks;          /* the largest change at or beneath each node */
  bool *has_real_change; /* at or beneath each node */
  TF_VECTOR (Visit) visits;
  TfIds candidates;
} Search;

static double
get_change (const TfView *view, int64_t base, int64_t other)
{
  return tf_amount_get_change (tf_weights_get_amount (view->base.weights, base),
                               tf_weights_get_amount (view->other.weights, other));
}

static double
get_total_change (const TfView *view, uint32_t node)
{
  return get_change (view, view->base.weights->total[node], view->other.weights->total[node]);
}

static double
get_self_change (const TfView *view, uint32_t node)
{
  return get_change (view, view->base.weights->self[node], view->other.weights->self[node]);
}

/* When the sides weigh about the same, the weight that moved stands in for the gap. */
static void
survey (Search *search, double gap)
{
  const TfTree *tree = search->view->shape->tree;
  double moved[2] = { 0, 0 };

  search->peaks = tf_new0_large (float, tf_tree_get_size (tree));
  for (uint32_t node = tf_tree_get_size (tree) - 1; node != TF_ROOT; node--)
    {
      double self = get_self_change (search->view, node);
      float *above = &search->peaks[tf_tree_get_parent (tree, node)];

      moved[self > 0] += fabs (self);
      search->peaks[node] = fmaxf (search->peaks[node],
                                   (float) MAX (fabs (self),
                                                fabs (get_total_change (search->view, node))));
      *above = fmaxf (*above, search->peaks[node]);
    }
  search->reference = MAX (fabs (gap), MIN (moved[0], moved[1]) / 4);
}

/* Among runs, a real change may be much smaller than the noise around it. */
static bool *
mark_real_changes (const TfNoise *noise)
{
  const TfTree *tree = noise->view->shape->tree;
  bool *has_real_change = tf_new0_large (bool, tf_tree_get_size (tree));

  for (uint32_t node = tf_tree_get_size (tree) - 1;
       node != TF_ROOT && noise->gap != TF_CHANGE_UNTESTED; node--)
    if (has_real_change[node] || !noise->is_noise[TF_BASIS_TOTAL][node] ||
        !noise->is_noise[TF_BASIS_SELF][node])
      has_real_change[node] = has_real_change[tf_tree_get_parent (tree, node)] = true;
  return has_real_change;
}

static int
compare_changes (const void *a, const void *b, void *data)
{
  const TfView *view = data;
  uint32_t first = *(const uint32_t *) a;
  uint32_t second = *(const uint32_t *) b;
  int order = TF_COMPARE (fabs (get_total_change (view, second)),
                          fabs (get_total_change (view, first)));

  return order != 0 ? order
                    : tf_function_compare (tf_shape_get_function (view->shape, first),
                                           tf_shape_get_function (view->shape, second));
}

static void
add_visit (Search *search, uint32_t node, uint32_t caller)
{
  Visit visit = {
    .node = node,
    .caller = caller,
    .base = search->view->base.weights->total[node],
    .other = search->view->other.weights->total[node],
  };

  tf_vector_push (&search->visits, visit);
  if (node != TF_ROOT)
    {
      search->visits.items[caller].base -= visit.base;
      search->visits.items[caller].other -= visit.other;
    }
}

/* @rest is what the child and its @count - 1 smaller siblings changed in the same direction. */
static bool
stands_apart (const Search *search, uint32_t child, double size, double rest, uint32_t count)
{
  return size >= DOMINANT_SHARE * rest || search->peaks[child] > HIDDEN_FACTOR * size ||
         (size >= LARGE_SHARE * search->reference && size * count >= OUTLIER_FACTOR * rest);
}

static void
follow_callees (Search *search, uint32_t index)
{
  const TfChildren *children = search->children;
  uint32_t node = search->visits.items[index].node;
  uint32_t counts[2] = { 0, 0 };
  double rests[2] = { 0, 0 };
  uint32_t n_real = 0;

  search->candidates.length = 0;
  for (uint32_t position = children->first[node]; position < children->first[node + 1]; position++)
    {
      uint32_t child = children->nodes[position];
      double change = get_total_change (search->view, child);

      rests[change > 0] += fabs (change);
      counts[change > 0] += change != 0;
      n_real += search->has_real_change[child];
      if (search->peaks[child] > 0 && search->peaks[child] >= MIN_SHARE * search->reference)
        tf_vector_push (&search->candidates, child);
    }
  tf_vector_sort (&search->candidates, compare_changes, search->view);

  for (size_t i = 0; i < search->candidates.length; i++)
    {
      uint32_t child = search->candidates.items[i];
      double change = get_total_change (search->view, child);

      if (!(search->has_real_change[child] && n_real <= MAX_REAL_CALLEES) &&
          !stands_apart (search, child, fabs (change), rests[change > 0], counts[change > 0]))
        continue;
      add_visit (search, child, index);
      rests[change > 0] -= fabs (change);
      counts[change > 0] -= change != 0;
    }
  memcpy (search->visits.items[index].n_callees, counts, sizeof counts);
}

/* The only root frame if there is just one, which is a better name for the remainder than none. */
static uint32_t
find_top (const Search *search)
{
  const TfView *view = search->view;

  for (uint32_t position = search->children->first[TF_ROOT];
       position < search->children->first[TF_ROOT + 1]; position++)
    {
      uint32_t node = search->children->nodes[position];

      if (view->base.weights->total[node] == view->base.weights->total[TF_ROOT] &&
          view->other.weights->total[node] == view->other.weights->total[TF_ROOT])
        return node;
    }
  return TF_ROOT;
}

/* From the leaves up, what is too small to be a cause joins its caller. */
static void
collect_causes (TfExplanation *explanation, Search *search)
{
  const TfView *view = search->view;

  for (size_t i = search->visits.length; i-- > 0;)
    {
      const Visit *visit = &search->visits.items[i];
      double change = get_change (view, visit->base, visit->other);
      bool is_large = fabs (change) >= MIN_SHARE * search->reference;
      bool is_own = get_self_change (view, visit->node) / change >= 0.5;

      if (i > 0 && !is_large)
        {
          search->visits.items[visit->caller].base += visit->base;
          search->visits.items[visit->caller].other += visit->other;
        }
      else if (fabs (change) > search->reference * 1e-12)
        tf_vector_push (&explanation->causes,
                        (TfCause){
                            .node = i > 0 ? visit->node : find_top (search),
                            .base = tf_weights_get_amount (view->base.weights, visit->base),
                            .other = tf_weights_get_amount (view->other.weights, visit->other),
                            .n_callees = is_own || !is_large ? 0 : visit->n_callees[change > 0],
                            .is_remainder = !is_large,
                        });
    }
}

/* Without a gap, what shrank matters as much as what grew. */
static int
compare_shares (const void *a, const void *b, void *data)
{
  const TfCause *first = a;
  const TfCause *second = b;

  if (((const TfExplanation *) data)->gap == 0 && fabs (first->share) != fabs (second->share))
    return TF_COMPARE (fabs (second->share), fabs (first->share));
  return TF_COMPARE (second->share, first->share);
}

static void
assign_shares (TfExplanation *explanation)
{
  TfCause *causes = explanation->causes.items;
  double whole = explanation->gap;

  for (size_t i = 0; i < explanation->causes.length && explanation->gap == 0; i++)
    whole += MAX (causes[i].other - causes[i].base, 0);
  for (size_t i = 0; i < explanation->causes.length; i++)
    causes[i].share = whole != 0 ? (causes[i].other - causes[i].base) / whole : 0;
  tf_vector_sort (&explanation->causes, compare_shares, explanation);
}

/* For each node, the cause that its self weight belongs to; one past the last if none. */
static uint32_t *
map_owners (const TfExplanation *explanation, const TfTree *tree)
{
  uint32_t *owners = tf_ids_new_unset (tf_tree_get_size (tree));

  owners[TF_ROOT] = (uint32_t) explanation->causes.length;
  for (uint32_t i = 0; i < explanation->causes.length; i++)
    owners[explanation->causes.items[i].node] = i;
  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    if (owners[node] == TF_NONE)
      owners[node] = owners[tf_tree_get_parent (tree, node)];
  return owners;
}

static void
count_affected (TfExplanation *explanation, const TfView *view, const uint32_t *owners)
{
  const TfSide *side = &view->other;
  g_autofree int64_t *sums = g_new0 (int64_t, explanation->causes.length + 1);

  for (size_t rank = side->range.first; rank < side->range.end; rank++)
    {
      size_t n_selected;
      const TfSelectedSample *selected =
          tf_ranking_get_samples (side->ranking, (TfRankRange){ rank, rank + 1 }, &n_selected);

      for (size_t i = 0; i < n_selected; i++)
        if (tf_shape_get_node (view->shape, selected[i].sample) != TF_NONE)
          sums[owners[tf_shape_get_node (view->shape, selected[i].sample)]] += selected[i].weight;

      for (size_t i = 0; i < explanation->causes.length; i++)
        {
          TfCause *cause = &explanation->causes.items[i];

          /* What the side would weigh if all of its units were like this one. */
          double amount = tf_weights_get_amount (side->weights, sums[i]) *
                          (double) tf_range_count (side->range);

          cause->n_affected += (amount - cause->base) / (cause->other - cause->base) >=
                               AFFECTED_SHARE;
          sums[i] = 0;
        }
    }
}

static void
judge_causes (TfExplanation *explanation, const TfNoise *noise)
{
  g_autofree uint32_t *owners = map_owners (explanation, noise->view->shape->tree);
  g_autofree TfCertainty *certainties = tf_noise_judge_regions (noise, owners,
                                                                explanation->causes.length);

  count_affected (explanation, noise->view, owners);
  for (size_t i = 0; i < explanation->causes.length; i++)
    explanation->causes.items[i].certainty = certainties[i];
}

TfExplanation *
tf_explanation_new (const TfNoise *noise, const TfChildren *children)
{
  const TfView *view = noise->view;
  TfExplanation *explanation = g_atomic_rc_box_new0 (TfExplanation);
  Search search = { .view = view,
                    .children = children,
                    .has_real_change = mark_real_changes (noise) };

  explanation->gap = get_total_change (view, TF_ROOT);
  explanation->gap_certainty = noise->gap;
  survey (&search, explanation->gap);
  add_visit (&search, TF_ROOT, 0);
  for (uint32_t i = 0; i < search.visits.length; i++)
    follow_callees (&search, i);
  if (search.reference > 0)
    collect_causes (explanation, &search);
  assign_shares (explanation);
  judge_causes (explanation, noise);
  explanation->scattered = tf_scattered_functions_find (noise, search.reference);

  g_free (search.peaks);
  g_free (search.has_real_change);
  tf_vector_clear (&search.visits);
  tf_ids_clear (&search.candidates);
  return explanation;
}

bool
tf_explanation_has_real_cause (const TfExplanation *explanation)
{
  for (size_t i = 0; i < explanation->causes.length; i++)
    if (explanation->causes.items[i].certainty == TF_CHANGE_BEYOND_NOISE)
      return true;
  for (size_t i = 0; i < explanation->scattered.length; i++)
    if (explanation->scattered.items[i].certainty == TF_CHANGE_BEYOND_NOISE)
      return true;
  return false;
}

TfExplanation *
tf_explanation_ref (TfExplanation *explanation)
{
  return g_atomic_rc_box_acquire (explanation);
}

static void
clear_explanation (void *data)
{
  TfExplanation *explanation = data;

  tf_vector_clear (&explanation->causes);
  tf_vector_clear (&explanation->scattered);
}

void
tf_explanation_unref (TfExplanation *explanation)
{
  g_atomic_rc_box_release_full (explanation, clear_explanation);
}
