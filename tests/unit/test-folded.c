#include "helpers.h"

static void
test_lines (void)
{
  assert_fold ("a;b 1\r\n\n# interval: 100\n  a;b\t2  \n#sum;add 2\na;; ;c;  3", "",
               "#sum;add 2\na;b 3\na;c 3\n");
  assert_fold ("[web] GET /;[db] query 1520 <<3>>\n", "", "[web] GET /;[db] query 1520\n");
}

static void
test_sorted_by_byte (void)
{
  assert_fold ("a;x 1\na.b 1\na 5\na 1;y 1\nb 1\nB 1\n", "",
               "B 1\na 1;y 1\na 5\na.b 1\na;x 1\nb 1\n");
}

static void
test_exact_weights (void)
{
  assert_fold ("a 0.1\na 0.2\nb 1.5e+06\nc 0\n", "", "a 0.3\nb 1500000\n");
  assert_fold ("a 9007199254740993\na 2\n", "", "a 9007199254740995\n");
  assert_fold ("a 4000000000000000000\nb 1.75\n", "", "a 4000000000000000000\nb 2\n");
  assert_fold ("a 5000000000000000000\nb 5000000000000000000\n", "",
               "error: input: the weights of “samples” add up to more than 9.2 × 10¹⁸, the limit");
}

static void
test_faults (void)
{
  assert_fold (
      "a 1\nb 1\nc 1\n123\nd -4\ne 1,5\nf 12V.43\n", "",
      "a 1\nb 1\nc 1\n"
      "! input: skipped 2 lines that lack a stack or a weight, from line 4\n"
      "! input: skipped 1 line with a negative weight: line 5\n"
      "! input: skipped 1 line with a comma or a thousands separator in its weight: line 6; write weights like 1234.5\n");
}

static void
test_thousands_separators (void)
{
  static const char *const weights[] = { "1,234",     "1.234.567",  "12_345",     "123'456",
                                         "1’234’567", "1\u00a0234", "1\u202f234", "1.234,5" };

  for (size_t i = 0; i < G_N_ELEMENTS (weights); i++)
    assert_fold_made (
        g_strdup_printf ("a 12\nb %s\n", weights[i]), "",
        "a 12\n"
        "! input: skipped 1 line with a comma or a thousands separator in its weight: line 2; write weights like 1234.5\n");
  assert_fold ("a 1\nb 2\nversion 1.2.3\n", "",
               "a 1\nb 2\n! input: skipped 1 line that lacks a stack or a weight: line 3\n");
}

#define DOUBT \
  "! input: a point or a space, as in line 2, is not read as a thousands separator; if it is one, write weights like 1234.5\n"

static void
test_separators_that_are_valid (void)
{
  static const char *const certain[] = {
    "a 12\nb 1.234\nc 1.5\n",  "a 1234\nb 1.234\nc 12\n", "a 0.125\nb 12\n", "a 1.001\nb 1.234\n",
    "a 12\nb 1 234\nc 1 30\n", "a 12\nb 1234 567\n",      "a 12\nb1 234\n",
  };

  assert_fold ("a 12\nb 1.234\nc 20.500\n", "", "a 12\nb 1.234\nc 20.5\n" DOUBT);
  assert_fold ("a 12\nb 1 234\nc 1 000 000\n", "", "a 12\nb 1 234\n" DOUBT);
  for (size_t i = 0; i < G_N_ELEMENTS (certain); i++)
    assert_fold (certain[i], "", certain[i]);
  assert_fold ("a 100 120\nb 1 234\n", "", "a 120\nb 234\n");
}

static void
test_prompts (void)
{
  static const char *const prompts[] = {
    "$",
    "me@box:~/src$",
    "root@box:/#",
    "[me@box my folder]$",
    "me@box src %",
    "(venv) me@box:~$",
    "me@box ~/src>",
    "❯",
    "PS C:\\Users\\me>",
  };
  static const char *const stacks[] = {
    "$ 5\n",          "$ (jquery.js:1) 5\n",  "$ main.js;f 5\n",
    "Shop$ main 5\n", "List<int> sort() 5\n", "operator > other 5\n",
    "malloc@plt 5\n", "Foo@plt<T> const 5\n",
  };

  for (size_t i = 0; i < G_N_ELEMENTS (prompts); i++)
    assert_fold_made (
        g_strdup_printf ("%s ./profile -f 30\na;b 1\n%s ", prompts[i], prompts[i]), "",
        "a;b 1\n! input: skipped 2 lines that look like a shell’s prompt, from line 1\n");
  for (size_t i = 0; i < G_N_ELEMENTS (stacks); i++)
    assert_fold (stacks[i], "", stacks[i]);
}

