/* The two kinds of scene that the window asks a TfSceneBuilder for. A request holds references to
 * all that it needs, so the worker shares nothing that can change. */

#pragma once

#include "analysis/callers.h"
#include "gui/model/position.h"
#include "gui/model/scene-builder.h"

/* The view of @recording under @options. @base may be NULL. A large inverted graph is built only in
 * as much detail as can be seen from @position. */
TfSceneRequest tf_scene_request_for_options (TfRecording *recording, TfRecording *base,
                                             const TfOptions *options, const TfPosition *position,
                                             TfSceneSettings settings);

/* The callers or the callees of one function of @view. @function is a path of one step, or NULL for
 * the hottest function. */
TfSceneRequest tf_scene_request_for_callers (TfView *view, GBytes *function, TfHalf half,
                                             TfSceneSettings settings);
