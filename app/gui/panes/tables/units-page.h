/* The table of the requests, files, slices or calls of a band. A row chooses its unit alone, and
 * for a request, shows its waterfall. */

#pragma once

#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_UNITS_PAGE (tf_units_page_get_type ())
G_DECLARE_FINAL_TYPE (TfUnitsPage, tf_units_page, TF, UNITS_PAGE, AdwBin)

/* Call it once. @summary is a label for what the page has to add in words. */
void tf_units_page_set_state (TfUnitsPage *self, TfViewState *state, GtkLabel *summary);

/* With a term, it lists all the requests that match, whichever band or endpoint they are in. */
void tf_units_page_set_search (TfUnitsPage *self, TfSearchTerm term);

/* Lists side A in place of B, in a scene in which it can. */
bool tf_units_page_can_list_base (const TfScene *scene);
void tf_units_page_set_lists_base (TfUnitsPage *self, bool lists_base);
