#include "analysis/describe.h"

#include "model/quantity.h"
#include "query/strip-names.h"

#include <math.h>

/* With fewer units than this, one odd unit decides what a band looks like. */
#define FEW_UNITS 5

const char *
tf_unit_kind_get_title (TfUnitKind kind)
{
  /* Translators: slices are stretches of time. */
  const char *const titles[] = {
    [TF_UNIT_REQUEST] = _ ("Requests"),
    [TF_UNIT_FILE] = _ ("Files"),
    [TF_UNIT_SLICE] = _ ("Slices"),
    [TF_UNIT_CALL] = _ ("Calls"),
  };

  return titles[kind];
}

char *
tf_describe_formats (const TfRecording *recording)
{
  g_autoptr (GPtrArray) formats = g_ptr_array_new ();

  for (size_t i = 0; i < recording->files.length; i++)
    g_ptr_array_add (formats, (void *) recording->files.items[i].format);
  return tf_format_list (formats);
}

char *
tf_describe_time (TfTimeRange range)
{
  /* With two digits more than it takes to tell the ends apart. */
  int decimals = (int) CLAMP (11 - floor (log10 ((double) MAX (range.to - range.from, 1))), 0, 9);
  g_autofree char *from = tf_format_decimals ((double) range.from / 1e9, decimals);
  g_autofree char *to = tf_format_decimals ((double) range.to / 1e9, decimals);

  /* Translators: a stretch of time in seconds, as in “0.1–0.25 s”. */
  return g_strdup_printf (_ ("%s–%s s"), from, to);
}

char *
tf_describe_unit (const TfView *view, const TfRanking *ranking, size_t rank)
{
  return tf_unit_kind_is_stretch (ranking->rule.kind)
             ? tf_describe_time (tf_ranking_get_time (ranking, rank))
             : tf_ranking_name_unit (ranking, view->recording, rank);
}

static char *
format_edge (uint32_t edge)
{
  return tf_format_decimals ((double) edge / TF_BAND_PERCENT, TF_BAND_DECIMALS);
}

static char *
describe_start (TfUnitKind kind, const char *edge)
{
  /* Translators: both %s are the same number, as in “Up to P50 · fastest 50%”. */
  if (kind == TF_UNIT_REQUEST || kind == TF_UNIT_CALL)
    return g_strdup_printf (_ ("Up to P%s · fastest %s%%"), edge, edge);
  if (kind == TF_UNIT_FILE)
    return g_strdup_printf (_ ("Up to P%s · lightest %s%%"), edge, edge);
  return g_strdup_printf (_ ("Up to P%s · quietest %s%%"), edge, edge);
}

static char *
describe_tail (TfUnitKind kind, const char *edge, const char *width)
{
  /* Translators: as in “Beyond P99 · slowest 1%”. */
  if (kind == TF_UNIT_REQUEST || kind == TF_UNIT_CALL)
    return g_strdup_printf (_ ("Beyond P%s · slowest %s%%"), edge, width);
  if (kind == TF_UNIT_FILE)
    return g_strdup_printf (_ ("Beyond P%s · heaviest %s%%"), edge, width);
  return g_strdup_printf (_ ("Beyond P%s · busiest %s%%"), edge, width);
}

/* NULL for all units. */
static char *
describe_band (const TfSide *side)
{
  TfBand band = tf_side_get_shown_band (side);
  g_autofree char *from = format_edge (band.from);
  g_autofree char *to = format_edge (band.to);
  g_autofree char *width = format_edge (band.to - band.from);

  if (band.from == 0)
    return band.to < TF_BAND_END ? describe_start (side->ranking->rule.kind, to) : NULL;
  if (band.to == TF_BAND_END)
    return describe_tail (side->ranking->rule.kind, from, width);
  return g_strdup_printf (_ ("From P%s to P%s"), from, to);
}

/* The last name of @path, with as many of its folders as it takes to tell it from @other. */
static char *
get_distinct_ending (const char *path, const char *other)
{
  g_autofree char *whole_other = g_strconcat ("/", other, NULL);
  g_autofree char *whole = g_strconcat ("/", path, NULL);
  const char *slash = strrchr (whole, '/');

  while (slash > whole && !g_str_equal (path, other) && g_str_has_suffix (whole_other, slash))
    slash = memrchr (whole, '/', (size_t) (slash - whole));
  return tf_text_repair (tf_text (slash + 1));
}

static const char *
get_file_name (const TfView *view, const TfSide *side)
{
  return view->recording->files.items[side->selection->extent.first_file].name;
}

/* What tells the side's input from the other's; NULL if they have the same. */
static char *
describe_input (const TfView *view, const TfSide *side)
{
  const TfExtent *extent = &side->selection->extent;
  const char *base_name = tf_options_get (view->options, TF_OPTION_BASE_INPUT);
  guint n_more = extent->end_file - extent->first_file - 1;
  const char *own = get_file_name (view, side);
  const char *other;
  g_autofree char *name = NULL;

  if (tf_view_has_one_ranking (view))
    return NULL;
  if (view->profile->base_input == NULL &&
      view->query->base.selection.time_option != view->query->other.selection.time_option)
    return tf_describe_time (tf_selection_get_time (side->selection));
  if (view->profile->base_input == NULL)
    return g_strdup (view->recording->metrics.items[side->selection->metric].name);

  /* A snapshot has the files of what it was taken from, and a name of its own. */
  other = get_file_name (view, side == &view->base ? &view->other : &view->base);
  if (extent->first_file > 0 && base_name != NULL && g_str_equal (own, other))
    return get_distinct_ending (base_name, other);
  name = get_distinct_ending (own, other);
  return n_more > 0 ? g_strdup_printf (tf_ngettext ("%s and %u more", "%s and %u more", n_more),
                                       name, n_more)
                    : g_steal_pointer (&name);
}

