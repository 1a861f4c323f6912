#include "diagnosis/set-groups.h"

/* Only this many groups are tried for whether they have one cause. */
#define MAX_GROUPS 20

/* Two groups are the same requests, or have an attribute, if this share of them does. */
#define MOST 0.8

static const TfSlowSet *
get_leader (const TfSetGroup *group)
{
  return group->sets.items[0];
}

static void
append_group (TfSetGroup *group, const TfSetGroup *more)
{
  for (size_t i = 0; i < more->sets.length; i++)
    tf_vector_push (&group->sets, more->sets.items[i]);
  group->added += more->added;
  group->weight += more->weight;
}

uint8_t *
tf_set_groups_cast_roles (const TfSetGroups *groups, const TfSetGroup *group)
{
  uint8_t *roles = g_malloc0 (groups->table->rows.length + 1);

  for (size_t i = 0; i < group->sets.length; i++)
    {
      const TfSlowSet *set = group->sets.items[i];
      TfRankRange rows = tf_endpoint_rows_get_all (groups->table->endpoints.items[set->endpoint]);

      for (size_t row = rows.first; row < rows.end; row++)
        if (!groups->is_slow[row])
          roles[row] = TF_ROLE_USUAL;
      for (size_t j = 0; j < set->slow.length; j++)
        roles[set->slow.items[j]] = TF_ROLE_SLOW;
    }
  return roles;
}

TfContrast
tf_set_groups_get_contrast (const TfSetGroups *groups, const TfSetGroup *group,
                            const uint8_t *roles)
{
  return (TfContrast){ .table = groups->table,
                       .columns = groups->columns,
                       .roles = roles,
                       .service = get_leader (group)->service,
                       .spares_base = true };
}

/* Whether @is_marked has most of the slow rows of @group. */
static bool
has_most (const bool *is_marked, const TfSetGroup *group)
{
  size_t n_all = 0;
  size_t n_marked = 0;

  for (size_t i = 0; i < group->sets.length; i++)
    {
      const TfIds *slow = &group->sets.items[i]->slow;

      n_all += slow->length;
      for (size_t j = 0; j < slow->length; j++)
        n_marked += is_marked[slow->items[j]];
    }
  return (double) n_marked >= MOST * (double) n_all;
}

static void
mark_slow (bool *is_marked, const TfSlowSet *set)
{
  for (size_t i = 0; i < set->slow.length; i++)
    is_marked[set->slow.items[i]] = true;
}

static bool
share_requests (const TfSetGroups *groups, const TfSetGroup *larger, const TfSetGroup *smaller)
{
  g_autofree bool *is_in_larger = g_new0 (bool, groups->table->rows.length + 1);

  for (size_t i = 0; i < larger->sets.length; i++)
    mark_slow (is_in_larger, larger->sets.items[i]);
  return has_most (is_in_larger, smaller);
}

static bool
share_attribute (const TfSetGroups *groups, const TfSetGroup *larger, const TfSetGroup *smaller)
{
  TfSetGroup both = { 0 };
  g_autofree uint8_t *roles = NULL;
  g_autofree bool *has_attribute = NULL;
  TfContrast contrast;

  append_group (&both, larger);
  append_group (&both, smaller);
  roles = tf_set_groups_cast_roles (groups, &both);
  contrast = tf_set_groups_get_contrast (groups, larger, roles);
  has_attribute = tf_contrast_mark_best (&contrast);
  tf_vector_clear (&both.sets);
  return has_attribute != NULL && has_most (has_attribute, larger) &&
         has_most (has_attribute, smaller);
}

static bool
are_of_one_scale (const TfSetGroups *groups, const TfSlowSet *a, const TfSlowSet *b)
{
  double ratio = (a->added / (double) a->slow.length) / (b->added / (double) b->slow.length);

  return !groups->table->view->profile->is_joined || a->endpoint != b->endpoint ||
         (ratio < TF_FACTOR_OF_OTHER_CAUSE && ratio > 1.0 / TF_FACTOR_OF_OTHER_CAUSE);
}

static bool
have_one_cause (const TfSetGroups *groups, const TfSetGroup *larger, const TfSetGroup *smaller)
{
  if (get_leader (larger)->service != get_leader (smaller)->service ||
      !are_of_one_scale (groups, get_leader (larger), get_leader (smaller)))
    return false;
  return share_requests (groups, larger, smaller) ||
         (get_leader (larger)->mechanism == get_leader (smaller)->mechanism &&
          share_attribute (groups, larger, smaller));
}

static void
join_groups (TfSetGroups *groups)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < groups->list.length; i++)
    {
      TfSetGroup group = groups->list.items[i];
      size_t larger = 0;

      while (i < MAX_GROUPS && larger < n_kept &&
             !have_one_cause (groups, &groups->list.items[larger], &group))
        larger++;
      if (i < MAX_GROUPS && larger == n_kept)
        {
          groups->list.items[n_kept++] = group;
          continue;
        }
      if (i < MAX_GROUPS)
        append_group (&groups->list.items[larger], &group);
      tf_vector_clear (&group.sets);
    }
  groups->list.length = n_kept;
}

static int
compare_sets (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfSlowSet *) b)->added, ((const TfSlowSet *) a)->added);
}

static int
compare_weights (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const TfSetGroup *) b)->weight, ((const TfSetGroup *) a)->weight);
}

