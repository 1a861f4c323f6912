#pragma once

#include "gui/model/base-source.h"
#include "gui/model/history.h"
#include "gui/model/properties.h"
#include "gui/model/scene-builder.h"
#include "gui/model/view-state.h"

struct _TfViewState {
  GObject parent_instance;
  TfNotifier *notifier;
  bool is_closed;

  /* The data. */
  TfLoader *loader;
  TfRecording *recording;
  TfBaseSource *base;

  /* The question. The navigator has the current position, and a step gets it when it is left. */
  TfHistory *history;
  TfViewKind initial_kind;
  bool is_restored;
  TfOptions *last_comparison;
  TfSceneSettings preferences;
  TfSearchTerm search; /* these two own their texts */
  TfSearchTerm highlight;
  int pending_match_step;
  bool is_dragging;

  /* The answer. */
  TfSceneBuilder *builder;
  TfNavigator *navigator;
  TfCallers *callers;
  guint refine_source;
};

static inline TfStep *
tf_view_state_get_step (TfViewState *self)
{
  return tf_history_get_step (self->history);
}

/* view-state-scenes.c */

void tf_view_state_notify_changes (TfViewState *self);

/* Asks for a new scene, and notifies. */
void tf_view_state_rebuild (TfViewState *self);

/* The same, for when the options of the current step have changed. */
void tf_view_state_apply_options (TfViewState *self);

void tf_view_state_refine_after_zoom (TfViewState *self);
void tf_view_state_take_latest_recording (TfViewState *self);
void tf_view_state_update_callers (TfViewState *self, const TfScene *scene);

/* view-state-question.c */

/* Returns the new current step, which is a copy of the old one. */
TfStep *tf_view_state_add_step (TfViewState *self, TfGesture gesture);

/* view-state-search.c */

/* Makes @term a copy of @source, and returns whether that is a change. */
bool tf_search_term_assign (TfSearchTerm *term, TfSearchTerm source);
