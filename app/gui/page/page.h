/* The content of one tab: progress while its document loads, then the graph and its panes, or the
 * reason why there is none. */

#pragma once

#include "gui/model/document.h"
#include "gui/panes/tables/tables-pane.h"
#include "gui/panes/threads/threads-pane.h"

#include <adwaita.h>

#define TF_TYPE_PAGE (tf_page_get_type ())
G_DECLARE_FINAL_TYPE (TfPage, tf_page, TF, PAGE, AdwBin)

/* The page closes @document when it goes. */
TfPage *tf_page_new (void);
void tf_page_set_document (TfPage *self, TfDocument *document);

TfDocument *tf_page_get_document (TfPage *self);
TfThreadsPane *tf_page_get_threads_pane (TfPage *self);
TfTablesPane *tf_page_get_tables_pane (TfPage *self);
void tf_page_start_search (TfPage *self);

/* The panes that are shown or hidden for each page by itself. "panes-changed" tells when. */
typedef enum {
  TF_PANE_THREADS,
  TF_PANE_PERCENTILES,
  TF_PANE_TABLES,
  TF_N_PANES,
} TfPane;

bool tf_page_get_shows (TfPage *self, TfPane pane);
void tf_page_set_shows (TfPage *self, TfPane pane, bool is_shown);
