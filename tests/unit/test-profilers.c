/* The files of other profilers. What each sample holds was worked out from its text. */

#include "helpers.h"

static char *
fold_sample (const char *name, const char *arguments)
{
  g_autofree char *path = g_build_filename (TF_SAMPLES, name, NULL);
  g_autofree char *text = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &text, &length, NULL));
  return fold_text ((TfText){ text, length }, arguments);
}

static void
test_pictures (void)
{
  assert_text (fold_sample ("flamegraph-svg", ""),
               "[unknown] 500\nmain 2600\nmain;all 700\nmain;read<T> (int) 1200\n");
  assert_text (fold_sample ("flamegraph-svg-own", ""), "main 1333.334\nmain;parse 666.666\n");
  assert_text (fold_sample ("flamegraph-html", ""),
               "Shop.main 3\nShop.main;Shop.pay's 4\nShop.main;Shop;Shop.main 3\n");
  assert_text (fold_sample ("flamegraph-html-2", ""), "main 5\nmain;read 4\n");
}

static void
test_marks_have_their_samples (void)
{
  static const char *const names[] = { "firefox", "firefox-gecko", "perfetto", "sysprof" };

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      assert_text (fold_sample (names[i], "--metric samples"), "main;draw 2\nmain;parse 3\n");
      assert_text (fold_sample (names[i], "--metric samples --unit span:frame"),
                   "main;draw 2\nmain;parse 2\n");
      assert_text (fold_sample (names[i], "--metric samples --unit span:frame --percentile P50"),
                   "main;draw 1\n");
    }
  assert_text (fold_sample ("perfetto", ""), "frame 6000\n");
}

static void
test_memory (void)
{
  assert_text (fold_sample ("heaptrack", ""), "main 100\nmain;load;grab 10\n");
  assert_text (fold_sample ("heaptrack", "--metric leaked"), "main;load;grab 20\n");
  assert_text (fold_sample ("massif", ""),
               "[libz.so];grab(int) 30\n[unknown] 10\nmain;grab(int) 60\n");
  assert_text (fold_sample ("dhat", ""), "main;grow;malloc 8\nmain;malloc 90\n");
  assert_text (fold_sample ("dhat", "--metric leaked"), "main;grow;malloc 8\n");
  assert_fold_made (make_json ("{'dhatFileVersion':2,'pps':[{'tb':5,'fs':[1]}],"
                               "'ftbl':['[root]','0x10:\u00a0main\u00a0(shop.c:16)']}"),
                    "", "main 5\n");
  assert_text (fold_sample ("heapprofile", ""), "fill 64\nfill;(anonymous a.js:5) 512\n");
}

/* A function's cost is shared among its callers as their calls of it are. */
static void
test_call_graphs (void)
{
  assert_text (fold_sample ("callgrind", ""),
               "main 10\nmain;parse 10\nmain;parse;copy 30\nmain;render 10\nmain;render;copy 10\n");
  assert_text (fold_sample ("pstats", ""),
               "<module> 1000\n<module>;parse 1000\n<module>;parse;<built-in method len> 3000\n"
               "<module>;render 1000\n<module>;render;<built-in method len> 1000\n");
  assert_fold ("events: Ir\nfn=main\n1 1\ncfn=f\ncalls=1 1\n1 9\n"
               "fn=f\n1 9\ncfn=f\ncalls=4 1\n1 7\n",
               "", "main 1\nmain;f 9\n");
}

static void
test_go (void)
{
  assert_text (fold_sample ("pprof-text", ""), "main.main;main.(*Queue).wait 5\ntime.Sleep 2\n");
  assert_text (fold_sample ("pprof-text", "--where tenant=acme"),
               "main.main;main.(*Queue).wait 5\n");
  /* An object of 1 MB is sampled with a chance of 1 - exp (-2). */
  assert_text (fold_sample ("pprof-text-heap", ""), "main.hoard 1212696\n");
}

static void
test_reports (void)
{
  assert_text (fold_sample ("thread-dump", ""), "Bank.main;Bank.pay 1\njava.lang.Thread.sleep 1\n");
  assert_text (fold_sample ("thread-dump", "--metric runnable"), "Bank.main;Bank.pay 1\n");
  assert_text (fold_sample ("stackprof", ""), "<main> 1\n<main>;Tally#run 2\n");
  assert_text (fold_sample ("instruments", ""), "[unknown] 1000\nmain;pay(Cart&) 2000\n");
  assert_text (fold_sample ("instruments-copy", ""),
               "start;main 1000000\nstart;main;pay(int) 846500\n");
  assert_text (fold_sample ("macos-sample", ""),
               "main 1\nmain;pay(int, int) 6\nmain;pay(int, int);[libz.dylib] 2\nwrite 9\n");
  assert_text (fold_sample ("ghc-prof", ""), "MAIN.MAIN 3\nMAIN.MAIN;Main.CAF;Main.größe 7\n");
  assert_text (fold_sample ("ghc-prof-json", ""), "MAIN.MAIN 3\nMAIN.MAIN;Main.pay 7\n");
}

static void
test_unknown_versions_are_named (void)
{
  static const char *const files[] = {
    "v 20000 63\nX ./shop\n",
    "{\"dhatFileVersion\":99,\"mode\":\"heap\",\"pps\":[],\"ftbl\":[]}",
    "{\"meta\":{\"stackwalk\":1,\"version\":24,\"preprocessedProfileVersion\":99},\"threads\":[]}",
  };

  for (size_t i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *outcome = fold_text (tf_text (files[i]), "");

      g_assert_true (g_str_has_prefix (outcome, "error: "));
      g_assert_nonnull (strstr (outcome, "99"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/profilers/pictures", test_pictures);
  g_test_add_func ("/profilers/marks-have-their-samples", test_marks_have_their_samples);
  g_test_add_func ("/profilers/memory", test_memory);
  g_test_add_func ("/profilers/call-graphs", test_call_graphs);
  g_test_add_func ("/profilers/go", test_go);
  g_test_add_func ("/profilers/reports", test_reports);
  g_test_add_func ("/profilers/unknown-versions-are-named", test_unknown_versions_are_named);
  return g_test_run ();
}
