/* What the kernel's scheduler did with threads. A reader lists these events in its recording, and
 * turns them into samples when it finishes, so a sealed recording has none. */

#pragma once

#include "base/vector.h"

typedef enum {
  TF_SCHEDULER_SWITCH_IN,
  TF_SCHEDULER_SWITCH_OUT, /* the thread has to wait for something */
  TF_SCHEDULER_PREEMPTION, /* it could go on, but has to leave the processor */
  TF_SCHEDULER_EXIT,
  TF_SCHEDULER_WAKING, /* only its stack can tell whether it is from a thread or an interrupt */
  TF_SCHEDULER_THREAD_WAKING,
  TF_SCHEDULER_INTERRUPT_WAKING,
  TF_SCHEDULER_LOSS, /* the recorder has lost records of any thread up to this time */
} TfSchedulerAction;

typedef struct {
  int64_t time;      /* nanoseconds */
  int32_t thread_id; /* the kernel's, of the thread that is switched or woken */

  /* The recording's thread that was on the processor, which of a waking is the waker; or TF_NONE.
   */
  uint32_t thread;
  uint8_t action;     /* a TfSchedulerAction */
  bool is_tracepoint; /* a recording may have each switch twice: as this, and as a switch record */
} TfSchedulerEvent;

typedef TF_VECTOR (TfSchedulerEvent) TfSchedulerEvents;
