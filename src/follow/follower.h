/* Reads inputs while they grow. It never waits by itself; tf_follow() drives it in time. */

#pragma once

#include "base/progress.h"
#include "import/input.h"
#include "import/reader.h"

typedef struct TfFollower TfFollower;

/* @inputs holds TfInput. What @settings points to, @progress and @cancellable are borrowed; the
 * last two may be NULL. */
TfFollower *tf_follower_new (GPtrArray *inputs, const TfReadSettings *settings,
                             TfProgress *progress, GCancellable *cancellable, GError **error);
void tf_follower_free (TfFollower *self);

/* Keeps only the last @nanoseconds before the newest data, or with 0, all from now on. */
void tf_follower_set_duration (TfFollower *self, int64_t nanoseconds);

/* From now on, snapshots leave out the traces whose spans may still be arriving. */
void tf_follower_let_traces_settle (TfFollower *self);

/* Takes in what arrives on pipes, until the monotonic time @deadline or until all have ended. */
void tf_follower_listen (TfFollower *self, int64_t deadline);

/* Reads what is new in files too. */
bool tf_follower_update (TfFollower *self, GError **error);

bool tf_follower_has_open_pipe (const TfFollower *self);

/* Whether all inputs are pipes that were closed. */
bool tf_follower_has_ended (const TfFollower *self);

/* Whether a snapshot would differ from the last. */
bool tf_follower_has_news (const TfFollower *self);

/* Returns a sealed recording of all whole records so far. While there are none, it returns NULL
 * without an error, and fills @warnings. */
TfRecording *tf_follower_snapshot (TfFollower *self, TfWarnings *warnings, GError **error);

/* Reads the rest as if all writers had finished, and returns what tf_load() would. After this, the
 * follower can only be freed. */
TfRecording *tf_follower_finish (TfFollower *self, TfWarnings *warnings, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfFollower, tf_follower_free)
