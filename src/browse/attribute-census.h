/* Counts in how many requests of each side every attribute occurs. As for a condition, a request
 * has the attributes of all the spans, resources and events of its trace. */

#pragma once

#include "base/names.h"
#include "query/view.h"

/* Arrays with an entry for each side have these. */
enum {
  TF_CENSUS_BASE,
  TF_CENSUS_OTHER,
  TF_N_CENSUS_SIDES,
};

typedef struct {
  uint32_t n_requests[TF_N_CENSUS_SIDES];
  uint32_t last_request; /* that was counted, from 1 */
  double number;         /* or NAN */
} TfValueCount;

/* The largest value that one request has. */
typedef struct {
  double number;
  uint32_t side;
} TfRequestMaximum;

typedef struct {
  TfNames texts;
  TF_VECTOR (TfValueCount) values; /* for each of those */

  bool has_words; /* not all of its values are numbers */
  TF_VECTOR (TfRequestMaximum) maxima;
  uint32_t last_request;
} TfKeyCount;

/* Zeroed memory is empty. */
typedef struct {
  TfNames names;
  TF_VECTOR (TfKeyCount) keys; /* for each of those */
  uint32_t n_requests[TF_N_CENSUS_SIDES];
} TfAttributeCensus;

/* Both lists hold requests of the profile's recording. */
void tf_attribute_census_fill (TfAttributeCensus *census, const TfProfile *profile,
                               const TfIds *base, const TfIds *other);
void tf_attribute_census_clear (TfAttributeCensus *census);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfAttributeCensus, tf_attribute_census_clear)
