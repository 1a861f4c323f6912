/* The causes of a gap in words. */

#include "analysis/describe.h"

#include "model/quantity.h"
#include "model/wait-frames.h"
#include "query/code-kind.h"
#include "query/strip-names.h"

#include <math.h>

#define MAX_NAMES_OF_CHANCE 3

/* Changes that cancel out leave less than this share of their sides. */
#define ROUNDING_ERROR 1e-12

/* The number of calls is worth a mention if it has changed by this factor. */
#define MIN_CHANGE_OF_CALLS 1.25

/* Every wait ends in the same functions of the kernel, and so does every waking. What tells one
 * from another is the program's last function before it, its state, and its waker. */
static void
shorten_wait (const TfShape *shape, TfIds *path)
{
  size_t n_kept = 0;

  for (size_t i = 0; i < path->length; i++)
    {
      const TfFunction *function = tf_shape_get_function (shape, path->items[i]);
      bool has_waker = i + 1 < path->length &&
                       tf_function_names_waker (tf_shape_get_function (shape, path->items[i + 1]));

      if (tf_function_is_waiting (function) || tf_function_is_runnable (function))
        {
          n_kept = n_kept > 0 ? n_kept : i;
          path->items[n_kept++] = path->items[i];
          if (has_waker)
            path->items[n_kept++] = path->items[i + 1];
          path->length = n_kept;
        }
      else if (!tf_function_is_system (function))
        n_kept = i + 1;
    }
}

/* Its nodes from the outermost caller on, also if the tree is inverted above its groups. */
static TfIds
get_calls (const TfView *view, const TfCause *cause)
{
  const TfShape *shape = view->shape;
  TfIds path = tf_tree_get_path (shape->tree, cause->node);
  size_t first = 0;

  if (!view->query->shape.inverts)
    {
      shorten_wait (shape, &path);
      return path;
    }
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

  if (cause->is_remainder)
    return _ ("Everything else");
  if (calls.length == 0 && view->shape->subject == NULL)
    return _ ("A little in many places");
  return tf_describe_node (view, calls.length > 0 ? *tf_vector_last (&calls) : TF_ROOT);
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

/* A share of a gap that may itself be chance means nothing. */
static char *
describe_share (const TfView *view, const TfExplanation *explanation, double base, double other,
                double share)
{
  g_autofree char *change = tf_describe_change (view, tf_amount_get_change (base, other));
  g_autofree char *percent = tf_format_percent (fabs (share));
  g_autofree char *before = tf_format_amount (base, tf_view_get_metric (view));

  if (explanation->gap_certainty == TF_CHANGE_WITHIN_NOISE || (explanation->gap == 0 && share == 0))
    /* Translators: a change such as “+2.35 s”, then an amount. */
    return g_strdup_printf (_ ("%s, from %s in A"), change, before);
  /* Translators: a change such as “+2.35 s”, then a percentage. */
  if (explanation->gap == 0)
    return g_strdup_printf (_ ("%s, %s of what moved"), change, percent);
  if (share > 1.005)
    return g_strdup_printf (_ ("%s, more than the whole gap"), change);
  if (share < -1)
    return g_strdup_printf (_ ("%s, against the direction of the gap"), change);
  return g_strdup_printf (share >= 0 ? _ ("%s, %s of the gap")
                                     : _ ("%s, which offsets %s of the gap"),
                          change, percent);
}

char *
tf_describe_cause (const TfView *view, const TfExplanation *explanation, const TfCause *cause)
{
  g_autofree char *share = describe_share (view, explanation, cause->base, cause->other,
                                           cause->share);
  GString *text = g_string_new (share);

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

  /* Nobody counts slices of time as they count requests or files. */
  if (tf_range_count (view->other.range) > 1 && !cause->is_remainder &&
      view->other.ranking->rule.kind != TF_UNIT_SLICE)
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

/* If the sides may not differ at all, a name would only start a search for nothing. */
char *
tf_describe_chance (const TfView *view, const TfExplanation *explanation)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;
  g_autofree char *change = NULL;
  bool has_remainder = false;
  size_t count = 0;
  double sum = 0;
  double size = 0;

  for (size_t i = 0; i < explanation->causes.length; i++)
    {
      const TfCause *cause = &explanation->causes.items[i];

      if (!tf_cause_may_be_chance (cause))
        continue;
      count++;
      has_remainder |= cause->is_remainder;
      sum += cause->other - cause->base;
      size += cause->other + cause->base;
      if (names->len < MAX_NAMES_OF_CHANCE && !cause->is_remainder && cause->share > 0 &&
          explanation->gap_certainty != TF_CHANGE_WITHIN_NOISE)
        g_ptr_array_add (names, (void *) tf_describe_cause_name (view, cause));
    }
  if (count == 0)
    return NULL;

  list = tf_format_list (names);
  change = tf_describe_change (view, fabs (sum) > ROUNDING_ERROR * size ? sum : 0);
  if (count == 1 && has_remainder)
    /* Translators: %s is a change such as “+2 ms”. */
    return g_strdup_printf (_ ("Everything else is %s, which may be chance."), change);
  if (names->len == 0)
    /* Translators: %s is a change such as “+2 ms”. */
    return g_strdup_printf (tf_ngettext ("%zu change may be chance: %s.",
                                         "%zu changes may be chance: %s together.", count),
                            count, change);
  /* Translators: a change such as “+2 ms”, then a list of functions. */
  return g_strdup_printf (tf_ngettext ("%zu change may be chance: %s, in %s.",
                                       "%zu changes may be chance: %s together, most of all in %s.",
                                       count),
                          count, change, list);
}

char *
tf_describe_scattered (const TfView *view, const TfExplanation *explanation,
                       const TfScatteredFunction *function)
{
  double share = explanation->gap != 0 ? (function->other - function->base) / explanation->gap : 0;
  g_autofree char *change = describe_share (view, explanation, function->base, function->other,
                                            share);

  /* Translators: a function, then a change such as “+2 ms, 80% of the gap”. */
  return g_strdup_printf (tf_ngettext ("%s, over %u call path: %s", "%s, over %u call paths: %s",
                                       function->n_paths),
                          tf_describe_node (view, function->heaviest_node), function->n_paths,
                          change);
}

char *
tf_describe_calls (TfCallCount count)
{
  g_autofree char *base = tf_format_decimals (count.base, count.base < 10 ? 1 : 0);
  g_autofree char *other = tf_format_decimals (count.other, count.other < 10 ? 1 : 0);

  if (!count.is_known ||
      MAX (count.base, count.other) < MIN_CHANGE_OF_CALLS * MIN (count.base, count.other) ||
      g_str_equal (base, other))
    return NULL;
  /* Translators: two mean numbers of calls. */
  return g_strdup_printf (_ ("calls: %s in B, against %s in A"), other, base);
}

char *
tf_describe_mix_change (TfMixChange change)
{
  g_autofree char *base = tf_format_percent (change.base_share);
  g_autofree char *other = tf_format_percent (change.other_share);

  /* Translators: an endpoint, then two percentages. */
  return g_strdup_printf (_ ("A and B hold different endpoints: %s is %s of B and %s of A."),
                          change.endpoint->name.data, other, base);
}
