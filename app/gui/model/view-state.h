/* What the user is asking of one profile, and the scene that answers it. It holds the options, the
 * mode, the search and their history. Whenever one of them or the loader's recording changes, it
 * has a new scene built on a worker, and the old one stays until that is ready.
 *
 * If the options name a base, the view state reads that with a second loader. It does so once, and
 * again only when the profile itself is reloaded.
 *
 * Properties, each with a getter below: "options", "mode", "search", "highlight", "recording",
 * "base-loader", "scene", "empty-reason", "empty-message", "warnings", "working", "can-go-back",
 * "can-go-forward", "active-navigator" and "pointed-navigator".
 *
 * Commands that are made of these functions are in comparing.h and exploring.h. */

#pragma once

#include "gui/model/callers.h"
#include "gui/model/loader.h"
#include "gui/model/navigator.h"
#include "gui/model/view-kind.h"

/* Why there is nothing to draw. */
typedef enum {
  TF_EMPTY_NONE,
  TF_EMPTY_NOTHING_LEFT, /* the options select nothing, or cannot be applied */
  TF_EMPTY_NO_BASE,      /* the base could not be read */
  TF_EMPTY_ONE_UNIT,     /* there is only one unit to take percentiles of */
} TfEmptyReason;

#define TF_TYPE_EMPTY_REASON (tf_empty_reason_get_type ())
GType tf_empty_reason_get_type (void);

#define TF_TYPE_VIEW_STATE (tf_view_state_get_type ())
G_DECLARE_FINAL_TYPE (TfViewState, tf_view_state, TF, VIEW_STATE, GObject)

/* Starts @loader with @options. Of @preferences, the order, the basis, the threshold and the lack
 * of a finding count. */
TfViewState *tf_view_state_new (TfLoader *loader, const TfOptions *options, TfInitialView initial,
                                TfSceneSettings preferences);

/* Builds the scene again even if they are the same, since it also holds formatted amounts. */
void tf_view_state_set_preferences (TfViewState *self, TfSceneSettings preferences);

/* Stops all work for good, including that of its loaders. */
void tf_view_state_close (TfViewState *self);

/* What it is made of */

TfLoader *tf_view_state_get_loader (TfViewState *self);

/* The loader of the base that the options name, or NULL. */
TfLoader *tf_view_state_get_base_loader (TfViewState *self);

/* That of the graph, the comparison and the timeline. */
TfNavigator *tf_view_state_get_navigator (TfViewState *self);
TfCallers *tf_view_state_get_callers (TfViewState *self);

/* The navigator that keys and menus act on. In the Callers view it is that of one half. */
TfNavigator *tf_view_state_get_active_navigator (TfViewState *self);

/* The same, unless a frame is hovered in the other half. */
TfNavigator *tf_view_state_get_pointed_navigator (TfViewState *self);

/* The answer */

/* NULL at first. While the input grows, it may be a snapshot behind the loader's. */
TfRecording *tf_view_state_get_recording (TfViewState *self);

/* NULL at first. After a failure, the last one stays. */
TfScene *tf_view_state_get_scene (TfViewState *self);

/* Whether there is a scene, and it has something to draw. */
bool tf_view_state_has_content (TfViewState *self);

/* The message is the engine's, and NULL for TF_EMPTY_NONE. */
TfEmptyReason tf_view_state_get_empty_reason (TfViewState *self);
const char *tf_view_state_get_empty_message (TfViewState *self);

/* Those of the loaders and of the scene. The caller frees them. */
GStrv tf_view_state_list_warnings (TfViewState *self);

/* Whether the user is waiting for a load or a scene. Keeping up with snapshots does not count. */
bool tf_view_state_is_working (TfViewState *self);

/* The question. Each change here is a step in the history. */

const TfOptions *tf_view_state_get_options (TfViewState *self);
void tf_view_state_set_options (TfViewState *self, const TfOptions *options, TfGesture gesture);
bool tf_view_state_add_option (TfViewState *self, TfOption option, const char *value,
                               GError **error);

/* Removes one value, or with NULL, all of them. */
void tf_view_state_remove_option (TfViewState *self, TfOption option, const char *value);

/* Makes the inputs at the paths @names the base, and reads them anew. With a @recording, that
 * becomes the base under those names, and nothing is read. */
void tf_view_state_set_base (TfViewState *self, const char *const *names, TfRecording *recording);

/* The options of the last comparison that was switched off, or NULL. */
const TfOptions *tf_view_state_get_last_comparison (TfViewState *self);

TfMode tf_view_state_get_mode (TfViewState *self);
void tf_view_state_set_mode (TfViewState *self, TfMode mode, TfGesture gesture);

/* Switches to the Callers view of @function. */
void tf_view_state_show_callers (TfViewState *self, const TfFunction *function);

/* The history */

bool tf_view_state_can_go_back (TfViewState *self);
bool tf_view_state_can_go_forward (TfViewState *self);
void tf_view_state_go_back (TfViewState *self);
void tf_view_state_go_forward (TfViewState *self);

/* Makes the next change a step of its own, whatever its gesture. */
void tf_view_state_end_gesture (TfViewState *self);

/* During a drag, siblings keep their order and snapshots wait, so that nothing jumps under the
 * hand. Its end also ends the gesture. Either may be called more than once. */
void tf_view_state_begin_drag (TfViewState *self);
void tf_view_state_end_drag (TfViewState *self);

/* Searching. It is not part of the history. */

/* What the user typed. */
TfSearchTerm tf_view_state_get_search (TfViewState *self);
void tf_view_state_set_search (TfViewState *self, TfSearchTerm term);

/* What a pane asks to mark, such as one template. It takes the place of the search until that
 * changes. */
TfSearchTerm tf_view_state_get_highlight (TfViewState *self);
void tf_view_state_set_highlight (TfViewState *self, TfSearchTerm term);

/* Reveals the next match, or with a @step of -1, the previous one. The Callers view moves to the
 * next function that matches. If the matches are not known yet, this happens once they are. */
void tf_view_state_step_match (TfViewState *self, int step);
