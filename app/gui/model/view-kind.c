#include "gui/model/view-kind.h"

#include "options/values.h"

static const char *const names[TF_N_LOOKS + 1] = {
  [TF_LOOK_GRAPH] = "graph",
  [TF_LOOK_COMPARE] = "compare",
  [TF_LOOK_CALLERS] = "callers",
  [TF_LOOK_TIMELINE] = "timeline",
};

const char *
tf_look_get_name (TfLook look)
{
  return names[look];
}

bool
tf_look_parse (const char *name, TfLook *look, GError **error)
{
  g_autofree char *choices = g_strjoinv (", ", (char **) names);

  for (*look = 0; *look < TF_N_LOOKS; ++*look)
    if (g_str_equal (names[*look], name))
      return true;
  return tf_parse_choice (name, choices, error);
}
