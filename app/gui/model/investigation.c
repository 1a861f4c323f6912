#include "gui/model/investigation.h"

#include "browse/request-facts.h"
#include "diagnosis/opening.h"
#include "gui/model/boxed-types.h"
#include "gui/model/comparing.h"
#include "gui/model/graph-geometry.h"
#include "gui/model/job.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/model/timeline-geometry.h"
#include "query/path.h"

typedef struct {
  TfView *view;
  TfDiagnosis *diagnosis;
} Work;

struct _TfInvestigation {
  GObject parent_instance;

  TfNotifier *notifier;
  TfViewState *state;

  TfJob *job;    /* NULL once it is closed */
  TfView *asked; /* the view whose inputs were last sent to it */
  TfDiagnosis *diagnosis;
  bool is_working;

  bool may_open; /* on what the first diagnosis finds */
  bool opens_on_one_side;
  uint32_t preferred; /* of findings that have the same requests */
  GBytes *to_reveal;  /* the path of a function, once the scene for it is there */
};

enum {
  PROP_DIAGNOSIS = 1,
  PROP_CHOSEN,
  PROP_CALM,
  PROP_WORKING,
  N_PROPERTIES,
};

static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_FINAL_TYPE (TfInvestigation, tf_investigation, G_TYPE_OBJECT)

static void
notify_changes (TfInvestigation *self)
{
  tf_notifier_notify_changes (self->notifier);
}

static void
reveal_when_ready (TfInvestigation *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  TfNavigator *navigator = tf_view_state_get_navigator (self->state);
  g_autoptr (GBytes) path = NULL;
  uint32_t function;
  uint32_t id;

  if (self->to_reveal == NULL || tf_view_state_is_working (self->state) ||
      !tf_view_state_has_content (self->state) ||
      !tf_options_equal (tf_scene_get_options (scene), tf_view_state_get_options (self->state),
                         TF_STAGE_SELECTION | TF_STAGE_BAND))
    return;

  path = g_steal_pointer (&self->to_reveal);
  function = tf_path_find_function (path, tf_scene_get_shape (scene)->functions);
  id = scene->timeline != NULL ? tf_timeline_find_longest (scene->timeline, function)
                               : tf_graph_find_most_grown (scene, function);
  if (id != TF_NONE)
    tf_navigator_reveal (navigator, TF_PART_OTHER, id);
}

/* The function that it names, or else its span. Timed calls have no frames for their spans. */
static GBytes *
find_path (const TfDiagnosis *diagnosis, const TfFinding *finding)
{
  const TfFunction *function = tf_finding_get_function (finding);

  if (function != NULL)
    return tf_path_new_for_function (function);
  return diagnosis->calls == NULL ? tf_path_new_for_function (finding->operation) : NULL;
}

static void
reveal_finding (TfInvestigation *self, uint32_t index)
{
  self->preferred = index;
  g_clear_pointer (&self->to_reveal, g_bytes_unref);
  self->to_reveal = find_path (self->diagnosis, &self->diagnosis->findings.items[index]);
  reveal_when_ready (self);
  notify_changes (self);
}

static void
open_on_diagnosis (TfInvestigation *self)
{
  g_autoptr (TfOptions) opening = tf_diagnosis_choose_opening (self->diagnosis);

  if (self->opens_on_one_side)
    {
      tf_options_join_sides (opening);
      tf_options_replace (opening, NULL, TF_STAGE_BAND);
    }
  tf_choose_sides (self->state, opening, TF_GESTURE_OPENING);
  if (self->diagnosis->findings.length > 0 && !self->opens_on_one_side &&
      tf_view_state_get_mode (self->state) == TF_MODE_GRAPH)
    reveal_finding (self, 0);
}

/* A request that was asked for by its id is to be seen among its like. */
static void
open_on_request (TfInvestigation *self, const TfView *view)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_view_state_get_options (self->state));
  uint32_t request;

  if (view->why_empty != NULL || view->other.ranking->rule.kind != TF_UNIT_REQUEST ||
      tf_functions_get_count (&view->profile->endpoints.names) < 2)
    return;
  request = view->other.ranking->units[view->other.range.first].id;
  tf_options_add_default (options, TF_OPTION_ENDPOINT,
                          tf_request_get_endpoint (view->profile, request)->name.data);
  tf_view_state_set_options (self->state, options, TF_GESTURE_OPENING);
}

static bool
is_untouched (TfViewState *state)
{
  return !tf_view_state_can_go_back (state) && !tf_view_state_can_go_forward (state);
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->diagnosis = tf_diagnosis_new_for_inputs (work->view, cancellable, NULL);
}

