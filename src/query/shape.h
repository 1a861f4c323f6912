/* The call tree after the shape options: its topology, keyed on functions, and the node that each
 * sample lands on. It holds no weights, so one shape serves every selection. Shared by reference.
 */

#pragma once

#include "query/profile.h"

typedef struct TfShape TfShape;

struct TfShape {
  /* Where no option changes them, these are the recording's own. */
  const TfFunctions *functions;
  const TfTree *tree;

  /* The root frame that takes the weight of those that --min-percent cuts, or TF_NONE. */
  uint32_t other_node;

  /* With --group, the functions from this one on stand for the groups. Else TF_NONE. */
  uint32_t first_group;

  TfRecording *recording;
  uint32_t *node_of_sample; /* NULL if each sample's node is its stack */
  uint32_t *renamed;        /* for each function of the recording; NULL if they are its own */
  TfFunctions own_functions;
  TfTree own_tree;

  /* For a shape that is made of another, whose functions it has. */
  TfShape *parent;
  const TfFunction *subject; /* what the root stands for, if it is one function */
  bool is_inverted;
};

TfShape *tf_shape_new (const TfProfile *profile, const TfShapeQuery *query,
                       GCancellable *cancellable, GError **error);

/* Starts with an empty tree of its own. */
TfShape *tf_shape_new_derived (TfShape *parent);

TfShape *tf_shape_ref (TfShape *shape);
void tf_shape_unref (TfShape *shape);

/* Like tf_recording_locate(). But the source file of a base's function is taken to be that of the
 * function that it matches, which lies in another folder. */
TfSourcePosition tf_shape_locate (const TfShape *shape, uint32_t frame);

/* TF_NONE if --focus drops the sample. */
static inline uint32_t
tf_shape_get_node (const TfShape *shape, uint32_t sample)
{
  return shape->node_of_sample != NULL ? shape->node_of_sample[sample]
                                       : shape->recording->samples.items[sample].stack;
}

/* What a function of the recording has become. */
static inline uint32_t
tf_shape_get_renamed (const TfShape *shape, uint32_t function)
{
  if (shape->parent != NULL)
    shape = shape->parent;
  return shape->renamed != NULL ? shape->renamed[function] : function;
}

/* @node is not the root. */
static inline const TfFunction *
tf_shape_get_function (const TfShape *shape, uint32_t node)
{
  return tf_functions_get (shape->functions, tf_tree_get_key (shape->tree, node));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfShape, tf_shape_unref)
