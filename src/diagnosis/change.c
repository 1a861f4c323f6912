#include "diagnosis/change.h"

#include "diagnosis/blame.h"
#include "diagnosis/chance.h"
#include "diagnosis/growth.h"

#include <math.h>

/* Healthy systems drift. So a part must grow by this factor, and by this share of the time of the
 * requests that have it; or else double the time of those that it affects. */
#define MIN_GROWTH 1.25
#define MIN_SHARE 0.1

/* An endpoint with less surprise than this gets no help from the others. */
#define MIN_OWN_SURPRISE 2

/* The two sides of an endpoint. */
typedef struct {
  uint32_t endpoint;
  TfIds base_rows;
  TfIds other_rows;
  TfPartTotals base;
  TfPartTotals other;
} Sides;

/* A test of one part in one endpoint: of the time of its calls, or of their number. */
typedef struct {
  const Sides *sides;
  uint32_t part;
  bool counts_calls;
  double surprise;
  double growth;
  double added;
  TfIds slow;
} Trial;

/* What all endpoints say of such a test. */
typedef struct {
  double surprise;
  double n_endpoints;
} Evidence;

typedef struct {
  const TfRequestTable *table;
  bool *is_starved;
  double *gains;
  size_t n_parts;           /* of all endpoints */
  TF_VECTOR (Trial) trials; /* those of one part and endpoint stand together, the larger first */
  Evidence (*evidence)[2];  /* for each part, and whether it counts calls */
} Search;

static void
add_times_of_calls (TfSeries *series, const TfRequestTable *table, const TfPartTotal *total)
{
  for (size_t i = 0; i < total->uses.length; i++)
    {
      const TfPartUse *use = &table->uses.items[total->uses.items[i]];

      tf_series_add (series,
                     use->n_calls_on_path > 0 ? use->time / (float) use->n_calls_on_path
                                              : use->longest,
                     use->row);
    }
}

/* A link that the base lacks is compared with the others between the same two services. */
static TfSeries
list_times_in_base (const TfRequestTable *table, const Sides *sides, uint32_t id)
{
  const TfRequestPart *part = &table->parts.list.items[id];
  TfSeries times = { 0 };

  add_times_of_calls (&times, table, tf_part_totals_get (&sides->base, id));
  if (times.length > 0 || part->kind != TF_PART_LINK)
    return times;

  for (size_t i = 0; i < sides->base.list.length; i++)
    {
      const TfRequestPart *peer = &table->parts.list.items[sides->base.list.items[i].part];

      if (peer->caller_service == part->caller_service && peer->service == part->service)
        add_times_of_calls (&times, table, &sides->base.list.items[i]);
    }
  return times;
}

static void
add_trial (Search *search, Trial trial, const TfSeries *after, double cut)
{
  Evidence *evidence = &search->evidence[trial.part][trial.counts_calls];

  for (size_t i = 0; i < after->length; i++)
    if (after->items[i].value > cut)
      tf_vector_push (&trial.slow, after->items[i].id);
  evidence->surprise += fmax (trial.surprise, 0);
  evidence->n_endpoints++;
  tf_vector_push (&search->trials, trial);
}

static void
try_times (Search *search, const Sides *sides, const TfPartTotal *total)
{
  const TfRequestPart *part = &search->table->parts.list.items[total->part];
  g_auto (TfSeries) before = list_times_in_base (search->table, sides, total->part);
  g_auto (TfSeries) after = { 0 };
  Trial trial = { .sides = sides, .part = total->part };
  TfRise growth;

  if (before.length == 0)
    return;
  add_times_of_calls (&after, search->table, total);
  growth = tf_growth_test_ranks (&before, &after);
  trial.surprise = fmax (growth.surprise, tf_growth_test_logarithms (&before, &after));
  trial.growth = tf_series_get_mean (&after) / fmax (tf_series_get_mean (&before), 1);
  trial.added = (tf_series_get_mean (&after) - tf_series_get_mean (&before)) *
                total->n_calls_on_path;
  search->gains[tf_blame_get_service (part, search->is_starved)] += trial.added;
  add_trial (search, trial, &after, growth.cut);
}

