/* Which of a page's panes are shown, and how large. */

#include "gui/page/page-private.h"

#include "gui/model/scene-facts.h"
#include "gui/settings.h"
#include "gui/widgets/helpers.h"

#define MIN_DETAILS_WIDTH 220
#define MAX_DETAILS_WIDTH 500

/* The tables start with this share of the page, and can be dragged larger. */
#define TABLES_SHARE 0.235
#define MIN_TABLES_HEIGHT 140
#define MAX_TABLES_HEIGHT 260

/* In a lower window, the tables of traces stay closed, to leave the graphs their room. */
#define MIN_HEIGHT_FOR_TABLES 720

/* The graphs of requests are low, so in a window this high, their heat map gets more room. */
#define MIN_HEIGHT_FOR_TALL_STRIP 900

/* In a narrower window, two graphs between two sidebars would have no room for names. */
#define MIN_WIDTH_FOR_BOTH_SIDEBARS 1200

/* In a narrower one, the sidebars fold away until they are asked for. */
#define MIN_WIDTH_FOR_SIDEBARS 940

/* Any timed recording has slices, so those alone do not bring up the percentiles. Nor do the files
 * of a build, where the templates need the room. */
static bool
wants_percentiles (const TfScene *scene)
{
  const TfOptions *options = tf_scene_get_options (scene);
  TfUnitKind kind = tf_scene_get_unit_rule (scene).kind;
  bool is_build = kind == TF_UNIT_FILE && scene->has_templates;

  if (scene->timeline != NULL && scene->timeline->is_waterfall)
    return false;
  if (kind != TF_UNIT_SLICE && !is_build)
    return true;
  return tf_options_affect (options, TF_STAGE_UNIT) ||
         tf_options_has (options, TF_OPTION_BASE, NULL) ||
         tf_options_has (options, TF_OPTION_PERCENTILE, NULL);
}

static bool
is_narrow (TfPage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  int width = root != NULL ? gtk_widget_get_width (GTK_WIDGET (root)) : 0;

  return width > 0 && width < MIN_WIDTH_FOR_SIDEBARS;
}

static bool
is_crowded (TfPage *self, const TfScene *scene)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  return tf_scene_is_comparison (scene) && tf_view_state_get_mode (self->state) == TF_MODE_GRAPH &&
         g_settings_get_boolean (tf_settings_get (), "show-details") && root != NULL &&
         gtk_widget_get_width (GTK_WIDGET (root)) < MIN_WIDTH_FOR_BOTH_SIDEBARS;
}

static int
get_window_height (TfPage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  int height = 0;

  if (!GTK_IS_WINDOW (root))
    return 0;
  gtk_window_get_default_size (GTK_WINDOW (root), &(int){ 0 }, &height);
  return gtk_widget_get_height (GTK_WIDGET (root)) > 0 ? gtk_widget_get_height (GTK_WIDGET (root))
                                                       : height;
}

static bool
wants_tables (TfPage *self, const TfScene *scene)
{
  if (tf_view_state_get_mode (self->state) == TF_MODE_CALLERS)
    return true;
  if (tf_scene_get_recording (scene)->requests.length > 1)
    return get_window_height (self) >= MIN_HEIGHT_FOR_TABLES;
  return scene->has_templates && !tf_scene_is_comparison (scene) && scene->timeline == NULL;
}

bool
tf_page_get_shows (TfPage *self, TfPane pane)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);

  if (self->pane_choices[pane] != TF_PANE_CHOICE_AUTOMATIC || scene == NULL)
    return self->pane_choices[pane] == TF_PANE_CHOICE_SHOWN;
  if (pane == TF_PANE_THREADS)
    return g_settings_get_boolean (tf_settings_get (), "show-threads") &&
           tf_scene_get_recording (scene)->threads.length > 1 && !is_crowded (self, scene) &&
           !is_narrow (self);
  if (pane == TF_PANE_DETAILS)
    return g_settings_get_boolean (tf_settings_get (), "show-details") && !is_narrow (self);
  if (pane == TF_PANE_TABLES)
    return wants_tables (self, scene);
  return wants_percentiles (scene);
}

void
tf_page_set_shows (TfPage *self, TfPane pane, bool is_shown)
{
  self->pane_choices[pane] = is_shown ? TF_PANE_CHOICE_SHOWN : TF_PANE_CHOICE_HIDDEN;
  if (pane == TF_PANE_THREADS)
    g_settings_set_boolean (tf_settings_get (), "show-threads", is_shown);
  if (pane == TF_PANE_DETAILS)
    g_settings_set_boolean (tf_settings_get (), "show-details", is_shown);
  tf_page_update_panes (self);
}

/* The pane also stays while it is the way back to more units. */
static bool
has_percentiles (const TfScene *scene)
{
  return tf_scene_has_several_units (scene) ||
         tf_scene_get_recording (scene)->start_time != TF_NO_TIME ||
         tf_scene_get_input (scene)->spans.length > 0;
}

