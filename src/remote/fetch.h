/* Downloads what an address names: the traces that a search finds, as one file of Jaeger's JSON,
 * or the profile of a Go program. */

#pragma once

#include "base/progress.h"
#include "import/input.h"
#include "options/options.h"

#include <stdio.h>

/* @input has an address. Where that names no service or operation, @options may. If a later page
 * fails, or the limit cuts the result, the newest traces are written, with a warning. */
bool tf_fetch (const TfInput *input, const TfOptions *options, FILE *output, TfProgress *progress,
               TfWarnings *warnings, GCancellable *cancellable, GError **error);

/* Like tf_load(), for @inputs that may have addresses. If @only_download is not NULL and there is
 * just one input, it gets what was downloaded of that, or NULL. */
TfRecording *tf_fetch_and_load (const GPtrArray *inputs, const TfOptions *options,
                                GBytes **only_download, TfProgress *progress, TfWarnings *warnings,
                                GCancellable *cancellable, GError **error);
