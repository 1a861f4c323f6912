#include "gui/model/view-file.h"

#include "base/i18n.h"
#include "gui/model/examples.h"
#include "io/output.h"
#include "io/sandbox.h"
#include "query/path.h"

#include <glib/gstdio.h>

#define VERSION 1
#define MAX_MEGABYTES 16

#define VIEW "Tailfire View"
#define OPTIONS "Options"
#define POSITION "Position"

/* A key file holds only UTF-8, and a path or a pattern can be any bytes. Only what could not be
 * read back is escaped. */
#define PLAIN_CHARACTERS " !\"#$&'()*+,/:<=>?@[]^`{|}"

static char *
escape (const char *text)
{
  return g_uri_escape_string (text, PLAIN_CHARACTERS, TRUE);
}

static void
set_texts (GKeyFile *file, const char *group, const char *key, const char *const *texts)
{
  g_autoptr (GPtrArray) escaped = g_ptr_array_new_with_free_func (g_free);

  for (size_t i = 0; texts[i] != NULL; i++)
    g_ptr_array_add (escaped, escape (texts[i]));
  if (escaped->len > 0)
    g_key_file_set_string_list (file, group, key, (const char *const *) escaped->pdata,
                                escaped->len);
}

/* @text may be NULL. */
static void
set_text (GKeyFile *file, const char *group, const char *key, const char *text)
{
  g_autofree char *escaped = text != NULL ? escape (text) : NULL;

  if (text != NULL)
    g_key_file_set_string (file, group, key, escaped);
}

static char *
unescape (const char *text)
{
  char *plain = g_uri_unescape_string (text, NULL);

  return plain != NULL ? plain : g_strdup (text);
}

/* The list is empty if there is no such key. */
static GStrv
get_texts (GKeyFile *file, const char *group, const char *key)
{
  g_auto (GStrv) escaped = g_key_file_get_string_list (file, group, key, NULL, NULL);
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (size_t i = 0; escaped != NULL && escaped[i] != NULL; i++)
    {
      g_autofree char *text = unescape (escaped[i]);

      g_strv_builder_add (texts, text);
    }
  return g_strv_builder_end (texts);
}

/* Names and searches go to widgets, so they are made valid. Returns NULL if there is no such key.
 */
static char *
get_text (GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *escaped = g_key_file_get_string (file, group, key, NULL);
  g_autofree char *text = escaped != NULL ? unescape (escaped) : NULL;

  return text != NULL ? g_utf8_make_valid (text, -1) : NULL;
}

/* Writing */

static char *
shorten_location (const char *location, const char *folder)
{
  g_autofree char *prefix = folder != NULL ? g_strconcat (folder, "/", NULL) : NULL;

  if (prefix != NULL && g_str_has_prefix (location, prefix))
    return g_strconcat ("./", location + strlen (prefix), NULL);
  return g_strdup (location);
}

static void
write_inputs (GKeyFile *file, const char *group, const char *const *locations,
              const TfSavedView *view, const char *folder)
{
  g_autoptr (GPtrArray) shortened = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GPtrArray) stamps = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (size_t i = 0; locations[i] != NULL; i++)
    {
      char *stamp = g_hash_table_lookup (view->stamps, locations[i]);

      g_ptr_array_add (shortened, shorten_location (locations[i], folder));
      g_ptr_array_add (stamps, stamp != NULL ? stamp : (char *) "-");
    }
  set_texts (file, group, "Locations", (const char *const *) shortened->pdata);
  set_texts (file, group, "Stamps", (const char *const *) stamps->pdata);
}

static void
write_options (GKeyFile *file, const TfOptions *options)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    {
      const TfOptionInfo *info = tf_option_get_info (option);

      if (option == TF_OPTION_BASE_INPUT || option == TF_OPTION_DEBUGINFOD ||
          !tf_options_has (options, option, NULL))
        continue;
      if (info->argument != NULL)
        set_texts (file, OPTIONS, info->name, tf_options_get_all (options, option));
      else
        g_key_file_set_boolean (file, OPTIONS, info->name, TRUE);
    }
}

static void
write_path (GKeyFile *file, const char *key, GBytes *path)
{
  g_auto (GStrv) names = tf_path_to_names (path);

  set_texts (file, POSITION, key, (const char *const *) names);
}

static void
write_time (GKeyFile *file, const char *start_key, const char *end_key, TfTimeRange time)
{
  g_key_file_set_int64 (file, POSITION, start_key, time.from);
  g_key_file_set_int64 (file, POSITION, end_key, time.to);
}

