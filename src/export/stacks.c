#include "export/stacks.h"

#include "model/budget.h"

typedef struct {
  TfStacks *stacks;
  const TfView *view;
  TfStacksFlags flags;
  bool cuts; /* with --min-percent */

  TfKeys contexts;   /* pairs of thread and attributes */
  TfKeys rows;       /* pairs of node and context */
  TfKeys lined;      /* pairs of the recording's stack and the shape's node */
  TfIds lined_nodes; /* for each of those */
  TfIds path;
  TF_VECTOR (size_t) lengths; /* of each column's values so far */
} Filling;

typedef TF_VECTOR (TfSelectedSample) SelectedSamples;

/* A function has one file, so a line of another counts as unknown. */
static uint32_t
find_line (Filling *filling, uint32_t function, uint32_t frame)
{
  TfSourcePosition position = tf_shape_locate (filling->view->shape, frame);
  const char **file = &filling->stacks->files[function];

  if (*file == NULL)
    *file = position.file;
  return position.file == NULL || g_str_equal (position.file, *file) ? position.line : 0;
}

/* The shape has taken frames out of the stack or added some, so each of its frames gets the line of
 * the next one that has its function. */
static uint32_t
add_lines (Filling *filling, uint32_t stack, uint32_t node)
{
  const TfRecording *recording = filling->view->recording;
  const TfShape *shape = filling->view->shape;
  bool is_inverted = filling->view->query->shape.inverts;

  filling->path.length = 0;
  for (; node != TF_ROOT; node = tf_tree_get_parent (shape->tree, node))
    {
      uint32_t function = tf_tree_get_key (shape->tree, node);
      uint32_t line = 0;

      for (; stack != TF_ROOT && !is_inverted;
           stack = tf_tree_get_parent (&recording->stacks, stack))
        {
          uint32_t frame = tf_tree_get_key (&recording->stacks, stack);

          if (tf_shape_get_renamed (shape, tf_recording_get_frame_function (recording, frame)) ==
              function)
            {
              line = find_line (filling, function, frame);
              stack = tf_tree_get_parent (&recording->stacks, stack);
              break;
            }
        }
      tf_vector_push (&filling->path,
                      tf_keys_add (&filling->stacks->frames, tf_key_from_pair (function, line)));
    }
  return tf_tree_add_path (&filling->stacks->lined_tree, &filling->path);
}

static bool
is_cut (const TfView *view, uint32_t node)
{
  return view->other.weights->total[node] == 0 &&
         (!view->is_comparison || view->base.weights->total[node] == 0);
}

static uint32_t
find_node (Filling *filling, uint32_t sample)
{
  const TfView *view = filling->view;
  uint32_t node = tf_shape_get_node (view->shape, sample);
  uint32_t stack = view->recording->samples.items[sample].stack;
  uint32_t index;

  if (node == TF_NONE)
    return TF_NONE;
  while (filling->cuts && node != TF_ROOT && is_cut (view, node))
    node = tf_tree_get_parent (view->shape->tree, node);
  if (node == TF_ROOT)
    node = view->shape->other_node;
  if (filling->stacks->tree == view->shape->tree)
    return node;

  index = tf_keys_add (&filling->lined, tf_key_from_pair (stack, node));
  if (index == filling->lined_nodes.length)
    tf_vector_push (&filling->lined_nodes, add_lines (filling, stack, node));
  return filling->lined_nodes.items[index];
}

