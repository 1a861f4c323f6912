#include "helpers.h"

static void
test_self_time (void)
{
  assert_fold_made (make_events ("b 2 3, a 0 10, c=x 3 0.25, a 20 1"), "",
                    "a 8\na;b 2.75\na;b;c x 0.25\n");
}

static void
test_equal_spans_nest_by_writer (void)
{
  assert_fold_made (make_events ("a 0 5, b 0 5"), "", "a;b 5\n");
  assert_fold_made (make_events ("a=x 0 5, b 0 5"), "", "b;a x 5\n");
  assert_fold_made (
      make_json (
          "[{'ph':'X','name':'x','ts':0,'dur':5},{'ph':'B','name':'b','ts':0},{'ph':'E','ts':5}]"),
      "", "b;x 5\n");
}

static void
test_a_span_outlives_its_parent (void)
{
  assert_fold_made (make_events ("top 0 20, a 1 4, b 3 6, c 4 8"), "",
                    "top 9\ntop;a 2\ntop;a;b 1\ntop;a;b;c 1\ntop;b;c 4\ntop;c 3\n");
}

static void
test_begins_and_ends (void)
{
  assert_fold_made (
      make_json (
          "{'traceEvents':[{'ph':'E','name':'a','ts':6},{'ph':'B','name':'a','ts':0,'args':{'detail':'d'}},{'ph':'B','name':'b','ts':'2'},"
          "{'ph':'E','name':'z','ts':3},{'ph':'X','name':'c','ts':8,'tdur':1}]}"),
      "",
      "a d 2\na d;b 4\nb 2\nb;c 1\n! input: 1 span never ends; it lasts until the end of its thread\n! input: ignored 1 end of a span that never began\n");
}

static void
test_names_and_summaries (void)
{
  assert_fold_made (
      make_json (
          "[{},{'ph':'b','name':'Source','ts':0,'pid':'p','tid':7,'args':{'detail':'a.h'}},{'ph':'e','name':'Source','ts':4,'pid':'p','tid':7},"
          "{'ph':'X','name':'Total Source','ts':0,'dur':4,'args':{'avg ms':0}},{'ph':'M','name':'thread_name','pid':'p','tid':'7','args':{'name':'main'}}]"),
      "--group process --group thread", "p;main (7);Source a.h 4\n");
}

static void
test_times_since_1970_keep_their_digits (void)
{
  assert_fold_made (make_events ("a 1700000000000001 3, b 1700000000000002 1"), "--time 0.000001-",
                    "a 1\na;b 1\n");
}

static void
test_damage (void)
{
  assert_fold_made (make_json ("[{'ph':'X','name':'a','ts':0,'dur':2},{'ph':'X','na"), "",
                    "a 2\n! input: the file is cut off; read all that is whole, up to byte 37\n");
  assert_fold_made (make_json ("{'traceEvents':[{'ph':'X','name':'a','ts':0,'dur':2},"), "",
                    "a 2\n! input: the file is cut off; read all that is whole, up to byte 52\n");
  assert_fold_made (make_json ("[{'ph':'X','name':'a','ts':0,'dur':2}] and more"), "",
                    "a 2\n! input: the JSON is damaged at byte 38; skipped all that follows\n");
  assert_fold_made (
      make_events ("a 0 2, b 0 -1, c 1e300 1, d null 1"), "",
      "a 2\n! input: skipped 3 entries that are damaged or lack a usable time or weight, from byte 76\n");
  assert_fold_made (
      make_json (
          "[{'ph':'X','name':'a','ts':0,'dur':2},{'ph':'X','ts':2,5,'dur':1},{'ph':'X','ts':0,'dur': 1.234,5}]"),
      "",
      "a 2\n! input: skipped 2 events with a comma in a number, from byte 38; write numbers like 1234.5\n");
}

static void
test_too_much_overlap_is_refused (void)
{
  g_autoptr (GString) spans = g_string_new ("a 0 1");

  for (int i = 1; i < 7000; i++)
    g_string_append_printf (spans, ", a %d 10000", i);
  assert_fold_made (
      make_events (spans->str), "",
      "error: input: the spans of thread 1 overlap too much to be read as calls; work that runs side by side needs threads of its own");
}

static void
test_v8_chunks (void)
{
  g_autofree char *json = make_json (
      "[{'ph':'P','name':'ProfileChunk','ts':2,'pid':1,'tid':9,'id':'0x1','args':{'data':{'timeDeltas':[1,2,4],'cpuProfile':{'samples':[2,3,2],"
      "'nodes':[{'id':1,'callFrame':{'functionName':'(root)'}},{'id':2,'parent':1,'callFrame':{'functionName':'f'}}]}}}},"
      "{'ph':'P','name':'Profile','ts':1,'pid':1,'tid':5,'id':'0x1','args':{'data':{'startTime':100}}}]");

  assert_fold (json, "--group thread", "5 (5);[unknown] 4\n5 (5);f 2\n");
  assert_fold (json, "--metric samples", "[unknown] 1\nf 2\n");
}

static void
test_hermes_samples (void)
{
  assert_fold_made (
      make_json (
          "{'samples':[{'ts':'5','tid':1,'sf':2},{'ts':'8','tid':1,'sf':1},{'ts':'1','tid':1,'sf':1}],'traceEvents':[],"
          "'stackFrames':{'2':{'name':'b','parent':1},'1':{'name':'a'}}}"),
      "", "a 4\na;b 3\n");
}

