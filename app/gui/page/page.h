/* The content of one tab: progress while its profile loads, then the graph and its panes, or the
 * reason why there is none. */

#pragma once

#include "gui/model/view-state.h"
#include "gui/panes/tables/tables-pane.h"
#include "gui/panes/threads/threads-pane.h"

#include <adwaita.h>

#define TF_TYPE_PAGE (tf_page_get_type ())
G_DECLARE_FINAL_TYPE (TfPage, tf_page, TF, PAGE, AdwBin)

TfPage *tf_page_new (void);

/* Call it once, with the @initial view that @state was made with. */
void tf_page_set_state (TfPage *self, TfViewState *state, TfInitialView initial);

/* Stops all work for good. The page also does so when it goes. */
void tf_page_close (TfPage *self);

TfViewState *tf_page_get_state (TfPage *self);
TfInvestigation *tf_page_get_investigation (TfPage *self);
TfThreadsPane *tf_page_get_threads_pane (TfPage *self);
TfTablesPane *tf_page_get_tables_pane (TfPage *self);
void tf_page_start_search (TfPage *self);

/* The panes that are shown or hidden for each page by itself. "panes-changed" tells when. */
typedef enum {
  TF_PANE_THREADS,
  TF_PANE_PERCENTILES,
  TF_PANE_TABLES,
  TF_PANE_DETAILS,
  TF_N_PANES,
} TfPane;

bool tf_page_get_shows (TfPage *self, TfPane pane);
void tf_page_set_shows (TfPage *self, TfPane pane, bool is_shown);

/* Shows the panes that suit the scene and the size of the window. */
void tf_page_update_panes (TfPage *self);
