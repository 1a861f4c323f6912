/* Gets a profile from a running Go program, which serves those under /debug/pprof. */

#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <stdio.h>

bool tf_is_go_address (const char *address);

/* Returns a short title for such an address, for the caller to free. */
char *tf_go_address_get_title (const char *address);

/* Writes the answer as it is. @progress and @cancellable may be NULL. */
bool tf_fetch_go_profile (const char *address, FILE *output, TfProgress *progress,
                          GCancellable *cancellable, GError **error);
