#include "diagnosis/contrast.h"

#include "diagnosis/chance.h"
#include "diagnosis/tally.h"

#include <math.h>

#define MAX_LISTED 5

/* An attribute is listed if this share of the slow requests have it, and if it is this share as
 * surprising as the best. */
#define MIN_SHARE (1.0 / 3)
#define NEARLY_AS_GOOD 0.6

/* Requests with many more calls have more values in any span, which tells nothing. */
#define MAX_MORE_SPANS 1.25

/* The sums of a tally. */
enum {
  SUM_SLOW,
  SUM_EXPECTED, /* how many slow requests would pass if they were like all of their endpoint */
  SUM_ALL,
};

/* Counts of rows, or of their spans, for each role. */
typedef struct {
  double of_role[TF_ROLE_SLOW + 1];
} Counts;

typedef struct {
  TfAttributeTest test;
  double surprise;
  bool is_near; /* it is an attribute of the blamed service */
} Candidate;

typedef TF_VECTOR (Candidate) Candidates;

typedef struct {
  const TfContrast *contrast;
  TfIds endpoints; /* those with slow requests */
  TfTally tally;
  size_t n_varying[2]; /* columns that are not near, and that are */

  /* For the holder at hand. */
  TF_VECTOR (double) slow_shares; /* for each of those endpoints */
  Counts n_rows;
  Counts n_spans;
} Search;

static bool
is_near (const TfContrast *contrast, const TfHolder *holder)
{
  return holder->service == contrast->service && !holder->is_root;
}

static TfRankRange
get_compared_rows (const TfContrast *contrast, const TfHolder *holder, uint32_t endpoint)
{
  TfEndpointRows rows = contrast->table->endpoints.items[endpoint];

  return contrast->spares_base && !is_near (contrast, holder) ? rows.other
                                                              : tf_endpoint_rows_get_all (rows);
}

static TfIds
list_slow_endpoints (const TfContrast *contrast)
{
  const TfRequestTable *table = contrast->table;
  TfIds endpoints = { 0 };

  for (size_t row = 0; row < table->rows.length; row++)
    if (contrast->roles[row] == TF_ROLE_SLOW &&
        (endpoints.length == 0 || *tf_vector_last (&endpoints) != table->rows.items[row].endpoint))
      tf_vector_push (&endpoints, table->rows.items[row].endpoint);
  return endpoints;
}

static void
count_holders (Search *search, const TfHolder *holder)
{
  search->slow_shares.length = 0;
  search->n_rows = search->n_spans = (Counts){ 0 };
  for (size_t i = 0; i < search->endpoints.length; i++)
    {
      TfRankRange range = tf_holder_find_rows (holder,
                                               get_compared_rows (search->contrast, holder,
                                                                  search->endpoints.items[i]));
      Counts n_rows = { 0 };
      Counts n_spans = { 0 };
      double n_slow;

      for (size_t j = range.first; j < range.end; j++)
        {
          n_rows.of_role[search->contrast->roles[holder->rows.items[j]]]++;
          n_spans.of_role[search->contrast->roles[holder->rows.items[j]]] +=
              holder->n_spans.items[j];
        }

      n_slow = n_rows.of_role[TF_ROLE_SLOW];
      tf_vector_push (&search->slow_shares,
                      n_slow / MAX (n_slow + n_rows.of_role[TF_ROLE_USUAL], 1));
      for (TfRole role = TF_ROLE_USUAL; role <= TF_ROLE_SLOW && n_slow > 0; role++)
        {
          search->n_rows.of_role[role] += n_rows.of_role[role];
          search->n_spans.of_role[role] += n_spans.of_role[role];
        }
    }
}

static bool
can_compare (const Search *search, const TfAttributeColumn *column)
{
  const double *n_rows = search->n_rows.of_role;
  const double *n_spans = search->n_spans.of_role;

  if (column->key == NULL || n_rows[TF_ROLE_SLOW] < TF_FEWEST_SLOW_REQUESTS ||
      n_rows[TF_ROLE_USUAL] == 0)
    return false;
  return !column->is_of_any_span ||
         n_spans[TF_ROLE_SLOW] / n_rows[TF_ROLE_SLOW] <=
             MAX_MORE_SPANS * n_spans[TF_ROLE_USUAL] / n_rows[TF_ROLE_USUAL];
}

