/* What the window often asks of a scene, so that widgets need not know how its stages are linked.
 * In a comparison, the answers are those of side B. */

#pragma once

#include "render/color.h"
#include "render/scene.h"

static inline bool
tf_scene_is_comparison (const TfScene *scene)
{
  return scene->view->is_comparison;
}

/* These may be older than the view state's, while the next scene is being built. */
static inline const TfOptions *
tf_scene_get_options (const TfScene *scene)
{
  return scene->view->options;
}

/* The recording as it was loaded. */
static inline TfRecording *
tf_scene_get_input (const TfScene *scene)
{
  return scene->view->profile->input;
}

/* The recording that is weighed, which may be made of the input and a base. */
static inline TfRecording *
tf_scene_get_recording (const TfScene *scene)
{
  return scene->view->recording;
}

static inline const TfShape *
tf_scene_get_shape (const TfScene *scene)
{
  return scene->view->shape;
}

static inline const TfTree *
tf_scene_get_tree (const TfScene *scene)
{
  return scene->view->shape->tree;
}

static inline const TfWeights *
tf_scene_get_weights (const TfScene *scene, TfPart part)
{
  return scene->arrangements[part]->weights;
}

/* The id in this scene of a @function of any scene, or TF_NONE. */
static inline uint32_t
tf_scene_find_function (const TfScene *scene, const TfFunction *function)
{
  return tf_functions_find (scene->view->shape->functions, function->name, function->module);
}

static inline uint32_t
tf_scene_get_metric_id (const TfScene *scene)
{
  return scene->view->other.selection->metric;
}

static inline const TfRanking *
tf_scene_get_ranking (const TfScene *scene)
{
  return scene->view->other.ranking;
}

/* Whether there are enough units to take percentiles of. */
static inline bool
tf_scene_has_several_units (const TfScene *scene)
{
  return tf_scene_get_ranking (scene)->n_units > 1;
}

static inline TfUnitRule
tf_scene_get_unit_rule (const TfScene *scene)
{
  return tf_scene_get_ranking (scene)->rule;
}

/* Whether it compares two bands of the same units, such as P50 and P99. */
static inline bool
tf_scene_compares_bands (const TfScene *scene)
{
  return scene->view->is_comparison && tf_view_has_one_ranking (scene->view);
}

/* Whether side B is no cause for alarm, and so is not red. */
static inline bool
tf_scene_is_calm (const TfScene *scene)
{
  return !scene->view->is_comparison || scene->difference.is_calm;
}

static inline TfColor
tf_scene_get_other_color (const TfScene *scene)
{
  return tf_scene_is_calm (scene) ? TF_COLOR_CALM_SIDE : TF_COLOR_OTHER_SIDE;
}

static inline bool
tf_scene_has_source_lines (const TfScene *scene)
{
  return scene->has_lines_in_names || tf_recording_has_lines (scene->view->recording);
}

static inline bool
tf_scene_has_instructions (const TfScene *scene)
{
  return scene->view->recording->sites.length > 0;
}
