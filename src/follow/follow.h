/* Follows inputs in time: a snapshot about once a second, until they end or someone says stop. */

#pragma once

#include "follow/follower.h"

/* Any thread, and a signal handler, may set these. Zeroed memory follows everything. */
typedef struct {
  _Atomic int64_t duration; /* see tf_follower_set_duration() */
  atomic_bool is_paused;    /* reading goes on, so that no writer has to wait */
  atomic_bool is_stopped;
} TfFollowControl;

typedef struct {
  TfFollowControl *control;

  /* Optional. It is called with each snapshot, which it borrows. While there is nothing to show, it
   * gets NULL and any @warnings. It returns false to fail with @error. */
  bool (*show) (TfRecording *snapshot, const TfWarnings *warnings, void *data, GError **error);
  void *data;
} TfFollowListener;

/* The options of both programs that ask for following. Zeroed memory asks for none. */
typedef struct {
  gboolean follows;
  char *last;
} TfFollowOptions;

void tf_follow_options_add_to_context (TfFollowOptions *options, GOptionContext *context);

/* After parsing: checks them, frees what they hold, and sets @duration in nanoseconds, or to 0. */
bool tf_follow_options_finish (TfFollowOptions *options, int64_t *duration, GError **error);

/* Like tf_load(), but it returns only at the end. */
TfRecording *tf_follow (GPtrArray *inputs, const TfReadSettings *settings,
                        TfFollowListener listener, TfProgress *progress, TfWarnings *warnings,
                        GCancellable *cancellable, GError **error);
