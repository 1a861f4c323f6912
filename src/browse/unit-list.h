/* The units of a band, or the requests that a search finds, in the order of a table. */

#pragma once

#include "analysis/search.h"
#include "query/view.h"

/* All but the first two are only for requests. */
typedef enum {
  TF_UNIT_BY_SIZE,
  TF_UNIT_BY_NAME,
  TF_UNIT_BY_START,
  TF_UNIT_BY_ERRORS,
  TF_UNIT_BY_ENDPOINT,
} TfUnitOrder;

typedef struct {
  bool is_of_base;
  TfSearchTerm term; /* for requests; it takes the place of the band */
  TfUnitOrder order;
  bool is_descending;
} TfUnitListSettings;

typedef struct {
  TfView *view;
  const TfRanking *ranking; /* the view's */
  bool is_of_search;
  TfIds rows; /* requests of the view's recording; or for other units, ranks */
} TfUnitList;

TfUnitList *tf_unit_list_new (TfView *view, TfUnitListSettings settings, GCancellable *cancellable);
void tf_unit_list_free (TfUnitList *list);

static inline bool
tf_unit_list_has_requests (const TfUnitList *list)
{
  return list->ranking->rule.kind == TF_UNIT_REQUEST;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfUnitList, tf_unit_list_free)