char *
tf_describe_side (const TfView *view, const TfSide *side)
{
  bool is_one_unit = side == &view->other && view->query->other.only != NULL &&
                     tf_range_count (side->range) == 1;
  g_autofree char *part = is_one_unit ? tf_describe_unit (view, side->ranking, side->range.first)
                                      : describe_band (side);
  g_autofree char *input = describe_input (view, side);

  if (part != NULL && input != NULL)
    return g_strdup_printf ("%s · %s", input, part);
  if (part == NULL && input == NULL)
    return g_strdup (C_ ("band", "All"));
  return part != NULL ? g_steal_pointer (&part) : g_steal_pointer (&input);
}

static char *
format_total (const TfView *view, const TfSide *side)
{
  return tf_metric_format (&view->recording->metrics.items[side->selection->metric],
                           side->weights->total[TF_ROOT]);
}

char *
tf_describe_side_size (const TfView *view, const TfSide *side)
{
  g_autofree char *units = tf_describe_units (side->ranking->rule, tf_range_count (side->range));
  g_autofree char *mean =
      tf_format_amount (tf_view_get_mean (view, side),
                        &view->recording->metrics.items[side->selection->metric]);

  if (side->ranking->rule.kind == TF_UNIT_SLICE && view->normalization != TF_NORMALIZE_MEAN &&
      !tf_view_has_one_ranking (view) && tf_side_is_whole (side))
    return format_total (view, side);
  if (side->ranking->n_units == 1)
    return g_steal_pointer (&mean);
  if (tf_range_count (side->range) == 1)
    return g_strdup_printf ("%s · %s", units, mean);
  /* Translators: as in “160 requests · mean 701 ms”. */
  return g_strdup_printf (_ ("%s · mean %s"), units, mean);
}

char *
tf_describe_side_caveat (const TfView *view, const TfSide *side)
{
  g_autofree char *units = tf_describe_units (side->ranking->rule, tf_range_count (side->range));
  g_autofree char *band = tf_band_format (side->band);

  if (side == &view->other && view->query->other.only != NULL)
    return NULL;
  if (side->is_widened)
    /* Translators: a band such as “P99-100”, then a count such as “3 requests”. */
    return g_strdup_printf (_ ("%s was widened to hold %s"), band, units);
  if (tf_range_count (side->range) < MIN (FEW_UNITS, side->ranking->n_units))
    /* Translators: %s is a count such as “3 requests”. */
    return g_strdup_printf (_ ("Only %s, so one odd case can decide"), units);
  return NULL;
}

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
  return (TfCaption){ function->name.data,
                      function->module.length == 0 && function->file != NULL
                          ? function->file
                          : function->module.data,
                      amounts };
}

TfCaption
tf_describe_frame (const TfView *view, uint32_t node, const char *separator)
{
  const TfFunction *function = node != TF_ROOT ? tf_shape_get_function (view->shape, node)
                                               : view->shape->subject;
  char *amounts = tf_describe_weights (view, node, separator);

  return function != NULL ? make_caption (function, amounts)
                          : (TfCaption){ tf_describe_node (view, node), "", amounts };
}

static char *
describe_wait (const TfTimeline *timeline, uint32_t block)
{
  const uint32_t *marks = timeline->row_starts.items + timeline->n_blocks + block;
  g_autofree char *duration = NULL;
  int64_t sum = 0;

  for (uint32_t i = marks[0]; i < marks[1]; i++)
    sum += timeline->blocks[i].end - timeline->blocks[i].start;
  duration = tf_format_duration ((double) sum);
  return g_strdup_printf (_ ("%s on the critical path"), duration);
}

TfCaption
tf_describe_block (const TfTimeline *timeline, uint32_t block, const char *separator)
{
  const TfBlock *found = &timeline->blocks[block];
  g_autofree char *duration = tf_format_duration ((double) (found->end - found->start));
  g_autofree char *lasts = g_strdup_printf (_ ("Lasts %s"), duration);
  g_autofree char *time = tf_describe_time ((TfTimeRange){ found->start, found->end });
  g_autofree char *wait = timeline->is_waterfall ? describe_wait (timeline, block) : NULL;

  return make_caption (tf_functions_get (timeline->view->shape->functions, found->function),
                       g_strjoin (separator, lasts, time, wait, NULL));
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

char *
tf_describe_scaling (const TfView *view)
{
  const TfRanking *ranking = view->other.ranking;
  g_autofree char *a = format_total (view, &view->base);
  g_autofree char *b = format_total (view, &view->other);
  g_autofree char *length = tf_format_duration ((double) ranking->rule.slice_length);

  if (!tf_side_is_whole (&view->base) || !tf_side_is_whole (&view->other))
    return NULL;
  if (view->normalization == TF_NORMALIZE_TOTAL && view->base.weights->total[TF_ROOT] > 0 &&
      view->other.weights->total[TF_ROOT] > 0 && !g_str_equal (a, b))
    return g_strdup_printf (_ ("A is scaled to B. In all, A has %s and B has %s."), a, b);
  if (view->normalization == TF_NORMALIZE_MEAN && ranking->rule.kind == TF_UNIT_SLICE &&
      ranking->n_units != view->base.ranking->n_units)
    /* Translators: the length of a slice of time, then two amounts. */
    return g_strdup_printf (_ ("These are means over %s. In all, A has %s and B has %s."), length,
                            a, b);
  return NULL;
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
