#include "gui/page/search-bar.h"

#include "gui/model/properties.h"
#include "gui/model/scene-facts.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"

struct _TfSearchBar {
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkToggleButton *regex;
  GtkLabel *result;

  TfViewState *state;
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
describe_result (TfSearchBar *self, const TfScene *scene)
{
  size_t n_matches = scene->search->matches.length;
  uint32_t current = tf_navigator_get_selected_match (tf_view_state_get_navigator (self->state));
  g_autofree char *count = tf_format_number ((double) n_matches);
  g_autofree char *position = tf_format_number ((double) current + 1);
  g_autofree char *share = format_share (scene, TF_PART_OTHER);
  g_autofree char *base_share = format_share (scene, TF_PART_BASE);
  g_autofree char *frames = NULL;

  if (n_matches == 0)
    return g_strdup (_ ("No matches"));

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

static void
show_result (TfSearchBar *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  g_autofree char *result = NULL;

  if (scene == NULL)
    return;

  if (scene->search != NULL)
    result = describe_result (self, scene);
  else
    result = g_strdup (scene->search_error != NULL ? _ ("Invalid pattern") : "");
  gtk_label_set_text (self->result, result);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->result), scene->search_error);

  tf_widget_set_class (GTK_WIDGET (self->entry), "error",
                       scene->search_error != NULL ||
                           (scene->search != NULL && scene->search->matches.length == 0));
}

static void
on_term_changed (TfSearchBar *self)
{
  TfSearchTerm term = {
    .text = gtk_editable_get_text (self->entry),
    .kind = gtk_toggle_button_get_active (self->regex) ? TF_SEARCH_REGEX : TF_SEARCH_TEXT,
  };

  if (self->state != NULL)
    tf_view_state_set_search (self->state, term);
}

static void
on_activate (TfSearchBar *self)
{
  on_term_changed (self);
  tf_view_state_step_match (self->state, 1);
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
  self->state = g_object_ref (state);
  tf_object_watch (tf_view_state_get_navigator (state), G_CALLBACK (show_result), self, "scene",
                   "selected", NULL);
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
finalize (GObject *object)
{
  g_clear_object (&TF_SEARCH_BAR (object)->state);
  G_OBJECT_CLASS (tf_search_bar_parent_class)->finalize (object);
}

static void
tf_search_bar_class_init (TfSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/page/search-bar.ui");

  gtk_widget_class_bind_template_child (widget_class, TfSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, TfSearchBar, regex);
  gtk_widget_class_bind_template_child (widget_class, TfSearchBar, result);
  gtk_widget_class_bind_template_callback (widget_class, on_term_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
}

static void
tf_search_bar_init (TfSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
