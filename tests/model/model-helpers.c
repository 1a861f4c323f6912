#include "model-helpers.h"

#include <stdio.h>

Tab
open_loader (TfLoader *loader, const char *arguments)
{
  g_autoptr (TfOptions) options = parse_options (arguments);
  TfViewState *state = tf_view_state_new (loader, options, (TfInitialView){ 0 },
                                          (TfSceneSettings){ 0 });

  settle (state);
  return state;
}

Tab
open_text (const char *text, const char *arguments)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TfLoader) loader = tf_loader_new_for_input (tf_input_new_for_bytes ("input", bytes),
                                                         (TfLoaderSettings){ 0 });

  return open_loader (loader, arguments);
}

void
close_tab (Tab tab)
{
  tf_view_state_close (tab);
  g_object_unref (tab);
}

void
settle (TfViewState *state)
{
  run_until (!tf_view_state_is_working (state));
}

char *
fold_state (TfViewState *state)
{
  settle (state);
  g_assert_cmpstr (tf_view_state_get_empty_message (state), ==, NULL);
  return fold_view (tf_view_state_get_scene (state)->view);
}

uint32_t
find_frame (TfNavigator *navigator, const char *path)
{
  return find_node (tf_scene_get_shape (tf_navigator_get_scene (navigator)), path);
}

static void
add_one (unsigned *count)
{
  *count += 1;
}

void
count_notifications (void *object, const char *property, unsigned *count)
{
  g_autofree char *signal = g_strconcat ("notify::", property, NULL);

  g_signal_connect_swapped (object, signal, G_CALLBACK (add_one), count);
}

void
append_to_file (const char *path, const char *text)
{
  FILE *file = fopen (path, "ae");

  g_assert_nonnull (file);
  g_assert_cmpint (fputs (text, file), >=, 0);
  g_assert_cmpint (fclose (file), ==, 0);
}
