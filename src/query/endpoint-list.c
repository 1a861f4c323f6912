#include "query/endpoint-list.h"

static bool
is_last_up_to (size_t n_seen, size_t n_requests, uint32_t percentile)
{
  return n_seen ==
         MAX (tf_band_get_range ((TfBand){ 0, percentile * TF_BAND_PERCENT }, n_requests).end, 1);
}

static int
compare_commonest_first (const void *first, const void *second, void *data)
{
  const TfEndpointSummary *a = first;
  const TfEndpointSummary *b = second;

  if (a->n_requests != b->n_requests)
    return TF_COMPARE (b->n_requests, a->n_requests);
  return tf_function_compare (a->name, b->name);
}

TfEndpointList
tf_endpoint_list_new (const TfView *view, const TfSide *side, TfRankRange range)
{
  const TfEndpoints *endpoints = &view->profile->endpoints;
  uint32_t n_endpoints = tf_functions_get_count (&endpoints->names);
  g_autofree TfEndpointSummary *all = g_new0 (TfEndpointSummary, n_endpoints + 1);
  g_autofree size_t *n_seen = g_new0 (size_t, n_endpoints + 1);
  TfEndpointList list = { 0 };

  if (side->ranking->rule.kind != TF_UNIT_REQUEST)
    return list;
  for (size_t rank = range.first; rank < range.end; rank++)
    all[endpoints->of_request.items[side->ranking->units[rank].id]].n_requests++;

  for (size_t rank = range.first; rank < range.end; rank++)
    {
      const TfRequest *request = &view->recording->requests.items[side->ranking->units[rank].id];
      uint32_t endpoint = endpoints->of_request.items[side->ranking->units[rank].id];
      TfEndpointSummary *summary = &all[endpoint];

      n_seen[endpoint]++;
      summary->n_errors += tf_profile_get_root_span (view->profile, request)->status ==
                           TF_STATUS_ERROR;
      if (is_last_up_to (n_seen[endpoint], summary->n_requests, 50))
        summary->p50 = request->duration;
      if (is_last_up_to (n_seen[endpoint], summary->n_requests, 99))
        summary->p99 = request->duration;
    }

  for (uint32_t i = 0; i < n_endpoints; i++)
    if (all[i].n_requests > 0)
      {
        all[i].endpoint = i;
        all[i].name = tf_functions_get (&endpoints->names, i);
        tf_vector_push (&list, all[i]);
      }
  tf_vector_sort (&list, compare_commonest_first, NULL);
  return list;
}

void
tf_endpoint_list_clear (TfEndpointList *list)
{
  tf_vector_clear (list);
}
