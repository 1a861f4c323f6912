#include "analysis/circumstances.h"

#include "analysis/call-counts.h"

/* The mix differs if one endpoint's share changes by this much, or all of them together by that. */
#define MIN_CHANGE_OF_SHARE 0.2
#define MIN_CHANGE_OF_MIX 0.5

static bool
compares_requests (const TfView *view)
{
  return view->profile->traces != NULL && view->base.ranking->rule.kind == TF_UNIT_REQUEST &&
         view->other.ranking->rule.kind == TF_UNIT_REQUEST;
}

static void
count_calls (TfCircumstances *circumstances, const TfView *view, const TfExplanation *explanation)
{
  g_autofree double *base = tf_call_counts_new (view, &view->base);
  g_autofree double *other = tf_call_counts_new (view, &view->other);

  for (size_t i = 0; i < explanation->causes.length; i++)
    {
      const TfCause *cause = &explanation->causes.items[i];
      TfCallCount count = { 0 };

      if (base != NULL && other != NULL && !cause->is_remainder &&
          base[cause->node] + other[cause->node] > 0)
        count = (TfCallCount){ .is_known = true,
                               .base = base[cause->node],
                               .other = other[cause->node] };
      tf_vector_push (&circumstances->calls, count);
    }
}

/* That of the first cause, or TF_NONE. */
static uint32_t
find_service_to_blame (const TfView *view, const TfExplanation *explanation)
{
  if (explanation->causes.length == 0 || explanation->causes.items[0].node == TF_ROOT)
    return TF_NONE;
  return tf_names_find (&view->profile->traces->services,
                        tf_shape_get_function (view->shape, explanation->causes.items[0].node)
                            ->module);
}

TfTellingAttributes
tf_view_contrast_attributes (const TfView *view, uint32_t service, GCancellable *cancellable)
{
  g_auto (TfIds) base = tf_side_list_requests (&view->base);
  g_auto (TfIds) other = tf_side_list_requests (&view->other);
  g_autoptr (TfRequestTable) table = tf_request_table_new (view, &base, &other, cancellable);
  g_auto (TfAttributeColumns) columns = { 0 };
  g_autofree uint8_t *roles = NULL;

  if (table == NULL)
    return (TfTellingAttributes){ 0 };
  tf_attribute_columns_fill (&columns, table, cancellable);
  roles = g_malloc (table->rows.length + 1);
  for (size_t row = 0; row < table->rows.length; row++)
    roles[row] = table->rows.items[row].is_base ? TF_ROLE_USUAL : TF_ROLE_SLOW;
  return tf_contrast_list (
      &(TfContrast){ .table = table, .columns = &columns, .roles = roles, .service = service });
}

TfCircumstances *
tf_circumstances_new (const TfView *view, const TfExplanation *explanation,
                      GCancellable *cancellable)
{
  TfCircumstances *circumstances = g_new0 (TfCircumstances, 1);

  count_calls (circumstances, view, explanation);
  if (compares_requests (view))
    circumstances->attributes =
        tf_view_contrast_attributes (view, find_service_to_blame (view, explanation), cancellable);
  return circumstances;
}

void
tf_circumstances_free (TfCircumstances *circumstances)
{
  tf_vector_clear (&circumstances->calls);
  tf_telling_attributes_clear (&circumstances->attributes);
  g_free (circumstances);
}

/* Returns the share of each endpoint, for the caller to free. */
static double *
measure_mix (const TfView *view, const TfSide *side)
{
  const TfEndpoints *endpoints = &view->profile->endpoints;
  double *shares = g_new0 (double, tf_functions_get_count (&endpoints->names) + 1);

  for (size_t rank = side->range.first; rank < side->range.end; rank++)
    shares[endpoints->of_request.items[side->ranking->units[rank].id]] +=
        1 / (double) tf_range_count (side->range);
  return shares;
}

TfMixChange
tf_view_find_mix_change (const TfView *view)
{
  const TfFunctions *names = &view->profile->endpoints.names;
  g_autofree double *base = NULL;
  g_autofree double *other = NULL;
  TfMixChange largest = { 0 };
  double moved = 0;

  if (!compares_requests (view))
    return largest;

  base = measure_mix (view, &view->base);
  other = measure_mix (view, &view->other);
  for (uint32_t i = 0; i < tf_functions_get_count (names); i++)
    {
      moved += MAX (other[i] - base[i], 0);
      if (other[i] - base[i] > largest.other_share - largest.base_share)
        largest = (TfMixChange){ .endpoint = tf_functions_get (names, i),
                                 .base_share = base[i],
                                 .other_share = other[i] };
    }
  if (largest.other_share - largest.base_share < MIN_CHANGE_OF_SHARE && moved < MIN_CHANGE_OF_MIX)
    largest.endpoint = NULL;
  return largest;
}
