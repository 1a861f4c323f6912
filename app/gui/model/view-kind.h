/* The ways to show a profile. */

#pragma once

#include "analysis/search.h"
#include "gui/model/position.h"

#include <glib-object.h>
#include <stdbool.h>

/* The entries of the view switcher. */
typedef enum {
  TF_VIEW_KIND_AUTOMATIC, /* only for opening: the input decides between the next two */
  TF_VIEW_KIND_GRAPH,
  TF_VIEW_KIND_COMPARE,
  TF_VIEW_KIND_CALLERS,
  TF_VIEW_KIND_TIMELINE,
  TF_N_VIEW_KINDS,
} TfViewKind;

/* What is drawn. Graph and Compare share a mode, because comparing is a matter of the options. */
typedef enum {
  TF_MODE_GRAPH,
  TF_MODE_CALLERS,
  TF_MODE_TIMELINE,
} TfMode;

#define TF_TYPE_MODE (tf_mode_get_type ())
GType tf_mode_get_type (void);

/* What a tab shows first. Zeroed memory lets the input decide. */
typedef struct {
  TfViewKind kind;
  const char *function; /* whose callers to show, or NULL */

  /* For a view that the user comes back to. Its options then get no defaults. */
  const TfPosition *position; /* or NULL */
  TfSearchTerm search;
} TfInitialView;

TfMode tf_view_kind_get_mode (TfViewKind kind);

/* Its name in the action win.view and in the option --view. */
const char *tf_view_kind_get_name (TfViewKind kind);
bool tf_view_kind_parse (const char *name, TfViewKind *kind, GError **error);
