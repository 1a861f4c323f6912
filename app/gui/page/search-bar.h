/* Searches a profile's frames and requests as the user types, and says what was found. */

#pragma once

#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_SEARCH_BAR (tf_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfSearchBar, tf_search_bar, TF, SEARCH_BAR, AdwBin)

/* Call it once. When the bar closes, it activates `page.focus-view`. For a list of the requests
 * that match, it activates `page.list-matching-requests`. */
void tf_search_bar_set_state (TfSearchBar *self, TfViewState *state);

void tf_search_bar_start (TfSearchBar *self);
