/* Plants causes in generated requests, and expects to be told of just those. */

#include "helpers.h"

#include "analysis/explain.h"
#include "query/path.h"

#define N_REQUESTS 1000
#define N_CALLEES 24
#define N_SEEDS 5

/* Extra microseconds in every hundredth request. */
typedef struct {
  int stall;
  int spread;
  int cache;
  int jitter; /* in every span of every request */
} Plan;

static int
append_span (GString *spans, const char *parent, const char *name, int start, int duration)
{
  g_string_append_printf (spans, "%s %s %s %d %d,", name, parent, name, start, duration);
  return start + duration + 1;
}

static void
append_request (GString *json, GRand *random, Plan plan)
{
  g_autoptr (GString) spans = g_string_new (NULL);
  int time = append_span (spans, "root", "cache", 1,
                          300 + plan.cache + g_rand_int_range (random, 0, plan.jitter + 1));
  int start = time;

  time = append_span (spans, "db", "lock", time + 1,
                      500 + plan.stall + g_rand_int_range (random, 0, plan.jitter + 1));
  time = start = append_span (spans, "root", "db", start, time - start);
  for (int i = 0; i < N_CALLEES; i++)
    {
      g_autofree char *name = g_strdup_printf ("part%d", i);

      time = append_span (spans, "render", name, time + 1,
                          100 + plan.spread / N_CALLEES +
                              g_rand_int_range (random, 0, plan.jitter + 1));
    }
  time = append_span (spans, "root", "render", start, time - start);
  append_span (spans, "-", "root", 0, time);
  append_trace (json, g_string_truncate (spans, spans->len - 1)->str);
}

/* Lists the causes with their shares in tenths. */
static char *
explain (uint32_t seed, Plan plan)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (TfExplanation) explanation = NULL;
  g_autoptr (TfChildren) children = NULL;
  g_autoptr (TfView) view = NULL;
  g_autoptr (TfNoise) noise = NULL;
  GString *text = g_string_new (NULL);
  double sum = 0;

  for (int i = 0; i < N_REQUESTS; i++)
    append_request (json, random, i % 100 == 37 ? plan : (Plan){ .jitter = plan.jitter });
  view = view_text (AS_TEXT (json), "--base P50 --percentile P99-100 --normalize mean");
  children = tf_children_new (view->shape->tree, NULL, NULL);
  noise = tf_noise_new (view);
  explanation = tf_explanation_new (noise, children);

  for (size_t i = 0; i < explanation->causes.length; i++)
    {
      const TfCause *cause = &explanation->causes.items[i];
      g_autofree char *path = tf_path_to_text (view->shape, cause->node, ";");

      sum += cause->share;
      if (!cause->is_remainder)
        g_string_append_printf (text, "%s %.1f x%u in %zu,", path, cause->share, cause->n_callees,
                                cause->n_affected);
    }
  g_assert_cmpfloat_with_epsilon (sum, explanation->causes.length > 0, 1e-9);
  g_string_replace (text, "[s] ", "", 0);
  return g_string_free (text, FALSE);
}

static void
assert_causes (Plan plan, const char *expected)
{
  for (uint32_t seed = 0; seed < N_SEEDS; seed++)
    assert_text (explain (seed, plan), expected);
}

static void
test_rare_stall (void)
{
  assert_causes ((Plan){ .stall = 30000, .jitter = 50 }, "root;db;lock 1.0 x0 in 10,");
}

static void
test_cause_spread_over_callees_shows_once (void)
{
  assert_causes ((Plan){ .spread = 30000, .jitter = 50 }, "root;render 1.0 x24 in 10,");
}

static void
test_two_causes (void)
{
  assert_causes ((Plan){ .stall = 27000, .cache = 3000, .jitter = 50 },
                 "root;db;lock 0.9 x0 in 10,root;cache 0.1 x0 in 10,");
  assert_causes ((Plan){ .stall = 9000, .spread = 21000, .jitter = 50 },
                 "root;render 0.7 x24 in 10,root;db;lock 0.3 x0 in 10,");
}

static void
test_no_cause (void)
{
  assert_causes ((Plan){ 0 }, "");
}

/* Some requests are the slowest even if nothing is wrong; no one call gets the blame for that. */
static void
test_jitter_alone_is_blamed_on_no_call (void)
{
  for (uint32_t seed = 0; seed < N_SEEDS; seed++)
    {
      g_autofree char *causes = explain (seed, (Plan){ .jitter = 50 });

      g_assert_true (g_str_has_prefix (causes, "root;render "));
      g_assert_null (strstr (causes, "part"));
    }
}

static void
test_weight_that_moved_is_found (void)
{
  g_autoptr (TfView) view = view_text (TF_TEXT ("m;x;old 50 10\nm;x;new 0 40\nm;y 50 50\n"),
                                       "--base-metric base");
  g_autoptr (TfChildren) children = tf_children_new (view->shape->tree, NULL, NULL);
  g_autoptr (TfNoise) noise = tf_noise_new (view);
  g_autoptr (TfExplanation) explanation = tf_explanation_new (noise, children);

  g_assert_cmpuint (explanation->causes.length, ==, 2);
  g_assert_cmpuint (explanation->causes.items[0].node, ==, find_node (view->shape, "m;x;new"));
  g_assert_cmpfloat (explanation->causes.items[0].share, ==, 1);
  g_assert_cmpfloat (explanation->causes.items[1].share, ==, -1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/explain/rare-stall", test_rare_stall);
  g_test_add_func ("/explain/cause-spread-over-callees-shows-once",
                   test_cause_spread_over_callees_shows_once);
  g_test_add_func ("/explain/two-causes", test_two_causes);
  g_test_add_func ("/explain/no-cause", test_no_cause);
  g_test_add_func ("/explain/jitter-alone-is-blamed-on-no-call",
                   test_jitter_alone_is_blamed_on_no_call);
  g_test_add_func ("/explain/weight-that-moved-is-found", test_weight_that_moved_is_found);
  return g_test_run ();
}