static void
write_position (GKeyFile *file, const TfPosition *position)
{
  write_path (file, "Zoom", position->zoom_path);
  g_key_file_set_double (file, POSITION, "ZoomFrom", position->zoom_from);
  g_key_file_set_double (file, POSITION, "ZoomTo", position->zoom_to);
  write_path (file, "Selected", position->selected_path);

  if (position->time_zoom.to > position->time_zoom.from)
    {
      write_time (file, "TimeFrom", "TimeTo", position->time_zoom);
      write_time (file, "WholeTimeFrom", "WholeTimeTo", position->time_home);
    }
}

char *
tf_saved_view_to_text (const TfSavedView *view, const char *folder)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree const char **locations = g_new0 (const char *, view->inputs->len + 1);

  g_key_file_set_integer (file, VIEW, "Version", VERSION);
  set_text (file, VIEW, "Example", view->example);
  set_text (file, VIEW, "View", tf_view_kind_get_name (view->kind));
  set_text (file, VIEW, "Function", view->function);
  set_text (file, VIEW, view->search.kind == TF_SEARCH_REGEX ? "SearchPattern" : "Search",
            view->search.text);

  for (guint i = 0; i < view->inputs->len; i++)
    {
      const TfInput *input = view->inputs->pdata[i];

      locations[i] = input->path != NULL ? input->path : input->address;
    }
  write_inputs (file, "Inputs", locations, view, folder);
  write_inputs (file, "Base", tf_options_get_all (view->options, TF_OPTION_BASE_INPUT), view,
                folder);
  write_options (file, view->options);
  write_position (file, &view->position);
  return g_key_file_to_data (file, NULL, NULL);
}

static char *
get_folder (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *resolved = tf_sandbox_resolve_document (absolute);

  return g_path_get_dirname (resolved);
}

bool
tf_saved_view_write (const TfSavedView *view, const char *path, GError **error)
{
  g_autofree char *folder = get_folder (path);
  g_autofree char *text = tf_saved_view_to_text (view, folder);
  g_auto (TfOutput) output = { 0 };

  if (!tf_output_open (&output, path, error))
    return false;
  fputs (text, output.stream);
  return tf_output_commit (&output, error);
}

/* Reading */

/* Returns addresses and absolute paths, so none can mean standard input. */
static GStrv
read_inputs (GKeyFile *file, const char *group, TfSavedView *view, const char *folder)
{
  g_auto (GStrv) locations = get_texts (file, group, "Locations");
  g_auto (GStrv) stamps = get_texts (file, group, "Stamps");
  guint n_stamps = g_strv_length (stamps);
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();

  for (size_t i = 0; locations[i] != NULL; i++)
    {
      g_autofree char *location = tf_is_address (locations[i])
                                      ? g_strdup (locations[i])
                                      : g_canonicalize_filename (locations[i], folder);

      g_strv_builder_add (found, location);
      if (i < n_stamps)
        g_hash_table_insert (view->stamps, g_strdup (location), g_strdup (stamps[i]));
    }
  return g_strv_builder_end (found);
}

static bool
read_option (GKeyFile *file, const char *name, TfOptions *options, GError **error)
{
  TfOption option = tf_option_find (name);
  g_auto (GStrv) values = get_texts (file, OPTIONS, name);

  if (option == TF_N_OPTIONS || option == TF_OPTION_BASE_INPUT)
    return tf_fail (error, TF_ERROR_INPUT,
                    _ ("it has the option “%s”, which this version of Tailfire does not know"),
                    name);

  /* Opening a view asks no server. What was downloaded before is found in the cache. */
  if (option == TF_OPTION_DEBUGINFOD)
    return true;
  if (tf_option_get_info (option)->argument == NULL)
    return !g_key_file_get_boolean (file, OPTIONS, name, NULL) ||
           tf_options_add (options, option, "", error);

  for (size_t i = 0; values[i] != NULL; i++)
    if (!tf_options_add (options, option, values[i], error))
      return false;
  return true;
}

static bool
read_question (GKeyFile *file, TfSavedView *view, const char *folder, GError **error)
{
  g_auto (GStrv) inputs = read_inputs (file, "Inputs", view, folder);
  g_auto (GStrv) base = read_inputs (file, "Base", view, folder);
  g_auto (GStrv) names = g_key_file_get_keys (file, OPTIONS, NULL, NULL);

  view->example = get_text (file, VIEW, "Example");
  if (view->example != NULL && tf_example_find (view->example, error) == NULL)
    return false;
  if (view->example == NULL && inputs[0] == NULL)
    return tf_fail (error, TF_ERROR_INPUT, _ ("it names no input"));

  for (size_t i = 0; inputs[i] != NULL; i++)
    g_ptr_array_add (view->inputs, tf_input_new_for_argument (inputs[i], NULL, NULL));
  for (size_t i = 0; base[i] != NULL; i++)
    tf_options_add (view->options, TF_OPTION_BASE_INPUT, base[i], NULL);
  for (size_t i = 0; names != NULL && names[i] != NULL; i++)
    if (!read_option (file, names[i], view->options, error))
      return false;
  return true;
}

