#include "gui/panes/details/causes-list.h"

#include "analysis/describe-gap.h"
#include "diagnosis/describe-findings.h"
#include "gui/model/job.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/widgets/helpers.h"
#include "gui/widgets/text-item.h"
#include "model/quantity.h"
#include "query/strip-names.h"

#define MAX_CALLERS 2

/* What takes a walk through the spans comes a moment after its scene. */
typedef struct {
  TfScene *scene;
  TfCircumstances *circumstances;
  TfMixChange mix;
} Work;

struct _TfCausesList {
  GtkBox parent_instance;

  GtkLabel *verdict;
  GtkLabel *gap;
  GtkLabel *slices;
  GtkLabel *mix;
  GtkLabel *scaling;
  GtkLabel *attributes;
  GtkListBox *causes;
  GtkLabel *chance;

  TfInvestigation *investigation;
  TfNavigator *navigator; /* its state's */
  TfJob *job;
  Work done; /* the latest; or empty */

  TfScene *scene; /* the one that the rows show, or NULL */
  TfIds listed;   /* its causes that chance does not explain */
};

G_DEFINE_FINAL_TYPE (TfCausesList, tf_causes_list, GTK_TYPE_BOX)

static const TfCause *
get_cause (TfCausesList *self, int position)
{
  return &self->scene->explanation->causes.items[self->listed.items[position]];
}

static char *
describe_calls (TfCausesList *self, const TfCause *cause)
{
  const TfScene *scene = self->done.scene;

  if (scene == NULL || cause->is_remainder ||
      tf_scene_get_shape (scene) != tf_scene_get_shape (self->scene))
    return NULL;
  for (size_t i = 0; i < scene->explanation->causes.length; i++)
    if (scene->explanation->causes.items[i].node == cause->node)
      return tf_describe_calls (self->done.circumstances->calls.items[i]);
  return NULL;
}

static void
fill_cause (TfCausesList *self, int position)
{
  const TfView *view = self->scene->view;
  const TfCause *cause = get_cause (self, position);
  g_autofree char *change = tf_describe_cause (view, self->scene->explanation, cause);
  g_autofree char *calls = describe_calls (self, cause);
  g_autofree char *description = g_strjoin ("\n", change, calls, NULL);
  g_autofree char *callers = tf_describe_callers (view, cause, MAX_CALLERS);
  g_autoptr (GString) name = g_string_new (NULL);
  TfItemTexts texts = {
    .subtitle = description,
    .footnote = callers,
    .share = &cause->share,
    .has_shrunk = cause->other < cause->base,
    .is_current = cause->node == tf_navigator_get_selected (self->navigator) &&
                  !cause->is_remainder,
  };

  tf_strip_templates (name, tf_text (tf_describe_cause_name (view, cause)), "<…>");
  texts.title = name->str;
  tf_text_item_fill (TF_TEXT_ITEM (gtk_list_box_row_get_child (
                         gtk_list_box_get_row_at_index (self->causes, position))),
                     texts);
}

static void
fill_causes (TfCausesList *self)
{
  for (size_t i = 0; i < self->listed.length; i++)
    fill_cause (self, (int) i);
}

/* Their shares are in the table of attributes. Returns NULL if there are none. */
static char *
name_attributes (const TfTellingAttributes *attributes)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;

  for (size_t i = 0; i < attributes->length; i++)
    g_ptr_array_add (names, tf_describe_attribute (&attributes->items[i]));
  list = tf_format_list (names);

  /* Translators: %s lists attributes such as “tenant = acme”. */
  return names->len > 0 ? g_strdup_printf (_ ("B stands out by %s."), list) : NULL;
}

/* The card of a finding has named its attributes already. */
static void
show_circumstances (TfCausesList *self)
{
  const Work *done = &self->done;
  bool names_attributes = done->scene != NULL &&
                          tf_investigation_get_chosen (self->investigation) == TF_NONE;

  tf_label_take_text (self->attributes,
                      names_attributes ? name_attributes (&done->circumstances->attributes) : NULL);
  tf_label_take_text (self->mix,
                      done->mix.endpoint != NULL ? tf_describe_mix_change (done->mix) : NULL);
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->circumstances = tf_circumstances_new (work->scene->view, work->scene->explanation,
                                              cancellable);
  work->mix = tf_view_find_mix_change (work->scene->view);
}

static void
clear_work (Work *work)
{
  g_clear_pointer (&work->scene, tf_scene_unref);
  g_clear_pointer (&work->circumstances, tf_circumstances_free);
  work->mix.endpoint = NULL;
}

static void
finish_work (void *owner, void *data)
{
  TfCausesList *self = owner;
  Work *work = data;

  clear_work (&self->done);
  self->done = *work;
  *work = (Work){ 0 };
  show_circumstances (self);
  fill_causes (self);
}

static void
free_work (void *data)
{
  clear_work (data);
  g_free (data);
}

