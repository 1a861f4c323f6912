#include "diagnosis/diagnosis.h"

#include "base/i18n.h"
#include "diagnosis/call-traces.h"
#include "diagnosis/change.h"
#include "diagnosis/finding-options.h"
#include "diagnosis/new-humps.h"
#include "diagnosis/streams.h"
#include "diagnosis/tail.h"
#include "query/timed-call-units.h"

#define MAX_FINDINGS 10

/* Against a base, an endpoint is compared if it has three requests on each side, but there is a
 * verdict only if one has this many. */
#define ENOUGH_AGAINST_BASE 5

/* A service without a finding is still a suspect if it gained this share of what the first did. */
#define MIN_SHARE_OF_SUSPECT 0.1
#define MAX_UNCERTAIN_SUSPECTS 3

/* Microseconds. A sample that falls into a timed call can delay it nearly this much by itself. */
#define MIN_DELAY_OF_CALL 100

typedef struct {
  TfDiagnosis *diagnosis;
  GCancellable *cancellable;
  TfRequestTable *table;
  TfIds judged; /* endpoints */
  TfAttributeColumns columns;
  TfSlowSets sets;
  double *gains; /* for each service, since the base */
} Work;

static const TfNames *
get_services (const Work *work)
{
  return &work->table->view->profile->traces->services;
}

static TfIds
list_requests (const TfSide *side)
{
  TfIds requests = { 0 };

  for (size_t rank = 0; rank < side->ranking->n_units; rank++)
    tf_vector_push (&requests, side->ranking->units[rank].id);
  return requests;
}

/* Returns whether there are enough requests for a verdict. A stream is judged if it was asked for.
 */
static bool
choose_endpoints (Work *work)
{
  TfDiagnosis *diagnosis = work->diagnosis;
  bool has_base = tf_diagnosis_has_base (diagnosis);
  bool are_chosen = diagnosis->view->query->other.selection.endpoints[0] != NULL;
  bool has_enough = false;

  for (uint32_t i = 0; i < work->table->endpoints.length; i++)
    {
      TfEndpointRows rows = work->table->endpoints.items[i];
      size_t count = has_base ? MIN (tf_range_count (rows.base), tf_range_count (rows.other))
                              : tf_range_count (rows.other);

      if (count < (has_base ? TF_FEWEST_SLOW_REQUESTS : TF_ENOUGH_REQUESTS))
        diagnosis->n_unjudged += tf_range_count (rows.other);
      else if (!are_chosen && tf_endpoint_is_stream (work->table, i))
        tf_vector_push (&diagnosis->streams, i);
      else
        {
          tf_vector_push (&work->judged, i);
          diagnosis->n_judged += tf_range_count (rows.other);
          has_enough |= count >= ENOUGH_AGAINST_BASE;
        }
    }
  return has_enough;
}

static void
find_sets (Work *work)
{
  if (tf_diagnosis_has_base (work->diagnosis))
    {
      tf_change_search (work->table, &work->judged, &work->sets, work->gains);
      tf_new_humps_search (work->table, &work->judged, &work->sets);
      if (work->sets.length > 0)
        tf_attribute_columns_fill (&work->columns, work->table, work->cancellable);
      return;
    }

  tf_attribute_columns_fill (&work->columns, work->table, work->cancellable);
  for (size_t i = 0; i < work->judged.length && !g_cancellable_is_cancelled (work->cancellable);
       i++)
    tf_tail_search (work->table, &work->columns, work->judged.items[i], work->judged.length,
                    &work->sets);
}

static void
drop_sets_of_overhead (TfSlowSets *sets)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < sets->length; i++)
    if (sets->items[i].added >= MIN_DELAY_OF_CALL * (double) sets->items[i].slow.length)
      sets->items[n_kept++] = sets->items[i];
    else
      tf_slow_set_clear (&sets->items[i]);
  sets->length = n_kept;
}

