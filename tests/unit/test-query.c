/* What options mean once they are parsed, and what is filled in for those that are left out. */

#include "helpers.h"

#include "query/defaults.h"

static TfQuery *
parse_query (const char *arguments)
{
  g_autoptr (TfOptions) options = parse_options (arguments);

  return tf_query_new (options);
}

static void
test_no_options (void)
{
  g_autoptr (TfQuery) query = parse_query ("");

  g_assert_false (query->is_comparison || query->has_unit || query->other.has_band);
  g_assert_false (tf_shape_query_is_set (&query->shape) || tf_root_query_is_set (query->root));
  g_assert_cmpuint (query->other.band.to, ==, (uint32_t) TF_BAND_END);
  g_assert_cmpint (query->other.selection.time.to, ==, INT64_MAX);
}

static void
test_base_shares_what_it_lacks (void)
{
  g_autoptr (TfQuery) query = parse_query (
      "--metric cycles --time 1-2 --base-time 3- --percentile P90 --min-units 4 --only x");

  g_assert_true (query->is_comparison && query->compares_selections);
  g_assert_cmpstr (query->base.selection.metric, ==, "cycles");
  g_assert_cmpint (query->base.selection.time.from, ==, 3000000000);
  g_assert_cmpint (query->other.selection.time.from, ==, 1000000000);
  g_assert_cmpuint (query->base.band.to, ==, (uint32_t) (90 * TF_BAND_PERCENT));
  g_assert_cmpuint (query->base.min_units, ==, 4);
  g_assert_null (query->base.only);
}

static void
test_swap_leaves_the_bands (void)
{
  g_autoptr (TfQuery) query = parse_query (
      "--base-input old --base-metric a --metric b --swap --base P50 --min-units 3");

  g_assert_true (query->other.selection.is_of_base_input);
  g_assert_false (query->base.selection.is_of_base_input);
  g_assert_cmpstr (query->other.selection.metric, ==, "a");
  g_assert_cmpstr (query->base.selection.metric, ==, "b");
  g_assert_true (query->base.has_band && !query->other.has_band);
  g_assert_cmpuint (query->base.min_units, ==, 1);
}

/* An option that this missed would silently do nothing. */
static void
test_every_shape_option_counts (void)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    {
      g_autoptr (TfOptions) options = tf_options_new ();
      g_autoptr (TfQuery) query = NULL;

      if (tf_option_get_info (option)->stage != TF_STAGE_SHAPE)
        continue;
      g_assert_true (
          tf_options_add (options, option, option == TF_OPTION_GROUP ? "thread" : "1", NULL));
      query = tf_query_new (options);
      g_assert_true (tf_shape_query_is_set (&query->shape));
    }
}

static char *
spell (const TfOptions *options)
{
  GString *command = g_string_new (NULL);

  tf_options_append_to_command (options, command);
  return g_strstrip (g_strdelimit (g_string_free (command, FALSE), "=", ' '));
}

static char *
complete (const char *input, const char *arguments, TfPurpose purpose)
{
  g_autoptr (TfOptions) options = parse_options (arguments);
  g_autoptr (TfRecording) recording = load_text (tf_text (input), options, NULL);

  tf_defaults_apply (options, recording, purpose);
  return spell (options);
}

static void
test_defaults_by_purpose (void)
{
  assert_text (complete ("f 1\n", "", TF_PURPOSE_DESCRIBE), "");
  assert_text (complete ("f 1\n", "", TF_PURPOSE_LIST), "--unit file");
  assert_text (complete ("f 1 2\ng 3 4\n", "", TF_PURPOSE_EXPORT), "--base-metric base");
  assert_text (complete ("f 1\n", "", TF_PURPOSE_EXPLAIN),
               "--percentile P99-100 --min-units 3 --base P50 --normalize mean");
  assert_text (complete ("f 1\n", "--base-input a", TF_PURPOSE_GATE),
               "--base-input a --normalize none");
  assert_text (complete ("f 1\n", "--base-input a --normalize mean", TF_PURPOSE_GATE),
               "--base-input a --normalize mean");
  assert_text (complete ("f 1\n", "--base-input a", TF_PURPOSE_EXPLORE),
               "--base-input a --normalize total");
}

static char *
open_traces (const char *arguments, TfFirstView first_view)
{
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (TfOptions) options = parse_options (arguments);
  g_autoptr (TfRecording) recording = NULL;

  append_trace (json, "1 - health 0 1");
  append_trace (json, "1 - order 0 5");
  append_trace (json, "1 - order 0 9");
  recording = load_text (AS_TEXT (json), options, NULL);
  tf_defaults_apply_on_opening (options, recording, first_view);
  return spell (options);
}

static void
test_defaults_on_opening (void)
{
  assert_text (open_traces ("", TF_FIRST_VIEW_ONE_SIDE), "--merge-ids");
  assert_text (open_traces ("", TF_FIRST_VIEW_AUTOMATIC),
               "--percentile P99-100 --min-units 3 --merge-ids --base P50 --normalize mean");
  assert_text (open_traces ("--only t0", TF_FIRST_VIEW_AUTOMATIC), "--only t0 --merge-ids");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/query/no-options", test_no_options);
  g_test_add_func ("/query/base-shares-what-it-lacks", test_base_shares_what_it_lacks);
  g_test_add_func ("/query/swap-leaves-the-bands", test_swap_leaves_the_bands);
  g_test_add_func ("/query/every-shape-option-counts", test_every_shape_option_counts);
  g_test_add_func ("/query/defaults-by-purpose", test_defaults_by_purpose);
  g_test_add_func ("/query/defaults-on-opening", test_defaults_on_opening);
  return g_test_run ();
}
