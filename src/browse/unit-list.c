#include "browse/unit-list.h"

#include "browse/request-facts.h"
#include "browse/request-search.h"

/* A row with what it is sorted by. */
typedef struct {
  const char *text;
  int64_t number;
  int64_t size;
  uint32_t row;
} SortKey;

static SortKey
get_key_of_request (const TfView *view, uint32_t row, TfUnitOrder order)
{
  const TfRequest *request = &view->recording->requests.items[row];
  SortKey key = { .size = request->duration, .row = row };

  switch (order)
    {
    case TF_UNIT_BY_SIZE:
      key.number = request->duration;
      break;
    case TF_UNIT_BY_NAME:
      key.text = request->id;
      break;
    case TF_UNIT_BY_START:
      key.number = tf_request_get_start (view->profile, row);
      break;
    case TF_UNIT_BY_ERRORS:
      key.number = tf_request_count_errors (view->profile, row);
      break;
    case TF_UNIT_BY_ENDPOINT:
      key.text = tf_request_get_endpoint (view->profile, row)->name.data;
      break;
    }
  return key;
}

/* The ids of slices and calls are in order of time, as their names are. */
static SortKey
get_key_of_rank (const TfUnitList *list, uint32_t rank, TfUnitOrder order)
{
  TfUnit unit = list->ranking->units[rank];
  SortKey key = { .size = unit.size, .row = rank };

  if (order != TF_UNIT_BY_NAME)
    key.number = unit.size;
  else if (list->ranking->rule.kind == TF_UNIT_FILE)
    key.text = list->view->recording->files.items[unit.id].name;
  else
    key.number = unit.id;
  return key;
}

/* Among equals, the largest comes first either way. */
static int
compare_keys (const void *first, const void *second, void *data)
{
  const SortKey *a = first;
  const SortKey *b = second;
  const bool *is_descending = data;
  int order = a->text != NULL ? strcmp (a->text, b->text) : TF_COMPARE (a->number, b->number);

  if (order == 0)
    return TF_COMPARE (b->size, a->size);
  return *is_descending ? -order : order;
}

static void
sort_rows (TfUnitList *list, TfUnitListSettings settings)
{
  g_autofree SortKey *keys = g_new (SortKey, list->rows.length + 1);

  for (size_t i = 0; i < list->rows.length; i++)
    keys[i] = tf_unit_list_has_requests (list)
                  ? get_key_of_request (list->view, list->rows.items[i], settings.order)
                  : get_key_of_rank (list, list->rows.items[i], settings.order);
  tf_sort (keys, list->rows.length, sizeof *keys, compare_keys, &settings.is_descending);
  for (size_t i = 0; i < list->rows.length; i++)
    list->rows.items[i] = keys[i].row;
}

TfUnitList *
tf_unit_list_new (TfView *view, TfUnitListSettings settings, GCancellable *cancellable)
{
  const TfSide *side = settings.is_of_base && view->is_comparison ? &view->base : &view->other;
  TfUnitList *list = g_new0 (TfUnitList, 1);

  list->view = tf_view_ref (view);
  list->ranking = side->ranking;
  list->is_of_search = tf_unit_list_has_requests (list) && !tf_search_term_is_empty (settings.term);

  if (list->is_of_search)
    list->rows = tf_search_requests (view, settings.term, cancellable);
  else
    for (size_t rank = side->band_range.end; rank-- > side->band_range.first;)
      tf_vector_push (&list->rows, tf_unit_list_has_requests (list) ? side->ranking->units[rank].id
                                                                    : (uint32_t) rank);
  sort_rows (list, settings);
  return list;
}

void
tf_unit_list_free (TfUnitList *list)
{
  tf_view_unref (list->view);
  tf_ids_clear (&list->rows);
  g_free (list);
}