static int64_t *
add_up (Filling *filling, const TfSelectedSample *selected, size_t n_selected, bool counts_samples)
{
  TfStacks *stacks = filling->stacks;
  TF_VECTOR (int64_t) sums = { g_new0 (int64_t, stacks->rows.length + 1), stacks->rows.length,
                               stacks->rows.length + 1 };

  for (size_t i = 0; i < n_selected; i++)
    {
      TfStackRow row = {
        .node = selected[i].weight > 0 ? find_node (filling, selected[i].sample) : TF_NONE,
        .thread = TF_NONE,
        .attributes = TF_NONE,
      };
      uint32_t context;
      uint32_t index;

      if (row.node == TF_NONE)
        continue;
      if (filling->flags & TF_STACKS_THREADS)
        row.thread = filling->view->recording->samples.items[selected[i].sample].thread;
      if (filling->flags & TF_STACKS_ATTRIBUTES)
        row.attributes = tf_recording_get_attributes (filling->view->recording, selected[i].sample);
      context = tf_keys_add (&filling->contexts, tf_key_from_pair (row.thread, row.attributes));
      index = tf_keys_add (&filling->rows, tf_key_from_pair (row.node, context));
      if (index == stacks->rows.length)
        {
          tf_vector_push (&stacks->rows, row);
          tf_vector_push (&sums, 0);
        }
      sums.items[index] += selected[i].weight;
      stacks->rows.items[index].n_samples += counts_samples;
    }
  return sums.items;
}

static bool
is_fractional (const int64_t *values, size_t count, TfScale scale)
{
  for (size_t i = 0; i < count && scale.denominator > 1; i++)
    if ((__uint128_t) values[i] * scale.numerator % scale.denominator != 0)
      return true;
  return false;
}

/* Fractional weights are written as thousandths where a unit or the name can say so. A fraction of
 * a nanosecond or a byte matters as little as one in a huge total. */
static bool
needs_thousandths (const TfMetricUnit *unit, const int64_t *values, size_t count, TfScale scale)
{
  double total = 0;

  if (unit != &tf_unit_count && tf_metric_unit_find_thousandth (unit) == NULL)
    return false;
  for (size_t i = 0; i < count; i++)
    total += (double) values[i] * (double) scale.numerator / (double) scale.denominator;
  return total < 9e15 && is_fractional (values, count, scale);
}

static void
add_column (Filling *filling, const char *name, const TfMetricUnit *unit, TfScale scale,
            int64_t *values)
{
  TfStacks *stacks = filling->stacks;
  TfStackColumn column = {
    .unit = unit,
    .is_multiplied = needs_thousandths (unit, values, stacks->rows.length, scale),
  };
  unsigned factor = column.is_multiplied ? 1000 : 1;

  for (size_t i = 0; i < stacks->rows.length; i++)
    {
      __uint128_t product = (__uint128_t) values[i] * scale.numerator;

      values[i] = (int64_t) (product / scale.denominator * factor +
                             tf_divide_rounded (product % scale.denominator * factor,
                                                scale.denominator));
    }

  if (column.is_multiplied && unit == &tf_unit_count)
    column.name = g_strconcat (name, "_x1000", NULL);
  else
    column.name = g_strdup (name);
  if (column.is_multiplied && unit != &tf_unit_count)
    column.unit = tf_metric_unit_find_thousandth (unit);

  tf_vector_push (&stacks->columns, column);
  tf_vector_push (&stacks->values, values);
  tf_vector_push (&filling->lengths, stacks->rows.length);
}

static void
add_side (Filling *filling, const TfSide *side, const char *name)
{
  size_t n_selected;
  const TfSelectedSample *selected = tf_side_get_samples (side, &n_selected);

  add_column (filling, name, filling->view->recording->metrics.items[side->selection->metric].unit,
              side->weights->scale, add_up (filling, selected, n_selected, true));
}

/* The samples of @selection in the units that the side's own metric has chosen. */
static SelectedSamples
select_same_units (const TfView *view, const TfSelection *selection)
{
  const TfSide *side = &view->other;
  bool is_whole = tf_side_is_whole (side);
  g_auto (TfUnitAssignment) assignment = { .selected = selection->selected.items,
                                           .n_selected = selection->selected.length };
  g_auto (TfKeys) chosen = { 0 };
  SelectedSamples selected = { 0 };

  if (!is_whole &&
      !tf_unit_assignment_fill (&assignment, view->recording, selection, side->ranking->rule, NULL))
    return selected;
  for (size_t rank = side->range.first; rank < side->range.end && !is_whole; rank++)
    tf_keys_add (&chosen, side->ranking->units[rank].id);
  for (size_t i = 0; i < assignment.n_selected; i++)
    if (is_whole || tf_keys_find (&chosen, assignment.ids.items[i]) != TF_NONE)
      tf_vector_push (&selected, assignment.selected[i]);
  return selected;
}