static GBytes *
read_path (GKeyFile *file, const char *key)
{
  g_auto (GStrv) names = get_texts (file, POSITION, key);

  return tf_path_new_for_names ((const char *const *) names);
}

static TfTimeRange
read_time (GKeyFile *file, const char *start_key, const char *end_key)
{
  return (TfTimeRange){ g_key_file_get_int64 (file, POSITION, start_key, NULL),
                        g_key_file_get_int64 (file, POSITION, end_key, NULL) };
}

static void
read_position (GKeyFile *file, TfPosition *position)
{
  double from = g_key_file_get_double (file, POSITION, "ZoomFrom", NULL);
  double to = g_key_file_get_double (file, POSITION, "ZoomTo", NULL);

  position->zoom_path = read_path (file, "Zoom");
  if (from >= 0 && from < to && to <= 1)
    {
      position->zoom_from = from;
      position->zoom_to = to;
    }
  position->selected_path = read_path (file, "Selected");
  position->has_selection = position->selected_path != NULL;
  position->time_zoom = read_time (file, "TimeFrom", "TimeTo");
  position->time_home = read_time (file, "WholeTimeFrom", "WholeTimeTo");
}

static bool
read_view (GKeyFile *file, TfSavedView *view, GError **error)
{
  g_autofree char *kind = get_text (file, VIEW, "View");
  bool has_pattern = g_key_file_has_key (file, VIEW, "SearchPattern", NULL);

  view->function = get_text (file, VIEW, "Function");
  view->search.kind = has_pattern ? TF_SEARCH_REGEX : TF_SEARCH_TEXT;
  view->search.text = get_text (file, VIEW, has_pattern ? "SearchPattern" : "Search");
  read_position (file, &view->position);
  return tf_view_kind_parse (kind != NULL ? kind : "graph", &view->kind, error);
}

/* A value that an editor has spoilt would count as absent, and the view would be another. */
static bool
check_values (GKeyFile *file, GError **error)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);

  for (size_t group = 0; groups[group] != NULL; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (file, groups[group], NULL, NULL);

      for (size_t key = 0; keys[key] != NULL; key++)
        {
          g_autoptr (GError) cause = NULL;

          g_strfreev (g_key_file_get_string_list (file, groups[group], keys[key], NULL, &cause));
          if (cause != NULL)
            return tf_fail (
                error, TF_ERROR_INPUT,
                _ ("the value of “%s” is not UTF-8, or has a backslash that is not doubled"),
                keys[key]);
        }
    }
  return true;
}

TfSavedView *
tf_saved_view_parse (TfText text, const char *folder, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (TfSavedView) view = tf_saved_view_new ();
  int version = 0;

  if (tf_text_has_prefix (text, TF_BYTE_ORDER_MARK))
    text = tf_text_skip (text, TF_BYTE_ORDER_MARK.length);
  if (text.length > 0 &&
      g_key_file_load_from_data (file, text.data, text.length, G_KEY_FILE_NONE, NULL))
    version = g_key_file_get_integer (file, VIEW, "Version", NULL);

  if (version < 1)
    tf_fail (error, TF_ERROR_INPUT, _ ("this is no saved view of Tailfire, or it is damaged"));
  else if (version > VERSION)
    tf_fail (error, TF_ERROR_INPUT,
             _ ("this view has version %d, so it takes a newer Tailfire to open it"), version);
  else if (check_values (file, error) && read_question (file, view, folder, error) &&
           read_view (file, view, error))
    return g_steal_pointer (&view);
  return NULL;
}

TfSavedView *
tf_saved_view_read (const char *path, GError **error)
{
  g_autofree char *folder = get_folder (path);
  g_autofree char *text = NULL;
  GStatBuf status;
  TfSavedView *view = NULL;
  gsize length;

  if (g_stat (path, &status) == 0 &&
      (!S_ISREG (status.st_mode) || status.st_size > MAX_MEGABYTES << 20))
    tf_fail (error, TF_ERROR_INPUT, _ ("a saved view is a plain file of at most %d MB"),
             MAX_MEGABYTES);
  else if (!g_file_get_contents (path, &text, &length, error))
    return NULL;
  else
    view = tf_saved_view_parse ((TfText){ text, length }, folder, error);

  if (view == NULL)
    g_prefix_error (error, "%s: ", path);
  return view;
}
