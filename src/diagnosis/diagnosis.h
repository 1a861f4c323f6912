/* Answers “what is wrong here?” for request traces: it looks at every endpoint, chooses the slow
 * requests from the data, and ranks what it finds. docs/diagnosis.md states the method. A diagnosis
 * never changes and is shared by reference. */

#pragma once

#include "diagnosis/finding.h"
#include "diagnosis/ordinary-tail.h"
#include "query/endpoint-list.h"

typedef enum {
  TF_VERDICT_FOUND,
  TF_VERDICT_ORDINARY, /* the tails are the smooth ends of the usual spread, or nothing has changed
                        */
  TF_VERDICT_TOO_FEW,
} TfVerdict;

typedef struct {
  TfView *view;
  TfView *calls; /* if the requests are timed calls: the view that they were made of. Else NULL. */
  TfVerdict verdict;
  TF_VECTOR (TfFinding) findings; /* the weightiest first */
  GPtrArray *suspects;            /* the names of services, the likeliest first */

  TfEndpointList endpoints;
  TF_VECTOR (TfOrdinaryTail) tails; /* of the judged endpoints, those with the most time first */
  TfIds streams;                    /* endpoints that are left out as connections that stay open */
  size_t n_judged;                  /* requests */
  size_t n_unjudged;                /* because their endpoints have too few */
} TfDiagnosis;

/* Diagnoses all that the sides of @view select; their bands and the shape play no part. In a
 * comparison of selections, it asks what has become slower since the base. Fails unless the units
 * are requests, or the input has timed calls. */
TfDiagnosis *tf_diagnosis_new (TfView *view, GCancellable *cancellable, GError **error);
TfDiagnosis *tf_diagnosis_ref (TfDiagnosis *diagnosis);
void tf_diagnosis_unref (TfDiagnosis *diagnosis);

/* Whether the input of @view has anything to diagnose. */
bool tf_view_can_be_diagnosed (const TfView *view);

/* Its name in JSON, such as "too-few". */
const char *tf_verdict_get_name (TfVerdict verdict);

/* Of a call, this is the seconds that it lasts from and to. */
static inline const char *
tf_diagnosis_get_trace_id (const TfDiagnosis *diagnosis, uint32_t request)
{
  return diagnosis->view->recording->requests.items[request].id;
}

/* The view that the options of its findings apply to. */
static inline TfView *
tf_diagnosis_get_asked_view (const TfDiagnosis *diagnosis)
{
  return diagnosis->calls != NULL ? diagnosis->calls : diagnosis->view;
}

static inline bool
tf_diagnosis_has_base (const TfDiagnosis *diagnosis)
{
  return !tf_view_has_one_ranking (diagnosis->view);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfDiagnosis, tf_diagnosis_unref)