static const TfJobFuncs job_funcs = { .run = run_work,
                                      .finish = finish_work,
                                      .free_work = free_work };

/* During a drag, the last answer stays for a moment. After a jump, it would be plain wrong. */
static void
ask_for_circumstances (TfCausesList *self)
{
  Work *work;

  if (self->done.scene != NULL && self->done.scene->explanation == self->scene->explanation)
    return;
  if (!self->scene->settings.holds_order && self->done.scene != NULL &&
      !tf_options_equal (tf_scene_get_options (self->scene),
                         tf_scene_get_options (self->done.scene), TF_STAGE_ALL))
    {
      tf_job_cancel (self->job);
      clear_work (&self->done);
      show_circumstances (self);
    }

  work = g_new0 (Work, 1);
  work->scene = tf_scene_ref (self->scene);
  tf_job_request (self->job, work);
}

static void
show_scene (TfCausesList *self)
{
  const TfView *view = self->scene->view;
  const TfExplanation *explanation = self->scene->explanation;
  bool must_wait = self->scene->noise->is_put_off && tf_view_compares_runs (view);
  g_autofree char *verdict = must_wait ? g_strdup ("…")
                                       : tf_describe_gap_verdict (view, explanation);

  /* Translators: %s is a verdict such as “4.3% slower”. */
  tf_label_take_text (self->verdict, g_strdup_printf (_ ("B against A: %s"), verdict));
  tf_label_take_text (self->gap, must_wait ? NULL : tf_describe_gap (view, explanation));
  tf_label_show_text (self->slices, tf_describe_slices (view));
  tf_label_take_text (self->scaling, tf_describe_scaling (view));
  tf_label_take_text (self->chance, tf_describe_chance (view, explanation));

  for (uint32_t i = 0; i < explanation->causes.length; i++)
    if (!tf_cause_may_be_chance (&explanation->causes.items[i]))
      tf_vector_push (&self->listed, i);
  ask_for_circumstances (self);
}

static void
on_scene_changed (TfCausesList *self)
{
  TfScene *scene = tf_navigator_get_scene (self->navigator);
  bool compares = scene != NULL && tf_scene_is_comparison (scene) && scene->timeline == NULL;

  g_clear_pointer (&self->scene, tf_scene_unref);
  self->scene = compares ? tf_scene_ref (scene) : NULL;
  self->listed.length = 0;
  if (compares)
    show_scene (self);

  tf_list_box_resize (self->causes, self->listed.length, tf_text_item_create, NULL);
  fill_causes (self);
  gtk_widget_set_visible (GTK_WIDGET (self), compares);
}

static void
on_cause_activated (TfCausesList *self, GtkListBoxRow *row)
{
  tf_navigator_zoom_to (self->navigator, get_cause (self, gtk_list_box_row_get_index (row))->node);
}

void
tf_causes_list_set_investigation (TfCausesList *self, TfInvestigation *investigation)
{
  self->investigation = g_object_ref (investigation);
  self->navigator = tf_view_state_get_navigator (tf_investigation_get_state (investigation));
  tf_object_watch (self->navigator, G_CALLBACK (on_scene_changed), self, "scene", NULL);
  tf_object_watch (self->navigator, G_CALLBACK (fill_causes), self, "selected", NULL);
  tf_object_watch (investigation, G_CALLBACK (show_circumstances), self, "chosen", NULL);
}

static void
dispose (GObject *object)
{
  TfCausesList *self = TF_CAUSES_LIST (object);

  if (self->navigator != NULL)
    g_signal_handlers_disconnect_by_data (self->navigator, self);
  g_clear_pointer (&self->job, tf_job_free);

  G_OBJECT_CLASS (tf_causes_list_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfCausesList *self = TF_CAUSES_LIST (object);

  g_clear_object (&self->investigation);
  clear_work (&self->done);
  g_clear_pointer (&self->scene, tf_scene_unref);
  tf_ids_clear (&self->listed);

  G_OBJECT_CLASS (tf_causes_list_parent_class)->finalize (object);
}

static void
tf_causes_list_class_init (TfCausesListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/details/causes-list.ui");
  gtk_widget_class_bind_template_child (widget_class, TfCausesList, verdict);
  gtk_widget_class_bind_template_child (widget_class, TfCausesList, gap);
  gtk_widget_class_bind_template_child (widget_class, TfCausesList, slices);
  gtk_widget_class_bind_template_child (widget_class, TfCausesList, mix);
  gtk_widget_class_bind_template_child (widget_class, TfCausesList, scaling);
  gtk_widget_class_bind_template_child (widget_class, TfCausesList, attributes);
  gtk_widget_class_bind_template_child (widget_class, TfCausesList, causes);
  gtk_widget_class_bind_template_child (widget_class, TfCausesList, chance);
  gtk_widget_class_bind_template_callback (widget_class, on_cause_activated);
}

static void
tf_causes_list_init (TfCausesList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = tf_job_new (&job_funcs, self);
}
