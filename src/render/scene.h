/* A view made ready to draw: siblings in order, positions, and the matches of a search. Building
 * one takes time in proportion to the nodes; drawing it does not. Shared by reference. */

#pragma once

#include "query/search.h"
#include "query/view.h"
#include "render/arrangement.h"

typedef enum {
  TF_ORDER_HEAVIEST,
  TF_ORDER_ALPHABETICAL,
} TfOrder;

typedef struct {
  TfOrder order;
  TfSearchTerm term; /* its text is NULL or empty for no search */
} TfSceneSettings;

typedef struct {
  TfView *view;
  TfSceneSettings settings;
  TfChildren *children;
  TfArrangement *arrangement;

  TfSearch *search;   /* or NULL */
  char *search_error; /* why there is none although a term was given */
} TfScene;

/* Reuses what it can of @previous, which may be NULL. Fails only when cancelled. */
TfScene *tf_scene_new (TfView *view, TfSceneSettings settings, const TfScene *previous,
                       GCancellable *cancellable, GError **error);
TfScene *tf_scene_ref (TfScene *scene);
void tf_scene_unref (TfScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfScene, tf_scene_unref)
