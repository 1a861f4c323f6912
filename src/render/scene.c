#include "render/scene.h"

#include "analysis/describe.h"
#include "browse/request-search.h"
#include "model/quantity.h"
#include "query/strip-names.h"

#define SIBLINGS_PER_FUNCTION 4
#define MIN_SHARE_TO_STAND_OUT 0.1

typedef struct {
  const TfShape *shape;
  const int64_t *total;  /* NULL for alphabetical order */
  const uint32_t *ranks; /* of the functions by name, or NULL */
} Sorting;

static int
compare_siblings (const void *first, const void *second, void *data)
{
  const Sorting *sorting = data;
  uint32_t a = *(const uint32_t *) first;
  uint32_t b = *(const uint32_t *) second;

  if (sorting->total != NULL && sorting->total[a] != sorting->total[b])
    return TF_COMPARE (sorting->total[b], sorting->total[a]);
  if (sorting->ranks != NULL)
    return TF_COMPARE (sorting->ranks[tf_tree_get_key (sorting->shape->tree, a)],
                       sorting->ranks[tf_tree_get_key (sorting->shape->tree, b)]);
  return tf_function_compare (tf_shape_get_function (sorting->shape, a),
                              tf_shape_get_function (sorting->shape, b));
}

static int
compare_functions (const void *a, const void *b, void *functions)
{
  return tf_function_compare (tf_functions_get (functions, *(const uint32_t *) a),
                              tf_functions_get (functions, *(const uint32_t *) b));
}

/* Sorting all names pays only if far more siblings have to be. */
static uint32_t *
rank_functions (const TfShape *shape)
{
  uint32_t count = tf_functions_get_count (shape->functions);
  g_auto (TfIds) order = { 0 };
  uint32_t *ranks;

  if (shape->tree->later_children.n_used <= (size_t) count * SIBLINGS_PER_FUNCTION)
    return NULL;
  for (uint32_t i = 0; i < count; i++)
    tf_vector_push (&order, i);
  tf_vector_sort (&order, compare_functions, shape->functions);
  ranks = tf_ids_new_unset (count);
  for (uint32_t i = 0; i < count; i++)
    ranks[order.items[i]] = i;
  return ranks;
}

static TfChildren *
sort_children (const TfScene *scene, const TfWeights *weights)
{
  const TfShape *shape = scene->view->shape;
  g_autofree uint32_t *ranks = rank_functions (shape);
  Sorting sorting = { .shape = shape,
                      .total = scene->settings.order == TF_ORDER_HEAVIEST ? weights->total : NULL,
                      .ranks = ranks };
  TfChildrenLimit limit = { 0 };

  if (scene->settings.least_share > 0 && !scene->view->is_comparison &&
      tf_search_term_is_empty (scene->settings.term))
    limit = (TfChildrenLimit){
      .totals = weights->total,
      .least = tf_weight_from_double (scene->settings.least_share *
                                      (double) weights->total[TF_ROOT]),
      .puts_light_last = scene->settings.order == TF_ORDER_HEAVIEST,
    };
  return tf_children_new_limited (shape->tree, limit, compare_siblings, &sorting);
}

static bool
has_same_weights (const TfScene *scene, const TfScene *previous)
{
  return previous != NULL && previous->view->other.weights == scene->view->other.weights;
}

static bool
has_same_order (const TfScene *scene, const TfScene *previous)
{
  if (previous == NULL || previous->view->shape != scene->view->shape ||
      previous->settings.order != scene->settings.order)
    return false;
  return scene->settings.order == TF_ORDER_ALPHABETICAL || scene->settings.holds_order ||
         (has_same_weights (scene, previous) && !previous->settings.holds_order);
}

static void
arrange (TfScene *scene, const TfScene *previous)
{
  TfView *view = scene->view;
  g_autoptr (TfWeights) whole = view->is_comparison ? tf_weights_new_union (view)
                                                    : tf_weights_ref (view->other.weights);
  TfWeights *const parts[TF_N_PARTS] = { whole, view->base.weights, view->other.weights };

  scene->children = has_same_order (scene, previous) ? tf_children_ref (previous->children)
                                                     : sort_children (scene, whole);
  for (TfPart part = 0; part < TF_N_PARTS; part++)
    scene->arrangements[part] = part == TF_PART_WHOLE || view->is_comparison
                                    ? tf_arrangement_new (view->shape, scene->children, parts[part])
                                    : tf_arrangement_ref (scene->arrangements[TF_PART_WHOLE]);
}

