#include "gui/model/document-private.h"

#include "gui/settings.h"
#include "remote/jaeger-search.h"

G_DEFINE_FINAL_TYPE (TfDocument, tf_document, G_TYPE_OBJECT)

static guint changed_signal;

static void
finalize (GObject *object)
{
  TfDocument *self = TF_DOCUMENT (object);

  tf_document_release_halves (self);
  g_clear_handle_id (&self->gaze_source, g_source_remove);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_free (self->title);
  g_free ((char *) self->start.function);
  tf_history_free (self->history);
  g_free ((char *) self->search.text);
  g_free ((char *) self->spotlight.text);
  g_clear_pointer (&self->last_comparison, tf_options_free);
  tf_base_clear (&self->read_base);
  g_clear_pointer (&self->progress, g_atomic_rc_box_release);
  g_clear_pointer (&self->load_options, tf_options_free);
  g_free (self->load_error);
  tf_warnings_clear (&self->load_warnings);
  g_clear_pointer (&self->recording, tf_recording_unref);
  g_bytes_unref (self->download);
  g_clear_pointer (&self->next_recording, tf_recording_unref);
  tf_warnings_clear (&self->take_warnings);
  g_free (self->query_error);
  g_clear_pointer (&self->scene, tf_scene_unref);

  G_OBJECT_CLASS (tf_document_parent_class)->finalize (object);
}

static void
tf_document_class_init (TfDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;

  changed_signal = g_signal_new ("changed", TF_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
tf_document_init (TfDocument *self)
{
  self->zoom = TF_ZOOM_TO (TF_ROOT);
  self->selected = TF_NONE;
  self->hovered = TF_NONE;
  tf_settings_watch_scene (G_CALLBACK (tf_document_query), self);
}

static char *
name_input (const TfInput *input)
{
  g_auto (TfJaegerSearch) search = { 0 };

  if (input->address != NULL && tf_jaeger_search_parse (&search, input->address, NULL) &&
      search.service != NULL)
    return tf_text_repair (tf_text (search.service));
  return g_path_get_basename (input->name);
}

static char *
make_title (const GPtrArray *inputs)
{
  g_autofree char *name = name_input (inputs->pdata[0]);
  guint n_more = inputs->len - 1;

  if (n_more == 0)
    return g_steal_pointer (&name);
  /* Translators: the title of a tab; %s is the name of the first file. */
  return g_strdup_printf (tf_ngettext ("%s and %u more", "%s and %u more", n_more), name, n_more);
}

TfDocument *
tf_document_new (GPtrArray *inputs, const TfOptions *options, TfStart start)
{
  TfDocument *self = g_object_new (TF_TYPE_DOCUMENT, NULL);

  self->inputs = g_ptr_array_ref (inputs);
  self->title = start.example != NULL && inputs->len > 1 ? g_strdup (start.example)
                                                         : make_title (inputs);
  self->start = start;
  self->start.function = g_strdup (start.function);
  self->start.follows |= tf_document_has_pipe (self) && tf_document_can_follow (self);
  self->history = tf_history_new (options);
  if (start.frozen == NULL)
    tf_document_reload (self);
  else
    {
      self->recording = tf_recording_ref (start.frozen);
      tf_document_choose_start (self);
      tf_document_query (self);
    }
  return self;
}

void
tf_document_emit (TfDocument *self, TfChange changes)
{
  if ((changes & TF_CHANGE_ZOOM) && !(changes & TF_CHANGE_SCENE))
    tf_document_follow_gaze (self);
  g_signal_emit (self, changed_signal, 0, changes);
}

void
tf_document_watch (TfDocument *self, void (*callback) (void *object, TfChange changes),
                   void *object)
{
  g_signal_connect_object (self, "changed", G_CALLBACK (callback), object, G_CONNECT_SWAPPED);
  callback (object, TF_CHANGE_ALL);
}

const char *
tf_document_get_title (TfDocument *self)
{
  return self->title;
}

const char *
tf_document_get_example (TfDocument *self)
{
  return self->start.example;
}

GPtrArray *
tf_document_get_inputs (TfDocument *self)
{
  return self->inputs;
}

TfRecording *
tf_document_get_recording (TfDocument *self)
{
  return self->recording;
}

TfScene *
tf_document_get_scene (TfDocument *self)
{
  return self->scene;
}

const char *
tf_document_get_why_empty (TfDocument *self)
{
  if (self->query_error == NULL && self->active_half != NULL &&
      tf_document_get_mode (self) == TF_MODE_CALLERS && self->scene != NULL &&
      self->scene->view->why_empty == NULL)
    return self->active_half->query_error;
  return self->scene != NULL && self->query_error == NULL ? self->scene->view->why_empty
                                                          : self->query_error;
}

bool
tf_document_lacks_base (TfDocument *self)
{
  return self->lacks_base;
}

bool
tf_document_lacks_units (TfDocument *self)
{
  const TfView *view = self->scene != NULL && self->query_error == NULL ? self->scene->view : NULL;

  return view != NULL && view->why_empty != NULL && view->is_comparison &&
         tf_view_has_one_ranking (view) && view->other.ranking->n_units == 1;
}

const TfOptions *
tf_document_get_options (TfDocument *self)
{
  return tf_history_get_step (self->history)->options;
}

void
tf_document_set_options (TfDocument *self, const TfOptions *options, const char *gesture)
{
  TfStep *step;

  if (tf_options_equal (options, tf_document_get_options (self), TF_STAGE_ALL))
    return;

  step = tf_history_add_step (self->history, gesture);
  tf_options_free (step->options);
  step->options = tf_options_copy (options);
  tf_document_query (self);
  tf_document_emit (self, TF_CHANGE_OPTIONS | TF_CHANGE_STATUS);
}

bool
tf_document_add_option (TfDocument *self, TfOption option, const char *value, GError **error)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));

  if (!tf_options_has (options, option, value) && !tf_options_add (options, option, value, error))
    return false;
  tf_document_set_options (self, options, NULL);
  return true;
}

