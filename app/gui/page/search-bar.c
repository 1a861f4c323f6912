#include "gui/page/search-bar.h"

#include "browse/request-search.h"
#include "gui/model/comparing.h"
#include "gui/model/job.h"
#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

typedef struct {
  TfScene *scene;
  TfIds requests;
} Work;

struct _TfSearchBar {
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkToggleButton *regex;
  GtkLabel *result;
  GtkButton *requests_button;

  TfViewState *state;
  TfJob *job;
  Work found;            /* the requests that match, if the scene is not NULL */
  bool opens_when_found; /* Return came before the answer */
};

G_DEFINE_FINAL_TYPE (TfSearchBar, tf_search_bar, ADW_TYPE_BIN)

static char *
format_share (const TfScene *scene, TfPart part)
{
  const TfWeights *weights = tf_scene_get_weights (scene, part);

  return tf_format_percent (
      tf_weights_get_share (weights, tf_search_weigh (scene->search, weights)));
}

static char *
describe_frames (TfSearchBar *self, const TfScene *scene)
{
  size_t n_matches = scene->search->matches.length;
  uint32_t current = tf_navigator_get_selected_match (tf_view_state_get_navigator (self->state));
  g_autofree char *count = tf_format_number ((double) n_matches);
  g_autofree char *position = tf_format_number ((double) current + 1);
  g_autofree char *share = format_share (scene, TF_PART_OTHER);
  g_autofree char *base_share = format_share (scene, TF_PART_BASE);
  g_autofree char *frames = NULL;

  if (current != TF_NONE)
    frames = g_strdup_printf (tf_ngettext ("%s of %s frame", "%s of %s frames", n_matches),
                              position, count);
  else
    frames = g_strdup_printf (tf_ngettext ("%s frame", "%s frames", n_matches), count);

  if (tf_scene_is_comparison (scene))
    /* Translators: how many frames match, then their share of each side. */
    return g_strdup_printf (_ ("%s · %s of A, %s of B"), frames, base_share, share);
  /* Translators: how many frames match, then their share, as in “12 frames · 35.2% of all”. */
  return g_strdup_printf (_ ("%s · %s of all"), frames, share);
}

static bool
has_frames (const TfScene *scene)
{
  return scene->search != NULL && scene->search->matches.length > 0;
}

static char *
describe_search (TfSearchBar *self, const TfScene *scene)
{
  if (scene->search == NULL)
    return g_strdup (scene->search_error != NULL ? _ ("Invalid pattern") : "");
  if (has_frames (scene))
    return describe_frames (self, scene);
  return g_strdup (
      self->found.requests.length > 0 || tf_job_is_busy (self->job) ? "" : _ ("No matches"));
}

static void
show_result (TfSearchBar *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  size_t n_requests = self->found.requests.length;
  g_autofree char *count = tf_format_number ((double) n_requests);
  g_autofree char *label =
      g_strdup_printf (tf_ngettext ("Show %s Request", "Show %s Requests", n_requests), count);
  g_autofree char *result = NULL;

  if (scene == NULL)
    return;
  result = describe_search (self, scene);
  gtk_label_set_text (self->result, result);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->result), scene->search_error);
  tf_widget_set_class (GTK_WIDGET (self->entry), "error", result[0] != '\0' && !has_frames (scene));

  gtk_button_set_label (self->requests_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->requests_button), n_requests > 0);
}

static void
open_requests (TfSearchBar *self)
{
  if (self->found.requests.length == 1)
    tf_show_request (self->state, self->found.scene->view->profile, self->found.requests.items[0],
                     NULL);
  else if (self->found.requests.length > 1)
    gtk_widget_activate_action (GTK_WIDGET (self), "page.list-matching-requests", NULL);
}

static void
run_work (void *data, GCancellable *cancellable)
{
  Work *work = data;

  work->requests = tf_search_requests (work->scene->view, work->scene->settings.term, cancellable);
}

static void
clear_work (Work *work)
{
  g_clear_pointer (&work->scene, tf_scene_unref);
  tf_ids_clear (&work->requests);
}

static bool
is_answered (TfSearchBar *self)
{
  return self->found.scene != NULL &&
         tf_search_terms_equal (self->found.scene->settings.term,
                                tf_view_state_get_search (self->state));
}

