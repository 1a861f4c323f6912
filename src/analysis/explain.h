/* Says why one side of a comparison weighs more than the other. docs/comparing.md states the
 * method. */

#pragma once

#include "analysis/noise.h"
#include "analysis/scattered.h"
#include "query/children.h"

/* A node, standing for itself and for all beneath it that is not part of another cause. */
typedef struct {
  uint32_t node;
  double base; /* amounts, as normalised */
  double other;

  /* Of the gap between the sides. If they weigh the same, of all that grew. */
  double share;

  uint32_t n_callees; /* if most of the change is spread over callees, how many changed that way */
  size_t n_affected;  /* how many units of the other side show a good part of the change */
  bool is_remainder;  /* the changes too small to list */
  TfCertainty certainty;
} TfCause;

/* By share, largest first. Shared by reference. */
typedef struct {
  TF_VECTOR (TfCause) causes;
  double gap;
  TfCertainty gap_certainty;
  TfScatteredFunctions scattered;
} TfExplanation;

/* Of the view that @noise is of. */
TfExplanation *tf_explanation_new (const TfNoise *noise, const TfChildren *children);
TfExplanation *tf_explanation_ref (TfExplanation *explanation);
void tf_explanation_unref (TfExplanation *explanation);

/* Whether any cause or scattered function has changed beyond noise. */
bool tf_explanation_has_real_cause (const TfExplanation *explanation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfExplanation, tf_explanation_unref)
