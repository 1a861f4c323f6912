#include "analysis/runs.h"

/* The least spread that a quantity is given, as a share of the mean run. */
#define MIN_SPREAD 0.001

static uint32_t
get_file (const TfView *view, const TfRanking *ranking, size_t rank)
{
  uint32_t id = ranking->units[rank].id;

  return ranking->rule.kind == TF_UNIT_CALL ? ranking->calls[id].file
                                            : view->recording->requests.items[id].file;
}

static size_t
count_files (const TfView *view, const TfSide *side)
{
  g_auto (TfKeys) files = { 0 };

  if (side->ranking->rule.kind != TF_UNIT_REQUEST && side->ranking->rule.kind != TF_UNIT_CALL)
    return 0;
  for (size_t rank = side->range.first; rank < side->range.end; rank++)
    tf_keys_add (&files, get_file (view, side->ranking, rank));
  return files.keys.length;
}

typedef struct {
  const TfView *view;
  const TfRanking *ranking;
} FileOrder;

static int
compare_files (const void *a, const void *b, void *data)
{
  const FileOrder *order = data;

  return TF_COMPARE (get_file (order->view, order->ranking, *(const uint32_t *) a),
                     get_file (order->view, order->ranking, *(const uint32_t *) b));
}

/* Returns how many runs it has added. */
static size_t
add_side (TfRuns *runs, const TfView *view, const TfSide *side, bool goes_by_file)
{
  FileOrder order = { view, side->ranking };
  size_t first_run = runs->list.length;
  size_t first = runs->ranks.length;

  for (size_t rank = side->range.first; rank < side->range.end; rank++)
    tf_vector_push (&runs->ranks, (uint32_t) rank);
  if (goes_by_file)
    tf_sort (runs->ranks.items + first, runs->ranks.length - first, sizeof (uint32_t),
             compare_files, &order);

  for (size_t i = first; i < runs->ranks.length; i++)
    if (i > first && goes_by_file &&
        compare_files (&runs->ranks.items[i - 1], &runs->ranks.items[i], &order) == 0)
      tf_vector_last (&runs->list)->end_unit++;
    else
      tf_vector_push (&runs->list, (TfRun){ .side = side, .first_unit = i, .end_unit = i + 1 });
  return runs->list.length - first_run;
}

static double
get_plain_scale (const TfView *view, const TfSide *side)
{
  return 1 / (double) tf_power_of_ten (
                 view->recording->metrics.items[side->selection->metric].decimals);
}

static void
scale_runs (TfRuns *runs, const TfView *view)
{
  double n_runs = (double) runs->list.length;
  double base_factor = 1;

  if (view->normalization == TF_NORMALIZE_TOTAL)
    base_factor = tf_weights_get_amount (view->base.weights, 1) /
                  get_plain_scale (view, &view->base) * (double) runs->counts.n_base /
                  (double) runs->counts.n_other;
  runs->base_unscaling = 1 / base_factor;

  for (TfRun *run = runs->list.items; run < runs->list.items + runs->list.length; run++)
    {
      run->scale = get_plain_scale (view, run->side) * (run->side == &view->base ? base_factor : 1);
      if (view->normalization == TF_NORMALIZE_MEAN)
        run->scale /= (double) (run->end_unit - run->first_unit);
      for (size_t i = run->first_unit; i < run->end_unit; i++)
        runs->counts.min_spread += MIN_SPREAD * run->scale *
                                   (double) run->side->ranking->units[runs->ranks.items[i]].size /
                                   n_runs;
    }
}

/* One recording is one run, however many slices it is cut into. They show how it varies in itself,
 * but not how much another run of the same program would differ. Nor are the few
 * slices of one hiccup so many runs. Whoever asks for slices gets them. */
static bool
are_single_runs (const TfView *view)
{
  bool is_against_rest = tf_selection_has_gap (view->base.selection) ||
                         tf_selection_has_gap (view->other.selection);

  return (view->profile->base_input != NULL || is_against_rest) &&
         view->other.ranking->rule.kind == TF_UNIT_SLICE && !view->query->has_unit;
}

bool
tf_runs_fill (TfRuns *runs, const TfView *view)
{
  bool goes_by_file;

  if (are_single_runs (view) || view->base.ranking->rule.kind != view->other.ranking->rule.kind ||
      !tf_permutation_is_possible (tf_range_count (view->base.range),
                                   tf_range_count (view->other.range)))
    return false;

  goes_by_file = view->profile->base_input != NULL &&
                 tf_permutation_is_possible (count_files (view, &view->base),
                                             count_files (view, &view->other));
  runs->counts.n_base = add_side (runs, view, &view->base, goes_by_file);
  runs->counts.n_other = add_side (runs, view, &view->other, goes_by_file);
  scale_runs (runs, view);
  return true;
}

void
tf_runs_clear (TfRuns *runs)
{
  tf_vector_clear (&runs->list);
  tf_ids_clear (&runs->ranks);
}
