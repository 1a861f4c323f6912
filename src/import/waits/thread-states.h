/* Replays the scheduler's events of a recording, to find when each thread ran, waited or was
 * runnable, and in which stack. A stretch whose start or end was not recorded is left out. */

#pragma once

#include "model/recording.h"

typedef enum {
  TF_THREAD_STATE_UNKNOWN,
  TF_THREAD_STATE_RUNNING,
  TF_THREAD_STATE_WAITING,
  TF_THREAD_STATE_RUNNABLE,
} TfThreadState;

typedef enum {
  TF_WAKER_UNKNOWN,
  TF_WAKER_INTERRUPT, /* a timer or a device */
  TF_WAKER_THREAD,
} TfWakerKind;

/* Who ended a wait. Only a thread has more than a kind. */
typedef struct {
  TfWakerKind kind;
  int32_t thread_id;
  uint32_t thread;
  uint32_t stack; /* TF_ROOT if none was recorded */
} TfWaker;

/* A stretch of time that a thread spent in one state and one stack. */
typedef struct {
  int64_t from;
  int64_t to;
  int32_t thread_id; /* it stays the same when the thread is renamed */
  uint32_t thread;   /* the recording's */
  uint32_t stack;    /* TF_ROOT if none was recorded */
  uint32_t waking;   /* the scheduler's event that ended a wait, or TF_NONE */
  TfThreadState state;
  TfWaker waker;
} TfStretch;

typedef TF_VECTOR (TfStretch) TfStretches;

typedef struct {
  TfStretches stretches; /* by thread id, and then by time */
  size_t n_broken_waits; /* the records of their end are missing */
  size_t n_open_waits;   /* they went on when the recording ended */
} TfThreadStates;

TfThreadStates tf_thread_states_find (const TfRecording *recording);
void tf_thread_states_clear (TfThreadStates *states);

/* The kernel's id of a recording's thread, or 0 if it has none. */
int32_t tf_thread_get_kernel_id (const TfThread *thread);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfThreadStates, tf_thread_states_clear)