static void
add_metric (Filling *filling, uint32_t id)
{
  const TfView *view = filling->view;
  const TfMetric *metric = &view->recording->metrics.items[id];
  TfSelectionQuery query = view->query->other.selection;
  g_autofree char *selector = tf_metric_get_selector (view->recording, id);
  g_autoptr (TfSelection) selection = NULL;
  TfScale scale = { 1, (uint64_t) tf_power_of_ten (metric->decimals) };
  SelectedSamples selected;

  query.metric = selector;
  selection = tf_selection_new (view->profile, &query, NULL);
  if (selection == NULL || selection->total == 0)
    return;

  if (view->normalization == TF_NORMALIZE_MEAN)
    scale.denominator *= MAX (tf_range_count (view->other.range), 1);
  selected = select_same_units (view, selection);
  if (selected.length > 0)
    add_column (filling, metric->name, metric->unit, scale,
                add_up (filling, selected.items, selected.length, false));
  tf_vector_clear (&selected);
}

bool
tf_export_check_stacks (const TfView *view, GError **error)
{
  g_autofree uint32_t *depths = tf_tree_measure_depths (view->shape->tree);
  uint64_t n_frames = 0;

  for (uint32_t node = TF_ROOT; node < tf_tree_get_size (view->shape->tree); node++)
    if (view->other.weights->self[node] > 0 ||
        (view->is_comparison && view->base.weights->self[node] > 0))
      n_frames += depths[node];
  return tf_budget_spend (&(TfBudget){ 0 }, n_frames, NULL, error);
}

void
tf_stacks_fill (TfStacks *stacks, const TfView *view, TfStacksFlags flags)
{
  Filling filling = {
    .stacks = stacks,
    .view = view,
    .flags = flags,
    .cuts = view->query->shape.has_min_percent,
  };

  *stacks = (TfStacks){ .shape = view->shape,
                        .tree = view->shape->tree,
                        .files = g_new (const char *,
                                        tf_functions_get_count (view->shape->functions) + 1) };
  for (uint32_t i = 0; i < tf_functions_get_count (view->shape->functions); i++)
    stacks->files[i] = tf_functions_get (view->shape->functions, i)->file;
  if ((flags & TF_STACKS_LINES) && tf_recording_has_lines (view->recording))
    {
      tf_tree_init (&stacks->lined_tree);
      stacks->tree = &stacks->lined_tree;
    }

  if (view->is_comparison)
    add_side (&filling, &view->base, TF_METRIC_BASE);
  add_side (&filling, &view->other,
            view->is_comparison ? TF_METRIC_OTHER : tf_view_get_metric (view)->name);
  for (uint32_t i = 0; i < view->recording->metrics.length && (flags & TF_STACKS_ALL_METRICS) &&
                       !view->is_comparison;
       i++)
    if (i != view->other.selection->metric)
      add_metric (&filling, i);

  /* Later columns may have brought further rows. */
  for (size_t i = 0; i < filling.lengths.length; i++)
    {
      stacks->values.items[i] = g_renew (int64_t, stacks->values.items[i], stacks->rows.length + 1);
      memset (stacks->values.items[i] + filling.lengths.items[i], 0,
              (stacks->rows.length - filling.lengths.items[i]) * sizeof (int64_t));
    }

  tf_keys_clear (&filling.contexts);
  tf_keys_clear (&filling.rows);
  tf_keys_clear (&filling.lined);
  tf_ids_clear (&filling.lined_nodes);
  tf_ids_clear (&filling.path);
  tf_vector_clear (&filling.lengths);
}

void
tf_stacks_clear (TfStacks *stacks)
{
  for (size_t i = 0; i < stacks->columns.length; i++)
    {
      g_free (stacks->columns.items[i].name);
      g_free (stacks->values.items[i]);
    }
  g_free (stacks->files);
  tf_vector_clear (&stacks->columns);
  tf_vector_clear (&stacks->rows);
  tf_vector_clear (&stacks->values);
  tf_keys_clear (&stacks->frames);
  tf_tree_clear (&stacks->lined_tree);
}
