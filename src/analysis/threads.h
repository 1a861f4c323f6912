/* A recording's processes and threads as people list them: one row for each id, under its last
 * name. */

#pragma once

#include "analysis/activity.h"

typedef struct {
  const char *id; /* empty for the one process of a format that has none */
  const char *name;
  int64_t weight;
  size_t n_samples;
  TfThreadActivity activity;

  const TfThread *thread; /* for a thread */
  uint32_t process;       /* for a thread: its index among the processes */
  uint32_t n_threads;     /* 1 for a thread */
  uint32_t n_kept;        /* how many of those the selection keeps */
} TfThreadRow;

/* Both lists are in order of first appearance, and borrow the recording's strings. */
typedef struct {
  TF_VECTOR (TfThreadRow) processes;
  TF_VECTOR (TfThreadRow) threads;
  int64_t total; /* of all threads, kept or not */
  float busiest; /* the highest bin of any thread; 0 without times */

  /* Two runs share no ids, so when they are compared, a row is all the threads of one name. */
  bool is_by_name;
} TfThreadList;

/* @activity may be NULL. */
TfThreadList tf_thread_list_new (const TfView *view, const TfActivity *activity);

/* The same of only what the band and --focus leave. Sets @n_samples to how many those are, with or
 * without a thread. */
TfThreadList tf_thread_list_new_for_shown (const TfView *view, size_t *n_samples);
void tf_thread_list_clear (TfThreadList *list);

void tf_thread_list_set_kept (TfThreadList *list, size_t thread, bool is_kept);

/* Replaces the thread and process options with the fewest that keep what @list keeps. */
void tf_thread_list_to_options (const TfThreadList *list, TfOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfThreadList, tf_thread_list_clear)
