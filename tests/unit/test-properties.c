/* Rules that hold for every profile, tried on seeded random ones. */

#include "helpers.h"

#include "analysis/describe.h"
#include "render/scene.h"

#define N_SEEDS 12

static GString *
generate (uint32_t seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  return seed % 2 == 0 ? generate_folded (random, 400) : generate_perf_script (random, 200);
}

/* Spans that overlap at will, some as a B and an E. */
static GString *
generate_events (uint32_t seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GString *json = g_string_new ("{\"traceEvents\":[{}");

  for (int i = 0; i < 200; i++)
    {
      int numbers[5];

      for (size_t n = 0; n < G_N_ELEMENTS (numbers); n++)
        numbers[n] = g_rand_int_range (random, 0, 1000);
      g_string_append_printf (json,
                              ",{\"ph\":\"%c\",\"name\":\"f%d\",\"ts\":%d.5,\"dur\":%d,\"tid\":%d}",
                              "XXXBE"[numbers[0] % 5], numbers[1] % 6, numbers[2], numbers[3] % 50,
                              numbers[4] % 3);
    }
  return g_string_append (json, "]}");
}

static char *
fold_file (const char *path, TfReadSettings settings)
{
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_autoptr (TfOptions) options = parse_options ("--group process --group thread");
  g_autoptr (TfRecording) recording = NULL;
  g_auto (TfWarnings) warnings = { 0 };
  g_autoptr (GError) error = NULL;

  g_ptr_array_add (inputs, tf_input_new_for_path (path));
  recording = tf_load (inputs, &settings, NULL, &warnings, NULL, &error);
  g_assert_no_error (error);
  return describe_outcome (recording, options, NULL);
}

static void
assert_same_however_read (TfText text)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "profile", text);
  g_autofree char *expected = fold_file (path, (TfReadSettings){ .n_threads = 1 });

  for (unsigned n_threads = 1; n_threads <= 7; n_threads += 2)
    for (size_t chunk_size = 1; chunk_size < 500; chunk_size = chunk_size * 6 + 1)
      assert_text (fold_file (path,
                              (TfReadSettings){ .n_threads = n_threads, .chunk_size = chunk_size }),
                   expected);
}

static void
test_chunks_and_threads_change_nothing (void)
{
  g_autoptr (GString) two_columns = g_string_new ("\xef\xbb\xbf");

  for (uint32_t seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GString) text = generate (seed);

      assert_same_however_read (AS_TEXT (text));
    }

  for (int i = 0; i < 300; i++)
    g_string_append_printf (two_columns, "main;f%d;g%d %d %d\n", i % 7, i, i, i + 1);
  assert_same_however_read (AS_TEXT (two_columns));
  g_string_append (two_columns, "main 1\n");
  assert_same_however_read (AS_TEXT (two_columns));
}

static void
test_chunks_and_threads_change_no_request (void)
{
  g_autoptr (GString) jaeger = g_string_new (NULL);
  g_autoptr (GString) otlp = g_string_new (NULL);

  for (int i = 0; i < 60; i++)
    {
      g_autofree char *spans = g_strdup_printf ("1 - r 0 100, 2 1 ]}\\\"%d %d 20, 3 2 b\\\\ 30 %d",
                                                i % 7, i, i);

      append_trace (jaeger, spans);
      g_string_append_printf (
          otlp,
          "{\"resourceSpans\":[{\"scopeSpans\":[{\"spans\":[{\"traceId\":\"%d\",\"spanId\":\"%d\",\"parentSpanId\":\"%d\","
          "\"name\":\"f%d\",\"startTimeUnixNano\":\"%d000\",\"endTimeUnixNano\":\"%d000\"}]}]}%s\n",
          i % 9, i, i - 9, i % 4, i, 200 - i, i == 58 ? "" : "]}");
    }
  assert_same_however_read (AS_TEXT (jaeger));
  assert_same_however_read (AS_TEXT (otlp));
}

