/* Commands that move between the views of a view state, or depend on which one is shown. */

#pragma once

#include "gui/model/view-state.h"

/* The entry of the view switcher that stands for the mode and the options. */
TfViewKind tf_get_view_kind (TfViewState *state);

/* Graph and Compare switch the comparison off and on. Callers opens on what is selected, or else on
 * what was searched for. There must be a recording. */
void tf_switch_view (TfViewState *state, TfViewKind kind);

/* The function in the middle of the Callers view, or NULL if another view is shown. */
const TfFunction *tf_get_callers_function (TfViewState *state);

/* Reveals the widest frame of @function, or moves the Callers view to it. */
void tf_go_to_function (TfViewState *state, const TfFunction *function);

/* Resets the zoom. If there was none, it lets go of the selection and the highlight. */
void tf_reset_zoom_or_selection (TfViewState *state);

/* Returns the id of the selected function in the scene, or TF_NONE. There need not be a scene. */
uint32_t tf_find_selected_function (TfViewState *state);

/* As tf_object_watch(), for whatever may change that function or its weights. */
void tf_watch_selected_function (TfViewState *state, GCallback callback, void *listener);
