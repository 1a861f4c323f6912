#include "gui/page/search-bar.h"

#include "gui/widgets/helpers.h"
#include "model/quantity.h"

struct _TfSearchBar {
  AdwBin parent_instance;

  GtkEditable *entry;
  GtkToggleButton *regex;
  GtkLabel *result;

  TfDocument *document;
};

G_DEFINE_FINAL_TYPE (TfSearchBar, tf_search_bar, ADW_TYPE_BIN)

static char *
format_share (const TfScene *scene, TfPart part)
{
  const TfWeights *weights = scene->arrangements[part]->weights;

  return tf_format_percent (
      tf_weights_get_share (weights, tf_search_weigh (scene->search, weights)));
}

static char *
describe_result (TfSearchBar *self, const TfScene *scene)
{
  size_t n_matches = scene->search->matches.length;
  uint32_t current = tf_document_find_selected_match (self->document);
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

  if (scene->view->is_comparison)
    /* Translators: how many frames match, then their share of each side. */
    return g_strdup_printf (_ ("%s · %s of A, %s of B"), frames, base_share, share);
  /* Translators: how many frames match, then their share, as in “12 frames · 35.2% of all”. */
  return g_strdup_printf (_ ("%s · %s of all"), frames, share);
}

static void
on_document_changed (void *object, TfChange changes)
{
  TfSearchBar *self = object;
  const TfScene *scene = tf_document_get_scene (self->document);
  g_autofree char *result = NULL;

  if (scene == NULL || !(changes & (TF_CHANGE_SCENE | TF_CHANGE_SELECTION)))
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
  if (self->document != NULL)
    tf_document_set_search (self->document,
                            (TfSearchTerm){ gtk_editable_get_text (self->entry),
                                            gtk_toggle_button_get_active (self->regex)
                                                ? TF_SEARCH_REGEX
                                                : TF_SEARCH_TEXT });
}

static void
on_activate (TfSearchBar *self)
{
  on_term_changed (self);
  tf_document_step_match (self->document, 1);
}

static void
on_stop (TfSearchBar *self)
{
  gtk_editable_set_text (self->entry, "");
  gtk_widget_activate_action (GTK_WIDGET (self), "page.focus-view", NULL);
  gtk_widget_hide (GTK_WIDGET (self));
}

void
tf_search_bar_set_document (TfSearchBar *self, TfDocument *document)
{
  self->document = g_object_ref (document);
  tf_document_watch (document, on_document_changed, self);
}

void
tf_search_bar_start (TfSearchBar *self)
{
  /* GtkSearchBar would slide in, and lose what is typed in the meantime. */
  gtk_widget_show (GTK_WIDGET (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

static void
finalize (GObject *object)
{
  g_clear_object (&TF_SEARCH_BAR (object)->document);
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
