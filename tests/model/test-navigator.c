#include "model-helpers.h"

#include "gui/model/exploring.h"

#define PROFILE "main;draw;blit 5000\nmain;parse 3000\nmain;parse;blit 2000\nmain;rare 1\n"

static uint32_t
get_zoomed_node (TfNavigator *navigator)
{
  return tf_navigator_get_zoom (navigator).node;
}

static void
test_zoom_and_selection_survive_a_filter (void)
{
  g_auto (Tab) tab = open_text (PROFILE, "");
  TfNavigator *navigator = tf_view_state_get_navigator (tab);

  tf_navigator_zoom_to (navigator, find_frame (navigator, "main;parse"));
  tf_navigator_select (navigator, find_frame (navigator, "main;parse;blit"));
  tf_navigator_set_hovered (navigator, find_frame (navigator, "main"));
  tf_view_state_add_option (tab, TF_OPTION_HIDE, "draw", NULL);
  settle (tab);

  g_assert_cmpuint (get_zoomed_node (navigator), ==, find_frame (navigator, "main;parse"));
  g_assert_cmpuint (tf_navigator_get_selected (navigator), ==,
                    find_frame (navigator, "main;parse;blit"));
  g_assert_cmpuint (tf_navigator_get_hovered (navigator), ==, TF_NONE);
}

static void
test_back_returns_to_the_last_zoom (void)
{
  g_auto (Tab) tab = open_text (PROFILE, "");
  TfNavigator *navigator = tf_view_state_get_navigator (tab);

  tf_navigator_zoom_to (navigator, find_frame (navigator, "main;parse"));
  tf_navigator_zoom_to (navigator, find_frame (navigator, "main;draw"));
  tf_view_state_go_back (tab);
  g_assert_cmpuint (get_zoomed_node (navigator), ==, find_frame (navigator, "main;parse"));
  g_assert_false (tf_view_state_is_working (tab));
}

static void
test_turns_of_the_wheel_are_one_step (void)
{
  g_auto (Tab) tab = open_text (PROFILE, "");
  TfNavigator *navigator = tf_view_state_get_navigator (tab);

  for (int i = 0; i < 3; i++)
    tf_navigator_transform (navigator, TF_PART_WHOLE, 2, 0.5, 0);
  g_assert_false (tf_zooms_equal (tf_navigator_get_zoom (navigator), TF_ZOOM_TO (TF_ROOT)));

  tf_view_state_go_back (tab);
  g_assert_true (tf_zooms_equal (tf_navigator_get_zoom (navigator), TF_ZOOM_TO (TF_ROOT)));
  g_assert_false (tf_view_state_can_go_back (tab));
}

static void
test_only_a_narrow_frame_needs_a_zoom (void)
{
  unsigned n_zooms = 0;
  g_auto (Tab) tab = open_text (PROFILE, "");
  TfNavigator *navigator = tf_view_state_get_navigator (tab);

  count_notifications (navigator, "zoom", &n_zooms);
  tf_navigator_reveal (navigator, TF_PART_WHOLE, find_frame (navigator, "main;parse"));
  g_assert_cmpuint (n_zooms, ==, 0);
  tf_navigator_reveal (navigator, TF_PART_WHOLE, find_frame (navigator, "main;rare"));
  g_assert_cmpuint (n_zooms, ==, 1);
  g_assert_cmpstr (tf_navigator_get_selected_function (navigator)->name.data, ==, "rare");
}

static void
test_reset_takes_the_zoom_and_then_the_selection (void)
{
  g_auto (Tab) tab = open_text (PROFILE, "");
  TfNavigator *navigator = tf_view_state_get_navigator (tab);
  uint32_t parse = find_frame (navigator, "main;parse");

  tf_navigator_zoom_to (navigator, parse);
  tf_reset_zoom_or_selection (tab);
  g_assert_cmpuint (get_zoomed_node (navigator), ==, TF_ROOT);
  g_assert_cmpuint (tf_navigator_get_selected (navigator), ==, parse);
  tf_reset_zoom_or_selection (tab);
  g_assert_cmpuint (tf_navigator_get_selected (navigator), ==, TF_NONE);
}

static void
test_a_selected_block_stays_selected_in_the_graph (void)
{
  g_autofree char *events = make_events ("main 0 100, parse 10 20, draw 40 50");
  g_auto (Tab) tab = open_text (events, "");
  TfNavigator *navigator = tf_view_state_get_navigator (tab);

  tf_switch_view (tab, TF_VIEW_KIND_TIMELINE);
  tf_view_state_set_search (tab, (TfSearchTerm){ .text = "draw" });
  tf_view_state_step_match (tab, 1);
  settle (tab);
  g_assert_nonnull (tf_navigator_get_scene (navigator)->timeline);

  tf_switch_view (tab, TF_VIEW_KIND_GRAPH);
  settle (tab);
  g_assert_cmpuint (tf_navigator_get_selected (navigator), ==, find_frame (navigator, "main;draw"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/navigator/zoom-and-selection-survive-a-filter",
                   test_zoom_and_selection_survive_a_filter);
  g_test_add_func ("/navigator/back-returns-to-the-last-zoom", test_back_returns_to_the_last_zoom);
  g_test_add_func ("/navigator/turns-of-the-wheel-are-one-step",
                   test_turns_of_the_wheel_are_one_step);
  g_test_add_func ("/navigator/only-a-narrow-frame-needs-a-zoom",
                   test_only_a_narrow_frame_needs_a_zoom);
  g_test_add_func ("/navigator/reset-takes-the-zoom-and-then-the-selection",
                   test_reset_takes_the_zoom_and_then_the_selection);
  g_test_add_func ("/navigator/a-selected-block-stays-selected-in-the-graph",
                   test_a_selected_block_stays_selected_in_the_graph);
  return g_test_run ();
}
