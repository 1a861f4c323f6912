#include "frame-text.h"

#include "query/quantity.h"
#include "widgets.h"

char *
tf_frame_get_name (const TfView *view, uint32_t node)
{
  /* Translators: the root of the graph, which holds every stack. */
  return tf_text_abridge (node != TF_ROOT ? tf_shape_get_function (view->shape, node)->name.data
                                          : C_ ("frame", "All"));
}

char *
tf_frame_get_origin (const TfView *view, uint32_t node)
{
  const TfFunction *function;

  if (node == TF_ROOT)
    return g_strdup ("");
  function = tf_shape_get_function (view->shape, node);
  return tf_text_abridge (function->module.length == 0 && function->file != NULL
                              ? function->file
                              : function->module.data);
}

static char *
format_weight (const TfView *view, int64_t weight)
{
  g_autofree char *amount = tf_format_amount (tf_weights_get_amount (view->other.weights, weight),
                                              tf_view_get_metric (view));
  g_autofree char *share = tf_format_percent (tf_weights_get_share (view->other.weights, weight));

  /* Translators: an amount and its share of the whole graph, as in “126 ms (39.0% of all)”. */
  return weight > 0 ? g_strdup_printf (_ ("%s (%s of all)"), amount, share)
                    : g_steal_pointer (&amount);
}

char *
tf_frame_describe_weights (const TfView *view, uint32_t node, const char *separator)
{
  g_autofree char *total = format_weight (view, view->other.weights->total[node]);
  g_autofree char *self = format_weight (view, view->other.weights->self[node]);
  GString *text = g_string_new (NULL);

  /* Translators: the weight of a frame and all that it calls. */
  g_string_append_printf (text, _ ("Total %s"), total);
  if (node != TF_ROOT)
    /* Translators: the weight of a frame without what it calls. */
    g_string_append_printf (g_string_append (text, separator), _ ("Self %s"), self);
  return g_string_free (text, FALSE);
}
