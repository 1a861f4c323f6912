#include "gui/panes/tables/source-pane.h"

#include "analysis/annotation.h"
#include "gui/model/exploring.h"
#include "gui/model/job.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"
#include "model/quantity.h"
#include "symbols/source.h"

#include <gtksourceview/gtksource.h>

/* Lines are tinted in this many steps, by their share of the heaviest. */
#define N_TINTS 5
#define TINT_COLOR 0xff7800
#define TINT_STEP 0.08F

#define GUTTER_PADDING 8

/* What a worker finds for one function. */
typedef struct {
  TfView *view;
  uint32_t function;
  char *folder;
  TfAnnotation annotation;
  TfSourceFile file;
  bool is_newer; /* than the binary */
} Lookup;

struct _TfSourcePane {
  GtkBox parent_instance;

  GtkStack *pages;
  GtkLabel *message;
  GtkWidget *download_button;
  GtkWidget *age_warning;
  GtkSourceView *view;
  GtkSourceBuffer *buffer;
  GtkSourceGutterRenderer *gutter;
  GtkTextTag *tints[N_TINTS];
  GtkTextMark *heaviest;
  const TfLineWeight *heaviest_line;
  GtkLabel *heading;

  TfViewState *state;
  TfJob *job;
  Lookup shown; /* without a view while there is none */
};

G_DEFINE_FINAL_TYPE (TfSourcePane, tf_source_pane, GTK_TYPE_BOX)

static void
clear_lookup (Lookup *lookup)
{
  tf_annotation_clear (&lookup->annotation);
  tf_source_file_clear (&lookup->file);
  g_clear_pointer (&lookup->view, tf_view_unref);
  g_clear_pointer (&lookup->folder, g_free);
}

static void
free_lookup (void *data)
{
  clear_lookup (data);
  g_free (data);
}

static bool
may_download (const TfView *view)
{
  return tf_options_has (view->options, TF_OPTION_DEBUGINFOD, NULL);
}

static bool
is_downloadable (const Lookup *lookup)
{
  const TfAnnotation *annotation = &lookup->annotation;

  return annotation->locator != NULL && annotation->locator->build_id[0] != '\0' &&
         annotation->file != NULL;
}

/* A server has the file as it was built, which is better than one that has changed since. */
static void
run_lookup (void *data, GCancellable *cancellable)
{
  Lookup *lookup = data;
  const TfAnnotation *annotation = &lookup->annotation;

  lookup->annotation = tf_annotation_new (lookup->view, lookup->function);
  lookup->file = tf_source_file_find (tf_functions_get (lookup->view->shape->functions,
                                                        lookup->function),
                                      annotation->file, lookup->folder);
  lookup->is_newer = annotation->locator != NULL &&
                     tf_source_file_is_newer (&lookup->file, annotation->locator);
  if ((lookup->file.text == NULL || lookup->is_newer) && may_download (lookup->view) &&
      is_downloadable (lookup) &&
      tf_source_file_download (&lookup->file, annotation->file, annotation->locator, cancellable,
                               NULL))
    lookup->is_newer = false;
}

static char *
describe_line (const TfView *view, const TfLineWeight *line)
{
  const TfWeights *weights = view->other.weights;
  g_autofree char *amount = tf_format_amount (tf_weights_get_amount (weights, line->weight),
                                              tf_view_get_metric (view));
  g_autofree char *other = view->is_comparison
                               ? tf_format_amount (tf_weights_get_amount (view->base.weights,
                                                                          line->base_weight),
                                                   tf_view_get_metric (view))
                               : tf_format_percent (tf_weights_get_share (weights, line->weight));

  return view->is_comparison ? g_strdup_printf ("%s → %s", other, amount)
                             : g_strdup_printf ("%s · %s", amount, other);
}

static void
fill_gutter (TfSourcePane *self, GObject *lines, guint index)
{
  const TfLineWeight *line = tf_annotation_find (&self->shown.annotation, index + 1);
  g_autofree char *text = line != NULL ? describe_line (self->shown.view, line) : g_strdup ("");
  g_autofree char *markup =
      g_markup_printf_escaped ("<span weight='%s' color='%s'>%s</span>",
                               line != NULL && line == self->heaviest_line ? "bold" : "normal",
                               tf_settings_get_style ().is_dark ? "white" : "black", text);

  gtk_source_gutter_renderer_text_set_markup (GTK_SOURCE_GUTTER_RENDERER_TEXT (self->gutter),
                                              markup, -1);
}

