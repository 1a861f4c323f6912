/* The window's actions for zoom, history and search. */

#include "gui/window/window-private.h"

#include "gui/model/exploring.h"

#define ZOOM_STEP 1.6

#define BUTTON_BACK 8
#define BUTTON_FORWARD 9

static void
go_back (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_view_state_go_back (tf_window_get_state (data));
}

static void
go_forward (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_view_state_go_forward (tf_window_get_state (data));
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_navigator_magnify (tf_window_get_navigator (data), ZOOM_STEP);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_navigator_magnify (tf_window_get_navigator (data), 1 / ZOOM_STEP);
}

static void
reset_zoom (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_reset_zoom_or_selection (tf_window_get_state (data));
}

static void
search (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_page_start_search (tf_window_get_page (data));
}

static void
next_match (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_view_state_step_match (tf_window_get_state (data), 1);
}

static void
previous_match (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_view_state_step_match (tf_window_get_state (data), -1);
}

static const GActionEntry actions[] = {
  { "back", go_back },          { "forward", go_forward },
  { "zoom-in", zoom_in },       { "zoom-out", zoom_out },
  { "reset-zoom", reset_zoom }, { "search", search },
  { "next-match", next_match }, { "previous-match", previous_match },
};

static void
on_button_pressed (TfWindow *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  g_action_group_activate_action (G_ACTION_GROUP (self), button == BUTTON_BACK ? "back" : "forward",
                                  NULL);
}

void
tf_window_class_add_navigation_keys (GtkWidgetClass *widget_class)
{
  static const struct {
    const char *action;
    guint keys[3];
  } bindings[] = {
    { "win.zoom-in", { GDK_KEY_plus, GDK_KEY_equal, GDK_KEY_KP_Add } },
    { "win.zoom-out", { GDK_KEY_minus, GDK_KEY_underscore, GDK_KEY_KP_Subtract } },
    { "win.reset-zoom", { GDK_KEY_0, GDK_KEY_Escape, GDK_KEY_KP_0 } },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (bindings); i++)
    for (size_t key = 0; key < G_N_ELEMENTS (bindings[i].keys); key++)
      {
        gtk_widget_class_add_binding_action (widget_class, bindings[i].keys[key], 0,
                                             bindings[i].action, NULL);
        gtk_widget_class_add_binding_action (widget_class, bindings[i].keys[key], GDK_CONTROL_MASK,
                                             bindings[i].action, NULL);
      }
}

static void
update_actions (TfWindow *self)
{
  static const char *const need_scene[] = { "zoom-in", "zoom-out", "reset-zoom", "search" };
  TfViewState *state = tf_window_get_state (self);
  const TfScene *scene = tf_window_get_scene (self);
  bool has_matches = scene != NULL && scene->search != NULL && scene->search->matches.length > 0;

  for (size_t i = 0; i < G_N_ELEMENTS (need_scene); i++)
    tf_window_enable_action (self, need_scene[i], scene != NULL);
  tf_window_enable_action (self, "back", state != NULL && tf_view_state_can_go_back (state));
  tf_window_enable_action (self, "forward", state != NULL && tf_view_state_can_go_forward (state));
  tf_window_enable_action (self, "next-match", has_matches);
  tf_window_enable_action (self, "previous-match", has_matches);
}

void
tf_window_init_navigation_actions (TfWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);

  for (guint button = BUTTON_BACK; button <= BUTTON_FORWARD; button++)
    {
      GtkGesture *click = gtk_gesture_click_new ();

      gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), button);
      g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_button_pressed), self);
      gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
    }
  tf_signal_group_watch (self->state_signals, G_CALLBACK (update_actions), self, "scene",
                         "can-go-back", "can-go-forward", NULL);
  update_actions (self);
}
