/* The zooms and filters that the user went through, for Back and Forward. */

#pragma once

#include "gui/model/loader.h"
#include "gui/model/position.h"
#include "gui/model/view-kind.h"

/* All that Back returns to. A step owns its members. */
typedef struct {
  TfOptions *options;
  TfMode mode;
  GBytes *function; /* the path of the one whose callers are shown, or NULL for the hottest */
  TfPosition position;

  /* A base that was taken from another tab or a snapshot, which no file may hold any more; and the
   * values of --base-input that stand for it. Both are NULL if there is none. */
  TfLoader *held_base;
  GStrv held_base_names;
} TfStep;

/* Whether the two differ at most in their position. */
bool tf_steps_have_same_scene (const TfStep *a, const TfStep *b);

typedef struct TfHistory TfHistory;

TfHistory *tf_history_new (const TfOptions *options);
void tf_history_free (TfHistory *history);

/* The current step, which the caller may change. */
TfStep *tf_history_get_step (const TfHistory *history);

/* Forgets the steps ahead, and moves on to a copy of the current one. If the current step was added
 * by the same @gesture, it is used again instead. */
TfStep *tf_history_add_step (TfHistory *history, TfGesture gesture);

/* Makes the next change a step of its own, whatever its gesture. */
void tf_history_end_gesture (TfHistory *history);

/* @offset is -1 for back and 1 for forward. */
bool tf_history_can_move (const TfHistory *history, int offset);
void tf_history_move (TfHistory *history, int offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfHistory, tf_history_free)