/* One value for each of @rows. What counts of an errors part are its attempts. */
static TfSeries
list_calls (const TfRequestTable *table, const TfIds *rows, const TfPartTotal *total)
{
  TfSeries counts = { 0 };

  for (size_t i = 0; i < rows->length; i++)
    tf_series_add (&counts, 0, rows->items[i]);
  for (size_t i = 0; i < total->uses.length && counts.length > 0; i++)
    {
      const TfPartUse *use = &table->uses.items[total->uses.items[i]];
      bool is_errors = table->parts.list.items[use->part].kind == TF_PART_ERRORS;

      counts.items[use->row - rows->items[0]].value = (float) (is_errors ? use->n_calls_on_path
                                                                         : use->n_calls);
    }
  return counts;
}

static void
try_calls (Search *search, const Sides *sides, const TfPartTotal *total)
{
  g_auto (TfSeries) before = list_calls (search->table, &sides->base_rows,
                                         tf_part_totals_get (&sides->base, total->part));
  g_auto (TfSeries) after = list_calls (search->table, &sides->other_rows, total);
  double n_before = tf_series_get_mean (&before);
  double n_after = tf_series_get_mean (&after);
  Trial trial = { .sides = sides, .part = total->part, .counts_calls = true };
  TfRise growth;

  if (n_after <= n_before)
    return;
  growth = tf_growth_test_ranks (&before, &after);
  trial.surprise = growth.surprise;
  trial.growth = n_after / fmax (n_before, 1e-9);
  trial.added = total->time * (n_after - n_before) / n_after;
  add_trial (search, trial, &after, growth.cut);
}

static int
compare_added (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const Trial *) b)->added, ((const Trial *) a)->added);
}

static void
try_parts (Search *search, const Sides *sides)
{
  for (size_t i = 0; i < sides->other.list.length; i++)
    {
      size_t first = search->trials.length;

      try_times (search, sides, &sides->other.list.items[i]);
      try_calls (search, sides, &sides->other.list.items[i]);
      if (search->trials.length > first)
        tf_sort (search->trials.items + first, search->trials.length - first, sizeof (Trial),
                 compare_added, NULL);
    }
  search->n_parts += sides->other.list.length;
}

/* A part that has slowed in several endpoints is more surprising than in one, by Fisher's method.
 */
static bool
is_beyond_chance (const Search *search, const Trial *trial)
{
  Evidence all = search->evidence[trial->part][trial->counts_calls];
  double surprise = trial->surprise;

  if (surprise >= MIN_OWN_SURPRISE && all.surprise > all.n_endpoints)
    surprise = fmax (surprise,
                     all.surprise - all.n_endpoints * (1 + log (all.surprise / all.n_endpoints)));
  return trial->slow.length > 0 && surprise >= tf_surprise_needed (2.0 * (double) search->n_parts);
}

/* Those that have @part; or if there are none, all of @rows. */
static TfIds
list_users (const TfRequestTable *table, const TfPartTotals *totals, uint32_t part,
            const TfIds *rows)
{
  const TfIds *uses = &tf_part_totals_get (totals, part)->uses;
  TfIds users = { 0 };

  for (size_t i = 0; i < uses->length; i++)
    tf_vector_push (&users, table->uses.items[uses->items[i]].row);
  for (size_t i = 0; i < rows->length && uses->length == 0; i++)
    tf_vector_push (&users, rows->items[i]);
  return users;
}

static bool
matters (const TfRequestTable *table, const Trial *trial)
{
  const Sides *sides = trial->sides;
  g_auto (TfIds) before = list_users (table, &sides->base, trial->part, &sides->base_rows);
  g_auto (TfIds) after = list_users (table, &sides->other, trial->part, &sides->other_rows);
  g_auto (TfSeries) usual = tf_request_table_rank (table, &before);

  if (trial->counts_calls &&
      tf_request_table_get_mean (table, &trial->slow) <
          (1 + MIN_SHARE) * tf_request_table_get_mean (table, &sides->base_rows))
    return false;
  if (trial->growth >= MIN_GROWTH &&
      trial->added >= MIN_SHARE * tf_request_table_get_mean (table, &after) * (double) after.length)
    return true;
  return trial->added / (double) trial->slow.length >=
         (TF_SLOW_FACTOR - 1) * tf_series_get_quantile (&usual, 0.5);
}

