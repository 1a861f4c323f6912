/* Turns inputs into a recording, off the main loop: once, again on request, or all the time while
 * they grow. It knows nothing of how the recording is shown. A tab has one for its profile, and
 * another for the base of a comparison.
 *
 * Properties, each with a getter below: "recording", "loading", "error", "warnings", "can-reload",
 * "can-follow", "following", "stopping", "paused" and "duration". The last two can be set.
 *
 * The signal "reloaded" says that the inputs have been read anew without following. It comes just
 * before the notification of the new recording. */

#pragma once

#include "base/progress.h"
#include "gui/model/recorder.h"
#include "import/input.h"
#include "options/options.h"

typedef struct {
  const char *example; /* the name of the built-in example that the inputs are, or NULL */
  bool follows;        /* a pipe is followed in any case */
  int64_t duration;    /* see tf_loader_get_duration() */
  const char *warning; /* one to show with the recording, or NULL */
} TfLoaderSettings;

#define TF_TYPE_LOADER (tf_loader_get_type ())
G_DECLARE_FINAL_TYPE (TfLoader, tf_loader, TF, LOADER, GObject)

/* @inputs holds at least one TfInput. Nothing is read before tf_loader_set_options(). */
TfLoader *tf_loader_new (GPtrArray *inputs, TfLoaderSettings settings);

/* The same for one input, which it takes over. */
TfLoader *tf_loader_new_for_input (TfInput *input, TfLoaderSettings settings);

/* Follows the file of @recorder until that ends. For @duration, see tf_loader_get_duration(). */
TfLoader *tf_loader_new_for_recorder (TfRecorder *recorder, int64_t duration);

/* Holds a @recording that is already in memory, such as a snapshot, and never reads anything. */
TfLoader *tf_loader_new_for_recording (const char *name, TfRecording *recording);

/* The first call starts the loading. Later ones are kept for the next reload, and cause one only if
 * they change how binaries are read. Functions without a symbol are always told apart. */
void tf_loader_set_options (TfLoader *self, const TfOptions *options);

/* Stops all work for good, including that of its recorder. */
void tf_loader_close (TfLoader *self);

/* What is loaded */

const char *tf_loader_get_title (TfLoader *self);
const GPtrArray *tf_loader_get_inputs (TfLoader *self);

/* These three are NULL unless the loader was made with one. */
const char *tf_loader_get_example (TfLoader *self);
TfRecorder *tf_loader_get_recorder (TfLoader *self);
TfReceiver *tf_loader_get_receiver (TfLoader *self);

/* NULL until there is one. After a failed reload, the old one stays. */
TfRecording *tf_loader_get_recording (TfLoader *self);

/* What was downloaded from a server, or NULL. */
GBytes *tf_loader_get_download (TfLoader *self);

/* Whether the options for symbols and inlined calls can make a difference. */
bool tf_loader_reads_binaries (TfLoader *self);

/* Loading */

/* A loader that follows is loading only until it has caught up with its inputs. */
bool tf_loader_is_loading (TfLoader *self);

/* NULL unless it is loading or following. Its numbers change without notice. */
TfProgress *tf_loader_get_progress (TfLoader *self);

/* Why the last load failed, or NULL. */
const char *tf_loader_get_error (TfLoader *self);

/* Adds the warnings that the recording does not hold itself, such as that of a failed reload. */
void tf_loader_collect_warnings (TfLoader *self, TfWarnings *warnings);

bool tf_loader_can_reload (TfLoader *self);
void tf_loader_reload (TfLoader *self);

/* Following. The recording is then replaced by a new snapshot about once a second. */

bool tf_loader_can_follow (TfLoader *self);
bool tf_loader_is_following (TfLoader *self);
void tf_loader_start_following (TfLoader *self);

/* This also stops a recorder. The loader is "stopping" until it has read the rest. */
void tf_loader_stop_following (TfLoader *self);
bool tf_loader_is_stopping (TfLoader *self);

/* While it is paused, it reads on but makes no more snapshots. */
bool tf_loader_is_paused (TfLoader *self);
void tf_loader_set_paused (TfLoader *self, bool is_paused);

/* How many of the last nanoseconds it keeps while following, or 0 for all. */
int64_t tf_loader_get_duration (TfLoader *self);
void tf_loader_set_duration (TfLoader *self, int64_t nanoseconds);