static void
share_arrangements (TfScene *scene, const TfScene *previous)
{
  scene->children = tf_children_ref (previous->children);
  for (TfPart part = 0; part < TF_N_PARTS; part++)
    scene->arrangements[part] = tf_arrangement_ref (previous->arrangements[part]);
}

/* A caller that is a weighty cause itself has a change of its own. */
static void
find_callers_of_causes (TfScene *scene)
{
  const TfExplanation *explanation = scene->explanation;
  const TfTree *tree = scene->view->shape->tree;
  g_auto (TfKeys) causes = { 0 };

  for (size_t i = 0; i < explanation->causes.length; i++)
    if (!explanation->causes.items[i].is_remainder &&
        !tf_cause_may_be_chance (&explanation->causes.items[i]) &&
        fabs (explanation->causes.items[i].share) >= MIN_SHARE_TO_STAND_OUT)
      tf_keys_add (&causes, explanation->causes.items[i].node);

  for (size_t i = 0; i < causes.keys.length; i++)
    for (uint32_t node = (uint32_t) causes.keys.items[i]; node != TF_ROOT;)
      {
        node = tf_tree_get_parent (tree, node);
        if (tf_keys_find (&causes, node) == TF_NONE)
          tf_keys_add (&scene->callers_of_causes, node);
      }
}

static void
compare (TfScene *scene, const TfScene *previous)
{
  const TfView *view = scene->view;
  TfBasis basis = scene->settings.basis;
  bool is_dragged = scene->settings.holds_order;
  bool is_same = has_same_weights (scene, previous) && (is_dragged || !previous->noise->is_put_off);

  if (is_same)
    scene->noise = tf_noise_ref (previous->noise);
  else
    scene->noise = is_dragged ? tf_noise_new_in_haste (scene->view) : tf_noise_new (scene->view);
  scene->explanation = is_same ? tf_explanation_ref (previous->explanation)
                               : tf_explanation_new (scene->noise, scene->children);
  if (basis == TF_BASIS_TOTAL)
    find_callers_of_causes (scene);

  scene->difference = (TfDifference){
    .base = view->base.weights,
    .other = view->other.weights,
    .is_noise = scene->noise->is_noise[basis],
    .basis = basis,
    .threshold = scene->settings.threshold,
    .callers = &scene->callers_of_causes,
    .is_calm = scene->settings.has_no_finding && view->profile->traces != NULL &&
               (tf_view_has_one_ranking (view) || scene->noise->gap != TF_CHANGE_BEYOND_NOISE),
  };
}

static bool
has_matching_subject (const TfScene *scene)
{
  const TfShape *shape = scene->view->shape;

  return scene->search != NULL && shape->subject != NULL &&
         scene->search->is_match[tf_functions_find (shape->functions, shape->subject->name,
                                                    shape->subject->module)];
}

static bool
search (TfScene *scene, const TfScene *previous, GCancellable *cancellable, GError **error)
{
  TfSearchTerm term = scene->settings.term;
  g_autoptr (GError) cause = NULL;

  if (tf_search_term_is_empty (term))
    return true;
  if (previous != NULL && previous->search != NULL &&
      tf_search_terms_equal (term, previous->settings.term) &&
      previous->arrangements[TF_PART_WHOLE] == scene->arrangements[TF_PART_WHOLE])
    {
      scene->search = tf_search_ref (previous->search);
      return true;
    }

  scene->search = tf_search_new (term, scene->view->shape, scene->children,
                                 scene->arrangements[TF_PART_WHOLE]->weights, cancellable, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return false;
    }
  if (cause != NULL)
    scene->search_error = g_strdup (cause->message);

  /* Every stack around a match is one, so there is nothing to dim. */
  if (has_matching_subject (scene))
    g_clear_pointer (&scene->search, tf_search_unref);
  return true;
}

static void
add_activity (TfScene *scene, const TfScene *previous)
{
  if (previous != NULL && previous->activity != NULL &&
      tf_views_share_activity (previous->view, scene->view))
    scene->activity = tf_activity_ref (previous->activity);
  else
    scene->activity = tf_activity_new (scene->view);
}

/* A span also matches by its id and its attributes. */
static void
find_matching_blocks (TfScene *scene)
{
  const TfTimeline *timeline = scene->timeline;
  g_autoptr (GRegex) regex = tf_search_term_compile (scene->settings.term, NULL);
  bool tries_spans = timeline->is_waterfall && regex != NULL;

  for (uint32_t i = 0; i < timeline->n_blocks; i++)
    if (scene->search->is_match[timeline->blocks[i].function] ||
        (tries_spans &&
         tf_span_matches (timeline->span_input, timeline->spans.items[i].span, regex)))
      tf_vector_push (&scene->matching_blocks, i);
}

