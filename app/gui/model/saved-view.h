/* All that it takes to come back to a tab: its inputs, options, view, zoom and search. It holds
 * none of the profile's data. view-file.h writes and reads one. */

#pragma once

#include "gui/model/view-state.h"

#define TF_VIEW_FILE_ENDING ".tailfire"

typedef struct {
  GPtrArray *inputs; /* of TfInput; empty for an example */
  char *example;     /* or NULL */
  TfOptions *options;

  TfViewKind kind;
  char *function; /* whose callers are shown, or NULL */
  TfPosition position;
  TfSearchTerm search; /* it owns the text */

  /* From the path of each input, also of the base, to its size and time of change, as a text. */
  GHashTable *stamps;
} TfSavedView;

/* An empty one. */
TfSavedView *tf_saved_view_new (void);

/* Returns NULL if the tab has no recording, or one that cannot be read again. A base that is in no
 * file is left out, with the comparison. */
TfSavedView *tf_saved_view_new_for_state (TfViewState *state);

void tf_saved_view_free (TfSavedView *view);

/* Whether the base of @options, if there is one, is in files or at an address. */
bool tf_options_can_name_base (const TfOptions *options);

/* Whether a file could name all its inputs, which it cannot for pasted text. */
bool tf_saved_view_can_be_written (const TfSavedView *view);

/* Fails if an input is gone. Otherwise it sets @warning, which the caller frees, to a sentence
 * about those that have changed, or to NULL. */
bool tf_saved_view_check_inputs (const TfSavedView *view, char **warning, GError **error);

/* The addresses that opening it would download from. The caller frees them. */
GStrv tf_saved_view_list_addresses (const TfSavedView *view);

/* The caller unrefs the loader. The initial view borrows from @view. */
TfLoader *tf_saved_view_make_loader (const TfSavedView *view, const char *warning);
TfInitialView tf_saved_view_get_initial_view (const TfSavedView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfSavedView, tf_saved_view_free)
