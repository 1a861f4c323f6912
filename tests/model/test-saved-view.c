#include "model-helpers.h"

#include "gui/model/view-file.h"

#include <glib/gstdio.h>

#define PROFILE "main;draw;blit 5\nmain;parse 3\nmain;parse;blit 2\n"

/* Every later version must open this. */
#define VERSION_1                                                  \
  "[Tailfire View]\nVersion=1\nView=graph\nSearchPattern=bl.t\n\n" \
  "[Inputs]\nLocations=./run;\nStamps=48 1;\n\n"                   \
  "[Options]\nhide=absent%3B;\ncollapse-recursion=true\n\n"        \
  "[Position]\nZoom=main;;parse;;\nZoomFrom=0\nZoomTo=0.5\nSelected=main;;draw;;\n"

static Tab
open_view (const TfSavedView *view)
{
  g_autoptr (TfLoader) loader = tf_saved_view_make_loader (view, NULL);
  TfViewState *state = tf_view_state_new (loader, view->options,
                                          tf_saved_view_get_initial_view (view),
                                          (TfSceneSettings){ 0 });

  settle (state);
  return state;
}

static void
test_version_1_opens_whole (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *input = write_file (folder, "run", TF_TEXT (PROFILE));
  g_autofree char *path = write_file (folder, "run.tailfire", TF_TEXT (VERSION_1));
  g_autoptr (TfSavedView) view = tf_saved_view_read (path, NULL);
  g_auto (Tab) tab = open_view (view);
  TfNavigator *navigator = tf_view_state_get_navigator (tab);

  g_assert_cmpstr (((TfInput *) view->inputs->pdata[0])->path, ==, input);
  g_assert_true (tf_options_has (view->options, TF_OPTION_HIDE, "absent;"));
  g_assert_true (tf_options_has (view->options, TF_OPTION_COLLAPSE_RECURSION, NULL));
  g_assert_cmpuint (tf_navigator_get_zoom (navigator).node, ==,
                    find_frame (navigator, "main;parse"));
  g_assert_cmpfloat (tf_navigator_get_zoom (navigator).to, ==, 0.5);
  g_assert_cmpuint (tf_navigator_get_selected (navigator), ==, find_frame (navigator, "main;draw"));
  g_assert_cmpuint (tf_view_state_get_scene (tab)->search->matches.length, ==, 2);
}

static TfSavedView *
save_file (const char *input, const char *arguments)
{
  g_autoptr (TfLoader) loader = tf_loader_new_for_input (tf_input_new_for_path (input),
                                                         (TfLoaderSettings){ 0 });
  g_auto (Tab) tab = open_loader (loader, arguments);
  TfNavigator *navigator = tf_view_state_get_navigator (tab);

  tf_navigator_zoom_to (navigator, find_frame (navigator, "main;parse"));
  tf_view_state_set_search (tab, (TfSearchTerm){ .text = " a;b\\%41\n" });
  return tf_saved_view_new_for_state (tab);
}

static void
test_any_text_comes_back (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *input = write_file (folder, "r\xe9 ;%41\n", TF_TEXT (PROFILE));
  g_autoptr (TfSavedView) view = save_file (input, "--hide ' \\d;=[x] ' --hide '#' --max-depth 9");
  g_autofree char *text = tf_saved_view_to_text (view, folder);
  g_autoptr (TfSavedView) read = tf_saved_view_parse (tf_text (text), folder, NULL);
  g_autofree char *warning = NULL;

  g_assert_null (strstr (text, folder));
  g_assert_cmpstr (((TfInput *) read->inputs->pdata[0])->path, ==, input);
  g_assert_true (tf_options_equal (read->options, view->options, TF_STAGE_ALL));
  g_assert_cmpstr (read->search.text, ==, view->search.text);
  g_assert_true (g_bytes_equal (read->position.zoom_path, view->position.zoom_path));
  g_assert_true (tf_saved_view_check_inputs (read, &warning, NULL));
  g_assert_null (warning);
}

static void
test_a_changed_or_missing_input_is_named (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *input = write_file (folder, "after", TF_TEXT (PROFILE));
  g_autofree char *base = write_file (folder, "before", TF_TEXT (PROFILE));
  g_autofree char *arguments = g_strconcat ("--base-input ", base, NULL);
  g_autoptr (TfSavedView) view = save_file (input, arguments);
  g_autofree char *warning = NULL;
  g_autofree char *no_warning = NULL;
  g_autoptr (GError) error = NULL;

  append_to_file (base, "main 1\n");
  g_assert_true (tf_saved_view_check_inputs (view, &warning, NULL));
  g_assert_true (g_str_has_suffix (warning, "since: before"));

  g_unlink (input);
  g_assert_false (tf_saved_view_check_inputs (view, &no_warning, &error));
  g_assert_nonnull (strstr (error->message, "after” is gone"));
}

static void
assert_refused (const char *text, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tf_saved_view_parse (tf_text (text), "/", &error));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_what_cannot_be_shown_is_refused (void)
{
  assert_refused (PROFILE, "no saved view");
  assert_refused ("[Tailfire View]\nVersion=2\n", "version 2");
  assert_refused ("[Tailfire View]\nVersion=1\n", "no input");
  assert_refused (VERSION_1 "[Options]\nfocus=caf\xe9;\n", "“focus” is not UTF-8");
  assert_refused (VERSION_1 "[Options]\nfocus=\\d+;\n", "backslash");
  assert_refused (VERSION_1 "[Options]\nnovel=true\n", "“novel”");
  assert_refused (VERSION_1 "[Options]\npercentile=P200;\n", "--percentile");
}

static void
test_a_cut_file_opens_or_says_why (void)
{
  for (size_t length = 0; length < strlen (VERSION_1); length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TfSavedView) view = tf_saved_view_parse ((TfText){ VERSION_1, length }, "/",
                                                          &error);

      g_assert_true ((view == NULL) != (error == NULL));
    }
}

static void
test_an_editor_s_marks_do_no_harm (void)
{
  g_autoptr (GString) text = g_string_new ("\xef\xbb\xbf" VERSION_1);
  g_autoptr (TfSavedView) view = NULL;

  g_string_replace (text, "\n", "\r\n", 0);
  view = tf_saved_view_parse (AS_TEXT (text), "/", NULL);
  g_assert_cmpstr (view->search.text, ==, "bl.t");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/saved-view/version-1-opens-whole", test_version_1_opens_whole);
  g_test_add_func ("/saved-view/any-text-comes-back", test_any_text_comes_back);
  g_test_add_func ("/saved-view/a-changed-or-missing-input-is-named",
                   test_a_changed_or_missing_input_is_named);
  g_test_add_func ("/saved-view/what-cannot-be-shown-is-refused",
                   test_what_cannot_be_shown_is_refused);
  g_test_add_func ("/saved-view/a-cut-file-opens-or-says-why", test_a_cut_file_opens_or_says_why);
  g_test_add_func ("/saved-view/an-editor-s-marks-do-no-harm", test_an_editor_s_marks_do_no_harm);
  return g_test_run ();
}
