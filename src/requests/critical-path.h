/* Finds the spans that a request actually waited for. The rules are those of Uber's CRISP, and by
 * default a few more for spans that touch and for coarse clocks. */

#pragma once

#include "requests/span-tree.h"

typedef struct {
  uint32_t node;
  uint32_t caller;   /* its parent's place on the path; TF_NONE for the root */
  int64_t exclusive; /* its duration less that of its children on the path, which may overlap a
                        little */
} TfPathStep;

/* Zeroed memory is an empty path, and one can be filled again and again. */
typedef struct {
  TF_VECTOR (TfPathStep) steps; /* each after its caller */
  TfIds children;
  TF_VECTOR (int64_t) edges;
} TfCriticalPath;

/* @tree is fitted beneath @root. */
void tf_critical_path_fill (TfCriticalPath *path, const TfSpanTree *tree, uint32_t root);

/* The same for only @node and those of its children that it waited for, the latest first. */
void tf_critical_path_fill_one_level (TfCriticalPath *path, const TfSpanTree *tree, uint32_t node);
void tf_critical_path_clear (TfCriticalPath *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfCriticalPath, tf_critical_path_clear)
