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
#define assert_crisp_path(spans, expected) \
  assert_text (fold_trace (spans, "--critical-path crisp"), expected)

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
  assert_path (
      "2 9 orphan 0 500, 1 - r 0 100",
      "r 100\n! input: 1 trace has spans whose parent is missing; they do not count beneath its root (first: t0)\n");
  assert_path ("2 - short 0 50, 1 - r 0 100",
               "r 100\n! input: 1 trace has several roots; the longest counts (first: t0)\n");
  assert_path (
      "2 9 part 0 50",
      "part 50\n! input: 1 trace lacks its root span, so its longest part counts as the request (first: t0)\n");
  assert_text (fold_trace ("2 9 part 0 50", "--operation part"), "part 50\n");
  assert_crisp_path ("2 9 part 0 50", "part 50\n");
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

static void
test_siblings_that_touch (void)
{
  const char *spans = "1 - r 1 100, 2 1 step 2 60, 3 1 long 62 37, 4 1 short 62 9";

  assert_path (spans, "r 3\nr;long 37\nr;step 60\n");
  assert_crisp_path (spans, "r 63\nr;long 37\n");
}

static void
test_starts_in_whole_milliseconds (void)
{
  const char *in_turn = "1 - r 0 47500, 2 1 query 1000 39600, 3 1 render 40000 6000";

  assert_path (in_turn, "r 1900\nr;query 39600\nr;render 6000\n");
  assert_crisp_path (in_turn, "r 41500\nr;render 6000\n");

  /* A short call seems to lie inside the one before. */
  assert_path ("1 - r 0 47500, 2 1 query 1000 39600, 3 1 get 40000 300",
               "r 7600\nr;get 300\nr;query 39600\n");
  assert_path ("1 - r 0 9000, 2 1 a 1000 200, 3 1 a 1000 200, 4 1 b 1000 5000",
               "r 3600\nr;a 400\nr;b 5000\n");
}

static void
test_parallel_calls_stay_parallel (void)
{
  assert_path ("1 - r 0 47500, 2 1 a 1000 40000, 3 1 b 40000 6000", "r 41500\nr;b 6000\n");
  assert_path ("1 - r 0 47500, 2 1 a 1001 39600, 3 1 b 40000 6000", "r 41500\nr;b 6000\n");
  assert_path ("1 - r 0 9000, 2 1 a 1000 1100, 3 1 b 1000 5000", "r 4000\nr;b 5000\n");
  assert_path ("1 - r 0 9000, 2 1 a 1000 600, 3 1 a 1000 600, 4 1 a 1000 600, 5 1 a 1000 600",
               "r 7800\nr;a 1200\n");
}

static void
test_work_that_is_not_waited_for (void)
{
  const char *queued = "1 - r 0 100, 2 1 send 10 80 producer, 3 2 mail 20 500 consumer";
  const char *late = "1 - r 0 100 server, 2 1 spawn 10 80, 3 2 job 5000000 70 server";

  assert_path (queued, "r 20\nr;send 80\n");
  assert_crisp_path (queued, "r 20\nr;send 10\nr;send;mail 70\n");
  assert_path ("1 - r 0 100, 2 1 poll 10 80 consumer", "r 20\nr;poll 80\n");
  assert_path (late, "r 20\nr;spawn 80\n");
  assert_crisp_path (late, "r 20\nr;spawn 10\nr;spawn;job 70\n");

  /* A client does wait for its server, so a few seconds are a wrong clock. */
  assert_path ("1 - r 0 100 client, 2 1 s 5000000 70 server", "r 30\nr;s 70\n");
  assert_path (
      "1 - r 0 100 client, 2 1 s 3600000000 70 server",
      "r 100\n! input: in 1 trace, a server starts over a minute after its client has ended and is left out; check the clocks (first: t0)\n");
}

static void
test_client_and_server_share_an_id (void)
{
  const char *expected = "r 20\nr;call 30\nr;call;serve 30\nr;call;serve;query 20\n";

  assert_path ("1 - r 0 100, 2 1 call 10 80 client, 2 1 serve 20 50 server, 3 2 query 30 20",
               expected);
  assert_path ("3 2 query 30 20, 2 1 serve 20 50 server, 2 1 call 10 80 client, 1 - r 0 100",
               expected);
  assert_path ("1 - serve 20 50 server, 1 - call 10 80 client", "call 30\ncall;serve 50\n");
}

/* A root, and a span with the given references. */
static char *
make_referring_trace (const char *root_references, const char *references)
{
  g_autofree char *json = g_strdup_printf (
      "{'traceID':'0a','spans':[{'spanID':'1','operationName':'r','startTime':0,'duration':100,'references':[%s]},"
      "{'spanID':'2','operationName':'a','startTime':10,'duration':500,'references':[%s]}]}",
      root_references, references);

  return make_json (json);
}

#define REFERENCE(kind, trace, span) \
  "{'refType':'" kind "','traceID':'" trace "','spanID':'" span "'}"

