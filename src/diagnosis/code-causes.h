/* Where in the code the slow requests of a finding lose their time, going by the samples that are
 * joined to them. */

#pragma once

#include "diagnosis/set-groups.h"

#define TF_MAX_CODE_CAUSES 3

typedef enum {
  TF_CODE_RUNNING,
  TF_CODE_WAITING,
  TF_CODE_RUNNABLE,
} TfCodeState;

/* The functions are those of the view's recording. Each stack starts with its outermost. */
typedef struct {
  TfCodeState state;
  double added;      /* microseconds, to each slow request */
  TfIds stack;       /* the commonest; of a wait, it ends in the frame of its state */
  uint32_t function; /* the one in it to look at: the program's own, if there is one; or TF_NONE */

  uint32_t waker; /* the frame that names who ended the wait, or TF_NONE */
  TfIds waker_stack;
  uint32_t waker_function;
} TfCodeCause;

typedef TF_VECTOR (TfCodeCause) TfCodeCauses;

/* Compares the time beneath @operation in the rows that have the role slow, with that in the usual
 * rows of @endpoint. Lists what accounts for much of @added, the weightiest first. */
TfCodeCauses tf_code_causes_find (const TfRequestTable *table, const uint8_t *roles,
                                  uint32_t endpoint, const TfFunction *operation, double added);
void tf_code_causes_clear (TfCodeCauses *causes);
