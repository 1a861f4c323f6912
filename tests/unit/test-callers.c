#include "helpers.h"

#include "analysis/callers.h"
#include "analysis/difference.h"
#include "analysis/listing.h"
#include "query/inversion.h"
#include "query/path.h"

static const char input[] = "main;f;g;f;leaf 1\nmain;f 2\nmain;h;f;leaf 4\nf;g 8\nmain;other 16\n";

static TfView *
look_around (const char *text, const char *arguments, TfHalf half)
{
  g_autoptr (TfView) view = view_text (tf_text (text), arguments);

  return tf_view_new_around (view,
                             tf_functions_find (view->shape->functions, TF_TEXT ("f"),
                                                TF_TEXT ("")),
                             half, NULL);
}

static void
test_each_stack_counts_once (void)
{
  g_autoptr (TfView) callers = look_around (input, "", TF_HALF_CALLERS);
  g_autoptr (TfView) callees = look_around (input, "", TF_HALF_CALLEES);

  assert_text (fold_view (callers), "h;main 4\nmain 3\n");
  assert_text (fold_view (callees), "g 8\ng;f;leaf 1\nleaf 4\n");
  g_assert_cmpint (callers->other.weights->total[TF_ROOT], ==, 15);
  g_assert_cmpint (callees->other.weights->total[TF_ROOT], ==, 15);
  g_assert_cmpint (callees->other.weights->self[TF_ROOT], ==, 2);
  g_assert_cmpfloat (tf_weights_get_share (callers->other.weights, 15), ==, 15.0 / 31);
}

static void
test_a_comparison_keeps_its_scale (void)
{
  g_autoptr (TfView) view = look_around ("a;f 1 6\nb 9 14\n", "--metric other --base-metric base",
                                         TF_HALF_CALLERS);

  g_assert_cmpfloat (tf_weights_get_amount (view->base.weights,
                                            view->base.weights
                                                ->total[find_node (view->shape, "a")]),
                     ==, 2);
}

static void
test_a_comparison_has_room_for_the_subject_itself (void)
{
  g_autoptr (TfView) view = look_around ("f 30 30\nf;g 10 10\n",
                                         "--metric other --base-metric base", TF_HALF_CALLEES);
  g_autoptr (TfWeights) both = tf_weights_new_union (view);

  g_assert_cmpint (both->total[TF_ROOT], ==, 4 * both->total[find_node (view->shape, "g")]);
}

static void
test_only_my_code (void)
{
  assert_fold (
      "t 1 1.0: 1 cycles:\n\t1 fault ([kernel.kallsyms])\n\t1 malloc (/usr/lib/libc.so.6)\n\t1 mine (/usr/bin/app)\n\t1 std::thread::run (/usr/bin/app)\n\t1 start (libc.so.6)\n",
      "--only-my-code", "mine 1\n");
}

static void
test_functions_are_listed_upright (void)
{
  g_autoptr (TfView) view = view_text (tf_text (input), "--invert");
  g_autoptr (TfListing) listing =
      tf_listing_new (view, (TfListSettings){ TF_LIST_FUNCTIONS, TF_COLUMN_SELF, true }, NULL);

  g_assert_cmpstr (tf_listing_get_text (listing, listing->rows.items[3], TF_COLUMN_NAME), ==, "f");
  g_assert_cmpfloat (tf_listing_get_amount (listing, listing->rows.items[3], TF_COLUMN_SELF), ==,
                     2);
  g_assert_cmpfloat (tf_listing_get_amount (listing, listing->rows.items[3], TF_COLUMN_TOTAL), ==,
                     15);
}

static void
test_lazy_inversion_equals_the_whole (void)
{
  for (uint32_t seed = 0; seed < 8; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = generate_folded (random, 300);
      g_autoptr (TfView) upright = view_text (AS_TEXT (text), "");
      g_autoptr (TfView) lazy = tf_view_new_lazily_inverted (upright, (TfZoomRegion){ NULL, 1e-9 },
                                                             NULL);
      g_autofree char *expected = fold_text (AS_TEXT (text), "--invert");

      assert_text (fold_view (lazy), expected);
    }
}

static void
test_lazy_inversion_follows_the_zoom (void)
{
  g_autoptr (TfView) upright = view_text (TF_TEXT ("m;wide 1000000\nm;n;narrow 1\n"), "");
  g_autoptr (TfView) far = tf_view_new_lazily_inverted (upright, (TfZoomRegion){ NULL, 1 }, NULL);
  g_autoptr (GBytes) path = tf_path_new (far->shape, find_node (far->shape, "narrow"));
  g_autoptr (TfView) near = tf_view_new_lazily_inverted (upright, (TfZoomRegion){ path, 1 }, NULL);

  g_assert_cmpuint (tf_tree_get_size (far->shape->tree), ==, 4);
  g_assert_cmpint (near->other.weights->self[find_node (near->shape, "narrow;n;m")], ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/callers/each-stack-counts-once", test_each_stack_counts_once);
  g_test_add_func ("/callers/a-comparison-keeps-its-scale", test_a_comparison_keeps_its_scale);
  g_test_add_func ("/callers/a-comparison-has-room-for-the-subject-itself",
                   test_a_comparison_has_room_for_the_subject_itself);
  g_test_add_func ("/callers/only-my-code", test_only_my_code);
  g_test_add_func ("/callers/functions-are-listed-upright", test_functions_are_listed_upright);
  g_test_add_func ("/callers/lazy-inversion-equals-the-whole",
                   test_lazy_inversion_equals_the_whole);
  g_test_add_func ("/callers/lazy-inversion-follows-the-zoom",
                   test_lazy_inversion_follows_the_zoom);
  return g_test_run ();
}
