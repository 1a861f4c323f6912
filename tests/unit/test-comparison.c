#include "helpers.h"

#include "analysis/difference.h"

static void
assert_range (const char *text, size_t n_units, size_t first, size_t end)
{
  TfBand band;

  g_assert_true (tf_band_parse (text, &band, NULL));
  g_assert_cmpuint (tf_band_get_range (band, n_units).first, ==, first);
  g_assert_cmpuint (tf_band_get_range (band, n_units).end, ==, end);
}

static void
test_band_edges_round_half_to_even (void)
{
  assert_range ("P25-75", 10, 2, 8);
  assert_range ("P99", 320, 0, 317);
  assert_range ("P99.9-100", 1500, 1498, 1500);
  g_assert_false (tf_band_parse ("P60-50", &(TfBand){ 0 }, NULL));
  g_assert_false (tf_band_parse ("P101", &(TfBand){ 0 }, NULL));
}

static void
test_every_rank_has_an_edge (void)
{
  for (size_t n_units = 1; n_units < 5000; n_units = n_units * 3 + 1)
    for (size_t rank = 0; rank <= n_units; rank++)
      g_assert_cmpuint (
          tf_band_get_range ((TfBand){ 0, tf_band_find_edge (rank, n_units) }, n_units).end, ==,
          rank);
}

static GString *
make_five_requests (void)
{
  static const char *const traces[] = { "1 - a 0 30", "1 - a 1000000 10", "1 - b 2000000 30",
                                        "1 - a 3000000 20", "1 - c 4000000 90" };
  GString *json = g_string_new (NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (traces); i++)
    append_trace (json, traces[i]);
  return json;
}

static void
test_bands_of_requests (void)
{
  g_autoptr (GString) json = make_five_requests ();

  assert_fold (json->str, "--percentile P60", "[s] a 60\n");
  assert_fold (json->str, "--percentile P60-100 --mean", "[s] b 15\n[s] c 45\n");
  assert_fold (json->str, "--time 1-3 --percentile P50-100", "[s] b 30\n");
  assert_fold (json->str, "--only t0", "[s] a 30\n");
  assert_fold (json->str, "--percentile P99-100 --min-units 2", "[s] b 30\n[s] c 90\n");
  assert_fold (
      json->str, "--percentile P99-100",
      "error: --percentile: the band P99-100 is empty with 5 requests; it would need 51 requests");
}

static void
test_normalization (void)
{
  g_autoptr (GString) json = make_five_requests ();

  assert_fold (json->str, "--base P60 --percentile P80-100 --normalize none",
               "[s] a 60 0\n[s] c 0 90\n");
  assert_fold (json->str, "--base P60 --percentile P80-100 --normalize mean",
               "[s] a 20 0\n[s] c 0 90\n");
  assert_fold (json->str, "--base P80 --percentile P80-100",
               "[s] a 60 0\n[s] b 30 0\n[s] c 0 90\n");
  assert_fold ("a 1 5\nb 2 5\n", "--base-metric base", "a 3.333 5\nb 6.667 5\n");
  assert_fold ("a 1 5\nb 2 5\n", "--base-metric base --swap --normalize none", "a 5 1\nb 5 2\n");
}

static void
test_empty_slices_count (void)
{
  const char *input =
      "p 1 1.000000: 2 cycles:\n\t1 a (/m)\n\np 1 1.350000: 8 cycles:\n\t1 b (/m)\n";

  assert_fold (input, "--mean", "a 0.5\nb 2\n");
  assert_fold (input, "--percentile P75-100", "b 8\n");
  assert_fold (input, "--unit slice:1ns",
               "error: --unit: slice:1ns makes more than 10000000 slices, the limit");
}

static void
test_adjacent_bands_add_up_to_the_whole (void)
{
  for (uint32_t seed = 0; seed < 10; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = generate_perf_script (random, 500);
      int edge = g_rand_int_range (random, 5, 95);
      g_autofree char *arguments = g_strdup_printf ("--base P%d.5 --percentile P%d.5-100", edge,
                                                    edge);
      g_autoptr (TfView) whole = view_text (AS_TEXT (text), "");
      g_autoptr (TfView) halves = view_text (AS_TEXT (text), arguments);

      for (uint32_t node = TF_ROOT; node < tf_tree_get_size (whole->shape->tree); node++)
        g_assert_cmpint (halves->base.weights->total[node] + halves->other.weights->total[node], ==,
                         whole->other.weights->total[node]);
    }
}

