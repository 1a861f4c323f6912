#include "gui/model/view-kind.h"

#include "options/values.h"

static const char *const names[TF_N_VIEW_KINDS + 1] = {
  [TF_VIEW_KIND_GRAPH] = "graph",
  [TF_VIEW_KIND_COMPARE] = "compare",
  [TF_VIEW_KIND_CALLERS] = "callers",
  [TF_VIEW_KIND_TIMELINE] = "timeline",
};

G_DEFINE_ENUM_TYPE (TfMode, tf_mode, G_DEFINE_ENUM_VALUE (TF_MODE_GRAPH, "graph"),
                    G_DEFINE_ENUM_VALUE (TF_MODE_CALLERS, "callers"),
                    G_DEFINE_ENUM_VALUE (TF_MODE_TIMELINE, "timeline"))

TfMode
tf_view_kind_get_mode (TfViewKind kind)
{
  if (kind == TF_VIEW_KIND_CALLERS)
    return TF_MODE_CALLERS;
  if (kind == TF_VIEW_KIND_TIMELINE)
    return TF_MODE_TIMELINE;
  return TF_MODE_GRAPH;
}

const char *
tf_view_kind_get_name (TfViewKind kind)
{
  g_return_val_if_fail (kind >= TF_VIEW_KIND_GRAPH && kind < TF_N_VIEW_KINDS, NULL);

  return names[kind];
}

bool
tf_view_kind_parse (const char *name, TfViewKind *kind, GError **error)
{
  g_autofree char *choices = g_strjoinv (", ", (char **) &names[TF_VIEW_KIND_GRAPH]);

  for (TfViewKind each = TF_VIEW_KIND_GRAPH; each < TF_N_VIEW_KINDS; each++)
    if (g_str_equal (names[each], name))
      {
        *kind = each;
        return true;
      }
  return tf_parse_choice (name, choices, error);
}
