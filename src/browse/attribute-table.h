/* Every attribute of a view's requests, with the share of each side that has each of its values.
 * Those that chance does not explain come first, and then the others by how much the sides differ.
 */

#pragma once

#include "query/view.h"

typedef struct {
  char *key;
  char *text;      /* "globex", "more than 93" or "1,200 other values" */
  char *condition; /* the value of --where that keeps those requests, or NULL */

  bool has_shares;
  double base_share;
  double other_share;

  bool is_first;   /* of its key */
  bool is_telling; /* its key is */
} TfAttributeRow;

typedef struct {
  TF_VECTOR (TfAttributeRow) rows;
  bool is_comparison;
  bool is_sampled; /* a side has more requests than were looked at */
} TfAttributeTable;

/* It is empty unless the units are requests. */
TfAttributeTable *tf_attribute_table_new (const TfView *view, GCancellable *cancellable);
void tf_attribute_table_free (TfAttributeTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfAttributeTable, tf_attribute_table_free)
