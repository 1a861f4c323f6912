/* Divides a selection into the units that percentiles rank. */

#pragma once

#include "options/unit-rule.h"
#include "query/selection.h"

/* An outermost call, in nanoseconds since the first sample. */
typedef struct {
  TfTimeRange time;
  uint32_t file;
  uint32_t thread;
  int64_t duration; /* of a timed call; otherwise 0, and its samples tell */
} TfCallUnit;

typedef TF_VECTOR (TfCallUnit) TfCallUnits;

/* The owner clears it. */
typedef struct {
  uint32_t first_id;
  uint32_t n_ids;
  TfCallUnits calls; /* by id, which is in order of start */

  const TfSelectedSample *selected; /* the selection's, unless some had to be split */
  size_t n_selected;
  TfIds ids; /* the unit of each sample, or TF_NONE */
  TF_VECTOR (TfSelectedSample) parts;
} TfUnitAssignment;

/* Sets @rule to the one that @query asks for, or else to the input's natural one. Fails if the
 * input has no such units. */
bool tf_unit_rule_choose (TfUnitRule *rule, const TfRecording *recording,
                          const TfSelection *selection, const TfQuery *query, GError **error);

bool tf_unit_assignment_fill (TfUnitAssignment *assignment, const TfRecording *recording,
                              const TfSelection *selection, TfUnitRule rule, GError **error);
void tf_unit_assignment_clear (TfUnitAssignment *assignment);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfUnitAssignment, tf_unit_assignment_clear)
