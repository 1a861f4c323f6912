/* Finds the ids in names, so that `GET /products/123` and `GET /products/124` both become
 * `GET /products/{id}`. docs/attributes.md states the rules. */

#pragma once

#include "base/names.h"

typedef struct {
  const char *text;
  uint32_t group; /* only names of one group are compared, such as those of one service */
  size_t n_uses;
} TfUsedName;

typedef TF_VECTOR (TfUsedName) TfUsedNames;

/* Replaces the text of each of @names. The new texts belong to @storage. */
void tf_merge_ids (TfUsedNames *names, TfNames *storage);
