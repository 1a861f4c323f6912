#include "model-helpers.h"

#include "gui/model/comparing.h"
#include "gui/model/exploring.h"

#define PROFILE "main;draw;blit 5\nmain;parse 3\nmain;parse;blit 2\n"

static void
test_options_are_steps_of_the_history (void)
{
  unsigned n_back_changes = 0;
  g_auto (Tab) tab = open_text (PROFILE, "");

  count_notifications (tab, "can-go-back", &n_back_changes);
  tf_view_state_add_option (tab, TF_OPTION_HIDE, "blit", NULL);
  tf_view_state_add_option (tab, TF_OPTION_FOCUS, "parse", NULL);
  assert_text (fold_state (tab), "parse 5\n");
  g_assert_cmpuint (n_back_changes, ==, 1);

  tf_view_state_go_back (tab);
  assert_text (fold_state (tab), "main;draw 5\nmain;parse 5\n");
  tf_view_state_go_back (tab);
  assert_text (fold_state (tab), PROFILE);
  g_assert_false (tf_view_state_can_go_back (tab));

  tf_view_state_go_forward (tab);
  tf_view_state_add_option (tab, TF_OPTION_FOCUS, "draw", NULL);
  assert_text (fold_state (tab), "draw 5\n");
  g_assert_false (tf_view_state_can_go_forward (tab));
}

static void
test_a_bad_value_changes_nothing (void)
{
  g_auto (Tab) tab = open_text (PROFILE, "");
  g_autoptr (GError) error = NULL;

  g_assert_false (tf_view_state_add_option (tab, TF_OPTION_HIDE, "(", &error));
  g_assert_nonnull (error);
  g_assert_false (tf_view_state_can_go_back (tab));
  g_assert_false (tf_view_state_is_working (tab));
}

static void
test_says_why_it_is_empty (void)
{
  g_auto (Tab) tab = open_text (PROFILE, "--focus absent");

  g_assert_false (tf_view_state_has_content (tab));
  g_assert_cmpint (tf_view_state_get_empty_reason (tab), ==, TF_EMPTY_NOTHING_LEFT);

  tf_view_state_remove_option (tab, TF_OPTION_FOCUS, NULL);
  assert_text (fold_state (tab), PROFILE);
  g_assert_cmpint (tf_view_state_get_empty_reason (tab), ==, TF_EMPTY_NONE);
}

/* Each keystroke cancels the build before it, and the step waits for the last one. */
static void
test_the_last_search_wins (void)
{
  static const char *const keystrokes[] = { "b", "bl", "bli", "blit" };
  g_auto (Tab) tab = open_text (PROFILE, "");
  TfNavigator *navigator = tf_view_state_get_navigator (tab);

  for (size_t i = 0; i < G_N_ELEMENTS (keystrokes); i++)
    tf_view_state_set_search (tab, (TfSearchTerm){ .text = keystrokes[i] });
  tf_view_state_step_match (tab, 1);
  settle (tab);

  g_assert_cmpstr (tf_view_state_get_scene (tab)->settings.term.text, ==, "blit");
  g_assert_cmpuint (tf_navigator_get_selected (navigator), ==,
                    find_frame (navigator, "main;draw;blit"));
  tf_view_state_step_match (tab, 1);
  g_assert_cmpuint (tf_navigator_get_selected (navigator), ==,
                    find_frame (navigator, "main;parse;blit"));
  g_assert_false (tf_view_state_can_go_back (tab));
}

static void
test_a_search_ends_the_highlight (void)
{
  g_auto (Tab) tab = open_text (PROFILE, "");

  tf_view_state_set_search (tab, (TfSearchTerm){ .text = "draw" });
  tf_view_state_set_highlight (tab, (TfSearchTerm){ .text = "parse" });
  settle (tab);
  g_assert_cmpstr (tf_view_state_get_scene (tab)->settings.term.text, ==, "parse");

  tf_view_state_set_search (tab, (TfSearchTerm){ .text = "blit" });
  settle (tab);
  g_assert_cmpstr (tf_view_state_get_scene (tab)->settings.term.text, ==, "blit");
  g_assert_true (tf_search_term_is_empty (tf_view_state_get_highlight (tab)));
}

