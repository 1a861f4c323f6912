/* Gets all the traces of a search from a store that has no cursor. Such a store answers with some
 * of the matching traces, which need not be the newest, and does not say whether there were more.
 * So a range of time whose answer may have been cut is split, and each part is asked for again. */

#pragma once

#include "remote/download.h"

/* Asks for at most @size traces of @time, which is in microseconds. After a failure, @page has the
 * traces that came whole. */
typedef bool (*TfGetPageFunc) (void *store, TfTimeRange time, uint32_t size, TfTracePage *page,
                               GError **error);

/* How a kind of store wants to be asked. Times are microseconds. */
typedef struct {
  TfGetPageFunc get_page;
  uint32_t size; /* to ask for at first */
  uint32_t max_size;
  int64_t tick; /* it cannot tell times within one apart */
  int64_t longest_range;
} TfPaging;

/* Fills @download with the traces of @time, until that is cut by its limit. Fails if it cannot be
 * sure that no newer trace is missing; @download then has what was found. */
bool tf_get_all_pages (const TfPaging *paging, void *store, TfTimeRange time, TfDownload *download,
                       GError **error);
