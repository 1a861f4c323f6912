#include "browse/attribute-table.h"

#include "analysis/call-counts.h"
#include "analysis/circumstances.h"
#include "base/i18n.h"
#include "browse/attribute-census.h"
#include "model/quantity.h"

#include <math.h>

#define MAX_LISTED_VALUES 4

/* A key with more numbers than this is a measurement, and is split in two. */
#define MAX_DISCRETE_NUMBERS 8

/* What one or two rows are made of: a value, or the requests above a bound. */
typedef struct {
  uint32_t value;
  double bound;
  double n_requests[TF_N_CENSUS_SIDES];
  double score;
} Candidate;

typedef struct {
  const char *name;
  const TfKeyCount *counts;
  bool is_measurement;
  size_t telling_rank;              /* or SIZE_MAX */
  TF_VECTOR (Candidate) candidates; /* the best first */
} Key;

/* In a comparison, this grows with the difference of the shares, and with how many standard errors
 * that is. For one side, it is highest for what half the requests have. */
static double
score (const TfAttributeCensus *census, const double *n_requests)
{
  double n_base = census->n_requests[TF_CENSUS_BASE];
  double n_other = census->n_requests[TF_CENSUS_OTHER];
  double share = (n_requests[TF_CENSUS_BASE] + n_requests[TF_CENSUS_OTHER]) / (n_base + n_other);
  double variance = share * (1 - share);
  double difference;

  if (n_base == 0 || variance <= 0)
    return variance;
  difference = n_requests[TF_CENSUS_OTHER] / n_other - n_requests[TF_CENSUS_BASE] / n_base;
  return fabs (difference) *
         sqrt (fabs (difference) / sqrt (variance * (1 / n_base + 1 / n_other)));
}

static int
compare_maxima (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfRequestMaximum *) b)->number,
                     ((const TfRequestMaximum *) a)->number);
}

static Candidate
find_best_bound (const TfAttributeCensus *census, const TfKeyCount *counts)
{
  const TfRequestMaximum *maxima = counts->maxima.items;
  Candidate above = { 0 };
  Candidate best = { .score = -1, .bound = maxima[0].number };

  for (size_t i = 0; i + 1 < counts->maxima.length; i++)
    {
      above.n_requests[maxima[i].side]++;
      above.bound = maxima[i + 1].number;
      above.score = score (census, above.n_requests);
      if (above.bound < maxima[i].number && above.score > best.score)
        best = above;
    }
  return best;
}

static double
count_requests (const Candidate *candidate)
{
  return candidate->n_requests[TF_CENSUS_BASE] + candidate->n_requests[TF_CENSUS_OTHER];
}

static int
compare_candidates (const void *first, const void *second, void *data)
{
  const Candidate *a = first;
  const Candidate *b = second;

  if (fabs (a->score - b->score) > 1e-9)
    return TF_COMPARE (b->score, a->score);
  return TF_COMPARE (b->n_requests[TF_CENSUS_OTHER], a->n_requests[TF_CENSUS_OTHER]);
}

/* Of many values, one that a single request has is an id. */
static void
add_values (Key *key, const TfAttributeCensus *census)
{
  for (uint32_t i = 0; i < key->counts->values.length; i++)
    {
      const uint32_t *n_requests = key->counts->values.items[i].n_requests;
      Candidate candidate = {
        .value = i, .n_requests = { n_requests[TF_CENSUS_BASE], n_requests[TF_CENSUS_OTHER] }
      };

      candidate.score = score (census, candidate.n_requests);
      if (key->counts->values.length <= MAX_LISTED_VALUES || count_requests (&candidate) > 1)
        tf_vector_push (&key->candidates, candidate);
    }
  tf_vector_sort (&key->candidates, compare_candidates, NULL);
}

static Key
make_key (TfAttributeCensus *census, uint32_t index, const TfTellingAttributes *telling)
{
  TfKeyCount *counts = &census->keys.items[index];
  Key key = {
    .name = census->names.texts.items[index].data,
    .counts = counts,
    .is_measurement = !counts->has_words && counts->values.length > MAX_DISCRETE_NUMBERS,
    .telling_rank = SIZE_MAX,
  };

  for (size_t i = 0; i < telling->length; i++)
    if (g_str_equal (telling->items[i].key, key.name))
      key.telling_rank = i;

  if (key.is_measurement)
    {
      tf_vector_sort (&counts->maxima, compare_maxima, NULL);
      tf_vector_push (&key.candidates, find_best_bound (census, counts));
    }
  else
    add_values (&key, census);
  return key;
}

static double
get_best_score (const Key *key)
{
  return key->candidates.length > 0 ? key->candidates.items[0].score : -1;
}

static int
compare_keys (const void *first, const void *second, void *data)
{
  const Key *a = first;
  const Key *b = second;

  if (a->telling_rank != b->telling_rank)
    return TF_COMPARE (a->telling_rank, b->telling_rank);
  if (get_best_score (a) != get_best_score (b))
    return TF_COMPARE (get_best_score (b), get_best_score (a));
  return strcmp (a->name, b->name);
}

/* Returns NULL for a key that a condition cannot name, such as one with an equals sign. */
static char *
make_condition (const char *key, const char *sign, const char *operand)
{
  g_autofree char *text = g_strconcat (key, sign, operand, NULL);
  g_auto (TfCondition) condition = { 0 };

  if (!tf_condition_parse (text, &condition, NULL) || !g_str_equal (condition.key, key) ||
      !g_str_equal (condition.operand, operand))
    return NULL;
  return g_steal_pointer (&text);
}

