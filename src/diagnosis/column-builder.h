/* Makes the columns of one holder after another, from the attributes of their spans. */

#pragma once

#include "diagnosis/columns.h"

typedef struct TfColumnBuilder TfColumnBuilder;

TfColumnBuilder *tf_column_builder_new (TfAttributeColumns *columns, const TfRequestTable *table);

/* @spans are positions among the table's: for each of the holder's rows, as many as it counts. */
void tf_column_builder_add (TfColumnBuilder *builder, const TfHolder *holder, const TfIds *spans);

/* Frees @builder, and drops every column of a key that has restated a duration in some span. */
void tf_column_builder_finish (TfColumnBuilder *builder);