static void
test_marks_inside_change_nothing (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) stacks = generate_folded (random, 100);
  g_autoptr (GString) perf_script = generate_perf_script (random, 40);
  g_autoptr (GString) jaeger = g_string_new (NULL);
  g_autoptr (GString) events = g_string_new (NULL);
  GString *texts[] = { stacks, perf_script, jaeger, events };

  for (int i = 0; i < 20; i++)
    {
      append_trace (jaeger, "1 - r 0 100, 2 1 a 10 20");
      g_string_append_printf (events, "[{\"ph\":\"X\",\"name\":\"f\",\"ts\":%d,\"dur\":1}]\n", i);
    }
  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *expected = fold_text (AS_TEXT (texts[i]), "");

      g_assert_null (strstr (expected, "input: "));
      g_assert_cmpuint (g_string_replace (texts[i], "\n", "\n\uFEFF", 0), >=, 20);
      assert_fold (texts[i]->str, "", expected);
      assert_same_however_read (AS_TEXT (texts[i]));
    }
}

static void
test_only_focus_changes_the_total (void)
{
  static const char *const shapes[] = { "--strip-templates",    "--merge-lambdas",
                                        "--hide 'main|r'",      "--hide-module lib1",
                                        "--collapse-recursion", "--invert",
                                        "--group thread",       "--max-depth 3",
                                        "--min-percent 4" };

  for (uint32_t seed = 0; seed < N_SEEDS * 4; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = generate (seed);
      g_autoptr (GString) arguments = g_string_new (NULL);
      g_autoptr (TfView) view = NULL;
      int64_t sum = 0;

      for (size_t i = 0; i < G_N_ELEMENTS (shapes); i++)
        if (g_rand_boolean (random))
          g_string_append_printf (arguments, " %s", shapes[i]);
      view = view_text (AS_TEXT (text), arguments->str);

      for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (view->shape->tree); node++)
        sum += view->other.weights->self[node];
      g_assert_cmpint (sum, ==, tf_view_get_metric (view)->total);
      g_assert_cmpint (view->other.weights->total[TF_ROOT], ==, sum);
    }
}

static void
test_inverting_twice_restores_the_stacks (void)
{
  for (uint32_t seed = 0; seed < N_SEEDS; seed += 2)
    {
      g_autoptr (GString) text = generate (seed);
      g_autofree char *plain = fold_text (AS_TEXT (text), "");
      g_autofree char *inverted = fold_text (AS_TEXT (text), "--invert");

      assert_fold (inverted, "--invert", plain);
    }
}

static void
test_trace_events_read_alike_in_batches (void)
{
  for (uint32_t seed = 0; seed < 3; seed++)
    {
      g_autoptr (GString) json = generate_events (seed);

      assert_same_however_read (AS_TEXT (json));
    }
}

static int64_t
weigh (const GString *input, const char *arguments)
{
  g_autoptr (TfView) view = view_text (AS_TEXT (input), arguments);

  return view->other.weights->total[TF_ROOT];
}

static void
test_parts_of_a_trace_add_up (void)
{
  for (uint32_t seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GString) json = generate_events (seed);

      g_assert_cmpint (weigh (json, "--time -0.0004003") + weigh (json, "--time 0.0004003-"), ==,
                       weigh (json, ""));
      g_assert_cmpint (weigh (json, "--unit slice:7us --percentile P40") +
                           weigh (json, "--unit slice:7us --percentile P40-100"),
                       ==, weigh (json, ""));
      g_assert_cmpint (weigh (json, "--unit span:f1"), ==, weigh (json, "--focus f1"));
    }
}

