/* Says where the slowest requests of an endpoint spend their extra time, with no claim that
 * anything is wrong. */

#pragma once

#include "diagnosis/request-table.h"

#define TF_MAX_TAIL_SHARES 3

typedef struct {
  const TfFunction *operation; /* the profile's */
  double added;                /* microseconds, with the links that lead to it */
  double share;                /* of all the extra time */
} TfTailShare;

/* The slowest 1%, or at least three requests, against the fastest half. */
typedef struct {
  uint32_t endpoint;
  size_t n_slowest;
  double ratio; /* of their mean to the median */
  TfTailShare shares[TF_MAX_TAIL_SHARES];
  size_t n_shares;
} TfOrdinaryTail;

TfOrdinaryTail tf_ordinary_tail_find (const TfRequestTable *table, uint32_t endpoint);