static void
make_findings (Work *work)
{
  TfDiagnosis *diagnosis = work->diagnosis;
  g_auto (TfSetGroups) groups = tf_set_groups_new (work->table, &work->columns, &work->sets);

  for (size_t i = 0; i < MIN (groups.list.length, MAX_FINDINGS) &&
                     !g_cancellable_is_cancelled (work->cancellable);
       i++)
    {
      TfFinding finding = tf_finding_new (work->table, &groups, &groups.list.items[i]);

      finding.options = tf_options_new_for_finding (diagnosis->view, &finding);
      if (diagnosis->calls != NULL)
        tf_options_convert_to_calls (finding.options, diagnosis->view, diagnosis->calls,
                                     finding.endpoints.items[0]);
      if (finding.code.length == 0 || finding.code.items[0].waker == TF_NONE)
        tf_options_remove (finding.options, TF_OPTION_WAKERS, NULL);
      tf_vector_push (&diagnosis->findings, finding);
    }
}

static guint
rank_suspect (const GPtrArray *suspects, const char *service)
{
  guint rank = suspects->len;

  g_ptr_array_find ((GPtrArray *) suspects, service, &rank);
  return rank;
}

static int
compare_by_suspect (const void *a, const void *b, void *data)
{
  return TF_COMPARE (rank_suspect (data, ((const TfFinding *) a)->service),
                     rank_suspect (data, ((const TfFinding *) b)->service));
}

/* Adds the services with the largest @times, down to @least, that are no suspects yet. Returns the
 * largest. */
static double
add_suspects (Work *work, const double *times, double least, size_t limit)
{
  const TfNames *services = get_services (work);
  g_auto (TfSeries) order = { 0 };

  for (uint32_t i = 0; i < services->texts.length; i++)
    if (times[i] > least)
      tf_series_add (&order, times[i], i);
  tf_series_sort (&order);

  for (size_t i = 0; i < MIN (order.length, limit); i++)
    {
      const char *service = services->texts.items[order.items[i].id].data;

      if (!g_ptr_array_find (work->diagnosis->suspects, service, NULL))
        g_ptr_array_add (work->diagnosis->suspects, (void *) service);
    }
  return tf_series_get_quantile (&order, 1);
}

/* A fault of a whole service makes many small findings, so against a base, their sum decides. */
static void
rank_services (Work *work)
{
  TfDiagnosis *diagnosis = work->diagnosis;
  g_autofree double *added = g_new0 (double, get_services (work)->texts.length + 1);
  double most;

  for (size_t i = 0; i < diagnosis->findings.length; i++)
    {
      const TfFinding *finding = &diagnosis->findings.items[i];

      added[tf_names_find (get_services (work), tf_text (finding->service))] +=
          MAX (finding->added * (double) finding->n_slow, 1);
    }
  most = add_suspects (work, added, 0, SIZE_MAX);
  add_suspects (work, work->gains, MIN_SHARE_OF_SUSPECT * most, MAX_UNCERTAIN_SUSPECTS);
  if (tf_diagnosis_has_base (diagnosis))
    tf_vector_sort (&diagnosis->findings, compare_by_suspect, diagnosis->suspects);
}

static void
describe_tails (Work *work)
{
  g_auto (TfSeries) totals = { 0 };

  for (size_t i = 0; i < work->judged.length; i++)
    {
      g_auto (TfIds) rows = tf_range_list (
          work->table->endpoints.items[work->judged.items[i]].other);

      if (rows.length >= TF_ENOUGH_REQUESTS)
        tf_series_add (&totals,
                       tf_request_table_get_mean (work->table, &rows) * (double) rows.length,
                       work->judged.items[i]);
    }
  tf_series_sort (&totals);
  for (size_t i = 0; i < totals.length; i++)
    tf_vector_push (&work->diagnosis->tails,
                    tf_ordinary_tail_find (work->table, totals.items[i].id));
}

static TfVerdict
examine (Work *work)
{
  if (!choose_endpoints (work))
    return TF_VERDICT_TOO_FEW;

  work->gains = g_new0 (double, get_services (work)->texts.length + 1);
  find_sets (work);
  if (work->diagnosis->calls != NULL && !tf_diagnosis_has_base (work->diagnosis))
    drop_sets_of_overhead (&work->sets);
  make_findings (work);
  describe_tails (work);
  if (work->diagnosis->findings.length == 0)
    return TF_VERDICT_ORDINARY;
  rank_services (work);
  return TF_VERDICT_FOUND;
}