static void
tally_column (Search *search, const TfAttributeColumn *column)
{
  tf_tally_start (&search->tally, column);
  for (size_t i = 0; i < search->slow_shares.length; i++)
    {
      TfRankRange range =
          tf_attribute_column_find_entries (column,
                                            get_compared_rows (search->contrast, column->holder,
                                                               search->endpoints.items[i]));

      for (size_t j = range.first; j < range.end && search->slow_shares.items[i] > 0; j++)
        {
          TfEntry entry = column->entries.items[j];
          TfRole role = search->contrast->roles[entry.row];

          if (role == TF_ROLE_NONE)
            continue;
          tf_tally_add (&search->tally, entry, SUM_ALL, 1);
          tf_tally_add (&search->tally, entry, SUM_EXPECTED, search->slow_shares.items[i]);
          if (role == TF_ROLE_SLOW)
            tf_tally_add (&search->tally, entry, SUM_SLOW, 1);
        }
    }
  tf_tally_finish (&search->tally);
}

/* Returns the column's best test, with its surprise less what trying all of them accounts for. */
static Candidate
test_column (Search *search, const TfAttributeColumn *column)
{
  double n_slow = search->n_rows.of_role[TF_ROLE_SLOW];
  Candidate best = { .is_near = is_near (search->contrast, column->holder) };
  bool varies = false;

  tally_column (search, column);
  for (size_t i = 0; i < search->tally.tests.length; i++)
    {
      const TfTestSums *test = &search->tally.tests.items[i];
      double surprise;

      varies |= test->sums[SUM_ALL] > 0 &&
                test->sums[SUM_ALL] < n_slow + search->n_rows.of_role[TF_ROLE_USUAL];
      if (test->sums[SUM_SLOW] < MAX (TF_FEWEST_SLOW_REQUESTS, MIN_SHARE * n_slow))
        continue;
      surprise = tf_surprise_of_binomial (test->sums[SUM_SLOW], n_slow, test->sums[SUM_EXPECTED]) -
                 log (tf_attribute_test_count_rivals (test->test));
      if (surprise > best.surprise + 1e-6)
        {
          best.test = test->test;
          best.surprise = surprise;
        }
    }
  search->n_varying[best.is_near] += varies;
  return best;
}

static int
compare_candidates (const void *first, const void *second, void *data)
{
  const Candidate *a = first;
  const Candidate *b = second;

  if (a->test.column->may_restate_duration != b->test.column->may_restate_duration)
    return TF_COMPARE (a->test.column->may_restate_duration, b->test.column->may_restate_duration);
  if (llround (a->surprise * 1e4) != llround (b->surprise * 1e4))
    return TF_COMPARE (b->surprise, a->surprise);
  if (a->is_near != b->is_near)
    return TF_COMPARE (b->is_near, a->is_near);
  if (a->test.column->holder->is_resource != b->test.column->holder->is_resource)
    return TF_COMPARE (b->test.column->holder->is_resource, a->test.column->holder->is_resource);
  return strcmp (a->test.column->key, b->test.column->key);
}

/* The best test of each column, if chance does not explain it. Half the risk of a false alarm goes
 * to the columns of the blamed service, and half to all others. */
static Candidates
find_candidates (const TfContrast *contrast)
{
  const TfAttributeColumns *columns = contrast->columns;
  Search search = { .contrast = contrast, .endpoints = list_slow_endpoints (contrast) };
  Candidates candidates = { 0 };
  size_t n_kept = 0;

  for (size_t i = 0; i < columns->list.length; i++)
    {
      if (i == 0 || columns->list.items[i].holder != columns->list.items[i - 1].holder)
        count_holders (&search, columns->list.items[i].holder);
      if (can_compare (&search, &columns->list.items[i]))
        tf_vector_push (&candidates, test_column (&search, &columns->list.items[i]));
    }

  for (size_t i = 0; i < candidates.length; i++)
    if (candidates.items[i].test.column != NULL &&
        candidates.items[i].surprise >=
            tf_surprise_needed (2.0 * (double) search.n_varying[candidates.items[i].is_near]))
      candidates.items[n_kept++] = candidates.items[i];
  candidates.length = n_kept;
  tf_vector_sort (&candidates, compare_candidates, NULL);

  tf_ids_clear (&search.endpoints);
  tf_tally_clear (&search.tally);
  tf_vector_clear (&search.slow_shares);
  return candidates;
}

static bool *
mark_passing (const TfContrast *contrast, TfAttributeTest test)
{
  bool *passes = g_new0 (bool, contrast->table->rows.length + 1);

  for (size_t i = 0; i < test.column->entries.length; i++)
    if (tf_attribute_test_holds (test, test.column->entries.items[i]))
      passes[test.column->entries.items[i].row] = true;
  return passes;
}

bool *
tf_contrast_mark_best (const TfContrast *contrast)
{
  Candidates candidates = find_candidates (contrast);
  bool *passes = candidates.length > 0 ? mark_passing (contrast, candidates.items[0].test) : NULL;

  tf_vector_clear (&candidates);
  return passes;
}

