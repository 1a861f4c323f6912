#include "helpers.h"

#include "browse/attribute-table.h"
#include "browse/heat-map.h"
#include "browse/request-search.h"
#include "browse/span-facts.h"
#include "browse/unit-list.h"
#include "render/waterfall-lines.h"

static TfView *
view_orders (const char *arguments)
{
  g_autoptr (GString) json = generate_orders (true);

  return view_text (AS_TEXT (json), arguments);
}

static TfView *
review (const TfView *view, const TfOptions *options)
{
  return tf_view_new (view->profile->input, NULL, options, view, NULL, NULL);
}

static TfHeatCell
add_up (const TfHeatMap *map, TfHeatBox box)
{
  TfHeatCell sum = { 0 };

  for (size_t row = box.rows.first; row < box.rows.end; row++)
    for (size_t column = box.columns.first; column < box.columns.end; column++)
      {
        sum.n_requests += map->cells[row][column].n_requests;
        sum.n_chosen += map->cells[row][column].n_chosen;
      }
  return sum;
}

static TfRankRange
pick_range (GRand *random, int count)
{
  int first = g_rand_int_range (random, 0, count);

  return (TfRankRange){ first, g_rand_int_range (random, first, count) + 1 };
}

static void
test_a_box_chooses_exactly_its_requests (void)
{
  static const TfHeatBox all = { { 0, TF_HEAT_COLUMNS }, { 0, TF_HEAT_ROWS } };
  g_autoptr (TfView) view = view_orders ("--where tenant=big --base-where tenant!=big");
  g_autoptr (TfHeatMap) map = tf_heat_map_new (view, NULL, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_assert_cmpuint (add_up (map, all).n_requests, ==, 300);
  g_assert_cmpuint (add_up (map, all).n_chosen, ==, 20);

  for (int i = 0; i < 200; i++)
    {
      TfHeatBox box = { pick_range (random, TF_HEAT_COLUMNS), pick_range (random, TF_HEAT_ROWS) };
      g_autoptr (TfOptions) options = tf_options_copy (view->options);
      size_t count = tf_heat_map_choose (map, box, options);
      g_autoptr (TfView) chosen = review (view, options);
      g_autoptr (TfHeatMap) after = tf_heat_map_new (chosen, map, NULL);

      g_assert_cmpuint (count, ==, add_up (map, box).n_requests);
      if (count == 0 || count == 300)
        continue;
      g_assert_cmpuint (add_up (after, box).n_chosen, ==, count);
      g_assert_cmpuint (add_up (after, all).n_chosen, ==, count);
      g_assert_cmpuint (tf_range_count (chosen->base.range), ==, 150);
    }
}

static void
test_the_telling_attribute_comes_first (void)
{
  g_autoptr (TfView) view = view_orders ("--endpoint order --base P50 --percentile P90-100");
  g_autoptr (TfAttributeTable) table = tf_attribute_table_new (view, NULL);
  const TfAttributeRow *first = &table->rows.items[0];

  g_assert_cmpstr (first->condition, ==, "tenant=big");
  g_assert_true (first->is_telling);
  g_assert_cmpfloat (first->base_share, ==, 0);
  g_assert_cmpfloat (first->other_share, ==, 1);
  g_assert_cmpstr (tf_vector_last (&table->rows)->condition, !=, NULL);
  g_assert_false (tf_vector_last (&table->rows)->is_telling);
}

static void
test_a_share_is_what_its_condition_keeps (void)
{
  g_autoptr (TfView) view = view_orders ("");
  g_autoptr (TfAttributeTable) table = tf_attribute_table_new (view, NULL);

  g_assert_cmpuint (table->rows.length, >=, 4);
  for (size_t i = 0; i < table->rows.length; i++)
    {
      g_autoptr (TfOptions) options = tf_options_new ();
      g_autoptr (TfView) kept = NULL;

      tf_options_add (options, TF_OPTION_WHERE, table->rows.items[i].condition, NULL);
      kept = review (view, options);
      g_assert_cmpfloat_with_epsilon ((double) kept->other.ranking->n_units / 300,
                                      table->rows.items[i].other_share, 1e-9);
    }
}

static size_t
count_matches (const TfView *view, const char *text)
{
  g_auto (TfIds) matches = tf_search_requests (view, (TfSearchTerm){ .text = text }, NULL);

  return matches.length;
}

static void
test_a_search_looks_beyond_the_filters (void)
{
  g_autoptr (TfView) view = view_orders ("--endpoint health");

  g_assert_cmpuint (count_matches (view, "bi"), ==, 20);
  g_assert_cmpuint (count_matches (view, " trace017 "), ==, 1);
  g_assert_cmpuint (count_matches (view, "trace01"), ==, 10);
  g_assert_cmpuint (count_matches (view, "tra"), ==, 0);
}

static char *
list_first (TfView *view, TfUnitOrder order, bool is_descending)
{
  g_autoptr (TfUnitList) list =
      tf_unit_list_new (view,
                        (TfUnitListSettings){ .order = order, .is_descending = is_descending },
                        NULL);

  return g_strdup (view->recording->requests.items[list->rows.items[0]].id);
}

static void
test_requests_are_sorted (void)
{
  g_autoptr (TfView) view = view_orders ("");

  assert_text (list_first (view, TF_UNIT_BY_START, true), "trace299");
  assert_text (list_first (view, TF_UNIT_BY_NAME, false), "trace000");
  assert_text (list_first (view, TF_UNIT_BY_SIZE, true), "trace016");
}

static TfTimeline *
make_waterfall (const char *spans)
{
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (TfView) view = NULL;

  append_trace (json, spans);
  view = view_text (AS_TEXT (json), "");
  return tf_timeline_new (view, NULL, NULL);
}

static void
test_equal_calls_share_a_line (void)
{
  g_autoptr (TfTimeline) timeline = make_waterfall (
      "r - root 0 100, 1 r q 0 10, 2 r q 10 10, x 2 inner 11 5, o r other 20 10, 3 r q 30 10, 4 r q 40 10, 5 r q 50 10");
  g_auto (TfWaterfallLines) lines = { 0 };

  tf_waterfall_lines_fill (&lines, timeline);
  g_assert_cmpuint (lines.blocks.length, ==, 3);
  g_assert_cmpuint (timeline->spans.items[1].n_equal, ==, 5);
  g_assert_cmpuint (lines.of_block.items[7], ==, 1);
  g_assert_cmpuint (lines.of_block.items[3], ==, TF_NONE);
  g_assert_cmpuint (tf_waterfall_lines_find_neighbor (&lines, 2, 1), ==, 5);
  g_assert_cmpuint (tf_waterfall_lines_find_vertical (&lines, 7, 1), ==, 4);

  tf_waterfall_lines_uncover (&lines, 3);
  g_assert_cmpuint (lines.blocks.length, ==, 8);
  g_assert_false (tf_waterfall_lines_toggle (&lines, 4));
}

static void
test_spans_say_whether_they_were_awaited (void)
{
  g_autoptr (TfTimeline) timeline = make_waterfall (
      "r - root 0 100, a r long 0 90, b r short 10 20, p r send 91 2 producer, c p work 500 900 consumer");
  static const TfSpanRole roles[] = { TF_SPAN_ON_PATH, TF_SPAN_ON_PATH, TF_SPAN_BESIDE_PATH,
                                      TF_SPAN_ON_PATH, TF_SPAN_NOT_AWAITED };
  g_auto (TfSpanFacts) facts = tf_span_facts_new (timeline, 4);
  g_autofree char *text = tf_span_facts_to_text (&facts);

  for (size_t i = 0; i < G_N_ELEMENTS (roles); i++)
    g_assert_cmpint (timeline->spans.items[i].role, ==, roles[i]);
  g_assert_cmpint (timeline->home.to, ==, 100000);
  g_assert_nonnull (strstr (text, "Span ID: c\nParent ID: p\n"));
  g_assert_nonnull (strstr (text, "Kind: consumer\n"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/browse/a-box-chooses-exactly-its-requests",
                   test_a_box_chooses_exactly_its_requests);
  g_test_add_func ("/browse/the-telling-attribute-comes-first",
                   test_the_telling_attribute_comes_first);
  g_test_add_func ("/browse/a-share-is-what-its-condition-keeps",
                   test_a_share_is_what_its_condition_keeps);
  g_test_add_func ("/browse/a-search-looks-beyond-the-filters",
                   test_a_search_looks_beyond_the_filters);
  g_test_add_func ("/browse/requests-are-sorted", test_requests_are_sorted);
  g_test_add_func ("/browse/equal-calls-share-a-line", test_equal_calls_share_a_line);
  g_test_add_func ("/browse/spans-say-whether-they-were-awaited",
                   test_spans_say_whether_they_were_awaited);
  return g_test_run ();
}