void
tf_document_remove_option (TfDocument *self, TfOption option, const char *value)
{
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (self));

  tf_options_remove (options, option, value);
  tf_document_set_options (self, options, NULL);
}

bool
tf_document_can_move (TfDocument *self, int offset)
{
  return tf_history_can_move (self->history, offset);
}

void
tf_document_move (TfDocument *self, int offset)
{
  const TfStep *old = tf_history_get_step (self->history);

  tf_history_move (self->history, offset);
  if (old->mode == tf_document_get_mode (self) &&
      old->subject == tf_history_get_step (self->history)->subject &&
      old->lent_base.recording == tf_history_get_step (self->history)->lent_base.recording &&
      tf_options_equal (old->options, tf_document_get_options (self), TF_STAGE_ALL))
    {
      tf_document_resolve_step (self);
      tf_document_emit (self,
                        TF_CHANGE_ZOOM | TF_CHANGE_SELECTION | TF_CHANGE_REVEAL | TF_CHANGE_STATUS);
      return;
    }
  tf_document_query (self);
  tf_document_emit (self, TF_CHANGE_OPTIONS | TF_CHANGE_STATUS);
}

TfMode
tf_document_get_mode (TfDocument *self)
{
  return tf_history_get_step (self->history)->mode;
}

void
tf_document_set_mode (TfDocument *self, TfMode mode, const char *gesture)
{
  if (mode == tf_document_get_mode (self))
    return;
  tf_history_add_step (self->history, gesture)->mode = mode;
  tf_document_query (self);
  tf_document_emit (self, TF_CHANGE_OPTIONS | TF_CHANGE_STATUS);
}

/* Returns whether that is a change. */
static bool
replace_term (TfSearchTerm *term, TfSearchTerm new_term)
{
  char *old_text = (char *) term->text;

  if (tf_search_term_is_empty (new_term))
    new_term = (TfSearchTerm){ 0 };
  if (tf_search_terms_equal (*term, new_term))
    return false;
  *term = new_term;
  term->text = g_strdup (new_term.text);
  g_free (old_text);
  return true;
}

void
tf_document_set_search (TfDocument *self, TfSearchTerm term)
{
  if (!replace_term (&self->search, term))
    return;
  replace_term (&self->spotlight, (TfSearchTerm){ 0 });
  tf_document_query (self);
}

TfSearchTerm
tf_document_get_search (TfDocument *self)
{
  return self->search;
}

void
tf_document_set_spotlight (TfDocument *self, TfSearchTerm term)
{
  if (replace_term (&self->spotlight, term))
    tf_document_query (self);
}

TfSearchTerm
tf_document_get_spotlight (TfDocument *self)
{
  return self->spotlight;
}