/* Takes over the slow rows of @trial. */
static TfSlowSet
make_set (const Search *search, Trial *trial)
{
  const TfRequestPart *part = &search->table->parts.list.items[trial->part];
  TfSlowSet set = { .endpoint = trial->sides->endpoint,
                    .slow = trial->slow,
                    .added = trial->added,
                    .service = part->service,
                    .part = trial->part };
  g_auto (TfPartTotals) slow = { 0 };

  trial->slow = (TfIds){ 0 };
  for (size_t i = 0; i < set.slow.length; i++)
    tf_vector_push (&set.affected, set.slow.items[i]);

  tf_part_totals_add (&slow, search->table, &set.slow);
  set.mechanism = tf_blame_find_slowdown ((TfBlame){ .table = search->table,
                                                     .usual = &trial->sides->base,
                                                     .slow = &slow },
                                          set.part);
  if (trial->counts_calls && set.mechanism != TF_MECHANISM_ERRORS)
    set.mechanism = TF_MECHANISM_MORE_CALLS;
  if (set.mechanism == TF_MECHANISM_LINK)
    set.service = tf_blame_get_service (part, search->is_starved);
  if (trial->counts_calls)
    search->gains[part->service] += set.added;
  return set;
}

static void
collect_sets (Search *search, TfSlowSets *sets)
{
  const Trial *taken = NULL;

  for (size_t i = 0; i < search->trials.length; i++)
    {
      Trial *trial = &search->trials.items[i];
      bool is_taken = taken != NULL && taken->sides == trial->sides && taken->part == trial->part;

      if (!is_taken && is_beyond_chance (search, trial) && matters (search->table, trial))
        {
          tf_vector_push (sets, make_set (search, trial));
          taken = trial;
        }
      tf_ids_clear (&trial->slow);
    }
}

static bool *
mark_starved (const TfRequestTable *table, const Sides *sides, size_t n_endpoints)
{
  g_auto (TfPartTotals) base = { 0 };
  g_auto (TfPartTotals) other = { 0 };

  for (size_t i = 0; i < n_endpoints; i++)
    {
      tf_part_totals_add (&base, table, &sides[i].base_rows);
      tf_part_totals_add (&other, table, &sides[i].other_rows);
    }
  return tf_blame_mark_starved ((TfBlame){ .table = table, .usual = &base, .slow = &other });
}

void
tf_change_search (const TfRequestTable *table, const TfIds *endpoints, TfSlowSets *sets,
                  double *gains)
{
  g_autofree Sides *sides = g_new0 (Sides, endpoints->length + 1);
  Search search = { .table = table };

  for (size_t i = 0; i < endpoints->length; i++)
    {
      sides[i].endpoint = endpoints->items[i];
      sides[i].base_rows = tf_range_list (table->endpoints.items[sides[i].endpoint].base);
      sides[i].other_rows = tf_range_list (table->endpoints.items[sides[i].endpoint].other);
      tf_part_totals_add (&sides[i].base, table, &sides[i].base_rows);
      tf_part_totals_add (&sides[i].other, table, &sides[i].other_rows);
    }

  search.gains = gains;
  search.is_starved = mark_starved (table, sides, endpoints->length);
  search.evidence = g_malloc0_n (table->parts.list.length + 1, sizeof *search.evidence);
  for (size_t i = 0; i < endpoints->length; i++)
    try_parts (&search, &sides[i]);
  collect_sets (&search, sets);

  for (size_t i = 0; i < endpoints->length; i++)
    {
      tf_ids_clear (&sides[i].base_rows);
      tf_ids_clear (&sides[i].other_rows);
      tf_part_totals_clear (&sides[i].base);
      tf_part_totals_clear (&sides[i].other);
    }
  g_free (search.is_starved);
  g_free (search.evidence);
  tf_vector_clear (&search.trials);
}
