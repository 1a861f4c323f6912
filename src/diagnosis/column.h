/* One attribute of the requests of a table, and the tests that can be made of it: whether it has a
 * certain value, or lies above or below a bound. */

#pragma once

#include "diagnosis/request-table.h"

/* What attributes belong to: the spans of one operation, the roots of one service, or the resources
 * of one service. Only requests that have the holder are compared with each other, so an attribute
 * cannot simply restate that a call was made. */
typedef struct {
  uint32_t service; /* or TF_NONE */
  bool is_root;
  bool is_resource;
  TfIds rows;    /* of the requests that have it, ascending */
  TfIds n_spans; /* for each of those */
} TfHolder;

/* One of the distinct values of a column. */
typedef struct {
  const char *text; /* NULL unless it is common enough to be tested */
  double number;    /* or NAN */
  uint32_t n_entries;
  uint32_t stretch; /* how many of the column's bounds it lies above */
} TfLevel;

typedef struct {
  uint32_t row;
  uint32_t level;
} TfEntry;

/* The two neighbouring values that a bound lies between. */
typedef struct {
  double lower;
  double upper;
} TfBound;

typedef struct {
  const char *key; /* NULL for the start of the request */
  const TfHolder *holder;

  /* A request's value is that of its first span of the holder. In a column of any span, it has an
   * entry for each value that one of those spans has. */
  bool is_of_any_span;
  bool may_restate_duration;

  TF_VECTOR (TfEntry) entries; /* by row */
  TF_VECTOR (TfLevel) levels;
  TF_VECTOR (TfBound) bounds; /* ascending */
  size_t n_tested_levels;
} TfAttributeColumn;

typedef enum {
  TF_TEST_VALUE,
  TF_TEST_ABOVE,
  TF_TEST_BELOW,
} TfTestKind;

typedef struct {
  const TfAttributeColumn *column;
  TfTestKind kind;
  uint32_t index; /* of a level, or of a bound */
} TfAttributeTest;

bool tf_attribute_column_is_numeric (const TfAttributeColumn *column);

/* Puts bounds at every sixteenth of a numeric column, and closer together towards both ends. */
void tf_attribute_column_place_bounds (TfAttributeColumn *column);

/* The positions of the entries that lie in @rows. */
TfRankRange tf_attribute_column_find_entries (const TfAttributeColumn *column, TfRankRange rows);
void tf_attribute_column_clear (TfAttributeColumn *column);

/* The same among a holder's rows. */
TfRankRange tf_holder_find_rows (const TfHolder *holder, TfRankRange rows);

/* How many tests share their column's risk of a false alarm with @test. Values take one half of it,
 * and bounds the other. */
double tf_attribute_test_count_rivals (TfAttributeTest test);

static inline bool
tf_attribute_test_holds (TfAttributeTest test, TfEntry entry)
{
  if (test.kind == TF_TEST_VALUE)
    return entry.level == test.index;
  return (test.column->levels.items[entry.level].stretch > test.index) ==
         (test.kind == TF_TEST_ABOVE);
}