static bool
add_timeline (TfScene *scene, const TfScene *previous, GCancellable *cancellable, GError **error)
{
  if (previous != NULL && previous->timeline != NULL &&
      tf_views_share_timeline (previous->view, scene->view))
    scene->timeline = tf_timeline_ref (previous->timeline);
  else
    scene->timeline = tf_timeline_new (scene->view, cancellable, error);
  if (scene->timeline == NULL)
    return false;

  if (scene->search != NULL)
    find_matching_blocks (scene);
  return true;
}

static void
inspect_functions (TfScene *scene, const TfScene *previous)
{
  const TfRecording *recording = scene->view->recording;

  if (previous != NULL && previous->view->recording == recording)
    {
      scene->has_templates = previous->has_templates;
      scene->has_lambda_numbers = previous->has_lambda_numbers;
      scene->has_lines_in_names = previous->has_lines_in_names;
      return;
    }
  scene->has_templates = tf_functions_have_templates (&recording->functions);
  scene->has_lambda_numbers = tf_functions_have_lambda_numbers (&recording->functions);
  scene->has_lines_in_names = tf_functions_have_lines_in_names (&recording->functions);
}

TfScene *
tf_scene_new (TfView *view, TfSceneSettings settings, const TfScene *previous,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (TfScene) scene = g_atomic_rc_box_new0 (TfScene);

  scene->view = tf_view_ref (view);
  scene->settings = settings;
  scene->settings.term.text = g_strdup (settings.term.text);
  scene->height = view->recording->requests.length > 0 && view->shape->subject == NULL
                      ? tf_tree_get_height (view->shape->tree)
                      : UINT8_MAX;
  inspect_functions (scene, previous);

  if (has_same_weights (scene, previous) && has_same_order (scene, previous))
    share_arrangements (scene, previous);
  else
    arrange (scene, previous);
  if (view->is_comparison)
    compare (scene, previous);

  if (settings.wants_activity)
    add_activity (scene, previous);

  /* Each step of a drag cancels the one before, which must still be shown. */
  if (settings.holds_order)
    cancellable = NULL;
  if (!search (scene, previous, cancellable, error) ||
      (settings.wants_timeline && !add_timeline (scene, previous, cancellable, error)))
    return NULL;
  if (scene->activity != NULL && scene->search != NULL)
    scene->matching_load = tf_load_curve_new (view, scene->search->is_match);
  return g_steal_pointer (&scene);
}

TfScene *
tf_scene_ref (TfScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

static void
clear_scene (void *data)
{
  TfScene *scene = data;

  tf_view_unref (scene->view);
  g_free ((char *) scene->settings.term.text);
  tf_children_unref (scene->children);
  for (TfPart part = 0; part < TF_N_PARTS; part++)
    tf_arrangement_unref (scene->arrangements[part]);
  g_clear_pointer (&scene->search, tf_search_unref);
  g_free (scene->search_error);
  g_clear_pointer (&scene->activity, tf_activity_unref);
  g_clear_pointer (&scene->matching_load, tf_load_curve_unref);
  g_clear_pointer (&scene->timeline, tf_timeline_unref);
  tf_ids_clear (&scene->matching_blocks);
  tf_keys_clear (&scene->callers_of_causes);
  g_clear_pointer (&scene->noise, tf_noise_unref);
  g_clear_pointer (&scene->explanation, tf_explanation_unref);
}

void
tf_scene_unref (TfScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

char *
tf_scene_label_root (const TfScene *scene, TfPart part)
{
  const TfView *view = scene->view;
  const TfWeights *weights = scene->arrangements[part]->weights;
  const char *name = tf_describe_node (view, TF_ROOT);
  g_autofree char *amount = tf_format_amount (tf_weights_get_amount (weights,
                                                                     weights->total[TF_ROOT]),
                                              tf_view_get_metric (view));
  g_autofree char *role = NULL;

  if (view->shape->subject != NULL)
    role = g_strdup_printf (view->shape->is_inverted ? _ ("Callers of %s") : _ ("Callees of %s"),
                            name);

  name = role != NULL ? role : name;

  /* A merged graph has no one total. */
  return view->is_comparison && part == TF_PART_WHOLE ? g_strdup (name)
                                                      : g_strdup_printf ("%s · %s", name, amount);
}
