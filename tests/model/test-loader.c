#include "model-helpers.h"

#include <glib/gstdio.h>

static TfLoader *
start_loader (const char *path, TfLoaderSettings settings)
{
  g_autoptr (TfOptions) options = tf_options_new ();
  TfLoader *loader = tf_loader_new_for_input (tf_input_new_for_path (path), settings);

  g_assert_false (tf_loader_is_loading (loader));
  tf_loader_set_options (loader, options);
  g_assert_true (tf_loader_is_loading (loader));
  run_until (!tf_loader_is_loading (loader));
  return loader;
}

static size_t
count_samples (TfLoader *loader)
{
  const TfRecording *recording = tf_loader_get_recording (loader);

  return recording != NULL ? recording->samples.length : 0;
}

static void
test_reloads (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "run.folded", TF_TEXT ("main;parse 4\n"));
  unsigned n_recordings = 0;
  unsigned n_loading_changes = 0;
  g_autoptr (TfLoader) loader = start_loader (path, (TfLoaderSettings){ 0 });

  g_assert_cmpstr (tf_loader_get_title (loader), ==, "run.folded");
  g_assert_cmpuint (count_samples (loader), ==, 1);

  count_notifications (loader, "recording", &n_recordings);
  count_notifications (loader, "loading", &n_loading_changes);
  append_to_file (path, "main;draw 6\n");
  tf_loader_reload (loader);
  run_until (!tf_loader_is_loading (loader));
  g_assert_cmpuint (count_samples (loader), ==, 2);
  g_assert_cmpuint (n_recordings, ==, 1);
  g_assert_cmpuint (n_loading_changes, ==, 2);
}

static void
test_keeps_the_recording_after_a_failed_reload (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "run.folded", TF_TEXT ("main;parse 4\n"));
  g_autoptr (TfLoader) loader = start_loader (path, (TfLoaderSettings){ 0 });
  g_auto (GStrv) warnings = NULL;

  g_unlink (path);
  tf_loader_reload (loader);
  run_until (!tf_loader_is_loading (loader));

  g_object_get (loader, "warnings", &warnings, NULL);
  g_assert_cmpuint (count_samples (loader), ==, 1);
  g_assert_cmpuint (g_strv_length (warnings), ==, 1);
  g_assert_true (g_str_has_prefix (warnings[0], "Could not reload: "));
}

static void
test_fails_without_a_file (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = g_build_filename (folder, "absent", NULL);
  g_autoptr (TfLoader) loader = start_loader (path, (TfLoaderSettings){ 0 });

  g_assert_null (tf_loader_get_recording (loader));
  g_assert_nonnull (strstr (tf_loader_get_error (loader), "absent"));
}

static void
test_a_filter_causes_no_reload (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "run.folded", TF_TEXT ("main;parse 4\n"));
  g_autoptr (TfLoader) loader = start_loader (path, (TfLoaderSettings){ 0 });
  g_autoptr (TfOptions) options = parse_options ("--hide parse");

  tf_loader_set_options (loader, options);
  g_assert_false (tf_loader_is_loading (loader));
}

static void
test_follows_until_stopped (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "run.folded", TF_TEXT ("main;parse 4\n"));
  g_autoptr (TfLoader) loader = start_loader (path, (TfLoaderSettings){ .follows = true });

  g_assert_true (tf_loader_is_following (loader));
  append_to_file (path, "main;draw 6\n");
  run_until (count_samples (loader) == 2);

  tf_loader_stop_following (loader);
  g_assert_true (tf_loader_is_stopping (loader));
  run_until (!tf_loader_is_following (loader));
  g_assert_false (tf_loader_is_stopping (loader));
  g_assert_null (tf_loader_get_error (loader));
  g_assert_cmpuint (count_samples (loader), ==, 2);
}

static void
test_the_scene_keeps_up_with_a_growing_file (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "run.folded", TF_TEXT ("main;parse 4\nmain;a 1\n"));
  g_autoptr (TfLoader) loader = tf_loader_new_for_input (tf_input_new_for_path (path),
                                                         (TfLoaderSettings){ .follows = true });
  g_auto (Tab) tab = open_loader (loader, "--focus parse");

  append_to_file (path, "main;parse;read 6\n");
  run_until (tf_view_state_has_content (tab) &&
             tf_scene_get_input (tf_view_state_get_scene (tab))->samples.length == 3);
  assert_text (fold_state (tab), "parse 4\nparse;read 6\n");

  tf_loader_stop_following (loader);
  run_until (!tf_loader_is_following (loader));
  settle (tab);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/loader/reloads", test_reloads);
  g_test_add_func ("/loader/keeps-the-recording-after-a-failed-reload",
                   test_keeps_the_recording_after_a_failed_reload);
  g_test_add_func ("/loader/fails-without-a-file", test_fails_without_a_file);
  g_test_add_func ("/loader/a-filter-causes-no-reload", test_a_filter_causes_no_reload);
  g_test_add_func ("/loader/follows-until-stopped", test_follows_until_stopped);
  g_test_add_func ("/loader/the-scene-keeps-up-with-a-growing-file",
                   test_the_scene_keeps_up_with_a_growing_file);
  return g_test_run ();
}
