/* The samples beneath one operation, in a tree of their functions, with what each stack has gained
 * in the slow requests of a finding. */

#pragma once

#include "diagnosis/contrast.h"

/* What the path to a node tells. Each is a node on that path, or TF_NONE. */
typedef struct {
  uint32_t state; /* of a thread that is off the processor */
  uint32_t waker;
  uint32_t own;       /* the innermost one of the program's own code, or else of any named code */
  uint32_t waker_own; /* the same above the waker */
} TfCodePlace;

/* It borrows the recording. */
typedef struct {
  const TfRecording *recording;
  TfTree tree;
  TF_VECTOR (double) gains; /* for each node, in itself: the microseconds of a mean request */
  TfIds n_requests;         /* likewise: how many slow ones have it */
  TfIds n_usual;            /* and how many usual ones */
  TfCodePlace *places;
} TfCodeGains;

/* Compares the rows of @endpoint that have the role slow with the usual ones. */
TfCodeGains tf_code_gains_new (const TfRequestTable *table, const uint8_t *roles, uint32_t endpoint,
                               const TfFunction *operation);
void tf_code_gains_clear (TfCodeGains *code);

/* The higher, the more the function of @node is worth naming. @node may be TF_NONE. */
int tf_code_gains_rate (const TfCodeGains *code, uint32_t node);

static inline const TfFunction *
tf_code_gains_get_function (const TfCodeGains *code, uint32_t node)
{
  return tf_functions_get (&code->recording->functions, tf_tree_get_key (&code->tree, node));
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfCodeGains, tf_code_gains_clear)
