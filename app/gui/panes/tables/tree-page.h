/* The call tree as a table that unfolds. Its current row is the selected frame. */

#pragma once

#include "analysis/call-tree.h"
#include "gui/model/view-state.h"

#include <adwaita.h>

#define TF_TYPE_TREE_PAGE (tf_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (TfTreePage, tf_tree_page, TF, TREE_PAGE, AdwBin)

void tf_tree_page_set_state (TfTreePage *self, TfViewState *state);
void tf_tree_page_set_direction (TfTreePage *self, TfTreeDirection direction);

/* From the current row, or else from the top. The row at which that ends becomes current. */
void tf_tree_page_expand_heaviest (TfTreePage *self);
