/* The table of attributes, with the share of each side that has each value. A row offers to keep,
 * exclude, group by or compare with its value. */

#pragma once

#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_ATTRIBUTES_PAGE (tf_attributes_page_get_type ())
G_DECLARE_FINAL_TYPE (TfAttributesPage, tf_attributes_page, TF, ATTRIBUTES_PAGE, AdwBin)

/* Call it once. @summary is a label for what the page has to add in words. */
void tf_attributes_page_set_state (TfAttributesPage *self, TfViewState *state, GtkLabel *summary);

void tf_attributes_page_set_filter (TfAttributesPage *self, const char *filter);