/* Return goes to the next frame that matches, and only without one, to the requests. */
static void
open_if_asked (TfSearchBar *self)
{
  if (!self->opens_when_found || !is_answered (self))
    return;
  self->opens_when_found = false;
  if (!has_frames (tf_view_state_get_scene (self->state)))
    open_requests (self);
}

static void
finish_work (void *owner, void *data)
{
  TfSearchBar *self = owner;
  Work *work = data;

  clear_work (&self->found);
  self->found = *work;
  *work = (Work){ 0 };
  show_result (self);
  open_if_asked (self);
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

static void
on_scene_changed (TfSearchBar *self)
{
  TfScene *scene = tf_view_state_get_scene (self->state);
  bool has_traces = scene != NULL && scene->view->profile->traces != NULL;
  bool is_searched = has_traces && scene->search != NULL &&
                     scene->settings.term.kind != TF_SEARCH_COST;
  const char *purpose = has_traces ? _ ("Search spans, trace IDs and values") : _ ("Search frames");

  g_object_set (self->entry, "placeholder-text", purpose, NULL);
  if (!is_searched || !is_answered (self))
    {
      tf_job_cancel (self->job);
      clear_work (&self->found);
    }
  if (is_searched &&
      (self->found.scene == NULL || self->found.scene->view->profile != scene->view->profile))
    {
      Work *work = g_new0 (Work, 1);

      work->scene = tf_scene_ref (scene);
      tf_job_request (self->job, work);
    }
  show_result (self);
}

static void
on_term_changed (TfSearchBar *self)
{
  TfSearchTerm term = {
    .text = gtk_editable_get_text (self->entry),
    .kind = gtk_toggle_button_get_active (self->regex) ? TF_SEARCH_REGEX : TF_SEARCH_TEXT,
  };

  if (self->state == NULL)
    return;
  if (!tf_search_terms_equal (term, tf_view_state_get_search (self->state)))
    self->opens_when_found = false;
  tf_view_state_set_search (self->state, term);
}

static void
on_activate (TfSearchBar *self)
{
  on_term_changed (self);
  tf_view_state_step_match (self->state, 1);
  self->opens_when_found = true;
  open_if_asked (self);
}

static void
on_stop (TfSearchBar *self)
{
  gtk_editable_set_text (self->entry, "");
  gtk_widget_activate_action (GTK_WIDGET (self), "page.focus-view", NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
tf_search_bar_set_state (TfSearchBar *self, TfViewState *state)
{
  TfSearchTerm term = tf_view_state_get_search (state);

  if (!tf_search_term_is_empty (term))
    {
      gtk_toggle_button_set_active (self->regex, term.kind == TF_SEARCH_REGEX);
      gtk_editable_set_text (self->entry, term.text);
      gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
    }

  self->state = g_object_ref (state);
  tf_object_watch (state, G_CALLBACK (on_scene_changed), self, "scene", NULL);
  tf_object_watch (tf_view_state_get_navigator (state), G_CALLBACK (show_result), self, "selected",
                   NULL);
}

void
tf_search_bar_start (TfSearchBar *self)
{
  /* GtkSearchBar would slide in, and lose what is typed in the meantime. */
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

static void
dispose (GObject *object)
{
  TfSearchBar *self = TF_SEARCH_BAR (object);

  tf_job_cancel (self->job);

  G_OBJECT_CLASS (tf_search_bar_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  TfSearchBar *self = TF_SEARCH_BAR (object);

  g_clear_object (&self->state);
  g_clear_pointer (&self->job, tf_job_free);
  clear_work (&self->found);

  G_OBJECT_CLASS (tf_search_bar_parent_class)->finalize (object);
}

static void
tf_search_bar_class_init (TfSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TfSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, TfSearchBar, regex);
  gtk_widget_class_bind_template_child (widget_class, TfSearchBar, result);
  gtk_widget_class_bind_template_child (widget_class, TfSearchBar, requests_button);
  gtk_widget_class_bind_template_callback (widget_class, on_term_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, open_requests);
}

static void
tf_search_bar_init (TfSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = tf_job_new (&job_funcs, self);
}