/* Sets with the same service, operation and mechanism are one group to begin with. */
static void
group_alike (TfSetGroups *groups, const TfSlowSets *sets)
{
  g_auto (TfKeys) operations = { 0 };
  g_auto (TfKeys) kinds = { 0 };

  for (size_t i = 0; i < sets->length; i++)
    {
      const TfSlowSet *set = &sets->items[i];
      uint32_t operation =
          tf_keys_add (&operations,
                       tf_key_from_pair (set->service,
                                         groups->table->parts.list.items[set->part].name));
      uint32_t kind = tf_keys_add (&kinds, tf_key_from_pair (operation, set->mechanism));
      TfSetGroup *group;

      /* The next scale of a kind has a key that no operation has. */
      while (kind < groups->list.length &&
             !are_of_one_scale (groups, get_leader (&groups->list.items[kind]), set))
        kind = tf_keys_add (&kinds, tf_key_from_pair (TF_NONE, kind));
      if (kind >= groups->list.length)
        tf_vector_push (&groups->list, (TfSetGroup){ 0 });
      group = &groups->list.items[kind];
      tf_vector_push (&group->sets, set);
      group->added += set->added;
      group->weight += set->added;
      mark_slow (groups->is_slow, set);
    }
}

/* Microseconds since 1970. */
typedef struct {
  int64_t start;
  int64_t end;
} Period;

typedef TF_VECTOR (Period) Periods;

static int
compare_periods (const void *a, const void *b, void *data)
{
  return TF_COMPARE (((const Period *) a)->start, ((const Period *) b)->start);
}

/* When the slow requests of @group ran, by start. Each end is the latest so far. */
static Periods
list_periods (const TfRequestTable *table, const TfSetGroup *group)
{
  Periods periods = { 0 };

  for (size_t i = 0; i < group->sets.length; i++)
    for (size_t j = 0; j < group->sets.items[i]->slow.length; j++)
      {
        const TfRow *row = &table->rows.items[group->sets.items[i]->slow.items[j]];

        tf_vector_push (&periods, (Period){ row->start, row->start + row->duration });
      }
  tf_vector_sort (&periods, compare_periods, NULL);
  for (size_t i = 1; i < periods.length; i++)
    periods.items[i].end = MAX (periods.items[i].end, periods.items[i - 1].end);
  return periods;
}

static bool
overlaps (const Periods *periods, const TfRow *row)
{
  TfRankRange range = { 0, periods->length };

  while (range.first < range.end)
    {
      size_t middle = range.first + tf_range_count (range) / 2;

      if (periods->items[middle].start < row->start + row->duration)
        range.first = middle + 1;
      else
        range.end = middle;
    }
  return range.first > 0 && periods->items[range.first - 1].end > row->start;
}

static double
get_overlap_of_group (const TfRequestTable *table, const Periods *periods, const TfSetGroup *group)
{
  double n_all = 0;
  double n_overlapping = 0;

  for (size_t i = 0; i < group->sets.length; i++)
    for (size_t j = 0; j < group->sets.items[i]->slow.length; j++)
      {
        n_all++;
        n_overlapping += overlaps (periods,
                                   &table->rows.items[group->sets.items[i]->slow.items[j]]);
      }
  return n_overlapping / MAX (n_all, 1);
}

static double
get_usual_overlap (const TfSetGroups *groups, const Periods *periods)
{
  double n_all = 0;
  double n_overlapping = 0;

  for (size_t row = 0; row < groups->table->rows.length; row++)
    if (!groups->is_slow[row] && !groups->table->rows.items[row].is_base)
      {
        n_all++;
        n_overlapping += overlaps (periods, &groups->table->rows.items[row]);
      }
  return n_overlapping / MAX (n_all, 1);
}

/* A service that is busy in its own code holds up its other requests. Those that run at the same
 * moments far more often than usual are its victims, and must not outrank it. */
static void
weigh_victims (const TfSetGroups *groups, TfSetGroup *busy)
{
  Periods periods = list_periods (groups->table, busy);
  double usual = get_usual_overlap (groups, &periods);

  for (size_t i = 0; i < groups->list.length && usual < 0.5; i++)
    {
      TfSetGroup *group = &groups->list.items[i];

      if (group != busy && get_leader (group) != busy->culprit && group->culprit == NULL &&
          get_leader (group)->service == get_leader (busy)->service &&
          get_overlap_of_group (groups->table, &periods, group) > (1 + usual) / 2)
        {
          busy->weight += group->added;
          group->culprit = get_leader (busy);
        }
    }
  tf_vector_clear (&periods);
}

TfSetGroups
tf_set_groups_new (const TfRequestTable *table, const TfAttributeColumns *columns, TfSlowSets *sets)
{
  TfSetGroups groups = { .table = table,
                         .columns = columns,
                         .is_slow = g_new0 (bool, table->rows.length + 1) };

  tf_vector_sort (sets, compare_sets, NULL);
  group_alike (&groups, sets);
  tf_vector_sort (&groups.list, compare_weights, NULL);
  join_groups (&groups);

  for (size_t i = 0; i < groups.list.length; i++)
    if (get_leader (&groups.list.items[i])->mechanism == TF_MECHANISM_OWN_TIME)
      weigh_victims (&groups, &groups.list.items[i]);
  tf_vector_sort (&groups.list, compare_weights, NULL);
  return groups;
}

void
tf_set_groups_clear (TfSetGroups *groups)
{
  for (size_t i = 0; i < groups->list.length; i++)
    tf_vector_clear (&groups->list.items[i].sets);
  tf_vector_clear (&groups->list);
  g_clear_pointer (&groups->is_slow, g_free);
}