static bool
has_requests (const TfView *view)
{
  return view->other.ranking->rule.kind == TF_UNIT_REQUEST && view->profile->traces != NULL &&
         (!view->is_comparison || view->base.ranking->rule.kind == TF_UNIT_REQUEST);
}

static bool
has_calls (const TfView *view)
{
  const TfRecording *input = view->profile->input;

  if (view->profile->traces != NULL)
    return false;
  if (view->other.ranking->rule.kind == TF_UNIT_CALL)
    return tf_recording_times_calls_of (input, view->other.ranking->rule.call_name);
  return tf_recording_has_timed_requests (input);
}

bool
tf_view_can_be_diagnosed (const TfView *view)
{
  return view->profile->traces != NULL || tf_recording_has_timed_requests (view->profile->input);
}

static TfView *
view_requests (TfView *view, GCancellable *cancellable, GError **error)
{
  if (has_calls (view))
    return tf_view_new_for_calls (view, cancellable, error);
  if (has_requests (view))
    return tf_view_ref (view);
  tf_fail (
      error, TF_ERROR_SELECTION,
      _ ("a diagnosis needs request traces or timed calls, and this input has none; “record --calls” times the calls of a function, and “explain --base-input” compares two profiles"));
  return NULL;
}

static TfRequestTable *
make_table (const TfView *view, GCancellable *cancellable)
{
  g_auto (TfIds) other = list_requests (&view->other);
  g_auto (TfIds) base = tf_view_has_one_ranking (view) ? (TfIds){ 0 } : list_requests (&view->base);

  return tf_request_table_new (view, &base, &other, cancellable);
}

TfDiagnosis *
tf_diagnosis_new (TfView *view, GCancellable *cancellable, GError **error)
{
  g_autoptr (TfDiagnosis) diagnosis = g_atomic_rc_box_new0 (TfDiagnosis);
  Work work = { .diagnosis = diagnosis, .cancellable = cancellable };

  diagnosis->suspects = g_ptr_array_new ();
  diagnosis->calls = has_calls (view) ? tf_view_ref (view) : NULL;
  diagnosis->view = view = view_requests (view, cancellable, error);
  if (view == NULL)
    return NULL;

  diagnosis->endpoints = tf_endpoint_list_new (view, &view->other,
                                               (TfRankRange){ 0, view->other.ranking->n_units });
  work.table = make_table (view, cancellable);
  if (work.table != NULL)
    diagnosis->verdict = examine (&work);

  g_clear_pointer (&work.table, tf_request_table_free);
  tf_ids_clear (&work.judged);
  tf_attribute_columns_clear (&work.columns);
  tf_slow_sets_clear (&work.sets);
  g_free (work.gains);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&diagnosis);
}

TfDiagnosis *
tf_diagnosis_ref (TfDiagnosis *diagnosis)
{
  return g_atomic_rc_box_acquire (diagnosis);
}

static void
clear_diagnosis (void *data)
{
  TfDiagnosis *diagnosis = data;

  for (size_t i = 0; i < diagnosis->findings.length; i++)
    tf_finding_clear (&diagnosis->findings.items[i]);
  tf_vector_clear (&diagnosis->findings);
  g_ptr_array_unref (diagnosis->suspects);
  tf_endpoint_list_clear (&diagnosis->endpoints);
  tf_vector_clear (&diagnosis->tails);
  tf_ids_clear (&diagnosis->streams);
  g_clear_pointer (&diagnosis->view, tf_view_unref);
  g_clear_pointer (&diagnosis->calls, tf_view_unref);
}

void
tf_diagnosis_unref (TfDiagnosis *diagnosis)
{
  g_atomic_rc_box_release_full (diagnosis, clear_diagnosis);
}

const char *
tf_verdict_get_name (TfVerdict verdict)
{
  static const char *const names[] = { [TF_VERDICT_FOUND] = "found",
                                       [TF_VERDICT_ORDINARY] = "ordinary",
                                       [TF_VERDICT_TOO_FEW] = "too-few" };

  return names[verdict];
}
