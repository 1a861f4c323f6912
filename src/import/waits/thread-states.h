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
  TF_WAKER_COLLECTOR, /* of a JVM, which stops every thread */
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

  /* Of a running thread: the sample that gave the stack. Without one, the stack holds only what is
   * known of its callers. */
  uint32_t sample;
  uint32_t call; /* the innermost timed call that it lies in, or TF_NONE */
} TfStretch;

typedef TF_VECTOR (TfStretch) TfStretches;
typedef TF_VECTOR (int64_t) TfInstants;

typedef struct {
  TfStretches stretches; /* by thread id, and then by time */
  TfInstants losses;     /* of records, in order */
  size_t n_broken_waits; /* the records of their end are missing */
  size_t n_open_waits;   /* they went on when the recording ended */
} TfThreadStates;

TfThreadStates tf_thread_states_find (const TfRecording *recording);
void tf_thread_states_clear (TfThreadStates *states);

/* Whether the recorder lost records after @from, and up to @to. */
bool tf_thread_states_lack_records (const TfThreadStates *states, int64_t from, int64_t to);

/* One that has no stack, no waker and no call. */
TfStretch tf_stretch_new (int64_t from, int64_t to, int32_t thread_id, uint32_t thread,
                          TfThreadState state);

/* Adds the part of @stretch from @from to @to, unless that is empty. */
void tf_stretches_add_part (TfStretches *stretches, TfStretch stretch, int64_t from, int64_t to);

/* The kernel's id of a recording's thread, or 0 if it has none. */
int32_t tf_thread_get_kernel_id (const TfThread *thread);

/* The same for each, for the caller to free. */
int32_t *tf_recording_list_kernel_ids (const TfRecording *recording);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfThreadStates, tf_thread_states_clear)
