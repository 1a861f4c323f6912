/* The window's actions for zoom, history and search. */

#include "gui/window/window-private.h"

#define ZOOM_STEP 1.6

#define BUTTON_BACK 8
#define BUTTON_FORWARD 9

static void
go_back (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_move (tf_window_get_document (data), -1);
}

static void
go_forward (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_move (tf_window_get_document (data), 1);
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_magnify (tf_window_get_active (data), ZOOM_STEP);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_magnify (tf_window_get_active (data), 1 / ZOOM_STEP);
}

static void
reset_zoom (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_reset_zoom (tf_window_get_active (data));
}

static void
search (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_page_start_search (tf_window_get_page (data));
}

static void
next_match (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_step_match (tf_window_get_document (data), 1);
}

static void
previous_match (GSimpleAction *action, GVariant *parameter, void *data)
{
  tf_document_step_match (tf_window_get_document (data), -1);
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
tf_window_class_init_navigation (GtkWidgetClass *widget_class)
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

void
tf_window_init_navigation (TfWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);

  for (guint button = BUTTON_BACK; button <= BUTTON_FORWARD; button++)
    {
      GtkGesture *click = gtk_gesture_click_new ();

      gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), button);
      g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_button_pressed), self);
      gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
    }
}

void
tf_window_sync_navigation (TfWindow *self)
{
  static const char *const need_scene[] = { "zoom-in", "zoom-out", "reset-zoom", "search" };
  TfDocument *document = tf_window_get_document (self);
  const TfScene *scene = document != NULL ? tf_document_get_scene (document) : NULL;
  bool has_matches = scene != NULL && scene->search != NULL && scene->search->matches.length > 0;

  for (size_t i = 0; i < G_N_ELEMENTS (need_scene); i++)
    tf_window_enable_action (self, need_scene[i], scene != NULL);
  tf_window_enable_action (self, "back", document != NULL && tf_document_can_move (document, -1));
  tf_window_enable_action (self, "forward", document != NULL && tf_document_can_move (document, 1));
  tf_window_enable_action (self, "next-match", has_matches);
  tf_window_enable_action (self, "previous-match", has_matches);
}
