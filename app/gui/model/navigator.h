/* The user's way around one scene: zoom, selection, hover and scroll position. Its owner gives it
 * each new scene, in which it finds the same place again. The two graphs of a comparison share one
 * navigator, and each half of the Callers view has its own.
 *
 * An id is a block if the scene has a timeline, and otherwise a node; or it is TF_NONE. It means
 * something only in the current scene, so whoever watches an id also watches "scene".
 *
 * Properties, each with a getter below: "scene", "zoom", "time-zoom", "selected", "hovered" and
 * "scroll". The last three can be set.
 *
 * Signals tell what the user does, and never come for a new scene:
 *  - "zooming", with a TfGesture, comes just before the zoom changes;
 *  - "picked" comes when a frame is selected, even if it was selected before;
 *  - "reveal" asks the views to scroll to the selected frame. */

#pragma once

#include "analysis/describe.h"
#include "gui/model/position.h"
#include "render/scene.h"

#include <glib-object.h>

static inline bool
tf_zooms_equal (TfZoom a, TfZoom b)
{
  return a.node == b.node && a.from == b.from && a.to == b.to;
}

#define TF_TYPE_NAVIGATOR (tf_navigator_get_type ())
G_DECLARE_FINAL_TYPE (TfNavigator, tf_navigator, TF, NAVIGATOR, GObject)

TfNavigator *tf_navigator_new (void);

/* NULL before the first. Whatever zooms or selects needs a scene. */
TfScene *tf_navigator_get_scene (TfNavigator *self);
void tf_navigator_set_scene (TfNavigator *self, TfScene *scene);

/* The position */

const TfPosition *tf_navigator_get_position (TfNavigator *self);
void tf_navigator_go_to (TfNavigator *self, const TfPosition *position);

/* The same for a position that is meant for the next scene. Nothing moves until that comes. */
void tf_navigator_go_to_in_next_scene (TfNavigator *self, const TfPosition *position);

/* Zooming. Where a function takes a @part, that is the graph that the user acts on. */

TfZoom tf_navigator_get_zoom (TfNavigator *self);
TfTimeRange tf_navigator_get_time_zoom (TfNavigator *self);

/* Whether the last zoom followed a hand, so that it should not be animated. */
bool tf_navigator_is_zoom_gradual (TfNavigator *self);

/* Selects @id and makes it fill the view. */
void tf_navigator_zoom_to (TfNavigator *self, uint32_t id);

/* Shows everything again, and returns whether there was a zoom. */
bool tf_navigator_reset_zoom (TfNavigator *self);

/* Magnifies by @factor around @pivot, then moves by @shift. Both count widths of the view. */
void tf_navigator_transform (TfNavigator *self, TfPart part, double factor, double pivot,
                             double shift);

/* Magnifies around the selected frame, or else the middle. */
void tf_navigator_magnify (TfNavigator *self, double factor);

/* Selecting */

uint32_t tf_navigator_get_selected (TfNavigator *self);
void tf_navigator_select (TfNavigator *self, uint32_t id);

/* The node of the selected frame or block, or TF_NONE. */
uint32_t tf_navigator_get_selected_node (TfNavigator *self);

/* While the root or nothing is selected, this is NULL, or in the Callers view, the function in the
 * middle. */
const TfFunction *tf_navigator_get_selected_function (TfNavigator *self);

/* Which match of the search is selected in a graph, from 0; or TF_NONE. */
uint32_t tf_navigator_get_selected_match (TfNavigator *self);

/* Selects @id, and zooms and scrolls if that is needed to see it. */
void tf_navigator_reveal (TfNavigator *self, TfPart part, uint32_t id);

/* Reveals the widest frame of @function, which may be of an earlier scene, and lights its others.
 */
void tf_navigator_reveal_function (TfNavigator *self, const TfFunction *function);

/* Reveals the next match of the scene's search, or with a @step of -1, the previous one. */
void tf_navigator_reveal_match (TfNavigator *self, int step);

/* Describes @id, or with TF_NONE, all that is shown. */
TfCaption tf_navigator_describe (TfNavigator *self, uint32_t id, const char *separator);

/* Pointing and scrolling */

uint32_t tf_navigator_get_hovered (TfNavigator *self);
void tf_navigator_set_hovered (TfNavigator *self, uint32_t id);

/* How many rows the root has moved out of view. */
double tf_navigator_get_scroll (TfNavigator *self);
void tf_navigator_set_scroll (TfNavigator *self, double rows);
