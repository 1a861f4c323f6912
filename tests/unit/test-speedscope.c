#include "helpers.h"

static char *
make_file (const char *profiles)
{
  g_autofree char *text = g_strconcat (
      "{'profiles':[", profiles,
      "],'shared':{'frames':[{'name':'a','file':'m','line':3},{'name':'b','file':null}]}}", NULL);

  return make_json (text);
}

static void
test_sampled (void)
{
  g_autofree char *json = make_file (
      "{'samples':[[0],[],[0,1],[7]],'weights':[1,5,0.5,2],'unit':'milliseconds','name':'main'}");

  assert_fold (json, "", "[unknown] 2000\na 1000\na;b 500\n");
  assert_fold (json, "--time 0.006-0.0065 --group thread", "main (1);a;b 500\n");
  assert_fold (json, "--metric samples --hide-module m", "[hidden] 1\n[unknown] 1\nb 1\n");
}

static void
test_evented (void)
{
  g_autofree char *json = make_file (
      "{'unit':'microseconds','endValue':9,'events':[{'type':'O','frame':0,'at':1},{'type':'O','frame':1,'at':1},{'type':'C','frame':0,'at':4},{'type':'C','frame':0,'at':5}]}");

  assert_fold (
      json, "",
      "a;b 3\nb 5\n! input: 1 span never ends; it lasts until the end of its thread\n! input: ignored 1 end of a span that never began\n");
}

static void
test_units_are_metrics (void)
{
  g_autofree char *json = make_file (
      "{'samples':[[0]],'weights':[1.5],'unit':'none'},{'unit':'bytes','events':[{'type':'O','frame':1,'at':0},{'type':'C','frame':1,'at':64}]}");

  assert_fold (json, "", "a 1.5\n");
  assert_fold (json, "--metric bytes", "b 64\n");
  assert_fold (json, "--time 0-1", "error: --time: the samples of this input have no times");
}

static void
test_bad_entries_keep_the_rest_in_step (void)
{
  assert_fold_made (
      make_file ("{'samples':[[0],3,[0],[1],[0]],'weights':[1,2,-4,8],'unit':'none'}"), "",
      "a 1\nb 8\n! input: skipped 3 entries that are damaged or lack a usable time or weight, from byte 29\n");
  assert_fold_made (
      make_file ("{'samples':[[0],[1]],'weights':[1,5,2],'unit':'none'}"), "",
      "a 1\nb 5\n! input: there are more weights or times than samples (3 against 2), so they may be mismatched; look for decimal commas\n");
}

static void
test_events_out_of_order (void)
{
  assert_fold_made (
      make_file (
          "{'unit':'microseconds','events':[{'type':'O','frame':1,'at':0},{'type':'C','frame':1,'at':3},{'type':'O','frame':0,'at':0},{'type':'C','frame':0,'at':10}]}"),
      "", "a 7\na;b 3\n");
  assert_fold_made (
      make_file (
          "{'unit':'microseconds','events':[{'type':'O','frame':0,'at':0},{'type':'O','frame':1,'at':5},{'type':'C','frame':1,'at':4},{'type':'C','frame':0,'at':10}]}"),
      "",
      "a 10\n! input: time runs backwards between some events; each of those counts as happening with the one before it\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/speedscope/sampled", test_sampled);
  g_test_add_func ("/speedscope/evented", test_evented);
  g_test_add_func ("/speedscope/units-are-metrics", test_units_are_metrics);
  g_test_add_func ("/speedscope/bad-entries-keep-the-rest-in-step",
                   test_bad_entries_keep_the_rest_in_step);
  g_test_add_func ("/speedscope/events-out-of-order", test_events_out_of_order);
  return g_test_run ();
}