/* Takes over the texts of @row. @n_requests may be NULL. */
static void
add_row (TfAttributeTable *table, const TfAttributeCensus *census, const Key *key,
         TfAttributeRow row, const double *n_requests)
{
  row.is_first = table->rows.length == 0 ||
                 !g_str_equal (tf_vector_last (&table->rows)->key, key->name);
  row.key = g_strdup (key->name);
  row.is_telling = key->telling_rank != SIZE_MAX;
  row.has_shares = n_requests != NULL;
  if (row.has_shares)
    {
      row.base_share = n_requests[TF_CENSUS_BASE] / MAX (census->n_requests[TF_CENSUS_BASE], 1);
      row.other_share = n_requests[TF_CENSUS_OTHER] / census->n_requests[TF_CENSUS_OTHER];
    }
  tf_vector_push (&table->rows, row);
}

static void
add_measurement_rows (TfAttributeTable *table, const TfAttributeCensus *census, const Key *key)
{
  const Candidate *above = &key->candidates.items[0];
  TfValue bound = tf_value_from_real (above->bound);
  g_autofree char *number = tf_value_to_text (&bound);
  char *condition = make_condition (key->name, ">", number);
  double n_others[TF_N_CENSUS_SIDES];

  for (size_t side = 0; side < TF_N_CENSUS_SIDES; side++)
    n_others[side] = census->n_requests[side] - above->n_requests[side];

  /* Translators: these two describe the values of an attribute; %s is a number. */
  add_row (table, census, key,
           (TfAttributeRow){ .text = g_strdup_printf (_ ("more than %s"), number),
                             .condition = condition },
           above->n_requests);
  add_row (table, census, key,
           (TfAttributeRow){ .text = g_strdup_printf (_ ("up to %s, or none"), number),
                             .condition = condition != NULL ? tf_condition_negate (condition)
                                                            : NULL },
           n_others);
}

static void
add_value_rows (TfAttributeTable *table, const TfAttributeCensus *census, const Key *key)
{
  size_t n_listed = MIN (key->candidates.length, MAX_LISTED_VALUES);
  size_t n_more = key->counts->values.length - n_listed;
  g_autofree char *count = tf_format_number ((double) n_more);

  for (size_t i = 0; i < n_listed; i++)
    {
      TfText value = key->counts->texts.texts.items[key->candidates.items[i].value];

      add_row (table, census, key,
               (TfAttributeRow){ .text = tf_text_repair (value),
                                 .condition = make_condition (key->name, "=", value.data) },
               key->candidates.items[i].n_requests);
    }
  if (n_more > 0)
    add_row (table, census, key,
             (TfAttributeRow){ .text = g_strdup_printf (
                                   n_listed > 0
                                       ? tf_ngettext ("%s other value", "%s other values", n_more)
                                       : tf_ngettext ("%s value", "%s different values", n_more),
                                   count) },
             NULL);
}

static void
add_rows (TfAttributeTable *table, TfAttributeCensus *census, const TfTellingAttributes *telling)
{
  TF_VECTOR (Key) keys = { 0 };

  for (uint32_t i = 0; i < census->keys.length; i++)
    tf_vector_push (&keys, make_key (census, i, telling));
  tf_vector_sort (&keys, compare_keys, NULL);

  for (size_t i = 0; i < keys.length; i++)
    {
      if (keys.items[i].is_measurement)
        add_measurement_rows (table, census, &keys.items[i]);
      else
        add_value_rows (table, census, &keys.items[i]);
      tf_vector_clear (&keys.items[i].candidates);
    }
  tf_vector_clear (&keys);
}

static bool
has_requests (const TfSide *side)
{
  return side->ranking->rule.kind == TF_UNIT_REQUEST && tf_range_count (side->range) > 0;
}

TfAttributeTable *
tf_attribute_table_new (const TfView *view, GCancellable *cancellable)
{
  TfAttributeTable *table = g_new0 (TfAttributeTable, 1);
  g_auto (TfTellingAttributes) telling = { 0 };
  g_auto (TfAttributeCensus) census = { 0 };
  g_auto (TfIds) base = { 0 };
  g_auto (TfIds) other = { 0 };

  if (view->profile->traces == NULL || !has_requests (&view->other))
    return table;

  table->is_comparison = view->is_comparison && has_requests (&view->base);
  other = tf_side_list_requests (&view->other);
  table->is_sampled = other.length < tf_range_count (view->other.range);
  if (table->is_comparison)
    {
      base = tf_side_list_requests (&view->base);
      table->is_sampled |= base.length < tf_range_count (view->base.range);
      telling = tf_view_contrast_attributes (view, TF_NONE, cancellable);
    }

  tf_attribute_census_fill (&census, view->profile, &base, &other);
  add_rows (table, &census, &telling);
  return table;
}

void
tf_attribute_table_free (TfAttributeTable *table)
{
  for (size_t i = 0; i < table->rows.length; i++)
    {
      g_free (table->rows.items[i].key);
      g_free (table->rows.items[i].text);
      g_free (table->rows.items[i].condition);
    }
  tf_vector_clear (&table->rows);
  g_free (table);
}
