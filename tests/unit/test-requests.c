#include "helpers.h"

#include "import/shared/traces.h"

static char *
fold_trace (const char *spans, const char *arguments)
{
  g_autoptr (GString) json = g_string_new (NULL);
  g_autofree char *folded = NULL;
  GString *plain;

  append_trace (json, spans);
  folded = fold_text (AS_TEXT (json), arguments);
  plain = g_string_new (folded);
  g_string_replace (plain, "[s] ", "", 0);
  return g_string_free (plain, FALSE);
}

#define assert_path(spans, expected) assert_text (fold_trace (spans, ""), expected)

static void
test_only_what_was_waited_for (void)
{
  assert_path ("1 - r 0 100, 2 1 a 10 20, 3 1 b 40 50, 4 1 parallel 45 30",
               "r 30\nr;a 20\nr;b 50\n");
  assert_path ("1 - r 0 100, 2 1 first 10 50, 3 1 second 20 40", "r 60\nr;second 40\n");
}

static void
test_small_overlap_is_jitter (void)
{
  assert_path ("1 - r 0 1000, 2 1 a 0 505, 3 1 b 500 400", "r 95\nr;a 505\nr;b 400\n");
  assert_path ("1 - r 0 1000, 2 1 a 0 510, 3 1 b 500 400", "r 600\nr;b 400\n");
  assert_path ("1 - r 0 1000, 2 1 a 0 505, 3 1 b 500 400, 4 1 c 502 1", "r 600\nr;b 400\n");
  assert_path ("1 - r 0 1000, 2 1 a 0 505, 3 1 b 500 500", "r;a 505\nr;b 500\n");
}

static void
test_children_are_fitted (void)
{
  assert_path ("1 - r 100 100, 2 1 late 150 500, 3 1 outside 0 100, 4 3 lost 10 10",
               "r 50\nr;late 50\n");
  assert_path ("1 - r 100 100 client, 2 1 skewed 5000 80 SERVER", "r 20\nr;skewed 80\n");
  assert_path ("1 - r 100 100, 2 1 skewed 5000 80", "r 100\n");
}

static void
test_flawed_traces (void)
{
  assert_path (
      "1 - r 0 100, 2 1 old 0 10, 2 1 new 0 20",
      "r 80\nr;new 20\n! input: 1 trace has a duplicate span id; the last such span counts (first: t0)\n");
  assert_path (
      "1 - r 0 100, 2 3 a 0 10, 3 2 b 0 20",
      "r 100\n! input: 1 trace has spans whose parents form a cycle; those are dropped (first: t0)\n");
  assert_path ("2 9 orphan 0 500, 1 - r 0 100",
               "r 100\n! input: 1 trace has several roots; the longest counts (first: t0)\n");
  assert_path ("1 - r 0 100, 2 1 a 1e30 10",
               "r 100\n! input: skipped 1 span without usable times, after byte 0\n");
}

static void
test_rerooting_finds_spans_off_the_path (void)
{
  const char *spans = "1 - r 0 100, 2 1 a 0 90, 3 1 side 0 50, 4 3 x 0 20";

  assert_text (fold_trace (spans, "--operation side"), "side 30\nside;x 20\n");
  assert_text (
      fold_trace (spans, "--service s --operation y"),
      "error: --service “s”, --operation “y”: no request has such a span; the input has r, a, side, x");
}

static void
test_names_survive_cjson (void)
{
  assert_path ("1 - a\\u0000b\\ud83d\\udd25\\ud83d! 0 5", "a b🔥\uFFFD! 5\n");
}

static void
test_deep_trace (void)
{
  g_autoptr (GString) spans = g_string_new ("0 - f 0 200000");

  for (int i = 1; i < 100000; i++)
    g_string_append_printf (spans, ",%d %d f %d %d", i, i - 1, i, 200000 - 2 * i);
  assert_text (fold_trace (spans->str, "--collapse-recursion"), "f 200000\n");
}

