/* Says that threads mostly waited while the graph shows only their work, and offers to show that.
 */

#pragma once

#include "gui/model/scene-facts.h"

#include <adwaita.h>

#define TF_TYPE_WAITING_BAR (tf_waiting_bar_get_type ())
G_DECLARE_FINAL_TYPE (TfWaitingBar, tf_waiting_bar, TF, WAITING_BAR, AdwBin)

/* @scene may be NULL. Once closed, the bar stays so. */
void tf_waiting_bar_set_scene (TfWaitingBar *self, const TfScene *scene);
