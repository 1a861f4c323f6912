#include "helpers.h"

#include "analysis/call-tree.h"

static const char input[] = "main;f;leaf 1\nmain;f 2\nmain;h;f;leaf 4\nmain;h;leaf 8\n";

static char *
list_rows (const TfCallTree *tree)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < tree->rows.length; i++)
    {
      const TfBranch *branch = &tree->branches.items[tree->rows.items[i]];

      g_string_append_printf (text, "%*s%s %g\n", (int) branch->depth - 1, "",
                              tf_call_tree_get_function (tree, tree->rows.items[i])->name.data,
                              branch->total);
    }
  return g_string_free (text, FALSE);
}

static void
test_top_down (void)
{
  g_autoptr (TfView) view = view_text (tf_text (input), "--invert");
  g_autoptr (TfView) filtered = view_text (tf_text (input), "--hide ^f$");
  g_autoptr (TfCallTree) old = tf_call_tree_new (view, TF_TREE_TOP_DOWN);
  g_autoptr (TfCallTree) tree = tf_call_tree_new (filtered, TF_TREE_TOP_DOWN);

  assert_text (list_rows (old), "main 15\n");
  g_assert_cmpuint (old->branches.length, ==, 2);
  tf_call_tree_expand_heaviest (old, TF_ROOT);
  assert_text (list_rows (old), "main 15\n h 12\n  leaf 8\n  f 4\n f 3\n");
  tf_call_tree_copy_expansion (tree, old);
  assert_text (list_rows (tree), "main 15\n h 12\n  leaf 12\n leaf 1\n");
}

static void
test_bottom_up (void)
{
  g_autoptr (TfView) view = view_text (tf_text (input), "");
  g_autoptr (TfCallTree) tree = tf_call_tree_new (view, TF_TREE_BOTTOM_UP);
  g_autoptr (TfCallTree) other = tf_call_tree_new (view, TF_TREE_BOTTOM_UP);
  g_autoptr (GBytes) path = NULL;

  assert_text (list_rows (tree), "leaf 13\nf 2\n");
  tf_call_tree_set_expanded (tree, tree->rows.items[0], true);
  tf_call_tree_set_expanded (tree, tree->rows.items[2], true);
  assert_text (list_rows (tree), "leaf 13\n h 8\n f 5\n  h 4\n  main 1\nf 2\n");

  path = tf_call_tree_get_path (tree, tree->rows.items[3]);
  g_assert_cmpuint (tf_call_tree_find_row (other, tf_call_tree_reveal (other, path)), ==, 3);
}

static void
test_the_largest_change_comes_first (void)
{
  g_autoptr (TfView) view = view_text (tf_text ("a 90 91\nb 1 9\ngone 3 0\n"),
                                       "--metric other --base-metric base --normalize none");

  for (TfTreeDirection direction = TF_TREE_TOP_DOWN; direction <= TF_TREE_BOTTOM_UP; direction++)
    {
      g_autoptr (TfCallTree) tree = tf_call_tree_new (view, direction);

      assert_text (list_rows (tree), "b 9\ngone 0\na 91\n");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/call-tree/top-down", test_top_down);
  g_test_add_func ("/call-tree/bottom-up", test_bottom_up);
  g_test_add_func ("/call-tree/largest-change", test_the_largest_change_comes_first);
  return g_test_run ();
}
