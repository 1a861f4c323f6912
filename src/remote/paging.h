/* Gets all the traces of a search from a store that has no cursor. Such a store answers with some
 * of the matching traces, which need not be the newest, and does not say whether there were more.
 * So a range of time whose answer may have been cut is split, and each part is asked for again. */

#pragma once

#include "remote/download.h"

/* Asks for at most @size traces of @time, which is in microseconds. After a failure, @page has the
 * traces that came whole. */
typedef bool (*TfGetPageFunc) (void *store, TfTimeRange time, uint32_t size, TfTracePage *page,
                               GError **error);

/* Fills @download, until that is cut by its limit. Fails if it cannot be sure that no newer trace
 * is missing; @download then has what was found. */
bool tf_get_all_pages (TfGetPageFunc get_page, void *store, TfDownload *download, GError **error);
