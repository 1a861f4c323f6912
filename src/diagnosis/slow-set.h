/* Slow requests of one endpoint that have one cause, and who is to blame for it. */

#pragma once

#include "diagnosis/part-totals.h"

/* Where samples can tell causes within one operation apart, delays that differ by this factor are
 * not taken for one. */
#define TF_FACTOR_OF_OTHER_CAUSE 10

typedef enum {
  TF_MECHANISM_MORE_CALLS,   /* also a call that usual requests do not make */
  TF_MECHANISM_SLOWER_CALLS, /* of a span without children */
  TF_MECHANISM_OWN_TIME,     /* of a span, outside its children */
  TF_MECHANISM_LINK,         /* between the span of a caller and that of its callee */
  TF_MECHANISM_ERRORS,       /* failed calls, their retries and the waits between */
} TfMechanism;

typedef struct {
  uint32_t endpoint;
  TfIds slow;     /* rows */
  TfIds affected; /* those, and any that share the cause without being slow */
  double added;   /* the microseconds that the cause adds to all of them together */

  uint32_t service;
  uint32_t part;
  TfMechanism mechanism;
} TfSlowSet;

typedef TF_VECTOR (TfSlowSet) TfSlowSets;

void tf_slow_set_clear (TfSlowSet *set);
void tf_slow_sets_clear (TfSlowSets *sets);

/* Its name in JSON, such as "more-calls". */
const char *tf_mechanism_get_name (TfMechanism mechanism);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSlowSets, tf_slow_sets_clear)
