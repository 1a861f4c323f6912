/* The Callers view: who calls one function, and what it calls. Each of these two halves has a scene
 * builder and a navigator of its own, and only one of them has a selection at a time.
 *
 * Properties, each with a getter below: "active-navigator", "pointed-navigator", "function",
 * "working" and "error". */

#pragma once

#include "analysis/callers.h"
#include "gui/model/navigator.h"

#define TF_TYPE_CALLERS (tf_callers_get_type ())
G_DECLARE_FINAL_TYPE (TfCallers, tf_callers, TF, CALLERS, GObject)

TfCallers *tf_callers_new (void);

/* Builds both halves out of @view, which is not inverted. @function is a path of one step, or NULL
 * for the hottest function. Another function than before starts with no zoom. */
void tf_callers_show (TfCallers *self, TfView *view, GBytes *function, TfSceneSettings settings);

void tf_callers_cancel (TfCallers *self);

TfNavigator *tf_callers_get_navigator (TfCallers *self, TfHalf half);

/* That of the half that was used last, or NULL while it has no scene. */
TfNavigator *tf_callers_get_active_navigator (TfCallers *self);

/* That of the half in which a frame is hovered, or else the active one. */
TfNavigator *tf_callers_get_pointed_navigator (TfCallers *self);

/* The function in the middle, or NULL while there is no scene. */
const TfFunction *tf_callers_get_function (TfCallers *self);

bool tf_callers_is_working (TfCallers *self);

/* Why the function cannot be shown, or NULL. */
const char *tf_callers_get_error (TfCallers *self);