/* Lines are laid out bit by bit, and until then gtk_text_view_scroll_to_mark() falls short. */
static gboolean
scroll_to_heaviest (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  TfSourcePane *self = TF_SOURCE_PANE (widget);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  double page = gtk_adjustment_get_page_size (adjustment);
  GtkTextIter line;
  int top;
  int height;

  gtk_text_buffer_get_iter_at_mark (GTK_TEXT_BUFFER (self->buffer), &line, self->heaviest);
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self->view), &line, &top, &height);
  if (height == 0 || page == 0 || gtk_adjustment_get_upper (adjustment) < top + height)
    return gtk_widget_get_mapped (GTK_WIDGET (self->view));
  gtk_adjustment_set_value (adjustment, top + (height - page) / 2);
  return G_SOURCE_REMOVE;
}

static void
mark_lines (TfSourcePane *self, const Lookup *lookup, const TfLineWeight *heaviest, bool is_new)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter start;
  GtkTextIter end;
  int widest = 0;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  for (size_t i = 0; i < N_TINTS; i++)
    gtk_text_buffer_remove_tag (buffer, self->tints[i], &start, &end);

  for (size_t i = 0; i < lookup->annotation.lines.length; i++)
    {
      const TfLineWeight *line = &lookup->annotation.lines.items[i];
      g_autofree char *text = describe_line (lookup->view, line);
      double share = (double) line->weight / (double) MAX (heaviest->weight, 1);
      int width;

      if (!gtk_text_buffer_get_iter_at_line (buffer, &start, (int) line->number - 1))
        continue;
      end = start;
      gtk_text_iter_forward_line (&end);
      gtk_text_buffer_apply_tag (buffer, self->tints[(int) (share * (N_TINTS - 1))], &start, &end);
      if (line == heaviest && is_new)
        {
          gtk_text_buffer_place_cursor (buffer, &start);
          gtk_text_buffer_move_mark (buffer, self->heaviest, &start);
        }
      gtk_source_gutter_renderer_text_measure (GTK_SOURCE_GUTTER_RENDERER_TEXT (self->gutter), text,
                                               &width, &(int){ 0 });
      widest = MAX (widest, width);
    }
  gtk_widget_set_size_request (GTK_WIDGET (self->gutter), widest + 3 * GUTTER_PADDING, -1);
}

static void
show_message (TfSourcePane *self, const char *message)
{
  gtk_label_set_text (self->message, message);
  gtk_widget_set_visible (self->download_button, FALSE);
  gtk_widget_set_visible (self->age_warning, FALSE);
  tf_stack_show (self->pages, "message");
}

static void
show_lookup (TfSourcePane *self, const Lookup *lookup, bool is_new)
{
  const TfLineWeight *heaviest = tf_annotation_get_heaviest (&lookup->annotation);
  g_autofree char *name = tf_text_abridge (lookup->file.name != NULL ? lookup->file.name : "");
  g_autofree char *weight = heaviest != NULL ? describe_line (lookup->view, heaviest) : NULL;
  g_autofree char *heading =
      heaviest != NULL
          /* Translators: a file, the number of its heaviest line, and that line's weight. */
          ? g_strdup_printf (_ ("%s, heaviest at line %u: %s"),
                             tf_text_after_last (tf_text (name), '/').data, heaviest->number,
                             weight)
          : g_strdup ("");
  g_autofree char *missing =
      g_strdup_printf (_ ("“%s” was not found. Choose the folder that holds the sources."), name);

  self->heaviest_line = heaviest;
  gtk_label_set_text (self->heading, heading);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->heading), heaviest != NULL ? name : NULL);
  if (heaviest == NULL || lookup->file.text == NULL)
    {
      show_message (self, heaviest != NULL && name[0] != '\0'
                              ? missing
                              : _ ("The profile has no source lines for this function."));
      gtk_widget_set_visible (self->download_button,
                              lookup->annotation.locator != NULL && !may_download (lookup->view));
      return;
    }

  if (is_new)
    {
      gtk_source_buffer_set_language (self->buffer,
                                      gtk_source_language_manager_guess_language (
                                          gtk_source_language_manager_get_default (), name, NULL));
      gtk_text_buffer_set_text (GTK_TEXT_BUFFER (self->buffer), lookup->file.text, -1);
      gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_heaviest, NULL, NULL);
    }
  gtk_widget_set_visible (self->age_warning, lookup->is_newer);
  tf_stack_show (self->pages, "text");
  mark_lines (self, lookup, heaviest, is_new);
}

/* Only the weights change then, and the reader keeps the place. */
static bool
is_same_source (const Lookup *a, const Lookup *b)
{
  return a->file.text != NULL && g_strcmp0 (a->file.text, b->file.text) == 0 &&
         a->annotation.lines.length > 0 &&
         tf_function_compare (tf_functions_get (a->view->shape->functions, a->function),
                              tf_functions_get (b->view->shape->functions, b->function)) == 0;
}

