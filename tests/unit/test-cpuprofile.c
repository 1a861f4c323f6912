#include "helpers.h"

#define NODES                                                                                                                                       \
  "'nodes':[{'id':1,'callFrame':{'functionName':'(root)'},'children':[2,4]},{'id':2,'hitCount':5,'callFrame':{'functionName':'f'},'children':[3]}," \
  "{'id':3,'hitCount':6,'callFrame':{'url':'file:///x/a.js','lineNumber':9}},{'id':4,'callFrame':{'functionName':'(idle)'}}]"

static void
test_a_sample_lasts_until_the_next (void)
{
  g_autofree char *json = make_json (
      "{" NODES ",'samples':[2,4,3,2,2],'timeDeltas':[7,1,2,-1,5],'startTime':0}");

  assert_fold (json, "", "f 5\n");
  assert_fold (json, "--metric samples --time 0.000001-0.000004", "f 1\nf;(anonymous a.js:10) 1\n");
}

static void
test_surplus_times (void)
{
  assert_fold_made (
      make_json ("{" NODES ",'samples':[2,2],'timeDeltas':[1,5,2,5]}"), "",
      "f 5\n! input: there are more weights or times than samples (4 against 2), so they may be mismatched; look for decimal commas\n");
}

static void
test_hit_counts (void)
{
  assert_fold_made (make_json ("{'startTime':0," NODES "}"), "", "f 5\nf;(anonymous a.js:10) 6\n");
}

static void
test_old_form (void)
{
  assert_fold_made (
      make_json (
          "{'head':{'id':1,'functionName':'(root)','children':[{'id':2,'functionName':'','children':[]}]},'startTime':1,'samples':[2,2],'timestamps':[10,14,99]}"),
      "", "(anonymous) 4\n");
  assert_fold_made (make_json ("{'head':{'id':1,'selfSize':8}}"), "--format cpuprofile",
                    "error: input: found no samples and no requests");
}

static void
test_parents_in_a_circle (void)
{
  assert_fold_made (
      make_json (
          "{'nodes':[{'id':1,'parent':2,'hitCount':1,'callFrame':{'functionName':'a'}},{'id':2,'parent':1,'callFrame':{'functionName':'b'}}]}"),
      "", "b;a 1\n");
}

static void
test_cut_off (void)
{
  assert_fold_made (
      make_json ("{" NODES ",'samples':[2,3,2,2],'timeDeltas':[0,1,2,3"), "",
      "f 1\nf;(anonymous a.js:10) 2\n! input: the file is cut off; read all that is whole, up to byte 305\n! input: skipped 1 sample without a usable time\n");
}

static void
test_times_given_twice (void)
{
  assert_fold_made (make_json ("{" NODES ",'samples':[2,2],'timeDeltas':[1,5],'timestamps':[1,6]}"),
                    "", "f 5\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cpuprofile/a-sample-lasts-until-the-next", test_a_sample_lasts_until_the_next);
  g_test_add_func ("/cpuprofile/surplus-times", test_surplus_times);
  g_test_add_func ("/cpuprofile/hit-counts", test_hit_counts);
  g_test_add_func ("/cpuprofile/old-form", test_old_form);
  g_test_add_func ("/cpuprofile/parents-in-a-circle", test_parents_in_a_circle);
  g_test_add_func ("/cpuprofile/cut-off", test_cut_off);
  g_test_add_func ("/cpuprofile/times-given-twice", test_times_given_twice);
  return g_test_run ();
}
