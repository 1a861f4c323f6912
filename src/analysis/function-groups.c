#include "analysis/function-groups.h"

#include "query/strip-names.h"

/* Returns the source file of each function of the shape, or an empty text. The caller frees the
 * list. */
static TfText *
find_files (const TfShape *shape)
{
  const TfRecording *recording = shape->recording;
  TfText *files = g_new0 (TfText, tf_functions_get_count (shape->functions) + 1);

  for (uint32_t i = 0; i < tf_functions_get_count (&recording->functions); i++)
    {
      const TfFunction *function = tf_functions_get (&recording->functions, i);

      files[tf_shape_get_renamed (shape, i)] = function->file != NULL
                                                   ? tf_text (function->file)
                                                   : tf_name_find_line (function->name).file;
    }

  for (uint32_t i = 0; i < recording->lined_frames.keys.length; i++)
    {
      uint32_t frame = TF_FRAME_HAS_LINE | i;
      TfText *file =
          &files[tf_shape_get_renamed (shape, tf_recording_get_frame_function (recording, frame))];
      const char *found = file->length == 0 ? tf_shape_locate (shape, frame).file : NULL;

      if (found != NULL)
        *file = tf_text (found);
    }
  return files;
}

static bool
is_heavier (const TfWeights *weights, uint32_t node, uint32_t rival)
{
  if (weights->self[node] != weights->self[rival])
    return weights->self[node] > weights->self[rival];
  return weights->total[node] > weights->total[rival];
}

static void
find_heaviest (TfFunctionGroups *groups, const TfView *view)
{
  const TfTree *tree = view->shape->tree;
  uint32_t n_groups = tf_functions_get_count (&groups->names);
  g_autofree uint32_t *nodes = tf_ids_new_unset (n_groups + 1);

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (tree); node++)
    {
      uint32_t *rival = &nodes[groups->of_function[tf_tree_get_key (tree, node)]];

      if (*rival == TF_NONE || is_heavier (view->other.weights, node, *rival))
        *rival = node;
    }
  for (uint32_t i = 0; i < n_groups; i++)
    tf_vector_push (&groups->heaviest,
                    nodes[i] != TF_NONE ? tf_tree_get_key (tree, nodes[i]) : TF_NONE);
}

TfFunctionGroups *
tf_function_groups_new (const TfView *view, TfGrouping grouping)
{
  const TfFunctions *functions = view->shape->functions;
  TfFunctionGroups *groups = g_new0 (TfFunctionGroups, 1);
  g_autofree TfText *files = grouping == TF_GROUPING_FILE ? find_files (view->shape) : NULL;
  const char *unknown = files != NULL ? _ ("Unknown file") : _ ("Unknown module");

  groups->grouping = grouping;
  groups->of_function = g_new0 (uint32_t, tf_functions_get_count (functions) + 1);
  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    {
      TfText name = files != NULL ? files[i] : tf_functions_get (functions, i)->module;

      groups->of_function[i] = tf_functions_add (&groups->names,
                                                 name.length > 0 ? name : tf_text (unknown),
                                                 TF_TEXT (""));
    }
  find_heaviest (groups, view);
  return groups;
}

void
tf_function_groups_free (TfFunctionGroups *groups)
{
  tf_functions_clear (&groups->names);
  g_free (groups->of_function);
  tf_ids_clear (&groups->heaviest);
  g_free (groups);
}

const char *
tf_grouping_get_title (TfGrouping grouping)
{
  if (grouping == TF_GROUPING_MODULE)
    return _ ("Module");
  return grouping == TF_GROUPING_FILE ? _ ("Source File") : _ ("Function");
}