static void
test_references (void)
{
  const char *both = "[unknown_service] r 10\n[unknown_service] r;[unknown_service] a 90\n";

  assert_fold_made (make_referring_trace ("", REFERENCE ("FOLLOWS_FROM", "0a", "1")), "",
                    "[unknown_service] r 100\n");
  assert_fold_made (make_referring_trace ("", REFERENCE ("CHILD_OF", "A", "1")), "", both);
  assert_fold_made (make_referring_trace ("", REFERENCE ("CHILD_OF", "0a",
                                                         "1") "," REFERENCE ("CHILD_OF", "b", "9")),
                    "", both);
  assert_fold_made (make_referring_trace ("",
                                          REFERENCE ("CHILD_OF", "0a",
                                                     "1") "," REFERENCE ("CHILD_OF", "0a", "9")),
                    "", both);
  assert_fold_made (make_referring_trace (REFERENCE ("CHILD_OF", "b", "2"),
                                          REFERENCE ("CHILD_OF", "0a", "1")),
                    "", both);
}

#define CUT \
  "! input: 1 trace was cut short by its store; the time of its missing spans goes to their callers (first: t)\n"
#define RESOURCES(members)                                                                                                \
  "[{'scopeSpans':[{'spans':[{'traceId':'t','spanId':'1','name':'r','startTimeUnixNano':0,'endTimeUnixNano':9000" members \
  "}]}]}]"

static void
test_traces_that_the_store_has_cut (void)
{
  const char *expected = "[unknown_service] r 9\n" CUT;

  assert_fold_made (
      make_json (
          "{'traceID':'t','spans':[{'spanID':'1','operationName':'r','startTime':0,'duration':9,'warnings':['trace has more than 1 spans, showing first 1 spans only']}]}"),
      "", expected);
  assert_fold_made (make_json ("{'trace':{'resourceSpans':" RESOURCES ("") "},'status':'PARTIAL'}"),
                    "", expected);
  assert_fold_made (
      make_json ("{'result':{'resourceSpans':" RESOURCES (
          ",'attributes':[{'key':'@jaeger@warnings','value':{'arrayValue':{'values':[{'stringValue':'trace has more than 1 spans'}]}}}]") "}}"),
      "", expected);
}

static void
test_otlp_in_other_shapes (void)
{
  const char *expected = "[unknown_service] r 9\n";

  assert_fold_made (make_json ("{'metrics':{},'trace':{'resourceSpans':" RESOURCES ("") "}}"), "",
                    expected);
  assert_fold_made (make_json (
                        "[\n {'resourceLogs':[]},\n {'resourceSpans':" RESOURCES ("") "}\n]\n"),
                    "", expected);
  assert_fold_made (
      make_json ("[{'resourceSpans':" RESOURCES ("") "},"), "",
      "[unknown_service] r 9\n! input: the file is cut off; read all that is whole, up to byte 135\n");
  assert_fold_made (
      make_json (
          "{'resource_spans':[{'resource':{'attributes':[{'key':'service.name','value':{'string_value':'a_b'}}]},'scope_spans':[{'spans':[{'trace_id':'t','span_id':'1','parent_span_id':'0000000000000000','name':'r','start_time_unix_nano':0,'end_time_unix_nano':9000}]}]}]}"),
      "", "[a_b] r 9\n");
  assert_fold_made (make_json ("{'result':{'resourceSpans':" RESOURCES (
                        "") "}}\n{'error':{'message':'store is down'}}"),
                    "", "[unknown_service] r 9\n! input: Jaeger reports “store is down”\n");
}

static void
test_ids_in_base64 (void)
{
  g_autofree char *json = make_json (
      "{'batches':[{'scopeSpans':[{'spans':[{'traceId':'AAECAwQFBgcICQoLDA0ODw==','spanId':'AAECAwQFBgc=','name':'r','startTimeUnixNano':0,'endTimeUnixNano':9000}]}]}]}");

  assert_fold (json, "--only 000102030405060708090a0b0c0d0e0f", "[unknown_service] r 9\n");
  assert_fold (json, "--only AAECAwQFBgcICQoLDA0ODw==", "[unknown_service] r 9\n");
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
  g_test_add_func ("/requests/siblings-that-touch", test_siblings_that_touch);
  g_test_add_func ("/requests/starts-in-whole-milliseconds", test_starts_in_whole_milliseconds);
  g_test_add_func ("/requests/parallel-calls-stay-parallel", test_parallel_calls_stay_parallel);
  g_test_add_func ("/requests/work-that-is-not-waited-for", test_work_that_is_not_waited_for);
  g_test_add_func ("/requests/client-and-server-share-an-id", test_client_and_server_share_an_id);
  g_test_add_func ("/requests/references", test_references);
  g_test_add_func ("/requests/traces-that-the-store-has-cut", test_traces_that_the_store_has_cut);
  g_test_add_func ("/requests/otlp-in-other-shapes", test_otlp_in_other_shapes);
  g_test_add_func ("/requests/ids-in-base64", test_ids_in_base64);
  return g_test_run ();
}
