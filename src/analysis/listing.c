#include "analysis/listing.h"

#include "analysis/group-weights.h"
#include "options/values.h"
#include "query/inversion.h"

typedef struct {
  double amount;
  TfListRow row;
} Entry;

typedef struct {
  TfListing *listing;
  TfListSettings settings;
  GRegex *filter;
} Builder;

typedef TF_VECTOR (Entry) Entries;

TfCostKind
tf_listing_get_cost_kind (const TfListing *listing, TfListRow row)
{
  if (listing->kind == TF_LIST_HEADERS)
    return TF_COST_HEADER;
  return row.is_instantiation ? TF_COST_INSTANTIATION : TF_COST_TEMPLATE;
}

const TfCost *
tf_listing_get_cost (const TfListing *listing, TfListRow row)
{
  return &listing->templates->costs[tf_listing_get_cost_kind (listing, row)].items[row.index];
}

static const TfFunctions *
get_names (const TfListing *listing)
{
  return listing->groups != NULL ? &listing->groups->names : listing->view->shape->functions;
}

const char *
tf_listing_get_text (const TfListing *listing, TfListRow row, TfColumn column)
{
  const TfFunction *function;

  if (listing->kind != TF_LIST_FUNCTIONS)
    return column == TF_COLUMN_NAME ? tf_listing_get_cost (listing, row)->name : "";
  function = tf_functions_get (get_names (listing), row.index);
  return column == TF_COLUMN_NAME ? function->name.data
                                  : tf_text_after_last (function->module, '/').data;
}

static double
weigh (const TfListing *listing, TfListRow row, bool is_base, TfBasis basis)
{
  const TfSide *side = is_base ? &listing->view->base : &listing->view->other;
  TfGroupWeight sum;

  if (is_base && listing->base_sums == NULL)
    return 0;
  if (listing->kind == TF_LIST_FUNCTIONS)
    sum = ((const TfGroupWeight *) g_bytes_get_data (is_base ? listing->base_sums : listing->sums,
                                                     NULL))[row.index];
  else
    sum = (TfGroupWeight){ tf_listing_get_cost (listing, row)->self,
                           tf_listing_get_cost (listing, row)->total };
  return tf_weights_get_amount (side->weights, basis == TF_BASIS_SELF ? sum.self : sum.total);
}

static bool
is_of_base (TfColumn column)
{
  return column == TF_COLUMN_BASE_SELF || column == TF_COLUMN_BASE_TOTAL;
}

double
tf_listing_get_amount (const TfListing *listing, TfListRow row, TfColumn column)
{
  if (column == TF_COLUMN_COUNT)
    return listing->templates != NULL
               ? tf_templates_get_count (listing->templates,
                                         tf_listing_get_cost (listing, row)->count)
               : 0;
  if (column == TF_COLUMN_CHANGE)
    return tf_amount_get_change (weigh (listing, row, true, listing->basis),
                                 weigh (listing, row, false, listing->basis));
  return weigh (listing, row, is_of_base (column),
                column == TF_COLUMN_SELF || column == TF_COLUMN_BASE_SELF ? TF_BASIS_SELF
                                                                          : TF_BASIS_TOTAL);
}

static double
get_whole (const TfListing *listing, bool is_base)
{
  const TfWeights *weights = is_base ? listing->view->base.weights : listing->view->other.weights;

  return tf_weights_get_amount (weights, listing->templates != NULL ? listing->templates->total
                                                                    : weights->total[TF_ROOT]);
}

double
tf_listing_get_whole (const TfListing *listing, TfColumn column)
{
  double whole = get_whole (listing, is_of_base (column));

  return column == TF_COLUMN_CHANGE ? MAX (whole, get_whole (listing, true)) : whole;
}

double
tf_listing_get_share (const TfListing *listing, TfListRow row, TfColumn column)
{
  double whole = tf_listing_get_whole (listing, column);

  return whole > 0 && column != TF_COLUMN_COUNT
             ? tf_listing_get_amount (listing, row, column) / whole
             : 0;
}

bool
tf_listing_has_column (const TfListing *listing, TfColumn column)
{
  if (column == TF_COLUMN_MODULE)
    return listing->has_modules;
  if (column == TF_COLUMN_COUNT)
    return listing->templates != NULL;
  return listing->base_sums != NULL || !(is_of_base (column) || column == TF_COLUMN_CHANGE);
}