static TfView *
compare_texts (TfText base, TfText other, const char *arguments)
{
  g_autofree char *line = g_strconcat ("--base-input base ", arguments, NULL);
  g_autoptr (TfOptions) options = parse_options (line);
  g_autoptr (TfRecording) base_input = load_text (base, options, NULL);
  g_autoptr (TfRecording) input = load_text (other, options, NULL);

  return tf_view_new (input, base_input, options, NULL, NULL, NULL);
}

static void
test_inputs_match_by_module_name (void)
{
  g_autoptr (TfView) view = compare_texts (TF_TEXT ("p 1 1.000000: 2 cycles:\n\t1 f (/old/app)\n"),
                                           TF_TEXT (
                                               "p 7 900.000000: 5 cycles:\n\t1 f (/new/app)\n"),
                                           "--normalize none --time 0-1 --thread p");

  g_assert_cmpuint (tf_tree_get_size (view->shape->tree), ==, 2);
  assert_text (fold_view (view), "f 2 5\n");
}

static void
test_union_shows_what_vanished (void)
{
  g_autoptr (TfView) view = compare_texts (TF_TEXT ("m;gone 1\nm;kept 2\n"),
                                           TF_TEXT ("m;kept 1\nm;new 1\n"), "--normalize none");
  g_autoptr (TfWeights) both = tf_weights_new_union (view);
  g_autoptr (TfNoise) noise = tf_noise_new (view);
  TfDifference difference = { view->base.weights, view->other.weights,
                              noise->is_noise[TF_BASIS_TOTAL], TF_BASIS_TOTAL, 0.5 };
  TfFrameChange gone = tf_difference_get_change (&difference, find_node (view->shape, "m;gone"));

  g_assert_cmpfloat_with_epsilon (
      tf_weights_get_share (both, both->total[find_node (view->shape, "m;gone")]), 0.25, 1e-9);
  g_assert_true (gone.is_gone && !gone.is_new && gone.ratio == 0);
  difference.threshold = 0;
  g_assert_cmpfloat (
      tf_difference_get_change (&difference, find_node (view->shape, "m;kept")).ratio, ==, -0.5);
}

/* Samples of 200 equally hot functions, and of one that has @planted times as many. */
static GString *
sample_functions (GRand *random, double planted, bool has_times)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < 20000; i++)
    {
      int function = MAX ((int) g_rand_double_range (random, 1 - planted, 201), 0);

      if (has_times)
        g_string_append_printf (text, "p 1 %d.%03d000: 9 cycles:\n\t1 f%d (/m)\n\n", i / 1000,
                                i % 1000, function);
      else
        g_string_append_printf (text, "f%d 1\n", function);
    }
  return text;
}

static void
test_noise_fades_chance_and_keeps_real_change (void)
{
  for (uint32_t seed = 0; seed < 4; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) base = sample_functions (random, 1, seed % 2);
      g_autoptr (GString) other = sample_functions (random, 2, seed % 2);
      g_autoptr (TfView) view = compare_texts (AS_TEXT (base), AS_TEXT (other), "");
      g_autoptr (TfNoise) noise = tf_noise_new (view);
      TfBasis basis = seed < 2 ? TF_BASIS_TOTAL : TF_BASIS_SELF;
      size_t n_false_alarms = 0;

      g_assert_false (noise->is_noise[basis][find_node (view->shape, "f0")]);
      for (uint32_t node = TF_ROOT + 1; node < tf_tree_get_size (view->shape->tree); node++)
        n_false_alarms += !noise->is_noise[basis][node];

      /* At 99%, two of the 200 are expected, beside the planted one. */
      g_assert_cmpuint (n_false_alarms, <=, 1 + 7);
    }
}

static GString *
sample_each_millisecond (int count, const char *odd_function)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    g_string_append_printf (text, "p 1/1 1.%03d000: 1 cycles:\n\t1 %s (m)\n\n", i,
                            i % 2 ? odd_function : "f");
  return text;
}