/* The first requests of a growing input say too little to settle on an endpoint. */
static void
finish_work (void *owner, void *data)
{
  TfInvestigation *self = owner;
  Work *work = data;

  g_clear_pointer (&self->diagnosis, tf_diagnosis_unref);
  self->diagnosis = g_steal_pointer (&work->diagnosis);
  self->is_working = tf_job_is_busy (self->job);

  if (self->diagnosis != NULL && self->may_open && is_untouched (self->state))
    {
      self->may_open = tf_loader_is_following (tf_view_state_get_loader (self->state)) &&
                       self->diagnosis->verdict != TF_VERDICT_FOUND;
      if (!self->may_open || self->diagnosis->verdict != TF_VERDICT_TOO_FEW)
        open_on_diagnosis (self);
    }
  notify_changes (self);
}

static void
free_work (void *data)
{
  Work *work = data;

  tf_view_unref (work->view);
  g_clear_pointer (&work->diagnosis, tf_diagnosis_unref);
  g_free (work);
}

static const TfJobFuncs job_funcs = { .run = run_work,
                                      .finish = finish_work,
                                      .free_work = free_work };

static bool
is_base_first (const TfView *view)
{
  return view->profile->base_input != NULL && tf_options_has (view->options, TF_OPTION_SWAP, NULL);
}

static bool
ask_the_same (const TfView *a, const TfView *b)
{
  g_autoptr (TfOptions) options = tf_options_copy (a->options);

  /* A diagnosis sees the wakers whether they are shown or not. */
  tf_options_remove (options, TF_OPTION_WAKERS, NULL);
  if (b->query->shows_wakers)
    tf_options_add (options, TF_OPTION_WAKERS, "", NULL);
  return tf_options_equal (options, b->options, TF_STAGE_ROOT) &&
         is_base_first (a) == is_base_first (b);
}

static bool
have_same_inputs (const TfView *a, const TfView *b)
{
  return a->profile->input == b->profile->input && a->profile->base_input == b->profile->base_input;
}

/* After a reload or a snapshot, the old answer stays until there is a new one. */
static void
diagnose (TfInvestigation *self, TfView *view)
{
  bool is_same_question = self->asked != NULL && ask_the_same (self->asked, view);
  Work *work;

  if (is_same_question && have_same_inputs (self->asked, view))
    return;
  if (!is_same_question || !tf_view_can_be_diagnosed (view))
    {
      tf_job_cancel (self->job);
      g_clear_pointer (&self->diagnosis, tf_diagnosis_unref);
    }

  g_clear_pointer (&self->asked, tf_view_unref);
  self->is_working = tf_view_can_be_diagnosed (view);
  if (!self->is_working)
    return;
  self->asked = tf_view_ref (view);

  work = g_new0 (Work, 1);
  work->view = tf_view_ref (view);
  tf_job_request (self->job, work);
}

static void
on_scene_changed (TfInvestigation *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  bool is_first = self->asked == NULL;

  if (scene == NULL)
    return;
  diagnose (self, scene->view);
  if (is_first && self->asked != NULL && scene->view->query->other.only != NULL &&
      is_untouched (self->state))
    open_on_request (self, scene->view);
  reveal_when_ready (self);
  notify_changes (self);
}

TfInvestigation *
tf_investigation_new (TfViewState *state, TfInitialView initial)
{
  TfInvestigation *self;

  g_return_val_if_fail (TF_IS_VIEW_STATE (state), NULL);

  self = g_object_new (TF_TYPE_INVESTIGATION, NULL);
  self->state = g_object_ref (state);
  self->job = tf_job_new (&job_funcs, self);
  self->may_open = initial.position == NULL &&
                   !tf_options_choose_requests (tf_view_state_get_options (state));
  self->opens_on_one_side = initial.kind == TF_VIEW_KIND_GRAPH ||
                            initial.kind == TF_VIEW_KIND_CALLERS;
  self->notifier = tf_notifier_new (G_OBJECT (self), properties + 1, N_PROPERTIES - 1);

  tf_object_watch (state, G_CALLBACK (on_scene_changed), self, "scene", "working", NULL);
  tf_object_watch (state, G_CALLBACK (notify_changes), self, "options", NULL);
  return self;
}

void
tf_investigation_close (TfInvestigation *self)
{
  g_return_if_fail (TF_IS_INVESTIGATION (self));

  g_signal_handlers_disconnect_by_data (self->state, self);
  g_clear_pointer (&self->job, tf_job_free);
}

TfViewState *
tf_investigation_get_state (TfInvestigation *self)
{
  g_return_val_if_fail (TF_IS_INVESTIGATION (self), NULL);

  return self->state;
}

TfDiagnosis *
tf_investigation_get_diagnosis (TfInvestigation *self)
{
  g_return_val_if_fail (TF_IS_INVESTIGATION (self), NULL);

  return self->diagnosis;
}

bool
tf_investigation_is_working (TfInvestigation *self)
{
  g_return_val_if_fail (TF_IS_INVESTIGATION (self), false);

  return self->is_working;
}

bool
tf_investigation_is_calm (TfInvestigation *self)
{
  g_return_val_if_fail (TF_IS_INVESTIGATION (self), false);

  return self->diagnosis == NULL || self->diagnosis->verdict != TF_VERDICT_FOUND;
}