/* The strip gives way to the heat map, and to the percentiles unless it has a range to show. The
 * files of a build each have a clock of their own. */
static bool
shows_activity (const TfScene *scene, bool shows_percentiles)
{
  const TfOptions *options = tf_scene_get_options (scene);
  bool is_build = scene->has_templates && tf_scene_get_recording (scene)->files.length > 1;

  if (scene->activity == NULL || (scene->timeline != NULL && scene->timeline->is_waterfall))
    return false;
  if (shows_percentiles && tf_scene_get_recording (scene)->requests.length > 1)
    return false;
  if (tf_options_has (options, TF_OPTION_TIME, NULL) ||
      tf_options_has (options, TF_OPTION_BASE_TIME, NULL))
    return true;
  return !shows_percentiles && !is_build;
}

static void
show_tables (TfPage *self, bool is_shown)
{
  int height = get_window_height (self);

  if (is_shown && !gtk_widget_get_visible (GTK_WIDGET (self->tables_pane)))
    gtk_widget_set_size_request (GTK_WIDGET (self->tables_pane), -1,
                                 (int) CLAMP (height * TABLES_SHARE, MIN_TABLES_HEIGHT,
                                              MAX_TABLES_HEIGHT));
  gtk_widget_set_visible (GTK_WIDGET (self->tables_pane), is_shown);
}

void
tf_page_update_panes (TfPage *self)
{
  const TfScene *scene = tf_view_state_get_scene (self->state);
  bool has_scene = scene != NULL;
  bool has_content = tf_view_state_has_content (self->state);
  bool has_threads = has_scene && tf_scene_get_recording (scene)->threads.length > 0;
  bool has_requests = has_scene && tf_scene_get_recording (scene)->requests.length > 0;
  bool offers_percentiles = has_scene && has_percentiles (scene);
  bool shows_percentiles = offers_percentiles && tf_page_get_shows (self, TF_PANE_PERCENTILES);
  bool offers_details = has_scene && tf_details_pane_suits (scene) &&
                        (has_content || has_requests) &&
                        tf_view_state_get_mode (self->state) != TF_MODE_CALLERS;
  bool shows_details = offers_details && tf_page_get_shows (self, TF_PANE_DETAILS);
  bool has_room_above = !(shows_details && is_narrow (self));

  gtk_widget_set_visible (GTK_WIDGET (self->threads_pane),
                          has_threads && tf_page_get_shows (self, TF_PANE_THREADS));
  gtk_widget_set_visible (GTK_WIDGET (self->percentile_pane), shows_percentiles && has_room_above);
  tf_widget_set_class (GTK_WIDGET (self->percentile_pane), "tall",
                       has_requests && get_window_height (self) >= MIN_HEIGHT_FOR_TALL_STRIP);
  gtk_widget_set_visible (GTK_WIDGET (self->activity_pane),
                          has_scene && shows_activity (scene, shows_percentiles));
  gtk_widget_set_visible (GTK_WIDGET (self->details_pane), shows_details);
  gtk_widget_set_visible (GTK_WIDGET (self->status_line), has_content);
  tf_status_line_set_narrow (self->status_line, is_narrow (self));

  /* The sidebar may cover a part of the graphs. Without it, they must get the room they need. */
  gtk_paned_set_shrink_start_child (self->details_paned, shows_details);
  show_tables (self, has_scene && tf_page_get_shows (self, TF_PANE_TABLES));
  tf_toolbar_offer_panes (self->toolbar, offers_percentiles, offers_details);
  g_signal_emit_by_name (self, "panes-changed");
}

/* A paned counts from its start, but it is the width of this pane, at its end, that is kept. */
static void
on_details_moved (TfPage *self)
{
  int position = gtk_paned_get_position (self->details_paned);
  int width = gtk_widget_get_width (GTK_WIDGET (self->details_paned));
  gboolean is_set;

  g_object_get (self->details_paned, "position-set", &is_set, NULL);
  if (!is_set || width <= position)
    return;
  gtk_widget_set_size_request (GTK_WIDGET (self->details_pane), MIN_DETAILS_WIDTH, -1);
  g_settings_set_int (tf_settings_get (), "details-width", width - position);
}

void
tf_page_init_panes (TfPage *self)
{
  g_signal_connect_object (tf_settings_get (), "changed::show-threads",
                           G_CALLBACK (tf_page_update_panes), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tf_settings_get (), "changed::show-details",
                           G_CALLBACK (tf_page_update_panes), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->details_paned, "notify::position", G_CALLBACK (on_details_moved),
                            self);
  gtk_widget_set_size_request (GTK_WIDGET (self->details_pane),
                               CLAMP (g_settings_get_int (tf_settings_get (), "details-width"),
                                      MIN_DETAILS_WIDTH, MAX_DETAILS_WIDTH),
                               -1);
  g_settings_bind (tf_settings_get (), "threads-width", self->paned, "position",
                   G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
}
