/* Finds who held a waiting thread up. Threads that queue for a lock wake each other in turn, so the
 * thread that ends a wait is often just a fellow waiter. For the time in which the waker was itself
 * waiting, the blame passes on to whoever woke that. */

#pragma once

#include "import/waits/thread-states.h"

/* Finds the waits among some stretches, which it borrows. */
typedef struct {
  const TfStretch *stretches;
  TfIds waits;
} TfWaitList;

TfWaitList tf_wait_list_new (const TfStretches *stretches);
void tf_wait_list_clear (TfWaitList *list);

/* Replaces the content of @parts with parts that cover @wait, in order of time. The waker of each
 * is the one to blame for it. */
void tf_wait_list_divide (const TfWaitList *list, const TfStretch *wait, TfStretches *parts);