/* Ids are opaque, so two that spell one number are still two. */
static void
test_similar_ids_do_not_collide (void)
{
  static const char *const texts[] = {
    "",
    "0",
    "a",
    "0a",
    "000000000000000a",
    "000000000000000A",
    "0000000000000000",
    "00000000000000000000000a",
    "ffffffff00000000",
    "ffffffff00000001",
    "fffffffeffffffff",
    "000000000000000g",
    "000000000000000:",
  };
  TfSpanTables tables = { 0 };
  g_auto (TfKeys) ids = { 0 };

  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      TfSpanId id = tf_span_tables_add_id (&tables, tf_text (texts[i]));

      g_assert_cmpuint (tf_keys_add (&ids, id), ==, i);
      assert_text (tf_span_tables_spell_id (&tables, id), texts[i]);
    }
  tf_span_tables_clear (&tables);
}

static void
test_answers (void)
{
  g_autoptr (GString) json = g_string_new (
      "{\"errors\": [{\"msg\": \"one is missing\"}], \"data\": [");
  size_t first_end;

  append_trace (json, "1 - r 0 100");
  first_end = json->len;
  append_trace (g_string_append_c (json, ','), "1 - r 0 7");

  for (size_t length = first_end; length < json->len - 1; length++)
    {
      g_autofree char *outcome = fold_text ((TfText){ json->str, length }, "");

      g_assert_true (g_str_has_prefix (
          outcome,
          "[s] r 100\n! input: Jaeger reports “one is missing”\n! input: the file is cut off"));
    }
  g_string_append (json, "]}");
  assert_fold (json->str, "--mean", "[s] r 53.5\n! input: Jaeger reports “one is missing”\n");
  assert_fold ("{\"data\":null,\"errors\":[{\"msg\":\"trace not found\"}]}", "",
               "error: input: Jaeger reports “trace not found”");
}

#define EXPORT(service, span)                                                                 \
  "{\"resourceSpans\":[{\"resource\":{\"attributes\":[{\"key\":\"service.name\",\"value\":"   \
  "{\"stringValue\":\"" service "\"}}]},\"scopeSpans\":[{\"spans\":[{\"traceId\":\"t\"," span \
  "}]}]}]}\n"

static void
test_otlp_joins_lines (void)
{
  assert_fold (
      "{\"resourceLogs\":[]}\n" EXPORT ("db", "\"spanId\":\"2\",\"parentSpanId\":\"1\",\"name\":\"q\",\"startTimeUnixNano\":1798171955829258001,\"endTimeUnixNano\":1798171955829261000") "{\"resourceSpans\":[{\"scopeSpans\":\n" EXPORT (
          "web",
          "\"spanId\":\"1\",\"name\":\"r\",\"startTimeUnixNano\":\"1798171955829250000\",\"endTimeUnixNano\":\"1798171955829350000\""),
      "",
      "[web] r 98\n[web] r;[db] q 2\n! input: skipped 1 line that is cut off or not valid JSON, at byte 286\n");
}

static void
test_other_json_is_no_profile (void)
{
  static const char *const texts[] = {
    "{\"data\":[{\"id\":1}]}", "{\"spans\":[1,2]}", "[1,2]",
    "{\"result\":{}}",         "{\"batches\":[]}",  "{\"data\":null}"
  };

  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *outcome = fold_text (tf_text (texts[i]), "");

      g_assert_true (g_str_has_prefix (outcome, "error: input: not a profile"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/requests/only-what-was-waited-for", test_only_what_was_waited_for);
  g_test_add_func ("/requests/small-overlap-is-jitter", test_small_overlap_is_jitter);
  g_test_add_func ("/requests/children-are-fitted", test_children_are_fitted);
  g_test_add_func ("/requests/flawed-traces", test_flawed_traces);
  g_test_add_func ("/requests/rerooting-finds-spans-off-the-path",
                   test_rerooting_finds_spans_off_the_path);
  g_test_add_func ("/requests/names-survive-cjson", test_names_survive_cjson);
  g_test_add_func ("/requests/deep-trace", test_deep_trace);
  g_test_add_func ("/requests/similar-ids-do-not-collide", test_similar_ids_do_not_collide);
  g_test_add_func ("/requests/answers", test_answers);
  g_test_add_func ("/requests/otlp-joins-lines", test_otlp_joins_lines);
  g_test_add_func ("/requests/other-json-is-no-profile", test_other_json_is_no_profile);
  return g_test_run ();
}
