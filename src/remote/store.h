/* A server that keeps traces: Jaeger, Tempo or Zipkin. Which of them it is shows when it is first
 * asked. */

#pragma once

#include "base/progress.h"
#include "remote/download.h"
#include "remote/trace-search.h"

typedef struct TfStore TfStore;

/* All three are borrowed, and the last two may be NULL. */
TfStore *tf_store_new (const TfTraceSearch *search, TfProgress *progress,
                       GCancellable *cancellable);
void tf_store_free (TfStore *self);

/* Such as "Tempo". It is certain only after an answer. */
const char *tf_store_get_name (const TfStore *self);

/* Fills @download, which has only its output so far, with what the search names or finds. After a
 * failure, that has what could be had. */
bool tf_store_download (TfStore *self, TfDownload *download, GError **error);

/* Returns the services, or with a @service, its operations; sorted. */
GStrv tf_store_list_names (TfStore *self, const char *service, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfStore, tf_store_free)
