/* A table of functions, templates or headers: filtered, sorted, and ready to show. Shared by
 * reference. */

#pragma once

#include "analysis/function-groups.h"
#include "analysis/noise.h"
#include "analysis/search.h"

typedef enum {
  TF_LIST_FUNCTIONS,
  TF_LIST_TEMPLATES,
  TF_LIST_HEADERS,
} TfListKind;

typedef enum {
  TF_COLUMN_NAME,
  TF_COLUMN_MODULE,
  TF_COLUMN_COUNT,
  TF_COLUMN_BASE_SELF,
  TF_COLUMN_SELF,
  TF_COLUMN_BASE_TOTAL,
  TF_COLUMN_TOTAL,
  TF_COLUMN_CHANGE,
  TF_N_COLUMNS,
} TfColumn;

typedef struct {
  TfListKind kind;
  TfColumn sort_column;
  bool is_descending;
  TfBasis basis;       /* of the change */
  TfGrouping grouping; /* of functions */

  /* Borrowed, and each may be NULL. */
  const char *filter;          /* plain text that a name must contain */
  const TfSearch *search;      /* that a function must match */
  const char *const *expanded; /* the templates whose instantiations follow them */
} TfListSettings;

typedef struct {
  uint32_t index; /* of the function, the group or the cost */
  bool is_instantiation;
  bool is_expanded;
} TfListRow;

typedef struct {
  TfView *view;
  TfListKind kind;
  TfBasis basis;
  TF_VECTOR (TfListRow) rows;
  bool has_modules;
  TfFunctionGroups *groups; /* what the rows are, unless they are single functions */

  TfTemplates *templates; /* or for functions, their weights on each side */
  GBytes *sums;
  GBytes *base_sums;
} TfListing;

/* Reuses what it can of @previous, which may be NULL. */
TfListing *tf_listing_new (TfView *view, TfListSettings settings, const TfListing *previous);
TfListing *tf_listing_ref (TfListing *listing);
void tf_listing_unref (TfListing *listing);

bool tf_listing_has_column (const TfListing *listing, TfColumn column);

/* Translated. */
const char *tf_listing_get_title (const TfListing *listing, TfColumn column);

/* For the name and the module. */
const char *tf_listing_get_text (const TfListing *listing, TfListRow row, TfColumn column);

/* For the other columns: the count, or the amount in the metric's unit; and its share of all. */
double tf_listing_get_amount (const TfListing *listing, TfListRow row, TfColumn column);
double tf_listing_get_share (const TfListing *listing, TfListRow row, TfColumn column);

/* The amount that those are shares of. */
double tf_listing_get_whole (const TfListing *listing, TfColumn column);

/* Of a row of functions: that function, or the one with the most self weight in its group. */
const TfFunction *tf_listing_get_function (const TfListing *listing, TfListRow row);

/* The position of the row that counts @function, which may be of another view; or TF_NONE. */
uint32_t tf_listing_find_function (const TfListing *listing, const TfFunction *function);

/* Of a row of templates or headers. */
TfCostKind tf_listing_get_cost_kind (const TfListing *listing, TfListRow row);
const TfCost *tf_listing_get_cost (const TfListing *listing, TfListRow row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfListing, tf_listing_unref)
