/* Finds who held a waiting thread up. Threads that queue for a lock wake each other in turn, so the
 * thread that ends a wait is often just a fellow waiter. For the time in which the waker was itself
 * waiting, the blame passes on to whoever woke that. */

#pragma once

#include "import/waits/thread-states.h"

typedef struct TfWakers TfWakers;

/* A part of a wait, and who is to blame for it. */
typedef struct {
  int64_t from;
  int64_t to;
  uint32_t waker;       /* a thread of the recording, or TF_NONE */
  uint32_t waker_stack; /* TF_ROOT without a waker */
  bool is_interrupt;    /* there is no waker because a timer or a device ended the wait */
} TfWaitPart;

typedef TF_VECTOR (TfWaitPart) TfWaitParts;

/* Both are borrowed. */
TfWakers *tf_wakers_new (const TfRecording *recording, const TfThreadStates *states);
void tf_wakers_free (TfWakers *self);

/* Replaces the content of @parts with parts that cover @wait, in order of time. */
void tf_wakers_divide (const TfWakers *self, const TfStretch *wait, TfWaitParts *parts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfWakers, tf_wakers_free)
