/* A diagnosis in plain, translated sentences, for the command line, the window and pages alike. The
 * caller frees each text. */

#pragma once

#include "diagnosis/diagnosis.h"

/* "2 findings", or "Nothing unusual" */
char *tf_describe_verdict (const TfDiagnosis *diagnosis);

/* What that rests on: "No call, attribute, error or moment sets the slowest requests apart." */
char *tf_describe_grounds (const TfDiagnosis *diagnosis);

/* Which requests were not judged, and why; or NULL. */
char *tf_describe_omissions (const TfDiagnosis *diagnosis);

/* "The slowest 1% of GET /cart take 1.9 times the median. Their extra time goes to …" */
char *tf_describe_ordinary_tail (const TfDiagnosis *diagnosis, const TfOrdinaryTail *tail);

/* The endpoint's operation, with its service if another endpoint has the same. */
const char *tf_describe_endpoint (const TfDiagnosis *diagnosis, uint32_t endpoint);

/* "orders: SELECT order_items is called 93 times instead of 2" */
char *tf_describe_finding (const TfFinding *finding);

/* The causes in the code that the line above leaves out, or NULL. */
char *tf_describe_code (const TfFinding *finding);

/* "It adds 296 ms to 23 of 810 GET /api/orders requests. Without it, P99 would fall …" */
char *tf_describe_impact (const TfDiagnosis *diagnosis, const TfFinding *finding);

/* "All 23 have tenant.id = globex, and none of the others."; or NULL if there are none. */
char *tf_describe_attributes (const TfTellingAttributes *attributes, size_t n_slow);

/* "tenant.id = globex" */
char *tf_describe_attribute (const TfTellingAttribute *attribute);

/* "It began at …", or what the requests may be victims of; or NULL. */
char *tf_describe_onset (const TfDiagnosis *diagnosis, const TfFinding *finding);
