/* Joins the slow sets that have one cause, and ranks those groups. Each becomes a finding. */

#pragma once

#include "diagnosis/contrast.h"
#include "diagnosis/slow-set.h"

/* The sets are all of one service. The one that adds most leads. */
typedef struct {
  TF_VECTOR (const TfSlowSet *) sets;
  double added;
  double weight;            /* that, and what it adds to the requests that it holds up */
  const TfSlowSet *culprit; /* the leader of the group that holds this one up, or NULL */
} TfSetGroup;

/* It borrows the sets, the table and the columns. */
typedef struct {
  TF_VECTOR (TfSetGroup) list; /* the weightiest first */

  const TfRequestTable *table;
  const TfAttributeColumns *columns;
  bool *is_slow; /* for each row: it is in any set */
} TfSetGroups;

TfSetGroups tf_set_groups_new (const TfRequestTable *table, const TfAttributeColumns *columns,
                               TfSlowSets *sets);

/* Returns a TfRole for each row, for the caller to free: the slow requests of @group, against those
 * of their endpoints that are in no set. */
uint8_t *tf_set_groups_cast_roles (const TfSetGroups *groups, const TfSetGroup *group);

/* It borrows @roles. */
TfContrast tf_set_groups_get_contrast (const TfSetGroups *groups, const TfSetGroup *group,
                                       const uint8_t *roles);
void tf_set_groups_clear (TfSetGroups *groups);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSetGroups, tf_set_groups_clear)