const char *
tf_listing_get_title (const TfListing *listing, TfColumn column)
{
  bool compares = listing->view->is_comparison;
  const char *const names[] = { [TF_LIST_FUNCTIONS] = tf_grouping_get_title (
                                    listing->groups != NULL ? listing->groups->grouping
                                                            : TF_GROUPING_NONE),
                                [TF_LIST_TEMPLATES] = _ ("Template"),
                                [TF_LIST_HEADERS] = _ ("Header") };
  const char *const titles[TF_N_COLUMNS] = {
    [TF_COLUMN_NAME] = names[listing->kind],
    [TF_COLUMN_MODULE] = _ ("Module"),
    /* Translators: how often a header was included. */
    [TF_COLUMN_COUNT] = listing->kind == TF_LIST_HEADERS ? _ ("Included") : _ ("Count"),
    [TF_COLUMN_BASE_SELF] = _ ("Self in A"),
    [TF_COLUMN_SELF] = compares ? _ ("Self in B") : _ ("Self"),
    [TF_COLUMN_BASE_TOTAL] = _ ("Total in A"),
    [TF_COLUMN_TOTAL] = compares ? _ ("Total in B") : _ ("Total"),
    [TF_COLUMN_CHANGE] = listing->basis == TF_BASIS_SELF ? _ ("Change in Self")
                                                         : _ ("Change in Total"),
  };

  if (tf_view_shows_spans (listing->view) && listing->groups == NULL && column <= TF_COLUMN_MODULE)
    return column == TF_COLUMN_NAME ? _ ("Span") : _ ("Service");
  return titles[column];
}

static bool
passes_filter (const Builder *builder, TfListRow row)
{
  bool matches = builder->filter == NULL;

  if (!matches)
    tf_regex_match (builder->filter,
                    tf_text (tf_listing_get_text (builder->listing, row, TF_COLUMN_NAME)), &matches,
                    NULL);
  return matches;
}

static void
add_entry (const Builder *builder, Entries *entries, TfListRow row)
{
  TfColumn column = builder->settings.sort_column;

  tf_vector_push (entries, (Entry){ column > TF_COLUMN_MODULE
                                        ? tf_listing_get_amount (builder->listing, row, column)
                                        : 0,
                                    row });
}

static int
compare_entries (const void *first, const void *second, void *data)
{
  const Builder *builder = data;
  const Entry *a = builder->settings.is_descending ? second : first;
  const Entry *b = builder->settings.is_descending ? first : second;
  TfColumn column = builder->settings.sort_column;

  if (column > TF_COLUMN_MODULE)
    return TF_COMPARE (a->amount, b->amount);
  return g_ascii_strcasecmp (tf_listing_get_text (builder->listing, a->row, column),
                             tf_listing_get_text (builder->listing, b->row, column));
}

static void
list_functions (const Builder *builder, Entries *entries)
{
  TfListing *listing = builder->listing;
  const TfFunctions *functions = get_names (listing);
  const TfSearch *search = listing->groups == NULL ? builder->settings.search : NULL;

  for (TfListRow row = { 0 }; row.index < tf_functions_get_count (functions); row.index++)
    {
      if (weigh (listing, row, false, TF_BASIS_TOTAL) +
              weigh (listing, row, true, TF_BASIS_TOTAL) ==
          0)
        continue;
      listing->has_modules |= tf_functions_get (functions, row.index)->module.length > 0;
      if ((search == NULL || search->is_match[row.index]) && passes_filter (builder, row))
        add_entry (builder, entries, row);
    }
}

static int
compare_templates (const void *a, const void *b, void *data)
{
  return TF_COMPARE (tf_listing_get_cost (data, ((const Entry *) a)->row)->template,
                     tf_listing_get_cost (data, ((const Entry *) b)->row)->template);
}

/* Returns the instantiations that the filter keeps, by template, and sets where those of each
 * start. */
static Entries
list_instantiations (const Builder *builder, uint32_t *starts)
{
  TfListing *listing = builder->listing;
  Entries entries = { 0 };

  for (TfListRow row = { .index = 0, .is_instantiation = true };
       row.index < listing->templates->costs[TF_COST_INSTANTIATION].length; row.index++)
    {
      const TfCost *cost = tf_listing_get_cost (listing, row);

      if (tf_cost_is_present (cost) &&
          (passes_filter (builder, row) ||
           passes_filter (builder, (TfListRow){ .index = cost->template })))
        {
          add_entry (builder, &entries, row);
          starts[cost->template + 1]++;
        }
    }
  for (size_t i = 0; i < listing->templates->costs[TF_COST_TEMPLATE].length; i++)
    starts[i + 1] += starts[i];
  tf_vector_sort (&entries, compare_templates, listing);
  return entries;
}

static void
list_templates (const Builder *builder)
{
  TfListing *listing = builder->listing;
  size_t n_templates = listing->templates->costs[TF_COST_TEMPLATE].length;
  g_autofree uint32_t *starts = g_new0 (uint32_t, n_templates + 1);
  Entries instantiations = list_instantiations (builder, starts);
  Entries templates = { 0 };

  for (TfListRow row = { 0 }; row.index < n_templates; row.index++)
    if (starts[row.index] < starts[row.index + 1])
      add_entry (builder, &templates, row);
  tf_vector_sort (&templates, compare_entries, builder);

  for (size_t i = 0; i < templates.length; i++)
    {
      TfListRow row = templates.items[i].row;
      Entry *first = instantiations.items + starts[row.index];
      size_t count = starts[row.index + 1] - starts[row.index];

      row.is_expanded = builder->settings.expanded != NULL &&
                        g_strv_contains (builder->settings.expanded,
                                         tf_listing_get_cost (listing, row)->name);
      tf_vector_push (&listing->rows, row);
      tf_sort (first, row.is_expanded ? count : 0, sizeof *first, compare_entries, builder);
      for (size_t child = 0; child < count && row.is_expanded; child++)
        tf_vector_push (&listing->rows, first[child].row);
    }
  tf_vector_clear (&instantiations);
  tf_vector_clear (&templates);
}

