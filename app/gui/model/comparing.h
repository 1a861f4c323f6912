/* Commands that choose the sides of a comparison, or the band of a single side. Each edits the
 * options of a view state that has a recording, so the history covers it. */

#pragma once

#include "browse/heat-map.h"
#include "gui/model/view-state.h"

/* Switches the comparison off; or on, with the last one or else the slow against the typical. */
void tf_set_comparing (TfViewState *state, bool is_comparing);

void tf_swap_sides (TfViewState *state);

/* For the presets. Either band may be "". */
void tf_choose_bands (TfViewState *state, const char *base, const char *other);

/* Moves the band of one side. Moves that follow each other are one step of the history. */
void tf_move_band (TfViewState *state, TfPart part, TfBand band);

/* The same for its time range. Giving the base one starts a comparison. */
void tf_move_time_range (TfViewState *state, TfPart part, TfTimeRange time);

/* Compares the chosen range of time with all that lies outside it. */
bool tf_can_compare_with_rest (TfViewState *state);
void tf_compare_with_rest (TfViewState *state);

/* Keeps the requests of one endpoint, or with NULL, of all. */
void tf_choose_endpoint (TfViewState *state, const char *name);

/* Takes the selections and bands of @chosen, such as the options of a finding. */
void tf_choose_sides (TfViewState *state, const TfOptions *chosen, TfGesture gesture);

/* For a value of --where. The first filters both sides. The second makes it side B. */
void tf_keep_requests (TfViewState *state, const char *condition);
void tf_compare_with_and_without (TfViewState *state, const char *condition);

/* Makes the requests in @box side B, if there are any, and returns how many. Moves that follow each
 * other are one step of the history. */
size_t tf_choose_heat_box (TfViewState *state, const TfHeatMap *map, TfHeatBox box);

/* Shows the waterfall of one of @profile's requests, among the @sides that hold it. Without those,
 * it takes back any filter that would hide the request. */
void tf_show_request (TfViewState *state, const TfProfile *profile, uint32_t request,
                      const TfOptions *sides);

/* Removes one value of an option, or with NULL, all; and what has no meaning without it. */
void tf_remove_filter (TfViewState *state, TfOption option, const char *value);

/* Makes the calls of @function the units, and compares the slow ones with the typical ones. */
bool tf_can_compare_calls (TfViewState *state, const TfFunction *function);
void tf_compare_calls (TfViewState *state, const TfFunction *function);

/* Makes the spans of this service and operation the requests. Either may be NULL. */
void tf_choose_root (TfViewState *state, const char *service, const char *operation);

/* @unit is a value of --unit. */
void tf_choose_unit (TfViewState *state, const char *unit);

/* Shows the timed call with the name @name on the timeline. @sides say whose calls the units are.
 */
void tf_show_call (TfViewState *state, const char *name, const TfOptions *sides);
