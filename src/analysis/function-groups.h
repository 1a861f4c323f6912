/* Sorts the functions of a view by their module, or by their source file. */

#pragma once

#include "query/view.h"

typedef enum {
  TF_GROUPING_NONE,
  TF_GROUPING_MODULE,
  TF_GROUPING_FILE,
} TfGrouping;

typedef struct {
  TfGrouping grouping;
  TfFunctions names;     /* of the groups, which have no module */
  uint32_t *of_function; /* the group of each function of the shape */
  TfIds heaviest;        /* for each group, the function of its heaviest frame */
} TfFunctionGroups;

/* @view is upright. By file, this may read debug information. */
TfFunctionGroups *tf_function_groups_new (const TfView *view, TfGrouping grouping);
void tf_function_groups_free (TfFunctionGroups *groups);

/* "Module", translated. */
const char *tf_grouping_get_title (TfGrouping grouping);
