/* All the attributes that differ among the requests of a table. */

#pragma once

#include "base/names.h"
#include "diagnosis/column.h"

/* Zeroed memory has none. */
typedef struct {
  TF_VECTOR (TfAttributeColumn) list; /* those of one holder stand together */
  GPtrArray *holders;
  TfNames texts;
} TfAttributeColumns;

void tf_attribute_columns_fill (TfAttributeColumns *columns, const TfRequestTable *table,
                                GCancellable *cancellable);
void tf_attribute_columns_clear (TfAttributeColumns *columns);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfAttributeColumns, tf_attribute_columns_clear)