static void
test_callers_open_on_the_selection (void)
{
  g_auto (Tab) tab = open_text (PROFILE, "");
  TfNavigator *navigator = tf_view_state_get_navigator (tab);
  TfCallers *callers = tf_view_state_get_callers (tab);
  TfNavigator *above = tf_callers_get_navigator (callers, TF_HALF_CALLERS);
  TfNavigator *below = tf_callers_get_navigator (callers, TF_HALF_CALLEES);

  tf_navigator_select (navigator, find_frame (navigator, "main;parse"));
  tf_switch_view (tab, TF_VIEW_KIND_CALLERS);
  settle (tab);
  g_assert_cmpstr (tf_get_callers_function (tab)->name.data, ==, "parse");
  g_assert_true (tf_view_state_get_active_navigator (tab) == above);

  /* Only one half has a selection, and that half gets the keys. */
  tf_navigator_select (above, TF_ROOT);
  tf_navigator_select (below, TF_ROOT);
  g_assert_cmpuint (tf_navigator_get_selected (above), ==, TF_NONE);
  g_assert_true (tf_view_state_get_active_navigator (tab) == below);

  tf_view_state_go_back (tab);
  settle (tab);
  g_assert_cmpint (tf_get_view_kind (tab), ==, TF_VIEW_KIND_GRAPH);
  g_assert_true (tf_view_state_get_active_navigator (tab) == navigator);
}

static char *
make_requests (void)
{
  GString *json = g_string_new (NULL);

  for (int i = 1; i <= 20; i++)
    {
      g_autofree char *spans = g_strdup_printf ("1 - get 0 %d, 2 1 query 10 %d", 100 * i + 50,
                                                100 * i);

      append_trace (json, spans);
    }
  return g_string_free (json, FALSE);
}

static void
test_a_comparison_comes_back_as_it_was (void)
{
  g_autofree char *requests = make_requests ();
  g_auto (Tab) tab = open_text (requests, "");

  tf_choose_bands (tab, "P25", "P75-100");
  tf_switch_view (tab, TF_VIEW_KIND_GRAPH);
  settle (tab);
  g_assert_false (tf_scene_is_comparison (tf_view_state_get_scene (tab)));

  tf_switch_view (tab, TF_VIEW_KIND_COMPARE);
  settle (tab);
  g_assert_true (tf_scene_is_comparison (tf_view_state_get_scene (tab)));
  g_assert_cmpstr (tf_options_get (tf_view_state_get_options (tab), TF_OPTION_BASE), ==, "P25");
}

static void
test_a_drag_is_one_step (void)
{
  g_autofree char *requests = make_requests ();
  g_auto (Tab) tab = open_text (requests, "--base P50 --percentile P90-100");

  tf_view_state_begin_drag (tab);
  for (int from = 80; from >= 60; from -= 5)
    {
      g_autofree char *text = g_strdup_printf ("P%d-100", from);
      TfBand band;

      g_assert_true (tf_band_parse (text, &band, NULL));
      tf_move_band (tab, TF_PART_OTHER, band);
    }
  tf_view_state_end_drag (tab);
  settle (tab);
  g_assert_cmpstr (tf_options_get (tf_scene_get_options (tf_view_state_get_scene (tab)),
                                   TF_OPTION_PERCENTILE),
                   ==, "P60-100");

  tf_view_state_go_back (tab);
  settle (tab);
  g_assert_cmpstr (tf_options_get (tf_view_state_get_options (tab), TF_OPTION_PERCENTILE), ==,
                   "P90-100");
  g_assert_false (tf_view_state_can_go_back (tab));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view-state/options-are-steps-of-the-history",
                   test_options_are_steps_of_the_history);
  g_test_add_func ("/view-state/a-bad-value-changes-nothing", test_a_bad_value_changes_nothing);
  g_test_add_func ("/view-state/says-why-it-is-empty", test_says_why_it_is_empty);
  g_test_add_func ("/view-state/the-last-search-wins", test_the_last_search_wins);
  g_test_add_func ("/view-state/a-search-ends-the-highlight", test_a_search_ends_the_highlight);
  g_test_add_func ("/view-state/callers-open-on-the-selection", test_callers_open_on_the_selection);
  g_test_add_func ("/view-state/a-comparison-comes-back-as-it-was",
                   test_a_comparison_comes_back_as_it_was);
  g_test_add_func ("/view-state/a-drag-is-one-step", test_a_drag_is_one_step);
  return g_test_run ();
}