static void
test_time_clips_spans (void)
{
  assert_fold_made (make_events ("a 100 10, b 104 4"), "--time 0.000002-0.000005", "a 2\na;b 1\n");
}

static void
test_slices_split_spans (void)
{
  g_autofree char *json = make_events ("a 0 30, b 8 4 2");
  g_autoptr (TfView) view = view_text (tf_text (json), "--unit slice:10us --percentile P50-100");

  g_assert_cmpuint (view->other.ranking->n_units, ==, 3);
  assert_text (fold_view (view), "a 10\nb 2\n");
}

static void
test_calls_as_units (void)
{
  g_autofree char *json = make_events (
      "run 0 100, f=1 10 5, f=2 15 20, f=3 16 2, g 20 9, f=1 50 0, f=1 0 7 2, other 0 90 3");
  g_autoptr (TfView) view = view_text (tf_text (json), "--unit span:f");

  g_assert_cmpuint (view->other.ranking->n_units, ==, 4);
  assert_text (fold_view (view), "f 1 7\nrun;f 1 5\nrun;f 2 9\nrun;f 2;f 3 2\nrun;f 2;g 9\n");
  assert_fold (json, "--unit span:f --percentile P25-50", "run;f 1 5\n");
  assert_fold (json, "--unit 'span:f 1' --mean", "f 1 2.333\nrun;f 1 1.667\n");
  assert_fold (json, "--unit span:f --time 0.000012-0.000016 --mean", "run;f 1 1.5\nrun;f 2 0.5\n");
  assert_fold (json, "--unit span:f --thread 3",
               "error: --unit: the chosen threads and time have no such span");
  assert_fold (json, "--unit span:h",
               "error: --unit: no span is called “h”; the input has run, other, f, g");
  assert_fold ("a 1\n", "--unit span:a",
               "error: --unit: the input has samples, which do not show when “a” is called");
}

static void
test_two_time_ranges (void)
{
  g_autofree char *json = make_events ("a 0 10, b 10 30");
  g_autoptr (TfView) view = view_text (tf_text (json),
                                       "--base-time 0-0.000015 --time 0.00002- --normalize none");

  g_assert_cmpint (view->base.weights->total[find_node (view->shape, "b")], ==, 5000);
  g_assert_cmpint (view->other.weights->total[TF_ROOT], ==, 20000);
}

static void
test_only_async_events (void)
{
  g_autofree char *json = make_json (
      "[{'ph':'b','name':'get','id':1,'ts':0},{'ph':'b','name':'get','id':2,'ts':5},"
      "{'ph':'b','name':'dns','id':1,'ts':1},{'ph':'e','name':'dns','id':1,'ts':8},"
      "{'ph':'e','name':'get','id':1,'ts':10},{'ph':'e','name':'get','id':2,'ts':25},"
      "{'ph':'S','name':'put','id2':{'local':'0x1'},'ts':12},{'ph':'F','name':'put','id2':{'local':'0x1'},'ts':13}]");

  assert_fold (json, "--group thread",
               "0 (0#2);get 20\n0 (0);get 3\n0 (0);get;dns 7\n0 (0);put 1\n");
  assert_fold (json, "--unit span:get --percentile P50", "get 3\nget;dns 7\n");
}

static void
test_deltas_in_two_places (void)
{
  assert_fold_made (
      make_json (
          "[{'ph':'P','name':'ProfileChunk','id':1,'ts':0,'args':{'data':{'timeDeltas':[1,4],"
          "'cpuProfile':{'nodes':[{'id':1,'callFrame':{'functionName':'f'}}],'samples':[1,1],'timeDeltas':[1,4]}}}}]"),
      "", "f 4\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trace-event/self-time", test_self_time);
  g_test_add_func ("/trace-event/equal-spans-nest-by-writer", test_equal_spans_nest_by_writer);
  g_test_add_func ("/trace-event/a-span-outlives-its-parent", test_a_span_outlives_its_parent);
  g_test_add_func ("/trace-event/begins-and-ends", test_begins_and_ends);
  g_test_add_func ("/trace-event/names-and-summaries", test_names_and_summaries);
  g_test_add_func ("/trace-event/times-since-1970-keep-their-digits",
                   test_times_since_1970_keep_their_digits);
  g_test_add_func ("/trace-event/damage", test_damage);
  g_test_add_func ("/trace-event/too-much-overlap-is-refused", test_too_much_overlap_is_refused);
  g_test_add_func ("/trace-event/v8-chunks", test_v8_chunks);
  g_test_add_func ("/trace-event/hermes-samples", test_hermes_samples);
  g_test_add_func ("/trace-event/time-clips-spans", test_time_clips_spans);
  g_test_add_func ("/trace-event/slices-split-spans", test_slices_split_spans);
  g_test_add_func ("/trace-event/calls-as-units", test_calls_as_units);
  g_test_add_func ("/trace-event/two-time-ranges", test_two_time_ranges);
  g_test_add_func ("/trace-event/only-async-events", test_only_async_events);
  g_test_add_func ("/trace-event/deltas-in-two-places", test_deltas_in_two_places);
  return g_test_run ();
}
