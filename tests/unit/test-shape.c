#include "helpers.h"

#include "analysis/top.h"
#include "query/path.h"

static const char input[] = "main;lib;work 4\nmain;lib 2\nlib 1\nmain;f;f;g;f 8\n";

static void
test_hide (void)
{
  assert_fold (input, "--hide lib --hide ^g$", "[hidden] 1\nmain 2\nmain;f;f;f 8\nmain;work 4\n");
}

static void
test_focus (void)
{
  assert_fold (input, "--focus 'lib|g'", "g;f 8\nlib 3\nlib;work 4\n");
  assert_fold (input, "--hide g --focus ^f --collapse-recursion", "f 8\n");
}

static void
test_invert (void)
{
  assert_fold (input, "--invert", "f;g;f;f;main 8\nlib 1\nlib;main 2\nwork;lib;main 4\n");
  assert_fold (input, "--invert --max-depth 1", "f 8\nlib 3\nwork 4\n");
}

static void
test_cut (void)
{
  assert_fold (input, "--max-depth 2", "lib 1\nmain;f 8\nmain;lib 6\n");
  assert_fold (input, "--min-percent 40", "[other] 1\nmain;f;f;g;f 8\nmain;lib 6\n");
}

static void
test_groups_stay_at_the_root (void)
{
  assert_fold ("app 1/2 1.000000: 5 cycles:\n\t1 leaf (/m)\n\t1 main (/m)\n",
               "--invert --group thread --group process --max-depth 3", "app;app (2);leaf 5\n");
  assert_fold ("a 1\n", "--group thread", "a 1\n! --group thread: the input has no threads\n");
}

static void
test_modules_keep_functions_apart (void)
{
  const char *two = "p 1 1.000000: 1 cycles:\n\t1 f (/a)\n\np 1 1.000001: 2 cycles:\n\t1 f (/b)\n";
  g_autoptr (TfView) view = view_text (tf_text (two), "");
  g_auto (TfTop) top = tf_top_new (view->shape, view->other.weights, TF_TOP_BY_SELF);

  g_assert_cmpuint (top.length, ==, 2);
  assert_fold (two, "", "f 3\n");
}

static void
test_top_counts_recursion_once (void)
{
  g_autoptr (TfView) view = view_text (tf_text (input), "");
  g_auto (TfTop) top = tf_top_new (view->shape, view->other.weights, TF_TOP_BY_TOTAL);
  g_autoptr (GString) rows = g_string_new (NULL);

  for (size_t i = 0; i < top.length; i++)
    g_string_append_printf (rows, "%s %d %d,", top.items[i].function->name.data,
                            (int) top.items[i].self, (int) top.items[i].total);
  g_assert_cmpstr (rows->str, ==, "main 0 14,f 8 8,g 0 8,lib 3 7,work 4 4,");
}

static char *
carry_path (const char *from, const char *path, const char *to)
{
  const TfText text = TF_TEXT ("main;v<int>::f;lib;work 4\nmain;v<char>::f;lib 1\n");
  g_autoptr (TfView) before = view_text (text, from);
  g_autoptr (TfView) after = view_text (text, to);
  g_autoptr (GBytes) steps = tf_path_new (before->shape, find_node (before->shape, path));
  g_autoptr (TfChildren) children = tf_children_new (after->shape->tree, NULL, NULL);
  bool is_exact;

  return tf_path_to_text (after->shape,
                          tf_path_resolve (steps, after->shape, children, after->other.weights,
                                           &is_exact),
                          ";");
}

static void
test_paths_survive_reshaping (void)
{
  assert_text (carry_path ("", "main;v<int>::f;lib;work", "--hide lib"), "main;v<int>::f;work");
  assert_text (carry_path ("", "main;v<int>::f;lib;work", "--focus lib"), "lib;work");
  assert_text (carry_path ("", "main;v<int>::f;lib;work", "--max-depth 2"), "main;v<int>::f");
  assert_text (carry_path ("", "main;v<char>::f;lib", "--strip-templates"), "main;v::f;lib");
  assert_text (carry_path ("--strip-templates", "main;v::f;lib", ""), "main;v<int>::f;lib");
}

static void
test_only_my_rust (void)
{
  assert_fold (
      "main;hashbrown::raw::grow;<usize as core::fmt::Display>::fmt;<&mut T as core::fmt::Write>::put;<[u8]>::len;<alloc::vec::Vec<a::Row> as core::ops::Drop>::drop 1\n",
      "--only-my-code", "main 1\n");
  assert_fold (
      "<module>;<a::Row as core::fmt::Display>::fmt;<usize as a::Weigh>::weigh;<&a::Row>::get 1\n",
      "--only-my-code",
      "<module>;<a::Row as core::fmt::Display>::fmt;<usize as a::Weigh>::weigh;<&a::Row>::get 1\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shape/hide", test_hide);
  g_test_add_func ("/shape/focus", test_focus);
  g_test_add_func ("/shape/invert", test_invert);
  g_test_add_func ("/shape/cut", test_cut);
  g_test_add_func ("/shape/groups-stay-at-the-root", test_groups_stay_at_the_root);
  g_test_add_func ("/shape/modules-keep-functions-apart", test_modules_keep_functions_apart);
  g_test_add_func ("/shape/top-counts-recursion-once", test_top_counts_recursion_once);
  g_test_add_func ("/shape/paths-survive-reshaping", test_paths_survive_reshaping);
  g_test_add_func ("/shape/only-my-rust", test_only_my_rust);
  return g_test_run ();
}