static void
list_flat (const Builder *builder)
{
  TfListing *listing = builder->listing;
  Entries entries = { 0 };

  if (listing->kind == TF_LIST_FUNCTIONS)
    list_functions (builder, &entries);
  else
    for (TfListRow row = { 0 }; row.index < listing->templates->costs[TF_COST_HEADER].length;
         row.index++)
      if (tf_cost_is_present (tf_listing_get_cost (listing, row)) && passes_filter (builder, row))
        add_entry (builder, &entries, row);

  tf_vector_sort (&entries, compare_entries, builder);
  for (size_t i = 0; i < entries.length; i++)
    tf_vector_push (&listing->rows, entries.items[i].row);
  tf_vector_clear (&entries);
}

static GBytes *
weigh_functions (const TfListing *listing, const TfChildren *children, const TfSide *side)
{
  size_t count = tf_functions_get_count (get_names (listing));
  const uint32_t *groups = listing->groups != NULL ? listing->groups->of_function : NULL;

  return g_bytes_new_take (tf_weigh_groups (listing->view->shape, children, side->weights, groups,
                                            count),
                           (count + 1) * sizeof (TfGroupWeight));
}

static void
gather (TfListing *listing, TfGrouping grouping, const TfListing *previous)
{
  g_autoptr (TfChildren) children = NULL;
  TfView *view = listing->view;
  bool is_same = previous != NULL && previous->kind == listing->kind &&
                 previous->view->other.weights == view->other.weights &&
                 grouping == TF_GROUPING_NONE && previous->groups == NULL;

  if (listing->kind != TF_LIST_FUNCTIONS)
    {
      listing->templates = is_same ? tf_templates_ref (previous->templates)
                                   : tf_templates_new (view);
      return;
    }

  if (grouping != TF_GROUPING_NONE)
    listing->groups = tf_function_groups_new (view, grouping);
  children = is_same ? NULL : tf_children_new (view->shape->tree, NULL, NULL);
  listing->sums = is_same ? g_bytes_ref (previous->sums)
                          : weigh_functions (listing, children, &view->other);
  if (view->is_comparison)
    listing->base_sums = is_same ? g_bytes_ref (previous->base_sums)
                                 : weigh_functions (listing, children, &view->base);
}

const TfFunction *
tf_listing_get_function (const TfListing *listing, TfListRow row)
{
  return tf_functions_get (listing->view->shape->functions,
                           listing->groups != NULL ? listing->groups->heaviest.items[row.index]
                                                   : row.index);
}

uint32_t
tf_listing_find_function (const TfListing *listing, const TfFunction *function)
{
  uint32_t id = tf_functions_find (listing->view->shape->functions, function->name,
                                   function->module);

  if (id != TF_NONE && listing->groups != NULL)
    id = listing->groups->of_function[id];
  for (uint32_t i = 0; i < listing->rows.length; i++)
    if (listing->rows.items[i].index == id)
      return i;
  return TF_NONE;
}

TfListing *
tf_listing_new (TfView *view, TfListSettings settings, const TfListing *previous)
{
  TfListing *listing = g_atomic_rc_box_new (TfListing);
  TfSearchTerm term = { .text = settings.filter };
  g_autoptr (GRegex) filter = tf_search_term_is_empty (term) ? NULL
                                                             : tf_search_term_compile (term, NULL);
  Builder builder = { listing, settings, filter };

  /* Inverted, the outermost frames would have the self weight. */
  *listing = (TfListing){
    .view = tf_view_turn_upright (view, previous != NULL ? previous->view : NULL),
    .kind = settings.kind,
    .basis = settings.basis,
  };
  gather (listing, settings.grouping, previous);
  if (settings.kind == TF_LIST_TEMPLATES)
    list_templates (&builder);
  else
    list_flat (&builder);
  return listing;
}

TfListing *
tf_listing_ref (TfListing *listing)
{
  return g_atomic_rc_box_acquire (listing);
}

static void
clear_listing (void *data)
{
  TfListing *listing = data;

  tf_view_unref (listing->view);
  tf_vector_clear (&listing->rows);
  g_clear_pointer (&listing->groups, tf_function_groups_free);
  g_clear_pointer (&listing->templates, tf_templates_unref);
  g_bytes_unref (listing->sums);
  g_bytes_unref (listing->base_sums);
}

void
tf_listing_unref (TfListing *listing)
{
  g_atomic_rc_box_release_full (listing, clear_listing);
}
