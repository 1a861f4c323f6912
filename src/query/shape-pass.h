/* Each shape option is one pass that builds a new tree from the last and moves the samples over. */

#pragma once

#include "model/budget.h"
#include "query/shape.h"

typedef struct {
  TfShape *shape;
  const TfProfile *profile;
  const TfModuleMap *modules; /* NULL if there is nothing to match */
  const TfShapeQuery *query;
  GCancellable *cancellable;
  size_t n_samples;
  TfTree tree; /* the one being built */
  TfBudget budget;
} TfShapePass;

/* Returns the node of the new tree that stands for @parent, already in it, calling @key. */
typedef uint32_t (*TfShapeStep) (TfShapePass *pass, uint32_t parent, uint32_t key, void *data);

/* Adds a function that is in no input, such as `[hidden]`. */
uint32_t tf_shape_pass_add_function (TfShapePass *pass, const char *name);

/* Makes the tree that was built the shape's, and starts an empty one. */
void tf_shape_pass_adopt_tree (TfShapePass *pass);

/* A whole pass: builds the new tree by calling @step for each node, and adopts it. */
void tf_shape_pass_rewrite (TfShapePass *pass, TfShapeStep step, void *data);

/* Gives the samples whose stack became empty the one frame @name, or with NULL, drops them. */
void tf_shape_pass_move_emptied (TfShapePass *pass, const char *name);

/* The passes that go by the names and modules of functions, in shape-functions.c. */
bool tf_shape_pass_rename (TfShapePass *pass, GError **error);
bool tf_shape_pass_hide (TfShapePass *pass, GError **error);
bool tf_shape_pass_match (TfShapePass *pass, GError **error);
bool tf_shape_pass_focus (TfShapePass *pass, GError **error);

/* In shape-groups.c. */
bool tf_shape_pass_group (TfShapePass *pass, GError **error);
