/* Frames and their weights in words. */

#include "analysis/describe.h"

#include "model/quantity.h"

#include <math.h>

const char *
tf_describe_node (const TfView *view, uint32_t node)
{
  if (node == TF_ROOT && view->shape->subject != NULL)
    return view->shape->subject->name.data;
  /* Translators: the root of the graph, which holds every stack. */
  return node != TF_ROOT ? tf_shape_get_function (view->shape, node)->name.data
                         : C_ ("frame", "All");
}

static TfCaption
make_caption (const TfFunction *function, char *amounts)
{
  return (TfCaption){ .name = function->name.data,
                      .origin = function->module.length == 0 && function->file != NULL
                                    ? function->file
                                    : function->module.data,
                      .amounts = amounts };
}

TfCaption
tf_describe_frame (const TfView *view, uint32_t node, const char *separator)
{
  const TfFunction *function = node != TF_ROOT ? tf_shape_get_function (view->shape, node)
                                               : view->shape->subject;
  char *amounts = tf_describe_weights (view, node, separator);

  return function != NULL ? make_caption (function, amounts)
                          : (TfCaption){ .name = tf_describe_node (view, node),
                                         .origin = "",
                                         .amounts = amounts };
}

char *
tf_describe_wait (const TfTimeline *timeline, uint32_t block)
{
  const TfSpanRow *row = &timeline->spans.items[block];
  g_autofree char *duration = tf_format_duration ((double) tf_timeline_get_wait (timeline, block));

  if (row->role == TF_SPAN_NOT_AWAITED)
    return g_strdup (_ ("The request did not wait for it"));
  if (row->role == TF_SPAN_BESIDE_PATH)
    return g_strdup (_ ("Not on the critical path"));
  return g_strdup_printf (_ ("%s on the critical path"), duration);
}

static void
append_span (GString *text, const TfTimeline *timeline, uint32_t block, const char *separator)
{
  const TfSpanRow *row = &timeline->spans.items[block];
  g_autofree char *wait = tf_describe_wait (timeline, block);

  g_string_append_printf (text, "%s%s", separator, wait);
  if (row->first_equal != TF_NONE)
    {
      uint32_t count = timeline->spans.items[row->first_equal].n_equal;

      g_string_append (text, separator);
      g_string_append_printf (text,
                              tf_ngettext ("One of %u equal call", "One of %u equal calls", count),
                              count);
    }
  if (row->span->status == TF_STATUS_ERROR)
    g_string_append_printf (text, "%s%s", separator, _ ("Failed"));
}

TfCaption
tf_describe_block (const TfTimeline *timeline, uint32_t block, const char *separator)
{
  const TfBlock *found = &timeline->blocks[block];
  g_autofree char *duration = tf_format_duration ((double) (found->end - found->start));
  g_autofree char *time = tf_describe_time ((TfTimeRange){ found->start, found->end });
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Lasts %s"), duration);
  g_string_append_printf (text, "%s%s", separator, time);
  if (timeline->is_waterfall)
    append_span (text, timeline, block, separator);
  return make_caption (tf_functions_get (timeline->view->shape->functions, found->function),
                       g_string_free (text, FALSE));
}

void
tf_caption_clear (TfCaption *caption)
{
  g_free (caption->amounts);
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
tf_describe_change (const TfView *view, double change)
{
  g_autofree char *amount = tf_format_amount (fabs (change), tf_view_get_metric (view));

  return g_strconcat (change < 0 ? "−" : "+", amount, NULL);
}

static char *
format_weights (const TfView *view, int64_t base_weight, int64_t other_weight)
{
  double base = tf_weights_get_amount (view->base.weights, base_weight);
  double other = tf_weights_get_amount (view->other.weights, other_weight);
  g_autofree char *a = tf_format_amount (base, tf_view_get_metric (view));
  g_autofree char *b = tf_format_amount (other, tf_view_get_metric (view));
  g_autofree char *change = tf_describe_change (view, tf_amount_get_change (base, other));

  if (base_weight == 0 && other_weight == 0)
    return g_steal_pointer (&a);
  if (base_weight == 0)
    return g_strdup_printf (_ ("%s, only in B"), b);
  if (other_weight == 0)
    return g_strdup_printf (_ ("%s, only in A"), a);
  /* Translators: the weights of the two sides, then the change, such as “+2.35 s”. */
  return g_strdup_printf (_ ("%s in A, %s in B (%s)"), a, b, change);
}

char *
tf_describe_weights (const TfView *view, uint32_t node, const char *separator)
{
  const TfWeights *base = view->base.weights;
  const TfWeights *other = view->other.weights;
  g_autofree char *total = view->is_comparison
                               ? format_weights (view, base->total[node], other->total[node])
                               : format_weight (view, other->total[node]);
  g_autofree char *self = view->is_comparison
                              ? format_weights (view, base->self[node], other->self[node])
                              : format_weight (view, other->self[node]);
  GString *text = g_string_new (NULL);

  /* Translators: the weight of a frame and all that it calls. */
  g_string_append_printf (text, _ ("Total %s"), total);
  if (view->shape->subject != NULL ? !view->shape->is_inverted : node != TF_ROOT)
    /* Translators: the weight of a frame without what it calls. */
    g_string_append_printf (g_string_append (text, separator), _ ("Self %s"), self);
  return g_string_free (text, FALSE);
}
