/* One process or thread in the Threads pane. It emits "toggled" when the user checks or unchecks
 * it, and "isolated" for "only this one". */

#pragma once

#include "analysis/threads.h"

#include <gtk/gtk.h>

#define TF_TYPE_THREAD_ITEM (tf_thread_item_get_type ())
G_DECLARE_FINAL_TYPE (TfThreadItem, tf_thread_item, TF, THREAD_ITEM, GtkGrid)

void tf_thread_item_fill (TfThreadItem *self, const TfThreadList *list, const TfThreadRow *row,
                          const TfView *view);
