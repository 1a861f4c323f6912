/* One cause of slow requests: where, how, for whom and since when. */

#pragma once

#include "diagnosis/code-causes.h"
#include "diagnosis/onset.h"
#include "diagnosis/set-groups.h"

#define TF_MAX_EXAMPLES 3

/* What a request of one side has on average. */
typedef struct {
  double n_calls;
  double time; /* in the blamed part, if it has that at all */
} TfFindingSide;

/* Times are microseconds. The texts and names are the profile's. */
typedef struct {
  const char *service;
  const TfFunction *operation; /* its module is its own service, which for a link is the callee */
  const char *caller;          /* the service at the near end of a link; otherwise NULL */
  TfMechanism mechanism;
  bool has_retries;

  /* Its requests ran while another finding kept the service busy. This is that one's operation, or
   * NULL. */
  const TfFunction *held_up_by;

  TfIds endpoints; /* the one that it adds most to comes first */
  size_t n_slow;   /* of the requests of those */
  size_t n_requests;
  double added;        /* to each slow request */
  TfFindingSide usual; /* these two are of the first endpoint */
  TfFindingSide slow;

  const TfFunctions *functions; /* that the next refers to */
  TfCodeCauses code;            /* empty unless samples are joined to the spans */

  TfTellingAttributes attributes;
  TfOnset onset;
  double p99; /* of the first endpoint */
  double p99_without;

  TfIds
      requests; /* the slow ones of the first endpoint, among the recording's, the slowest first */
  TfIds examples;     /* of those: a typical one, the slowest, and one between */
  TfOptions *options; /* that show those requests; they lack the inputs */
} TfFinding;

/* @table is the one of @groups. It leaves the options unset. */
TfFinding tf_finding_new (TfRequestTable *table, const TfSetGroups *groups,
                          const TfSetGroup *group);
void tf_finding_clear (TfFinding *finding);

/* The function to look at, or NULL. */
static inline const TfFunction *
tf_finding_get_function (const TfFinding *finding)
{
  if (finding->code.length == 0 || finding->code.items[0].function == TF_NONE)
    return NULL;
  return tf_functions_get (finding->functions, finding->code.items[0].function);
}