static void
take_lookup (void *owner, void *data)
{
  TfSourcePane *self = owner;
  Lookup *lookup = data;
  bool is_new = self->shown.view == NULL || !is_same_source (&self->shown, lookup);

  clear_lookup (&self->shown);
  self->shown = *lookup;
  *lookup = (Lookup){ 0 };
  show_lookup (self, &self->shown, is_new);
}

static const TfJobFuncs job_funcs = { run_lookup, take_lookup, free_lookup };

static void
update (TfSourcePane *self)
{
  g_autofree char *uri = g_settings_get_string (tf_settings_get (), "source-folder");
  g_autofree char *folder = g_filename_from_uri (uri, NULL, NULL);
  Lookup lookup;

  if (self->state == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  lookup = (Lookup){ .function = tf_find_selected_function (self->state) };
  if (lookup.function == TF_NONE)
    {
      tf_job_cancel (self->job);
      clear_lookup (&self->shown);
      gtk_label_set_text (self->heading, "");
      show_message (self, _ ("Select a frame to see its source."));
      return;
    }

  lookup.view = tf_view_state_get_scene (self->state)->view;
  if (lookup.view->parent != NULL)
    lookup.view = lookup.view->parent;
  if (self->shown.view == lookup.view && self->shown.function == lookup.function &&
      g_strcmp0 (self->shown.folder, folder) == 0 && !tf_job_is_busy (self->job))
    return;

  /* A download would hold up the next function. */
  if (may_download (lookup.view))
    tf_job_cancel (self->job);
  tf_view_ref (lookup.view);
  lookup.folder = g_steal_pointer (&folder);
  tf_job_request (self->job, g_memdup2 (&lookup, sizeof lookup));
}

void
tf_source_pane_set_state (TfSourcePane *self, TfViewState *state, GtkLabel *heading)
{
  self->state = g_object_ref (state);
  self->heading = heading;
  tf_watch_selected_function (state, G_CALLBACK (update), self);
}

static void
update_colors (TfSourcePane *self)
{
  gtk_source_buffer_set_style_scheme (
      self->buffer,
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  tf_settings_get_style ().is_dark ? "Adwaita-dark"
                                                                                   : "Adwaita"));
}

static void
dispose (GObject *object)
{
  g_clear_pointer (&TF_SOURCE_PANE (object)->job, tf_job_free);
  G_OBJECT_CLASS (tf_source_pane_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  clear_lookup (&TF_SOURCE_PANE (object)->shown);
  g_clear_object (&TF_SOURCE_PANE (object)->state);
  G_OBJECT_CLASS (tf_source_pane_parent_class)->finalize (object);
}

static void
tf_source_pane_class_init (TfSourcePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;

  gtk_source_init ();
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TF_RESOURCE_PATH "/panes/tables/source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TfSourcePane, pages);
  gtk_widget_class_bind_template_child (widget_class, TfSourcePane, message);
  gtk_widget_class_bind_template_child (widget_class, TfSourcePane, download_button);
  gtk_widget_class_bind_template_child (widget_class, TfSourcePane, age_warning);
  gtk_widget_class_bind_template_child (widget_class, TfSourcePane, view);
}

static void
tf_source_pane_init (TfSourcePane *self)
{
  GtkTextBuffer *buffer;
  GtkTextIter start;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = tf_job_new (&job_funcs, self);
  gtk_widget_set_direction (GTK_WIDGET (self->view), GTK_TEXT_DIR_LTR);
  buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  self->buffer = GTK_SOURCE_BUFFER (buffer);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  gtk_text_buffer_get_start_iter (buffer, &start);
  self->heaviest = gtk_text_buffer_create_mark (buffer, NULL, &start, TRUE);
  for (int i = 0; i < N_TINTS; i++)
    {
      GdkRGBA tint = tf_color_to_rgba (TINT_COLOR, TINT_STEP * (float) (i + 1));

      self->tints[i] = gtk_text_buffer_create_tag (buffer, NULL, "paragraph-background-rgba", &tint,
                                                   NULL);
    }

  self->gutter = gtk_source_gutter_renderer_text_new ();
  g_object_set (self->gutter, "xalign", 1.0F, "xpad", GUTTER_PADDING, NULL);

  gtk_source_gutter_insert (gtk_source_view_get_gutter (self->view, GTK_TEXT_WINDOW_LEFT),
                            self->gutter, GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - 1);
  g_signal_connect_object (self->gutter, "query-data", G_CALLBACK (fill_gutter), self,
                           G_CONNECT_SWAPPED);

  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  g_signal_connect_object (tf_settings_get (), "changed::source-folder", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  tf_settings_watch_appearance (G_CALLBACK (update_colors), self);
  update_colors (self);
  show_message (self, "");
}
