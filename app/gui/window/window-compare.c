/* The window's actions for bands and comparisons. */

#include "gui/window/window-private.h"

#include "gui/model/comparing.h"
#include "gui/model/exploring.h"
#include "gui/model/scene-facts.h"
#include "gui/panes/percentiles/percentile-pane.h"
#include "gui/widgets/helpers.h"
#include "options/comparison.h"

static void
change_view (GSimpleAction *action, GVariant *value, void *data)
{
  TfViewKind kind;

  if (tf_view_kind_parse (g_variant_get_string (value, NULL), &kind, NULL))
    tf_switch_view (tf_window_get_state (data), kind);
}

static void
change_bands (GSimpleAction *action, GVariant *value, void *data)
{
  g_auto (GStrv) bands = g_strsplit (g_variant_get_string (value, NULL), "/", 2);

  if (g_strv_length (bands) == 2)
    tf_choose_bands (tf_window_get_state (data), bands[0], bands[1]);
}

/* The action has the name of its option. */
static void
change_unit (GSimpleAction *action, GVariant *value, void *data)
{
  tf_choose_unit (tf_window_get_state (data), g_variant_get_string (value, NULL));
}

static void
change_normalization (GSimpleAction *action, GVariant *value, void *data)
{
  TfViewState *state = tf_window_get_state (data);
  g_autoptr (TfOptions) options = tf_options_copy (tf_view_state_get_options (state));

  tf_options_remove (options, TF_OPTION_MEAN, NULL);
  if (tf_options_add (options, TF_OPTION_NORMALIZE, g_variant_get_string (value, NULL), NULL))
    tf_view_state_set_options (state, options, TF_GESTURE_NONE);
}

static void
swap_sides (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_swap_sides (tf_window_get_state (data));
}

static void
compare_with_files (TfWindow *self, GPtrArray *inputs)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  TfViewState *state = tf_window_get_state (self);
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < inputs->len; i++)
    g_strv_builder_add (builder, ((const TfInput *) inputs->pdata[i])->path);
  paths = g_strv_builder_end (builder);
  if (state != NULL && tf_view_state_get_recording (state) != NULL)
    tf_view_state_set_base (state, (const char *const *) paths, NULL);
}

static void
choose_base_files (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose_inputs (data, _ ("Compare with Profile"), TF_CHOOSE_FILES, compare_with_files);
}

static void
choose_base_folder (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_window_choose_inputs (data, _ ("Compare with Folder of Profiles"), TF_CHOOSE_FOLDER,
                           compare_with_files);
}

static TfViewState *
get_nth_state (TfWindow *self, int position)
{
  return tf_page_get_state (
      TF_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, position))));
}

static TfLoader *
get_nth_loader (TfWindow *self, int position)
{
  return tf_view_state_get_loader (get_nth_state (self, position));
}

/* Its title, with its number if another tab has the same. */
static char *
name_tab (TfWindow *self, int position)
{
  const char *title = tf_loader_get_title (get_nth_loader (self, position));

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    if (i != position && g_str_equal (title, tf_loader_get_title (get_nth_loader (self, i))))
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
  const GPtrArray *inputs = tf_loader_get_inputs (get_nth_loader (self, position));
  const TfInput *own = tf_loader_get_inputs (tf_window_get_loader (self))->pdata[0];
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
  tf_view_state_set_base (tf_window_get_state (self), (const char *const *) names,
                          tf_view_state_get_recording (get_nth_state (self, (int) position)));
}

static void
list_other_tabs (TfWindow *self)
{
  g_menu_remove_all (self->tabs_menu);
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    {
      TfViewState *state = get_nth_state (self, i);
      g_autofree char *position = g_strdup_printf ("%d", i);
      g_autofree char *name = name_tab (self, i);
      g_autoptr (GMenuItem) item = tf_menu_item_new (name, "win.compare-with-tab", position);

      if (state != tf_window_get_state (self) && tf_view_state_get_recording (state) != NULL)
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
  { "unit", NULL, "s", "''", change_unit },
  { "normalize", NULL, "s", "''", change_normalization },
  { "swap-sides", swap_sides },
  { "compare-with-files", choose_base_files },
  { "compare-with-folder", choose_base_folder },
  { "compare-with-tab", compare_with_tab, "s" },
};

static void
set_text_state (TfWindow *self, const char *name, const char *text)
{
  tf_window_set_action_state (self, name, g_variant_new_string (text));
}

static const char *
get_unit_name (const TfOptions *options, const TfScene *scene)
{
  const char *chosen = tf_options_get (options, TF_OPTION_UNIT);

  if (chosen != NULL)
    return chosen;
  if (scene == NULL)
    return "";
  if (tf_scene_get_unit_rule (scene).kind == TF_UNIT_SLICE)
    return "slice:100ms";
  return tf_unit_kind_get_name (tf_scene_get_unit_rule (scene).kind);
}

static bool
offers_timeline (TfViewState *state)
{
  const TfScene *scene = tf_view_state_get_scene (state);

  if (scene == NULL)
    return false;
  return scene->activity != NULL || tf_scene_get_recording (scene)->requests.length > 0 ||
         tf_view_state_get_mode (state) == TF_MODE_TIMELINE;
}

static void
update_actions (TfWindow *self)
{
  static const char *const normalizations[] = {
    [TF_NORMALIZE_TOTAL] = "total", [TF_NORMALIZE_MEAN] = "mean", [TF_NORMALIZE_NONE] = "none"
  };
  TfViewState *state = tf_window_get_state (self);
  bool has_data = tf_window_get_recording (self) != NULL;
  const TfOptions *options;
  g_autofree char *bands = NULL;

  for (size_t i = 0; i < G_N_ELEMENTS (actions); i++)
    tf_window_enable_action (self, actions[i].name, has_data);
  if (state == NULL)
    return;

  options = tf_view_state_get_options (state);
  bands = tf_options_get_bands (options);
  set_text_state (self, "view", tf_view_kind_get_name (tf_get_view_kind (state)));
  set_text_state (self, "bands", bands);
  set_text_state (self, "unit", get_unit_name (options, tf_view_state_get_scene (state)));
  set_text_state (self, "normalize", normalizations[tf_options_get_normalization (options)]);
  tf_window_enable_action (self, "swap-sides", has_data && tf_options_compare (options));
  gtk_widget_set_visible (self->timeline_button, offers_timeline (state));
}

void
tf_window_init_compare_actions (TfWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_menu_button_set_create_popup_func (self->compare_button, on_compare_menu_opens, self, NULL);
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "recording",
                         "options", "mode", "scene", NULL);
  update_actions (self);
}
