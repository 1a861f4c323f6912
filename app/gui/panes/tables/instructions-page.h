/* The machine code of the selected function, with the weight and the source line of each
 * instruction. */

#pragma once

#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_INSTRUCTIONS_PAGE (tf_instructions_page_get_type ())
G_DECLARE_FINAL_TYPE (TfInstructionsPage, tf_instructions_page, TF, INSTRUCTIONS_PAGE, AdwBin)

/* It says in @summary what it shows, or why there is nothing. */
void tf_instructions_page_set_state (TfInstructionsPage *self, TfViewState *state,
                                     GtkLabel *summary);
