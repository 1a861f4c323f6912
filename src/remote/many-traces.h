/* Fetches traces one by one, several at a time, for a store whose search only lists them. */

#pragma once

#include "remote/connection.h"
#include "remote/download.h"

typedef bool (*TfGetTraceFunc) (TfConnection *connection, const char *id, TfTracePage *page,
                                GError **error);

/* Writes the traces with the @ids to @download, in that order, whatever their times are. Those that
 * cannot be had become one of its complaints. */
void tf_get_many_traces (const TfConnection *connection, TfGetTraceFunc get_trace, GStrv ids,
                         TfDownload *download);
