/* Gathers the traces of many pages, each once, and writes them as one file of Jaeger's JSON, the
 * newest first. A trace waits in memory until no newer one can come. */

#pragma once

#include "base/names.h"
#include "options/values.h"
#include "remote/trace-page.h"

#include <stdio.h>

/* The caller sets the first four, and zeroes the rest. */
typedef struct {
  FILE *output;
  GPtrArray *listed; /* instead of an output: it gets just the ids */
  uint32_t limit;    /* how many traces to write at most */
  TfTimeRange time;  /* in microseconds; a trace needs a span that starts in it */

  TfNames ids; /* of all that were added */
  TF_VECTOR (TfFetchedTrace) waiting;
  size_t n_written;
  bool is_cut; /* by the limit */
  TfNames complaints;
} TfDownload;

/* Takes the traces that it has not seen yet, and returns their number. */
size_t tf_download_add (TfDownload *download, const TfTracePage *page);

/* Writes the traces that start at @time or later. */
void tf_download_write_from (TfDownload *download, int64_t time);

/* Writes the rest, and ends the file if there is anything in it. */
void tf_download_finish (TfDownload *download);
void tf_download_clear (TfDownload *download);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfDownload, tf_download_clear)