/* The usual requests of each endpoint weigh as much as its slow ones, so the mix does not matter.
 */
static void
measure_shares (const TfContrast *contrast, TfAttributeTest test, TfTellingAttribute *attribute)
{
  g_autofree bool *passes = mark_passing (contrast, test);
  g_auto (TfIds) endpoints = list_slow_endpoints (contrast);
  double n_slow = 0;
  double n_compared = 0; /* of those, the ones whose endpoint has usual requests too */

  for (size_t i = 0; i < endpoints.length; i++)
    {
      TfRankRange rows = get_compared_rows (contrast, test.column->holder, endpoints.items[i]);
      Counts n_rows = { 0 };
      Counts n_passing = { 0 };

      for (size_t row = rows.first; row < rows.end; row++)
        {
          n_rows.of_role[contrast->roles[row]]++;
          n_passing.of_role[contrast->roles[row]] += passes[row];
        }
      n_slow += n_rows.of_role[TF_ROLE_SLOW];
      if (n_rows.of_role[TF_ROLE_USUAL] > 0)
        n_compared += n_rows.of_role[TF_ROLE_SLOW];
      attribute->other_share += n_passing.of_role[TF_ROLE_SLOW];
      attribute->base_share += n_rows.of_role[TF_ROLE_SLOW] * n_passing.of_role[TF_ROLE_USUAL] /
                               MAX (n_rows.of_role[TF_ROLE_USUAL], 1);
    }
  attribute->other_share /= MAX (n_slow, 1);
  attribute->base_share /= MAX (n_compared, 1);
}

/* Each key is listed once. */
static void
list_attribute (TfTellingAttributes *attributes, const TfContrast *contrast, TfAttributeTest test)
{
  const TfAttributeColumn *column = test.column;
  TfTellingAttribute attribute = { .kind = test.kind };

  for (size_t i = 0; i < attributes->length; i++)
    if (g_str_equal (attributes->items[i].key, column->key))
      return;
  measure_shares (contrast, test, &attribute);
  if (attribute.other_share <= attribute.base_share || attribute.other_share < MIN_SHARE)
    return;

  attribute.key = g_strdup (column->key);
  if (test.kind == TF_TEST_VALUE)
    attribute.value = g_strdup (column->levels.items[test.index].text);
  else if (test.kind == TF_TEST_ABOVE)
    attribute.bound = column->bounds.items[test.index].lower;
  else
    attribute.bound = column->bounds.items[test.index].upper;
  tf_vector_push (attributes, attribute);
}

static void
list_best_within (TfTellingAttributes *attributes, const TfContrast *contrast,
                  TfAttributeTest outer)
{
  g_autofree bool *passes = mark_passing (contrast, outer);
  g_autofree uint8_t *roles = g_malloc0 (contrast->table->rows.length + 1);
  TfContrast inner = *contrast;
  Candidates candidates;

  for (size_t row = 0; row < contrast->table->rows.length; row++)
    roles[row] = passes[row] ? contrast->roles[row] : TF_ROLE_NONE;
  inner.roles = roles;
  candidates = find_candidates (&inner);
  if (candidates.length > 0)
    list_attribute (attributes, contrast, candidates.items[0].test);
  tf_vector_clear (&candidates);
}

TfTellingAttributes
tf_contrast_list (const TfContrast *contrast)
{
  Candidates candidates = find_candidates (contrast);
  TfTellingAttributes attributes = { 0 };

  for (size_t i = 0; i < candidates.length && attributes.length < MAX_LISTED; i++)
    if (candidates.items[i].surprise >= NEARLY_AS_GOOD * candidates.items[0].surprise)
      list_attribute (&attributes, contrast, candidates.items[i].test);
  if (candidates.length > 0 && attributes.length < MAX_LISTED)
    list_best_within (&attributes, contrast, candidates.items[0].test);

  tf_vector_clear (&candidates);
  return attributes;
}

char *
tf_telling_attribute_get_condition (const TfTellingAttribute *attribute)
{
  TfValue bound = tf_value_from_real (attribute->bound);
  g_autofree char *number = tf_value_to_text (&bound);

  if (attribute->kind == TF_TEST_VALUE)
    return g_strconcat (attribute->key, "=", attribute->value, NULL);
  return g_strconcat (attribute->key, attribute->kind == TF_TEST_ABOVE ? ">" : "<", number, NULL);
}

void
tf_telling_attributes_clear (TfTellingAttributes *attributes)
{
  for (size_t i = 0; i < attributes->length; i++)
    {
      g_free (attributes->items[i].key);
      g_free (attributes->items[i].value);
    }
  tf_vector_clear (attributes);
}