static void
test_two_columns (void)
{
  const char *input = "main;shard 2 0 6\nmain;gone 4 0\nmain; 1 2\n";

  assert_fold (input, "", "main 2\nmain;shard 2 6\n");
  assert_fold (input, "--metric base", "main 1\nmain;gone 4\n");
  assert_fold ("line 42 7\n", "", "line 7\n");
  assert_fold ("line 42 7\n", "--one-column", "line 42 7\n");
}

static void
test_names_that_end_in_numbers (void)
{
  assert_fold ("pool;worker 1 30\npool;worker 2 45\n", "", "pool;worker 1 30\npool;worker 2 45\n");
  assert_fold ("a  1 30\nmain 7\n", "", "a  1 30\nmain 7\n");
  assert_fold ("a 1 30 <<2>>\n", "", "a 1 30\n");
}

static void
test_names_are_repaired (void)
{
  assert_fold_text (TF_TEXT ("a\xff 1\na\xfe 2\nb\033c 1\nb c 1\nd\0e 1\n"), "",
                    "a\uFFFD 3\nb c 2\nd e 1\n");
}

static void
test_recognition (void)
{
  g_autofree char *outcome = fold_text (TF_TEXT ("Dear reader,\nthis is prose.\nPage 1\n"), "");

  g_assert_true (g_str_has_prefix (outcome, "error: input: not a profile"));
  assert_fold ("", "", "error: input: the file is empty");
  assert_fold ("x\ny\nz 1\n", "--format folded",
               "z 1\n! input: skipped 2 lines that lack a stack or a weight, from line 1\n");
}

static void
test_million_frames_deep (void)
{
  g_autoptr (GString) input = g_string_new ("f");

  for (int i = 1; i < 1000000; i++)
    g_string_append (input, ";f");
  g_string_append (input, " 3\n");

  assert_fold (input->str, "--invert", input->str);
  assert_fold (input->str, "--collapse-recursion", "f 3\n");
}

static void
test_logs_are_no_stacks (void)
{
  static const struct {
    const char *text;
    const char *named;
  } logs[] = {
    { "123   10:01:02 openat(AT_FDCWD, \"a;b\", O_RDONLY) = 3\n123   10:01:02 close(3)    = 0\n",
      "strace" },
    { "     0.000 ( 0.012 ms): ls/12 close(fd: 3)     = 0\n", "perf trace" },
    { "           time    cpu  task name    wait time  sch delay   run time\n 7.1 [0011] gcc[3] 0.014 0.000 1.148\n 7.2 [0011] gcc[3] 0.014 0.000 1.148\n",
      "timehist" },
    { "Version: 3.2.0\nFile format: 4\nTRACE START [2026-01-31 10:00:00]\n1\t0\t0\t0.0001\t3936\n",
      "Xdebug" },
    { "PeriodType: cpu nanoseconds\nPeriod: 10000000\nSamples:\n 1 10000000: 1 2 3\n 1 10000000: 4 2 3\n",
      "pprof" },
    { "JAVA PROFILE 1.0.1, created Sat Jan 31 2026\n", "text report of HPROF" },
    { "2026-01-31 10:00:00 served in 12\n2026-01-31 10:00:01 served in 9\n", "not a profile" },
    { "alice   ok   12.5    300\nbob     ok   11.0    200\n", "not a profile" },
    { "the job has ended with the status 3\n", "not a profile" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autofree char *outcome = fold_text (tf_text (logs[i].text), "");

      g_assert_true (g_str_has_prefix (outcome, "error: "));
      g_assert_nonnull (strstr (outcome, logs[i].named));
    }
  assert_fold ("GC Thread 1 30\noperator new(unsigned long, std::nothrow_t const&) 5\n", "",
               "GC Thread 1 30\noperator new(unsigned long, std::nothrow_t const&) 5\n");
  assert_fold ("the job has ended with the status 3\n", "--format folded",
               "the job has ended with the status 3\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/folded/lines", test_lines);
  g_test_add_func ("/folded/sorted-by-byte", test_sorted_by_byte);
  g_test_add_func ("/folded/exact-weights", test_exact_weights);
  g_test_add_func ("/folded/faults", test_faults);
  g_test_add_func ("/folded/thousands-separators", test_thousands_separators);
  g_test_add_func ("/folded/separators-that-are-valid", test_separators_that_are_valid);
  g_test_add_func ("/folded/prompts", test_prompts);
  g_test_add_func ("/folded/two-columns", test_two_columns);
  g_test_add_func ("/folded/names-that-end-in-numbers", test_names_that_end_in_numbers);
  g_test_add_func ("/folded/names-are-repaired", test_names_are_repaired);
  g_test_add_func ("/folded/recognition", test_recognition);
  g_test_add_func ("/folded/million-frames-deep", test_million_frames_deep);
  g_test_add_func ("/folded/logs-are-no-stacks", test_logs_are_no_stacks);
  return g_test_run ();
}
