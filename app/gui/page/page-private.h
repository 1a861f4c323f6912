#pragma once

#include "gui/page/base-bar.h"
#include "gui/page/download-bar.h"
#include "gui/page/live-bar.h"
#include "gui/page/load-progress.h"
#include "gui/page/page.h"
#include "gui/page/receiver-status.h"
#include "gui/page/search-bar.h"
#include "gui/page/status-line.h"
#include "gui/page/toolbar.h"
#include "gui/page/waiting-bar.h"
#include "gui/page/warning-bar.h"
#include "gui/panes/activity/activity-pane.h"
#include "gui/panes/details/details-pane.h"
#include "gui/panes/percentiles/percentile-pane.h"
#include "gui/views/graph/graph.h"
#include "gui/views/graph/graphs.h"
#include "gui/views/timeline-view.h"
#include "gui/views/waterfall-view.h"

/* Whether a pane is shown depends on the input, until the user says. */
typedef enum {
  TF_PANE_CHOICE_AUTOMATIC,
  TF_PANE_CHOICE_SHOWN,
  TF_PANE_CHOICE_HIDDEN,
} TfPaneChoice;

struct _TfPage {
  AdwBin parent_instance;

  GtkStack *states;
  AdwStatusPage *loading;
  GtkWidget *loading_controls;
  TfLoadProgress *progress;
  TfReceiverStatus *receiver_status;
  AdwStatusPage *failure;
  TfLiveBar *live_bar;
  TfDownloadBar *download_bar;
  TfWarningBar *warning_bar;
  TfWaitingBar *waiting_bar;
  TfToolbar *toolbar;
  TfBaseBar *base_bar;
  TfSearchBar *search_bar;
  GtkPaned *paned;
  TfThreadsPane *threads_pane;
  GtkStack *views;
  AdwStatusPage *empty;
  AdwStatusPage *no_base;
  TfGraphs *graphs;
  TfGraph *callers;
  TfGraph *callees;
  TfTimelineView *timeline;
  TfWaterfallView *waterfall;
  TfActivityPane *activity_pane;
  TfTablesPane *tables_pane;
  TfPercentilePane *percentile_pane;
  GtkPaned *details_paned;
  TfDetailsPane *details_pane;
  TfStatusLine *status_line;

  TfViewState *state;
  TfInvestigation *investigation;

  TfPaneChoice pane_choices[TF_N_PANES];
};

/* page-panes.c */
void tf_page_init_panes (TfPage *self);
