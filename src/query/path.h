/* A place in the call tree, named by its functions. Unlike a node, it means something in every
 * shape, so zoom and selection survive filters and reloads. Paths are GBytes; NULL is the root. */

#pragma once

#include "query/children.h"
#include "query/weights.h"

GBytes *tf_path_new (const TfShape *shape, uint32_t node);

/* Returns the deepest node along @path that has weight. Steps that the shape lacks, such as hidden
 * frames, are passed over, and template arguments may differ. Sets @is_exact if the last step was
 * found. */
uint32_t tf_path_resolve (GBytes *path, const TfShape *shape, const TfChildren *children,
                          const TfWeights *weights, bool *is_exact);

/* The path of one step. */
GBytes *tf_path_new_for_function (const TfFunction *function);

/* A path as the name and the module of each step in turn, and back. The caller frees the list. */
GStrv tf_path_to_names (GBytes *path);
GBytes *tf_path_new_for_names (const char *const *names);

/* The function of a path of one step; or else the first of that name in any module; or TF_NONE. */
uint32_t tf_path_find_function (GBytes *path, const TfFunctions *functions);

/* The id of each step, or TF_NONE. The caller clears them. */
TfIds tf_path_find_functions (GBytes *path, const TfFunctions *functions);

bool tf_path_equal (GBytes *a, GBytes *b);

/* Returns the names from the root to @node with @separator between them, for the caller to free. */
char *tf_path_to_text (const TfShape *shape, uint32_t node, const char *separator);
