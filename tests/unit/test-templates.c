#include "helpers.h"

#include "analysis/listing.h"

static const char spans[] =
    "InstantiateClass=Fib<1> 12 2, Parse 11 5, InstantiateClass=Fib<2> 10 10, InstantiateFunction=Box<int>::operator<< 20 0, "
    "InstantiateClass=Fib<1> 30 1, Source=b.h 2 3, Source=a.h 1 6, Source=b.h 40 1, Frontend 0 50";

static char *
list (const char *arguments, TfListSettings settings)
{
  g_autofree char *json = make_events (spans);
  g_autoptr (TfView) view = view_text (tf_text (json), arguments);
  g_autoptr (TfListing) listing = tf_listing_new (view, settings, NULL);
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < listing->rows.length; i++)
    {
      TfListRow row = listing->rows.items[i];

      g_string_append_printf (text, "%s %g %g %g\n",
                              tf_listing_get_text (listing, row, TF_COLUMN_NAME),
                              tf_listing_get_amount (listing, row, TF_COLUMN_COUNT),
                              tf_listing_get_amount (listing, row, TF_COLUMN_SELF),
                              tf_listing_get_amount (listing, row, TF_COLUMN_TOTAL));
    }
  return g_string_free (text, FALSE);
}

static void
test_recursion_counts_once (void)
{
  TfListSettings settings = { TF_LIST_TEMPLATES, TF_COLUMN_TOTAL, true,
                              .expanded = (const char *const[]){ "Fib", NULL } };
  const char *expected = "Fib 3 11 11\nFib<2> 1 8 10\nFib<1> 2 3 3\nBox::operator<< 1 0 0\n";

  assert_text (list ("", settings), expected);
  assert_text (list ("--invert --strip-templates --hide Fib", settings), expected);
}

static void
test_headers (void)
{
  assert_text (list ("", (TfListSettings){ TF_LIST_HEADERS, TF_COLUMN_COUNT, true }),
               "b.h 2 4 4\na.h 1 3 6\n");
}

static void
test_a_call_counts_where_it_starts (void)
{
  TfListSettings settings = { TF_LIST_TEMPLATES, .filter = "fib" };

  assert_text (list ("--time 0.000013-0.000031", settings), "Fib 1 8 8\n");
  assert_text (list ("--unit slice:13us --only '#2'", settings), "Fib 0 7 7\n");
}

static void
test_filter_finds_arguments (void)
{
  assert_text (list ("", (TfListSettings){ TF_LIST_TEMPLATES, .filter = "<int" }),
               "Box::operator<< 1 0 0\n");
}

static void
test_highlight_survives_stripping (void)
{
  g_autofree char *json = make_events (spans);
  g_autoptr (TfView) view = view_text (tf_text (json), "--strip-templates");
  g_autoptr (TfChildren) children = tf_children_new (view->shape->tree, NULL, NULL);
  g_autoptr (TfSearch) search =
      tf_search_new ((TfSearchTerm){ "Fib", TF_SEARCH_COST, TF_COST_TEMPLATE }, view->shape,
                     children, view->other.weights, NULL, NULL);

  g_assert_cmpint (tf_search_weigh (search, view->other.weights), ==, 11000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/templates/recursion-counts-once", test_recursion_counts_once);
  g_test_add_func ("/templates/headers", test_headers);
  g_test_add_func ("/templates/a-call-counts-where-it-starts", test_a_call_counts_where_it_starts);
  g_test_add_func ("/templates/filter-finds-arguments", test_filter_finds_arguments);
  g_test_add_func ("/templates/highlight-survives-stripping", test_highlight_survives_stripping);
  return g_test_run ();
}
