/* Commands that choose the sides of a comparison, or the band of a single side. Each edits the
 * options of a view state that has a recording, so the history covers it. */

#pragma once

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

/* Makes the calls of @function the units, and compares the slow ones with the typical ones. */
bool tf_can_compare_calls (TfViewState *state, const TfFunction *function);
void tf_compare_calls (TfViewState *state, const TfFunction *function);

/* Makes the spans of this service and operation the requests. Either may be NULL. */
void tf_choose_root (TfViewState *state, const char *service, const char *operation);