static void
test_adjacent_bands_add_up (void)
{
  for (uint32_t seed = 1; seed < N_SEEDS; seed += 2)
    {
      g_autoptr (GString) text = generate (seed);
      g_autoptr (TfView) whole = view_text (AS_TEXT (text), "--unit slice:30ms");
      g_autofree char *low = g_strdup_printf ("--unit slice:30ms --percentile P%u.5", seed * 8);
      g_autofree char *high = g_strdup_printf ("--unit slice:30ms --percentile P%u.5-100",
                                               seed * 8);
      g_autoptr (TfView) a = view_text (AS_TEXT (text), low);
      g_autoptr (TfView) b = view_text (AS_TEXT (text), high);

      for (uint32_t node = TF_ROOT; node < tf_tree_get_size (whole->shape->tree); node++)
        g_assert_cmpint (a->other.weights->total[node] + b->other.weights->total[node], ==,
                         whole->other.weights->total[node]);
    }
}

static void
test_a_profile_equals_itself (void)
{
  for (uint32_t seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GString) text = seed % 3 == 2 ? generate_events (seed) : generate (seed);
      g_autoptr (TfOptions) options = parse_options (
          seed % 4 < 2 ? "--base-input x" : "--base-input x --invert --normalize mean");
      g_autoptr (TfRecording) recording = load_text (AS_TEXT (text), options, NULL);
      g_autoptr (TfView) view = tf_view_new (recording, recording, options, NULL, NULL, NULL);
      g_autoptr (TfScene) scene = tf_scene_new (view, (TfSceneSettings){ 0 }, NULL, NULL, NULL);

      g_assert_cmpuint (scene->explanation->causes.length, ==, 0);
      for (uint32_t node = TF_ROOT; node < tf_tree_get_size (view->shape->tree); node++)
        g_assert_cmpfloat (tf_difference_get_change (&scene->difference, node).ratio, ==, 0);
    }
}

/* Products of such weights are too large for a double, so scaling them rounds. */
static void
test_a_multiple_scales_to_no_difference (void)
{
  for (uint32_t seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (TfOptions) options = parse_options ("--base-metric base --normalize total");
      g_autoptr (TfRecording) recording = NULL;
      g_autoptr (TfView) view = NULL;
      g_autoptr (TfScene) scene = NULL;

      for (int i = 0; i < 20; i++)
        {
          gint64 weight = g_rand_int_range (chance, 1, G_MAXINT32);

          g_string_append_printf (text, "m;a%d;b%d %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n",
                                  i % 4, i, weight, weight * (seed + 1));
        }
      recording = load_text (AS_TEXT (text), options, NULL);
      view = tf_view_new (recording, NULL, options, NULL, NULL, NULL);
      scene = tf_scene_new (view, (TfSceneSettings){ 0 }, NULL, NULL, NULL);

      g_assert_cmpuint (scene->explanation->causes.length, ==, 0);
      for (uint32_t node = TF_ROOT; node < tf_tree_get_size (view->shape->tree); node++)
        {
          g_autofree char *words = tf_describe_weights (view, node, "");

          g_assert_cmpfloat (tf_difference_get_change (&scene->difference, node).ratio, ==, 0);
          g_assert_nonnull (strstr (words, "(+0 samples)"));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/properties/chunks-and-threads-change-nothing",
                   test_chunks_and_threads_change_nothing);
  g_test_add_func ("/properties/chunks-and-threads-change-no-request",
                   test_chunks_and_threads_change_no_request);
  g_test_add_func ("/properties/marks-inside-change-nothing", test_marks_inside_change_nothing);
  g_test_add_func ("/properties/only-focus-changes-the-total", test_only_focus_changes_the_total);
  g_test_add_func ("/properties/inverting-twice-restores-the-stacks",
                   test_inverting_twice_restores_the_stacks);
  g_test_add_func ("/properties/trace-events-read-alike-in-batches",
                   test_trace_events_read_alike_in_batches);
  g_test_add_func ("/properties/parts-of-a-trace-add-up", test_parts_of_a_trace_add_up);
  g_test_add_func ("/properties/adjacent-bands-add-up", test_adjacent_bands_add_up);
  g_test_add_func ("/properties/a-profile-equals-itself", test_a_profile_equals_itself);
  g_test_add_func ("/properties/a-multiple-scales-to-no-difference",
                   test_a_multiple_scales_to_no_difference);
  return g_test_run ();
}
