#pragma once

#include "document.h"
#include "history.h"

struct _TfDocument {
  GObject parent_instance;

  GPtrArray *inputs;
  char *title;
  TfHistory *history;
  char *search_text;
  bool is_regex;
  int pending_match_step; /* asked for before the matches were known */
  bool is_closed;

  TfOptions *last_comparison; /* to return to, or NULL */
  GHashTable *lent_bases;     /* the recordings of other tabs, by the first value of --base-input */
  bool is_dragging;

  GCancellable *loading; /* set while a load runs */
  TfProgress *progress;  /* of the last load, shared with its worker */
  char *load_error;
  TfWarnings load_warnings; /* of a load that failed */
  TfRecording *recording;

  GCancellable *working; /* set while a query runs */
  bool needs_query;      /* another must follow it */
  char *query_error;
  TfScene *scene;

  /* The history's step, resolved in the scene. */
  TfZoom zoom;
  uint32_t selected;

  uint32_t hovered;
  double scroll;
};

void tf_document_emit (TfDocument *self, TfChange changes);

/* Has the worker build a scene from the current recording, options and search. */
void tf_document_query (TfDocument *self);

/* Finds the zoom and the selection of the current step in the current scene. */
void tf_document_resolve_step (TfDocument *self);

/* Completes the first step's options for the recording that has just been loaded. */
void tf_document_choose_start (TfDocument *self);
