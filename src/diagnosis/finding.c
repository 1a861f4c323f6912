#include "diagnosis/finding.h"

#include "diagnosis/what-if.h"

static TfFindingSide
measure_side (const TfRequestTable *table, const TfPartTotals *totals, uint32_t id)
{
  const TfRequestPart *part = &table->parts.list.items[id];
  const TfPartTotal *total = tf_part_totals_get (totals, id);
  uint32_t counted = part->kind == TF_PART_ERRORS
                         ? tf_request_parts_find_own (&table->parts, part->name)
                         : id;

  return (TfFindingSide){ .n_calls = tf_part_totals_get_mean_calls (totals, counted),
                          .time = total->cost / (double) MAX (total->uses.length, 1) };
}

/* The requests that a set is measured against: the base's, or else those that are in no set. */
static TfPartTotals
add_up_usual (const TfSetGroups *groups, uint32_t endpoint)
{
  TfEndpointRows all = groups->table->endpoints.items[endpoint];
  TfRankRange range = tf_range_count (all.base) > 0 ? all.base : all.other;
  g_auto (TfIds) rows = { 0 };
  TfPartTotals totals = { 0 };

  for (size_t row = range.first; row < range.end; row++)
    if (!groups->is_slow[row])
      tf_vector_push (&rows, (uint32_t) row);
  tf_part_totals_add (&totals, groups->table, &rows);
  return totals;
}

static double
get_p99 (const double *durations, TfRankRange rows)
{
  size_t n_up_to =
      tf_band_get_range ((TfBand){ 0, 99 * TF_BAND_PERCENT }, tf_range_count (rows)).end;
  g_auto (TfSeries) series = { 0 };

  for (size_t row = rows.first; row < rows.end; row++)
    tf_series_add (&series, durations[row], (uint32_t) row);
  tf_series_sort (&series);
  return n_up_to > 0 ? MAX (durations[series.items[series.length - n_up_to].id], 0) : 0;
}

static void
estimate_p99 (TfFinding *finding, TfRequestTable *table, const TfSetGroup *group,
              const TfPartTotals *usual)
{
  uint32_t endpoint = group->sets.items[0]->endpoint;
  TfRankRange rows = table->endpoints.items[endpoint].other;
  g_autofree double *durations = g_new0 (double, table->rows.length + 1);

  for (size_t row = rows.first; row < rows.end; row++)
    durations[row] = (double) table->rows.items[row].duration;
  finding->p99 = get_p99 (durations, rows);

  for (size_t i = 0; i < group->sets.length; i++)
    if (group->sets.items[i]->endpoint == endpoint)
      tf_what_if_shorten (table, group->sets.items[i], usual, durations);
  finding->p99_without = get_p99 (durations, rows);
}

static void
count_requests (TfFinding *finding, const TfRequestTable *table, const TfSetGroup *group,
                const uint8_t *roles)
{
  g_auto (TfKeys) endpoints = { 0 };

  for (size_t i = 0; i < group->sets.length; i++)
    {
      uint32_t endpoint = group->sets.items[i]->endpoint;

      if (tf_keys_add (&endpoints, endpoint) < finding->endpoints.length)
        continue;
      tf_vector_push (&finding->endpoints, endpoint);
      finding->n_requests += tf_range_count (table->endpoints.items[endpoint].other);
    }
  for (size_t row = 0; row < table->rows.length; row++)
    finding->n_slow += roles[row] == TF_ROLE_SLOW;
  finding->added = group->added / (double) finding->n_slow;
}

static void
list_requests (TfFinding *finding, const TfRequestTable *table, const TfSlowSet *leader,
               const uint8_t *roles)
{
  g_auto (TfIds) rows = tf_range_list (table->endpoints.items[leader->endpoint].other);
  g_auto (TfSeries) all = tf_request_table_rank (table, &rows);
  g_auto (TfSeries) led = tf_request_table_rank (table, &leader->slow);
  const size_t ranks[TF_MAX_EXAMPLES] = { led.length / 2, 0, led.length / 4 };
  g_auto (TfKeys) examples = { 0 };

  for (size_t i = 0; i < all.length; i++)
    if (roles[all.items[i].id] == TF_ROLE_SLOW)
      tf_vector_push (&finding->requests, table->rows.items[all.items[i].id].request);
  for (size_t i = 0; i < TF_MAX_EXAMPLES; i++)
    if (tf_keys_add (&examples, ranks[i]) == finding->examples.length)
      tf_vector_push (&finding->examples, table->rows.items[led.items[ranks[i]].id].request);
}

TfFinding
tf_finding_new (TfRequestTable *table, const TfSetGroups *groups, const TfSetGroup *group)
{
  const TfTraceSet *traces = table->view->profile->traces;
  const TfSlowSet *leader = group->sets.items[0];
  TfRequestPart part = table->parts.list.items[leader->part];
  g_autofree uint8_t *roles = tf_set_groups_cast_roles (groups, group);
  TfContrast contrast = tf_set_groups_get_contrast (groups, group, roles);
  g_auto (TfPartTotals) usual = add_up_usual (groups, leader->endpoint);
  g_auto (TfPartTotals) slow = { 0 };
  TfFinding finding = {
    .service = traces->services.texts.items[leader->service].data,
    .operation = tf_functions_get (&traces->names, part.name),
    .caller = part.kind == TF_PART_LINK ? traces->services.texts.items[part.caller_service].data
                                        : NULL,
    .mechanism = leader->mechanism,
    .has_retries = part.kind == TF_PART_ERRORS,
    .attributes = tf_contrast_list (&contrast),
    .onset = tf_onset_find (table, roles),
  };

  if (group->culprit != NULL)
    finding.held_up_by = tf_functions_get (&traces->names,
                                           table->parts.list.items[group->culprit->part].name);
  tf_part_totals_add (&slow, table, &leader->slow);
  finding.usual = measure_side (table, &usual, leader->part);
  finding.slow = measure_side (table, &slow, leader->part);
  count_requests (&finding, table, group, roles);
  list_requests (&finding, table, leader, roles);
  estimate_p99 (&finding, table, group, &usual);

  finding.functions = &table->view->recording->functions;
  if (table->view->profile->is_joined && (finding.mechanism == TF_MECHANISM_SLOWER_CALLS ||
                                          finding.mechanism == TF_MECHANISM_OWN_TIME))
    finding.code = tf_code_causes_find (table, roles, leader->endpoint, finding.operation,
                                        finding.added);
  return finding;
}

void
tf_finding_clear (TfFinding *finding)
{
  tf_ids_clear (&finding->endpoints);
  tf_code_causes_clear (&finding->code);
  tf_telling_attributes_clear (&finding->attributes);
  tf_ids_clear (&finding->requests);
  tf_ids_clear (&finding->examples);
  g_clear_pointer (&finding->options, tf_options_free);
}
