/* What else differs between the sides of a comparison, beside their time: how often each cause is
 * called, their attributes, and their endpoints. It takes a walk through the spans of requests,
 * which is too slow for each step of a drag. */

#pragma once

#include "analysis/explain.h"
#include "diagnosis/contrast.h"

/* The means of one unit. */
typedef struct {
  bool is_known;
  double base;
  double other;
} TfCallCount;

typedef struct {
  TF_VECTOR (TfCallCount) calls;  /* for each cause */
  TfTellingAttributes attributes; /* that B has, compared within each endpoint */
} TfCircumstances;

TfCircumstances *tf_circumstances_new (const TfView *view, const TfExplanation *explanation,
                                       GCancellable *cancellable);
void tf_circumstances_free (TfCircumstances *circumstances);

/* Only the attributes, for two sides of requests. @service is the one to blame, or TF_NONE. */
TfTellingAttributes tf_view_contrast_attributes (const TfView *view, uint32_t service,
                                                 GCancellable *cancellable);

/* The endpoint whose share of B exceeds its share of A the most. */
typedef struct {
  const TfFunction *endpoint; /* NULL if the sides hold much the same mix */
  double base_share;
  double other_share;
} TfMixChange;

TfMixChange tf_view_find_mix_change (const TfView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfCircumstances, tf_circumstances_free)