static bool
shows_finding (TfInvestigation *self, uint32_t index)
{
  return index < self->diagnosis->findings.length &&
         tf_options_have_sides (tf_view_state_get_options (self->state),
                                self->diagnosis->findings.items[index].options);
}

uint32_t
tf_investigation_get_chosen (TfInvestigation *self)
{
  g_return_val_if_fail (TF_IS_INVESTIGATION (self), TF_NONE);

  if (self->diagnosis == NULL)
    return TF_NONE;
  if (shows_finding (self, self->preferred))
    return self->preferred;
  for (uint32_t i = 0; i < self->diagnosis->findings.length; i++)
    if (shows_finding (self, i))
      return i;
  return TF_NONE;
}

void
tf_investigation_show_finding (TfInvestigation *self, uint32_t index)
{
  TfNavigator *navigator;

  g_return_if_fail (TF_IS_INVESTIGATION (self));
  g_return_if_fail (self->diagnosis != NULL && index < self->diagnosis->findings.length);

  navigator = tf_view_state_get_navigator (self->state);
  tf_view_state_end_gesture (self->state);
  tf_choose_sides (self->state, self->diagnosis->findings.items[index].options,
                   TF_GESTURE_SWITCH_VIEW);
  tf_view_state_set_mode (self->state, TF_MODE_GRAPH, TF_GESTURE_SWITCH_VIEW);
  tf_view_state_end_gesture (self->state);

  /* A zoom into the frames of another finding would hide this one's. */
  tf_navigator_go_to (navigator, &TF_POSITION_HOME);
  reveal_finding (self, index);
}

/* The options of a finding come close to its requests, and may leave out this very one. */
static bool
keeps_request (const TfDiagnosis *diagnosis, const TfFinding *finding, uint32_t request)
{
  g_autoptr (TfOptions) options = tf_options_copy (diagnosis->view->options);
  g_autoptr (TfQuery) query = NULL;
  g_autoptr (TfSelection) selection = NULL;

  tf_options_adopt_sides (options, finding->options);
  query = tf_query_new (options);
  if (query->other.selection.conditions.length == 0 && !query->other.selection.has_time)
    return true;

  selection = tf_selection_new (diagnosis->view->profile, &query->other.selection, NULL);
  for (size_t i = 0; selection != NULL && i < selection->selected.length; i++)
    if (tf_recording_get_request (diagnosis->view->recording,
                                  selection->selected.items[i].sample) == request)
      return true;
  return false;
}

void
tf_investigation_show_example (TfInvestigation *self, uint32_t index)
{
  const TfFinding *finding;
  uint32_t request;

  g_return_if_fail (TF_IS_INVESTIGATION (self));
  g_return_if_fail (self->diagnosis != NULL && index < self->diagnosis->findings.length);

  finding = &self->diagnosis->findings.items[index];
  request = finding->examples.items[0];
  if (self->diagnosis->calls != NULL)
    tf_show_call (self->state, tf_diagnosis_get_trace_id (self->diagnosis, request),
                  finding->options);
  else
    tf_show_request (self->state, self->diagnosis->view->profile, request,
                     keeps_request (self->diagnosis, finding, request) ? finding->options : NULL);
  reveal_finding (self, index);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  TfInvestigation *self = TF_INVESTIGATION (object);

  switch (id)
    {
    case PROP_DIAGNOSIS:
      g_value_set_boxed (value, self->diagnosis);
      break;
    case PROP_CHOSEN:
      g_value_set_uint (value, tf_investigation_get_chosen (self));
      break;
    case PROP_CALM:
      g_value_set_boolean (value, tf_investigation_is_calm (self));
      break;
    case PROP_WORKING:
      g_value_set_boolean (value, self->is_working);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
    }
}

static void
finalize (GObject *object)
{
  TfInvestigation *self = TF_INVESTIGATION (object);

  g_clear_pointer (&self->job, tf_job_free);
  g_clear_pointer (&self->notifier, tf_notifier_free);
  g_clear_object (&self->state);
  g_clear_pointer (&self->asked, tf_view_unref);
  g_clear_pointer (&self->diagnosis, tf_diagnosis_unref);
  g_clear_pointer (&self->to_reveal, g_bytes_unref);

  G_OBJECT_CLASS (tf_investigation_parent_class)->finalize (object);
}

static void
tf_investigation_class_init (TfInvestigationClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->finalize = finalize;

  properties[PROP_DIAGNOSIS] = g_param_spec_boxed ("diagnosis", NULL, NULL, TF_TYPE_DIAGNOSIS,
                                                   TF_PARAM_READABLE);
  properties[PROP_CHOSEN] = g_param_spec_uint ("chosen", NULL, NULL, 0, TF_NONE, TF_NONE,
                                               TF_PARAM_READABLE);
  properties[PROP_CALM] = g_param_spec_boolean ("calm", NULL, NULL, TRUE, TF_PARAM_READABLE);
  properties[PROP_WORKING] = g_param_spec_boolean ("working", NULL, NULL, FALSE, TF_PARAM_READABLE);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
tf_investigation_init (TfInvestigation *self)
{
}
