/* The window's actions for bands and comparisons. */

#include "gui/window/window-private.h"

#include "gui/panes/percentiles/percentile-pane.h"
#include "gui/widgets/helpers.h"
#include "options/comparison.h"

static void
change_view (GSimpleAction *action, GVariant *state, void *data)
{
  TfLook look;

  if (tf_look_parse (g_variant_get_string (state, NULL), &look, NULL))
    tf_document_set_look (tf_window_get_document (data), look);
}

static void
change_bands (GSimpleAction *action, GVariant *state, void *data)
{
  g_auto (GStrv) bands = g_strsplit (g_variant_get_string (state, NULL), "/", 2);

  if (g_strv_length (bands) == 2)
    tf_document_set_bands (tf_window_get_document (data), bands[0], bands[1]);
}

/* The action has the name of its option. */
static void
change_option (GSimpleAction *action, GVariant *state, void *data)
{
  TfDocument *document = tf_window_get_document (data);
  g_autoptr (TfOptions) options = tf_options_copy (tf_document_get_options (document));
  TfOption option = tf_option_find (g_action_get_name (G_ACTION (action)));

  tf_options_remove (options, option == TF_OPTION_UNIT ? TF_OPTION_ONLY : TF_OPTION_MEAN, NULL);
  if (tf_options_add (options, option, g_variant_get_string (state, NULL), NULL))
    tf_document_set_options (document, options, NULL);
}

static void
swap_sides (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_swap_sides (tf_window_get_document (data));
}

static void
compare_with_files (TfWindow *self, GPtrArray *inputs)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  TfDocument *document = tf_window_get_document (self);
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < inputs->len; i++)
    g_strv_builder_add (builder, ((const TfInput *) inputs->pdata[i])->path);
  paths = g_strv_builder_end (builder);
  if (document != NULL && tf_document_get_recording (document) != NULL)
    tf_document_compare_with (document, (const char *const *) paths, NULL);
}

static void
choose_base_files (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose (data, _ ("Compare with Profile"), GTK_FILE_CHOOSER_ACTION_OPEN,
                    compare_with_files);
}

static void
choose_base_folder (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose (data, _ ("Compare with Folder of Profiles"),
                    GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, compare_with_files);
}

static TfDocument *
get_nth_document (TfWindow *self, int position)
{
  return tf_page_get_document (
      TF_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, position))));
}

/* Its title, with its number if another tab has the same. */
static char *
name_tab (TfWindow *self, int position)
{
  const char *title = tf_document_get_title (get_nth_document (self, position));

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    if (i != position && g_str_equal (title, tf_document_get_title (get_nth_document (self, i))))
      /* Translators: the title of a tab, and its number. */
      return g_strdup_printf (_ ("%s (tab %d)"), title, position + 1);
  return g_strdup (title);
}

static const char *
get_location (const TfInput *input)
{
  return input->path != NULL ? input->path : input->address;
}

/* A tab goes by its files, so that a command can name them. Where it has none, or holds an earlier
 * state of the same file, it goes by its name. */
static GStrv
name_base (TfWindow *self, int position)
{
  const GPtrArray *inputs = tf_document_get_inputs (get_nth_document (self, position));
  const TfInput *own = tf_document_get_inputs (tf_window_get_document (self))->pdata[0];
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *name = name_tab (self, position);
  bool has_files = g_strcmp0 (get_location (inputs->pdata[0]), get_location (own)) != 0;

  for (guint i = 0; i < inputs->len; i++)
    has_files &= get_location (inputs->pdata[i]) != NULL;
  if (!has_files)
    g_strv_builder_add (builder, name);
  for (guint i = 0; has_files && i < inputs->len; i++)
    g_strv_builder_add (builder, get_location (inputs->pdata[i]));
  return g_strv_builder_end (builder);
}

static void
compare_with_tab (GSimpleAction *action, GVariant *parameter, void *data)
{
  TfWindow *self = data;
  g_auto (GStrv) names = NULL;
  gint64 position;

  if (!g_ascii_string_to_signed (g_variant_get_string (parameter, NULL), 10, 0,
                                 adw_tab_view_get_n_pages (self->tabs) - 1, &position, NULL))
    return;
  names = name_base (self, (int) position);
  tf_document_compare_with (tf_window_get_document (self), (const char *const *) names,
                            tf_document_get_recording (get_nth_document (self, (int) position)));
}

static void
list_other_tabs (TfWindow *self)
{
  g_menu_remove_all (self->tabs_menu);
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    {
      TfDocument *document = get_nth_document (self, i);
      g_autofree char *position = g_strdup_printf ("%d", i);
      g_autofree char *name = name_tab (self, i);
      g_autoptr (GMenuItem) item = tf_menu_item_new (name, "win.compare-with-tab", position);

      if (document != tf_window_get_document (self) && tf_document_get_recording (document) != NULL)
        g_menu_append_item (self->tabs_menu, item);
    }
}

static void
on_compare_menu_opens (GtkMenuButton *button, void *data)
{
  list_other_tabs (data);
}

static const GActionEntry actions[] = {
  { "view", NULL, "s", "'graph'", change_view },
  { "bands", NULL, "s", "''", change_bands },
  { "unit", NULL, "s", "''", change_option },
  { "normalize", NULL, "s", "''", change_option },
  { "swap-sides", swap_sides },
  { "compare-with-files", choose_base_files },
  { "compare-with-folder", choose_base_folder },
  { "compare-with-tab", compare_with_tab, "s" },
};

void
tf_window_init_comparing (TfWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_menu_button_set_create_popup_func (self->compare_button, on_compare_menu_opens, self, NULL);
}

static void
set_text_state (TfWindow *self, const char *name, const char *text)
{
  tf_window_set_action_state (self, name, g_variant_new_string (text));
}

void
tf_window_sync_comparing (TfWindow *self)
{
  static const char *const normalizations[] = {
    [TF_NORMALIZE_TOTAL] = "total", [TF_NORMALIZE_MEAN] = "mean", [TF_NORMALIZE_NONE] = "none"
  };
  TfDocument *document = tf_window_get_document (self);
  const TfScene *scene = document != NULL ? tf_document_get_scene (document) : NULL;
  const TfOptions *options;
  g_autofree char *bands = NULL;
  const char *unit;

  for (size_t i = 0; i < G_N_ELEMENTS (actions); i++)
    tf_window_enable_action (self, actions[i].name,
                             document != NULL && tf_document_get_recording (document) != NULL);
  if (document == NULL)
    return;

  options = tf_document_get_options (document);
  bands = tf_options_get_bands (options);
  unit = tf_options_get (options, TF_OPTION_UNIT);
  if (unit == NULL && scene != NULL)
    unit = scene->view->other.ranking->rule.kind != TF_UNIT_SLICE
               ? tf_unit_kind_get_name (scene->view->other.ranking->rule.kind)
               : "slice:100ms";

  set_text_state (self, "view", tf_look_get_name (tf_document_get_look (document)));
  gtk_widget_set_visible (self->timeline_button,
                          scene != NULL && (scene->activity != NULL ||
                                            scene->view->recording->requests.length > 0 ||
                                            tf_document_get_mode (document) == TF_MODE_TIMELINE));
  set_text_state (self, "bands", bands);
  set_text_state (self, "unit", unit != NULL ? unit : "");
  set_text_state (self, "normalize", normalizations[tf_options_get_normalization (options)]);
  tf_window_enable_action (self, "swap-sides", tf_options_compare (options));
}
