/* The base of a comparison has a loader of its own. */

#include "model-helpers.h"

#include "gui/model/comparing.h"

#include <glib/gstdio.h>

#define BEFORE "main;parse 3\n"
#define AFTER "main;parse 8\n"

static void
compare_with (TfViewState *state, const char *name, TfRecording *recording)
{
  const char *names[] = { name, NULL };

  tf_view_state_set_base (state, names, recording);
}

/* The samples of both sides end up in one recording. */
static size_t
count_compared_samples (TfViewState *state)
{
  settle (state);
  g_assert_cmpstr (tf_view_state_get_empty_message (state), ==, NULL);
  g_assert_true (tf_scene_is_comparison (tf_view_state_get_scene (state)));
  return tf_scene_get_recording (tf_view_state_get_scene (state))->samples.length;
}

static void
test_typing_does_not_restart_it (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "before", TF_TEXT (BEFORE));
  unsigned n_loaders = 0;
  g_auto (Tab) tab = open_text (AFTER, "");
  TfProgress *progress;

  count_notifications (tab, "base-loader", &n_loaders);
  compare_with (tab, path, NULL);
  progress = tf_loader_get_progress (tf_view_state_get_base_loader (tab));
  g_assert_nonnull (progress);

  tf_view_state_set_search (tab, (TfSearchTerm){ .text = "p" });
  tf_view_state_set_search (tab, (TfSearchTerm){ .text = "pa" });
  tf_view_state_add_option (tab, TF_OPTION_HIDE, "main", NULL);
  g_assert_true (tf_loader_get_progress (tf_view_state_get_base_loader (tab)) == progress);
  g_assert_cmpuint (count_compared_samples (tab), ==, 2);
  g_assert_cmpuint (n_loaders, ==, 1);
}

static void
test_is_not_read_again_on_going_back (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "before", TF_TEXT (BEFORE));
  g_auto (Tab) tab = open_text (AFTER, "");

  compare_with (tab, path, NULL);
  settle (tab);
  g_unlink (path);

  tf_set_comparing (tab, false);
  assert_text (fold_state (tab), AFTER);
  tf_view_state_go_back (tab);
  g_assert_cmpuint (count_compared_samples (tab), ==, 2);
}

static void
test_is_read_again_with_the_profile (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "before", TF_TEXT (BEFORE));
  g_auto (Tab) tab = open_text (AFTER, "");

  compare_with (tab, path, NULL);
  settle (tab);
  append_to_file (path, "main;draw 1\n");
  tf_loader_reload (tf_view_state_get_loader (tab));
  g_assert_cmpuint (count_compared_samples (tab), ==, 3);
}

static void
test_a_missing_one_is_named (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = g_build_filename (folder, "absent", NULL);
  g_auto (Tab) tab = open_text (AFTER, "");

  compare_with (tab, path, NULL);
  settle (tab);
  g_assert_cmpint (tf_view_state_get_empty_reason (tab), ==, TF_EMPTY_NO_BASE);
  g_assert_nonnull (strstr (tf_view_state_get_empty_message (tab), "absent"));

  tf_view_state_go_back (tab);
  assert_text (fold_state (tab), AFTER);
}

static void
test_one_from_another_tab_needs_no_file (void)
{
  g_auto (Tab) other_tab = open_text (BEFORE, "");
  g_auto (Tab) tab = open_text (AFTER, "");

  compare_with (tab, "other tab", tf_view_state_get_recording (other_tab));
  g_assert_cmpuint (count_compared_samples (tab), ==, 2);
  tf_view_state_go_back (tab);
  tf_view_state_go_forward (tab);
  g_assert_cmpuint (count_compared_samples (tab), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/base/typing-does-not-restart-it", test_typing_does_not_restart_it);
  g_test_add_func ("/base/is-not-read-again-on-going-back", test_is_not_read_again_on_going_back);
  g_test_add_func ("/base/is-read-again-with-the-profile", test_is_read_again_with_the_profile);
  g_test_add_func ("/base/a-missing-one-is-named", test_a_missing_one_is_named);
  g_test_add_func ("/base/one-from-another-tab-needs-no-file",
                   test_one_from_another_tab_needs_no_file);
  return g_test_run ();
}
