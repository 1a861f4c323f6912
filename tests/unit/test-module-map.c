/* Which functions of two inputs are one. */

#include "helpers.h"

/* @files are separated by bars, and each lists the modules of its samples. All are of a function
 * `f`, and the weights are 1, 2, 4 and so on. */
static TfRecording *
load_modules (const char *files)
{
  g_auto (GStrv) lists = g_strsplit (files, "|", -1);
  g_autoptr (TfOptions) none = tf_options_new ();
  TfRecording *all = tf_recording_new ();
  int weight = 1;

  for (size_t i = 0; lists[i] != NULL; i++)
    {
      g_auto (GStrv) modules = g_strsplit (lists[i], " ", -1);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (TfRecording) file = NULL;

      for (size_t j = 0; modules[j] != NULL; j++, weight *= 2)
        g_string_append_printf (text, "p 1 1.000000: %d cycles:\n\t1 f (%s)\n\n", weight,
                                modules[j]);
      file = load_text (AS_TEXT (text), none, NULL);
      tf_recording_merge (all, file, TF_MERGE_ALL, NULL);
    }
  g_assert_true (tf_recording_seal (all, NULL));
  return all;
}

/* Each frame as "MODULE BASE OTHER", and a question mark if there is a note. */
static char *
compare (const char *base_files, const char *other_files, const char *arguments)
{
  g_autofree char *line = g_strconcat ("--base-input base ", arguments, NULL);
  g_autoptr (TfOptions) options = parse_options (line);
  g_autoptr (TfRecording) base = load_modules (base_files);
  g_autoptr (TfRecording) other = load_modules (other_files);
  g_autoptr (TfView) view = tf_view_new (other, base, options, NULL, NULL, NULL);
  GString *text = g_string_new (NULL);

  for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (view->shape->tree); node++)
    g_string_append_printf (text, "%s%s %d %d", text->len > 0 ? ", " : "",
                            tf_shape_get_function (view->shape, node)->module.data,
                            (int) view->base.weights->total[node],
                            (int) view->other.weights->total[node]);
  if (view->notes.count > 0)
    g_string_append (text, " ?");
  return g_string_free (text, FALSE);
}

static void
test_one_name_stays_two_modules (void)
{
  assert_text (compare ("/a/db/i.py /a/web/i.py", "/a/web/i.py /a/db/i.py", ""),
               "/a/web/i.py 2 1, /a/db/i.py 1 2");
  assert_text (compare ("/v1/db/i.py /v1/web/i.py", "/x/v2/web/i.py /x/v2/db/i.py", ""),
               "/x/v2/web/i.py 2 1, /x/v2/db/i.py 1 2");
}

static void
test_a_name_is_enough_if_it_is_unique (void)
{
  assert_text (compare ("/old/app", "/new/bin/app", ""), "/new/bin/app 1 1");
  assert_text (compare ("app", "/new/app", ""), "/new/app 1 1");
  assert_text (compare ("/old/app", "/old/app2", ""), "/old/app2 0 1, /old/app 1 0");
}

static void
test_a_moved_folder_settles_the_rest (void)
{
  assert_text (compare ("/v1/u.py /v1/db/u.py", "/v2/db/u.py /v2/u.py", ""),
               "/v2/db/u.py 2 1, /v2/u.py 1 2");
  assert_text (compare ("u.py main.py", "/v2/db/u.py /v2/u.py /v2/main.py", ""),
               "/v2/db/u.py 0 1, /v2/u.py 1 2, /v2/main.py 2 4");
}

static void
test_what_is_left_over_is_not_paired (void)
{
  assert_text (compare ("/a/web/i.py /a/db/i.py", "/a/web/i.py /a/cache/i.py", ""),
               "/a/web/i.py 1 1, /a/cache/i.py 0 2, /a/db/i.py 2 0 ?");
}

static void
test_runs_from_folders_of_their_own (void)
{
  assert_text (compare ("/ci/1/app|/ci/2/app", "/ci/3/app|/ci/4/app|/ci/5/app", ""),
               "/ci/3/app 3 7");
  assert_text (compare ("/1/db/i.py /1/web/i.py|/2/db/i.py", "/3/db/i.py|/4/web/i.py", ""),
               "/3/db/i.py 5 1, /4/web/i.py 2 2");
}

/* What is hidden of a side is what would be hidden of that input alone. */
static void
test_hiding_sees_each_path (void)
{
  assert_text (compare ("/usr/lib/libssl.so", "/usr/lib/libssl.so /opt/app", "--only-my-code"),
               "/opt/app 0 2,  1 1");
  assert_text (compare ("/v1/app", "/v2/app", "--hide-module ^/v1/"), "/v2/app 0 1,  1 0");
}

static void
test_stripped_names_match_across_folders (void)
{
  g_autoptr (TfOptions) options = parse_options (
      "--base-input b --normalize none --strip-templates");
  g_autoptr (TfRecording) base = load_text (TF_TEXT ("p 1 1.000000: 2 c:\n\t1 f<int> (/v1/app)\n"),
                                            options, NULL);
  g_autoptr (TfRecording) other =
      load_text (TF_TEXT ("p 1 1.000000: 5 c:\n\t1 f<long> (/v2/app)\n"), options, NULL);
  g_autoptr (TfView) view = tf_view_new (other, base, options, NULL, NULL, NULL);

  g_assert_cmpuint (tf_tree_get_size (view->shape->tree), ==, 2);
  assert_text (fold_view (view), "f 2 5\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/module-map/one-name-stays-two-modules", test_one_name_stays_two_modules);
  g_test_add_func ("/module-map/a-name-is-enough-if-it-is-unique",
                   test_a_name_is_enough_if_it_is_unique);
  g_test_add_func ("/module-map/a-moved-folder-settles-the-rest",
                   test_a_moved_folder_settles_the_rest);
  g_test_add_func ("/module-map/what-is-left-over-is-not-paired",
                   test_what_is_left_over_is_not_paired);
  g_test_add_func ("/module-map/runs-from-folders-of-their-own",
                   test_runs_from_folders_of_their_own);
  g_test_add_func ("/module-map/hiding-sees-each-path", test_hiding_sees_each_path);
  g_test_add_func ("/module-map/stripped-names-match-across-folders",
                   test_stripped_names_match_across_folders);
  return g_test_run ();
}
