/* The endpoints of a side's requests, with their counts and percentiles. */

#pragma once

#include "query/view.h"

/* Times are microseconds. */
typedef struct {
  uint32_t endpoint;
  const TfFunction *name; /* the profile's */
  size_t n_requests;
  size_t n_errors; /* of those, how many failed at their root */
  int64_t p50;
  int64_t p99;
} TfEndpointSummary;

typedef TF_VECTOR (TfEndpointSummary) TfEndpointList;

/* Of the units in @range of @side, the commonest first. Empty unless the units are requests. */
TfEndpointList tf_endpoint_list_new (const TfView *view, const TfSide *side, TfRankRange range);
void tf_endpoint_list_clear (TfEndpointList *list);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfEndpointList, tf_endpoint_list_clear)
