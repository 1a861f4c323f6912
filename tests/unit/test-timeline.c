#include "helpers.h"

#include "analysis/load-curve.h"
#include "render/chart.h"
#include "render/crowd.h"

static TfScene *
make_scene (const char *input, const char *arguments, const char *search)
{
  g_autoptr (TfView) view = view_text (tf_text (input), arguments);

  return tf_scene_new (view,
                       (TfSceneSettings){
                           .wants_activity = true, .wants_timeline = true, .term = { search } },
                       NULL, NULL, NULL);
}

/* A line for each row, in microseconds. Marks have no name. */
static char *
draw (const char *input, const char *arguments)
{
  g_autoptr (TfScene) scene = make_scene (input, arguments, NULL);
  const TfTimeline *timeline = scene->timeline;
  GString *text = g_string_new (NULL);

  for (size_t row = 0; row + 1 < timeline->row_starts.length; row++)
    {
      for (uint32_t i = timeline->row_starts.items[row]; i < timeline->row_starts.items[row + 1];
           i++)
        {
          const TfBlock *block = &timeline->blocks[i];

          g_string_append_printf (
              text, "%s(%g-%g)",
              block->function != TF_NONE
                  ? tf_functions_get (scene->view->shape->functions, block->function)->name.data
                  : "",
              (double) block->start / 1000, (double) block->end / 1000);
        }
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

static void
test_calls_that_touch_stay_apart (void)
{
  g_autofree char *json = make_events ("run 0 10, f 1 2, g 1 1, f 3 4, h 2 2 2");

  assert_text (draw (json, ""), "run(0-10)\nf(1-3)f(3-7)\ng(1-2)\nh(2-4)\n");
  assert_text (draw (json, "--hide ^f --thread 1"), "run(0-10)\ng(1-2)\n");
  assert_text (draw (json, "--time 0.000004-"), "run(4-10)\nf(4-7)\n");
  assert_text (draw (json, "--unit span:f --percentile P50-100 --thread 1"),
               "run(0-10)\nf(1-3)f(3-7)\ng(1-2)\n(3-7)\n");
}

static void
test_quiet_threads_come_last (void)
{
  g_autofree char *json = make_events ("idle 0 4 1, some 0 5 2, most 0 50 3");

  assert_text (draw (json, ""), "some(0-5)\nmost(0-50)\nidle(0-4)\n");
}

static void
test_samples_join_until_a_pause (void)
{
  assert_text (
      draw (
          "t 1 1.000000: 1000 cpu-clock:\n\t1 a (/m)\n\nt 1 1.000001: 1000 cpu-clock:\n\t1 b (/m)\n\t1 a (/m)\n\nt 1 1.000009: 1000 cpu-clock:\n\t1 a (/m)\n",
          ""),
      "a(0-2)a(9-10)\nb(1-2)\n");
}

static void
test_waterfall_of_the_slowest_request (void)
{
  g_autoptr (GString) json = g_string_new (NULL);

  append_trace (json, "1 - quick 0 5");
  append_trace (json, "1 - top 100 100, 3 1 aside 120 10, 2 1 long 110 80, 4 2 deep 150 20");
  assert_text (
      draw (json->str, ""),
      "[s] top(0-100)\n[s] long(10-90)\n[s] deep(50-70)\n[s] aside(20-30)\n(0-10)(90-100)\n(10-50)(70-90)\n(50-70)\n\n");
  assert_text (draw (json->str, "--percentile P50"), "[s] quick(0-5)\n(0-5)\n");
}

static void
test_keys_and_matches (void)
{
  g_autofree char *json = make_events ("run 0 10, f 1 2, f 5 2, x 5 1, f 3 1 2");
  g_autoptr (TfScene) scene = make_scene (json, "", "f");
  const TfTimeline *timeline = scene->timeline;
  const bool *is_match = scene->search->is_match;

  g_assert_cmpuint (tf_timeline_find_vertical (timeline, 2, 1), ==, 3);
  g_assert_cmpuint (tf_timeline_find_vertical (timeline, 1, 1), ==, 4);
  g_assert_cmpuint (tf_timeline_find_vertical (timeline, 3, -1), ==, 2);
  g_assert_cmpuint (tf_timeline_find_neighbor (timeline, 2, 1), ==, TF_NONE);
  g_assert_cmpuint (tf_timeline_find_match (timeline, is_match, TF_NONE, 0, 1), ==, 1);
  g_assert_cmpuint (tf_timeline_find_match (timeline, is_match, 1, 0, 1), ==, 4);
  g_assert_cmpuint (tf_timeline_find_match (timeline, is_match, 2, 0, 1), ==, 1);
  g_assert_cmpuint (tf_timeline_find_match (timeline, is_match, 1, 0, -1), ==, 2);
}

static void
test_narrow_blocks_become_runs (void)
{
  g_autoptr (GString) spans = g_string_new ("wide 5000 5000, needle 2500 1");
  g_autofree char *json = NULL;
  g_autoptr (TfScene) scene = NULL;
  g_auto (TfBoxes) boxes = { 0 };
  TfIds lines = { (uint32_t[]){ 0, 2 }, 2 };

  for (int i = 0; i < 5000; i++)
    if (i != 2500)
      g_string_append_printf (spans, ", f %d 1", i);
  json = make_events (spans->str);
  scene = make_scene (json, "", "needle");
  tf_chart_lay_out (&(TfChart){ scene, &lines, { 0, 0, 1e7 }, 100, 1, { 100, 20, 0, true } },
                    &boxes);

  /* The crowd before the match is summed up, and the one around it is not. */
  g_assert_cmpuint (boxes.length, ==, 6);
  g_assert_true (boxes.items[0].is_summary);
  g_assert_cmpint (boxes.items[1].kind, ==, TF_BOX_RUN);
  g_assert_cmpint (boxes.items[2].kind, ==, TF_BOX_MARK);
  g_assert_cmpfloat_with_epsilon (boxes.items[2].left, 25, 1);
  g_assert_cmpfloat (boxes.items[4].right, ==, 50);
  g_assert_cmpint (boxes.items[5].kind, ==, TF_BOX_FRAME);
  g_assert_false (boxes.items[5].is_summary);
}

static void
test_activity_follows_threads_but_not_time (void)
{
  g_autofree char *json = make_events ("a 0 100, b 50 50, c 0 100 2");
  g_autoptr (TfScene) scene = make_scene (json, "--thread 1 --time 0-0.00001", NULL);
  const TfActivity *activity = scene->activity;

  g_assert_cmpint (activity->duration, ==, 100000);
  g_assert_cmpfloat_with_epsilon (tf_load_curve_weigh (activity->curve,
                                                       0.99 * (double) activity->duration,
                                                       (double) activity->duration) /
                                      tf_load_curve_weigh (activity->curve, 0,
                                                           0.01 * (double) activity->duration),
                                  2, 0.001);
  g_assert_cmpfloat_with_epsilon (activity->threads[1].bins[0], 100000.0 / TF_THREAD_BINS, 0.1);
}

static void
test_the_rest_of_the_time (void)
{
  g_autofree char *events = make_events ("a 0 10000000, b 4000000 1000000");
  g_autoptr (TfView) view =
      view_text (tf_text (events), "--time 3-6 --base-time rest --unit slice:1s --normalize mean");
  g_autoptr (TfLoadCurve) curve = tf_load_curve_new (view, NULL);
  const TfWeights *base = view->base.weights;

  g_assert_cmpuint (view->base.ranking->n_units, ==, 7);
  g_assert_cmpint (base->total[find_node (view->shape, "a;b")], ==, 0);
  g_assert_cmpint (3 * base->total[TF_ROOT], ==, 7 * view->other.weights->total[TF_ROOT]);
  g_assert_cmpfloat_with_epsilon (tf_load_curve_weigh (curve, 4.2e9, 4.3e9) /
                                      tf_load_curve_weigh (curve, 1e9, 1.1e9),
                                  2, 1e-6);
}

static void
test_a_crowd_has_a_dominant_function (void)
{
  g_autoptr (GString) spans = g_string_new ("main 0 10000");
  g_autofree char *events = NULL;
  g_autoptr (TfView) view = NULL;
  g_autoptr (TfTimeline) timeline = NULL;
  const uint32_t *starts;
  uint32_t block;

  for (int i = 0; i < 100; i++)
    g_string_append_printf (spans, ", short %d 9, long %d 80, rare %d 2", i * 100, i * 100 + 10,
                            i * 100 + 20);
  events = make_events (spans->str);
  view = view_text (tf_text (events), "");
  timeline = tf_timeline_new (view, NULL, NULL);
  starts = timeline->row_starts.items;

  block = tf_crowd_find_dominant (timeline, timeline->tracks.items,
                                  (TfCrowd){ starts[1], starts[2] }, TF_NONE);
  g_assert_cmpuint (block, !=, TF_NONE);
  g_assert_cmpstr (tf_functions_get (view->shape->functions, timeline->blocks[block].function)
                       ->name.data,
                   ==, "long");
  g_assert_cmpuint (tf_crowd_find_dominant (timeline, timeline->tracks.items,
                                            (TfCrowd){ starts[2], starts[3] }, TF_NONE),
                    ==, TF_NONE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/calls-that-touch-stay-apart", test_calls_that_touch_stay_apart);
  g_test_add_func ("/timeline/quiet-threads-come-last", test_quiet_threads_come_last);
  g_test_add_func ("/timeline/samples-join-until-a-pause", test_samples_join_until_a_pause);
  g_test_add_func ("/timeline/waterfall-of-the-slowest-request",
                   test_waterfall_of_the_slowest_request);
  g_test_add_func ("/timeline/keys-and-matches", test_keys_and_matches);
  g_test_add_func ("/timeline/narrow-blocks-become-runs", test_narrow_blocks_become_runs);
  g_test_add_func ("/timeline/activity-follows-threads-but-not-time",
                   test_activity_follows_threads_but_not_time);
  g_test_add_func ("/timeline/rest-of-the-time", test_the_rest_of_the_time);
  g_test_add_func ("/timeline/crowd", test_a_crowd_has_a_dominant_function);
  return g_test_run ();
}
