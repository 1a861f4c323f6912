#include "model-helpers.h"

#include "gui/model/comparing.h"
#include "gui/model/investigation.h"

#define SLOW_ORDERS \
  "--endpoint='[s] order' --percentile=P90-100 --min-units=1 --merge-ids --base=P50 --normalize=mean"

typedef struct {
  TfViewState *state;
  TfInvestigation *investigation;
} Case;

static void
close_case (Case *opened)
{
  tf_investigation_close (opened->investigation);
  g_object_unref (opened->investigation);
  close_tab (opened->state);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Case, close_case)

/* Returns with the first scene, while the diagnosis may still be on its way. */
static Case
open_case (bool has_fault, const char *arguments)
{
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (generate_orders (has_fault));
  g_autoptr (TfLoader) loader = tf_loader_new_for_input (tf_input_new_for_bytes ("input", bytes),
                                                         (TfLoaderSettings){ 0 });
  g_autoptr (TfOptions) options = parse_options (arguments);
  Case opened = { .state = tf_view_state_new (loader, options, (TfInitialView){ 0 },
                                              (TfSceneSettings){ 0 }) };

  opened.investigation = tf_investigation_new (opened.state, (TfInitialView){ 0 });
  run_until (tf_view_state_get_scene (opened.state) != NULL);
  return opened;
}

static char *
describe_options (Case opened)
{
  GString *text = g_string_new (NULL);

  run_until (tf_investigation_get_diagnosis (opened.investigation) != NULL);
  settle (opened.state);
  tf_options_append_to_command (tf_view_state_get_options (opened.state), text);
  return g_strchug (g_string_free (text, FALSE));
}

static const char *
get_selected (Case opened)
{
  return tf_navigator_get_selected_function (tf_view_state_get_navigator (opened.state))->name.data;
}

static void
test_it_opens_on_the_finding (void)
{
  g_auto (Case) opened = open_case (true, "");

  assert_text (describe_options (opened), SLOW_ORDERS);
  g_assert_cmpstr (get_selected (opened), ==, "[s] query");
  g_assert_cmpuint (tf_investigation_get_chosen (opened.investigation), ==, 0);
  g_assert_false (tf_investigation_is_calm (opened.investigation));
  g_assert_false (tf_view_state_can_go_back (opened.state));
}

static void
test_without_one_it_opens_on_the_tail (void)
{
  g_auto (Case) opened = open_case (false, "");

  assert_text (
      describe_options (opened),
      "--endpoint='[s] order' --percentile=P99-100 --min-units=3 --merge-ids --base=P50 --normalize=mean");
  g_assert_true (tf_investigation_is_calm (opened.investigation));
}

static void
test_what_the_user_chose_stays (void)
{
  g_auto (Case) given = open_case (true, "--percentile P50");
  g_auto (Case) touched = open_case (true, "");

  tf_choose_endpoint (touched.state, "health");
  assert_text (describe_options (given), "--percentile=P50 --min-units=1 --merge-ids");
  g_free (describe_options (touched));
  g_assert_cmpstr (tf_options_get (tf_view_state_get_options (touched.state), TF_OPTION_ENDPOINT),
                   ==, "health");
  g_assert_cmpuint (tf_investigation_get_chosen (touched.investigation), ==, TF_NONE);

  tf_investigation_show_finding (touched.investigation, 0);
  assert_text (describe_options (touched), SLOW_ORDERS);
}

static void
test_the_example_is_one_step (void)
{
  g_auto (Case) opened = open_case (true, "");

  g_free (describe_options (opened));
  tf_investigation_show_example (opened.investigation, 0);
  settle (opened.state);
  g_assert_cmpuint (tf_view_state_get_scene (opened.state)->timeline->n_blocks, ==, 31);
  g_assert_cmpstr (get_selected (opened), ==, "[s] query");

  tf_view_state_go_back (opened.state);
  assert_text (describe_options (opened), SLOW_ORDERS);
  g_assert_cmpint (tf_view_state_get_mode (opened.state), ==, TF_MODE_GRAPH);
}

static void
test_a_request_of_another_endpoint_is_shown (void)
{
  g_auto (Case) opened = open_case (true, "--endpoint order --where tenant=big");

  settle (opened.state);
  tf_show_request (opened.state, tf_view_state_get_scene (opened.state)->view->profile, 3, NULL);
  assert_text (
      describe_options (opened),
      "--endpoint='[s] health' --percentile=P99-100 --min-units=3 --only=trace003 --merge-ids --base=P50 --normalize=mean");
  g_assert_true (tf_view_state_has_content (opened.state));
}

static void
test_with_and_without_share_the_other_filters (void)
{
  g_auto (Case) opened = open_case (true, "--where size>9");
  const TfView *view;

  tf_compare_with_and_without (opened.state, "tenant=big");
  settle (opened.state);
  view = tf_view_state_get_scene (opened.state)->view;
  g_assert_cmpuint (view->base.ranking->n_units + view->other.ranking->n_units, ==, 160);

  tf_choose_bands (opened.state, "P50", "P99-100");
  assert_text (
      describe_options (opened),
      "--where='size>9' --percentile=P99-100 --min-units=3 --merge-ids --base=P50 --normalize=mean");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/investigation/it-opens-on-the-finding", test_it_opens_on_the_finding);
  g_test_add_func ("/investigation/without-one-it-opens-on-the-tail",
                   test_without_one_it_opens_on_the_tail);
  g_test_add_func ("/investigation/what-the-user-chose-stays", test_what_the_user_chose_stays);
  g_test_add_func ("/investigation/the-example-is-one-step", test_the_example_is_one_step);
  g_test_add_func ("/investigation/a-request-of-another-endpoint-is-shown",
                   test_a_request_of_another_endpoint_is_shown);
  g_test_add_func ("/investigation/with-and-without-share-the-other-filters",
                   test_with_and_without_share_the_other_filters);
  return g_test_run ();
}
