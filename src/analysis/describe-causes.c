/* The gap between two sides, and its causes, in words. */

#include "analysis/describe.h"

#include "model/quantity.h"
#include "query/strip-names.h"

#include <math.h>

char *
tf_describe_gap (const TfView *view, const TfExplanation *explanation)
{
  double base = tf_weights_get_amount (view->base.weights, view->base.weights->total[TF_ROOT]);
  g_autofree char *gap = tf_format_amount (fabs (explanation->gap), tf_view_get_metric (view));
  g_autofree char *ratio = tf_format_decimals (base > 0 ? (base + explanation->gap) / base : 0,
                                               base > 0 && explanation->gap >= base ? 1 : 2);

  if (explanation->causes.length == 0)
    return g_strdup (_ ("A and B do not differ."));
  if (explanation->gap == 0)
    return g_strdup (_ ("A and B weigh the same, in different places."));
  if (base == 0)
    return g_strdup_printf (_ ("B has %s, and A has nothing."), gap);
  /* Translators: an amount such as “2.38 s”, then a factor such as “4.4”. */
  return g_strdup_printf (explanation->gap > 0 ? _ ("B takes %s more than A: %s times as much.")
                                               : _ ("B takes %s less than A: %s times as much."),
                          gap, ratio);
}

/* Its nodes from the outermost caller on, also if the tree is inverted above its groups. */
static TfIds
get_calls (const TfView *view, const TfCause *cause)
{
  const TfShape *shape = view->shape;
  TfIds path = tf_tree_get_path (shape->tree, cause->node);
  size_t first = 0;

  if (!view->query->shape.inverts)
    return path;
  while (first < path.length &&
         tf_tree_get_key (shape->tree, path.items[first]) >= shape->first_group)
    first++;
  for (size_t end = path.length; first + 1 < end; first++, end--)
    {
      uint32_t node = path.items[first];

      path.items[first] = path.items[end - 1];
      path.items[end - 1] = node;
    }
  return path;
}

const char *
tf_describe_cause_name (const TfView *view, const TfCause *cause)
{
  g_auto (TfIds) calls = get_calls (view, cause);

  return cause->is_remainder
             ? _ ("Everything else")
             : tf_describe_node (view, calls.length > 0 ? *tf_vector_last (&calls) : TF_ROOT);
}

static void
append_affected (GString *text, const TfView *view, const TfExplanation *explanation,
                 const TfCause *cause)
{
  size_t n_units = tf_range_count (view->other.range);
  g_autofree char *affected = tf_format_number ((double) cause->n_affected);
  g_autofree char *count = tf_format_number ((double) n_units);
  g_autofree char *units = tf_describe_units (view->other.ranking->rule, n_units);

  if (view->other.ranking->rule.kind == TF_UNIT_REQUEST && explanation->gap > 0 &&
      view->other.band.from > 0)
    /* Translators: this continues the description of a cause. */
    g_string_append_printf (text,
                            tf_ngettext (", in %s of %s slow request",
                                         ", in %s of %s slow requests", n_units),
                            affected, count);
  else
    /* Translators: this continues the description of a cause, as in “, in 3 of 12 files”. */
    g_string_append_printf (text, _ (", in %s of %s"), affected, units);
}

char *
tf_describe_cause (const TfView *view, const TfExplanation *explanation, const TfCause *cause)
{
  g_autofree char *change = tf_describe_change (view,
                                                tf_amount_get_change (cause->base, cause->other));
  g_autofree char *share = tf_format_percent (fabs (cause->share));
  GString *text = g_string_new (NULL);

  /* Translators: a change such as “+2.35 s”, then a percentage. */
  if (explanation->gap == 0)
    g_string_printf (text, _ ("%s, %s of what moved"), change, share);
  else
    g_string_printf (text,
                     cause->share >= 0 ? _ ("%s, %s of the gap")
                                       : _ ("%s, which offsets %s of the gap"),
                     change, share);

  if (cause->n_callees > 1 && view->query->shape.inverts)
    /* Translators: this continues the description of a cause. */
    g_string_append_printf (text,
                            tf_ngettext (", spread over %u caller", ", spread over %u callers",
                                         cause->n_callees),
                            cause->n_callees);
  else if (cause->n_callees > 1)
    /* Translators: this continues the description of a cause. */
    g_string_append_printf (text,
                            tf_ngettext (", spread over %u callee", ", spread over %u callees",
                                         cause->n_callees),
                            cause->n_callees);
  if (tf_range_count (view->other.range) > 1 && !cause->is_remainder)
    append_affected (text, view, explanation, cause);
  return g_string_free (text, FALSE);
}

char *
tf_describe_callers (const TfView *view, const TfCause *cause, size_t max_callers)
{
  g_auto (TfIds) path = get_calls (view, cause);
  size_t count = path.length > 0 ? path.length - 1 : 0;
  g_autoptr (GString) callers = g_string_new (count > max_callers ? "…" : "");
  g_autoptr (GString) name = g_string_new (NULL);

  if (count == 0 || cause->is_remainder)
    return g_strdup ("");
  for (size_t i = count - MIN (count, max_callers); i < count; i++)
    {
      tf_strip_templates (name, tf_shape_get_function (view->shape, path.items[i])->name, "<…>");
      g_string_append_printf (callers, "%s%s", callers->len > 0 ? " › " : "", name->str);
    }
  /* Translators: %s lists the callers of a function. */
  return g_strdup_printf (_ ("under %s"), callers->str);
}
