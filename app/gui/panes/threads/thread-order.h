/* Which processes and threads the Threads pane lists, and in what order. */

#pragma once

#include "analysis/threads.h"

typedef enum {
  TF_THREADS_BY_SHARE,
  TF_THREADS_BY_SAMPLES,
  TF_THREADS_BY_NAME,
  TF_THREADS_BY_ID,
} TfThreadOrder;

/* Returns rows of @list: each process that has several threads, and after it those of them whose
 * name or id contains @search in any case. A process that matches itself keeps them all. */
GPtrArray *tf_thread_list_arrange (const TfThreadList *list, TfThreadOrder order,
                                   const char *search);

/* Whether @row is a thread that stands under a row for its process. */
bool tf_thread_list_is_nested (const TfThreadList *list, const TfThreadRow *row);