static void
test_short_runs_are_judged_by_their_samples (void)
{
  g_autoptr (GString) base = sample_each_millisecond (110, "f");
  g_autoptr (GString) other = sample_each_millisecond (205, "g");
  g_autoptr (TfView) view = compare_texts (AS_TEXT (base), AS_TEXT (other), "--normalize none");
  g_autoptr (TfNoise) noise = tf_noise_new (view);

  g_assert_true (noise->is_noise[TF_BASIS_TOTAL][find_node (view->shape, "f")]);
  g_assert_false (noise->is_noise[TF_BASIS_TOTAL][find_node (view->shape, "g")]);
}

/* Each view is derived from the one before, as in a drag. */
static void
test_moved_bands_equal_fresh_ones (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = generate_perf_script (random, 3000);
  g_autoptr (TfView) view = view_text (AS_TEXT (text), "");
  int edge = 50;

  for (int step = 0; step < 60; step++, edge += g_rand_int_range (random, -3, 4))
    {
      g_autofree char *arguments = g_strdup_printf ("--base P%d --percentile P%d-%d%s", edge,
                                                    step + 10, step + 35,
                                                    step % 20 == 10 ? " --min-percent 2" : "");
      g_autoptr (TfOptions) options = parse_options (arguments);
      g_autoptr (TfView) fresh = tf_view_new (view->recording, NULL, options, NULL, NULL, NULL);
      TfView *moved = tf_view_new (view->recording, NULL, options, view, NULL, NULL);
      int count = (int) tf_tree_get_size (fresh->shape->tree);

      g_assert_cmpmem (moved->base.weights->total, count * 8, fresh->base.weights->total,
                       count * 8);
      g_assert_cmpmem (moved->other.weights->self, count * 8, fresh->other.weights->self,
                       count * 8);
      tf_view_unref (view);
      view = moved;
    }
}

static void
test_widening_keeps_bands_apart (void)
{
  for (size_t n_requests = 2; n_requests < 8; n_requests++)
    {
      g_autoptr (GString) json = g_string_new (NULL);
      g_autoptr (TfView) tail = NULL;
      g_autoptr (TfView) swapped = NULL;

      for (size_t i = 0; i < n_requests; i++)
        append_trace (json, "1 - r 0 100");
      tail = view_text (AS_TEXT (json), "--base P50 --percentile P99-100 --min-units 3");
      swapped = view_text (AS_TEXT (json), "--base P99-100 --percentile P99 --min-units 3");

      g_assert_cmpuint (tail->base.range.end, <=, tail->other.range.first);
      g_assert_cmpuint (tf_range_count (tail->other.range), ==,
                        MIN (3, n_requests - tail->base.range.end));
      g_assert_cmpuint (swapped->other.range.end, ==, n_requests - 1);
      g_assert_cmpuint (swapped->base.range.first, ==, n_requests - 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/comparison/band-edges-round-half-to-even", test_band_edges_round_half_to_even);
  g_test_add_func ("/comparison/every-rank-has-an-edge", test_every_rank_has_an_edge);
  g_test_add_func ("/comparison/bands-of-requests", test_bands_of_requests);
  g_test_add_func ("/comparison/normalization", test_normalization);
  g_test_add_func ("/comparison/empty-slices-count", test_empty_slices_count);
  g_test_add_func ("/comparison/adjacent-bands-add-up-to-the-whole",
                   test_adjacent_bands_add_up_to_the_whole);
  g_test_add_func ("/comparison/inputs-match-by-module-name", test_inputs_match_by_module_name);
  g_test_add_func ("/comparison/union-shows-what-vanished", test_union_shows_what_vanished);
  g_test_add_func ("/comparison/short-runs-are-judged-by-their-samples",
                   test_short_runs_are_judged_by_their_samples);
  g_test_add_func ("/comparison/noise-fades-chance-and-keeps-real-change",
                   test_noise_fades_chance_and_keeps_real_change);
  g_test_add_func ("/comparison/moved-bands-equal-fresh-ones", test_moved_bands_equal_fresh_ones);
  g_test_add_func ("/comparison/widening-keeps-bands-apart", test_widening_keeps_bands_apart);
  return g_test_run ();
}
