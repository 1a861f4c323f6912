/* How much went on when: the weight over the whole recording, whatever time is
 * chosen. A traced call is as busy at any moment as at any other, so there the depth of the stack
 * counts. Shared by reference. */

#pragma once

#include "analysis/load-curve.h"

#define TF_THREAD_BINS 40

typedef struct {
  float bins[TF_THREAD_BINS];
} TfThreadActivity;

typedef struct {
  int64_t duration;          /* nanoseconds */
  TfLoadCurve *curve;        /* of the threads that are kept */
  int64_t grain;             /* in a shorter stretch, chance would make the picture */
  TfThreadActivity *threads; /* for each thread of the recording */
} TfActivity;

/* Of the view's other side. NULL if that has no times. */
TfActivity *tf_activity_new (const TfView *view);
TfActivity *tf_activity_ref (TfActivity *activity);
void tf_activity_unref (TfActivity *activity);

/* Whether the activity of @a is that of @b too. */
bool tf_views_share_activity (const TfView *a, const TfView *b);
