#include "helpers.h"

#define BCC                                    \
  "Tracing off-CPU time (us)...\n\n"           \
  "    schedule\n    --\n    read\n    main\n" \
  "    -                io (pool) (42)\n"      \
  "        1500\n\n"                           \
  "    [unknown]\n    main\n"                  \
  "    -                shop (40)\n"           \
  "        7\n\n"

static void
test_bpftrace (void)
{
  assert_fold (
      "Attaching 2 probes...\n\n@[\n    operator++12\n    f(int, int)+4\n    main+9\n]: 2\n"
      "@[\n    0x7f01\n    main+30\n]: 5\n@[\n]: 1\n@[]: 3\n",
      "", "[unknown] 4\nmain;0x7f01 5\nmain;f(int, int);operator+ 2\n");
}

static void
test_keys_become_roots (void)
{
  assert_fold ("@[shop, 40, \n    sys_read+1\n, \n    read+2\n    main+3\n, io]: 6\n@[, idle]: 2\n",
               "", "idle;[unknown] 2\nshop;40;io;main;read;sys_read 6\n");
}

static void
test_maps_are_not_added_up (void)
{
  const char *input = "@bytes[\n    f+1\n]: 4096\n\n@calls[\n    f+1\n]: 2\n";

  assert_fold (input, "--metric weight", "f 4096\n");
  assert_fold (input, "--metric @calls", "f 2\n");
}

static void
test_positions_and_modules (void)
{
  g_autoptr (TfOptions) none = tf_options_new ();
  g_autoptr (TfRecording) recording =
      load_text (TF_TEXT ("@[\n    [inlined] step@/src/a.c:12\n    main+6@/src/a.c:40\n]: 1\n"
                          "@[\n\t4011a0 run(int)+8 (/opt/shop)\n]: 1\n"),
                 none, NULL);
  uint32_t first = recording->samples.items[0].stack;
  const TfFunction *step = tf_recording_get_function (recording, first);
  const TfFunction *run = tf_recording_get_function (recording, recording->samples.items[1].stack);

  g_assert_cmpstr (step->name.data, ==, "step");
  g_assert_cmpstr (step->file, ==, "/src/a.c");
  g_assert_true (step->is_inlined);
  g_assert_cmpuint (
      tf_recording_locate (recording, tf_tree_get_key (&recording->stacks, first)).line, ==, 12);
  g_assert_cmpstr (run->name.data, ==, "run(int)");
  g_assert_cmpstr (run->module.data, ==, "/opt/shop");
}

static void
test_bcc (void)
{
  assert_fold (BCC, "", "main;[unknown] 7\nmain;read;schedule 1500\n");
  assert_fold (BCC, "--thread 42", "main;read;schedule 1500\n");
  assert_fold ("  submit_bio\n  sync\n    dd [7]\n    3\n\n", "--thread dd", "sync;submit_bio 3\n");
}

static void
test_dtrace (void)
{
  assert_fold (
      "CPU     ID    FUNCTION:NAME\n  0  64091        :tick-60s \n\n\n"
      "              unix`copyin+0x1a\n\n              shop`main+0x2c\n                4\n\n"
      "                9\n\n"
      "  shop      \n              shop`0x4011\n              shop`main\n                2\n"
      "\n      812\n              shop`main\n                1\n",
      "", "812;main 1\n[unknown] 9\nmain;copyin 4\nshop;main;0x4011 2\n");
}

static void
test_faults (void)
{
  assert_fold ("@[\n    f+1\n]: 2\n@[\n    g+1\n]: -3\n@n[bash]: 8\n", "",
               "f 2\n! input: skipped 4 lines that are no part of a sample, from line 4\n");
  assert_fold (
      "@[\n    f+1\n]: 2\n@[\n    g+1\n", "",
      "f 2\n! input: the file seems to be cut off at line 5, so its last stack may be missing or count too little\n");
}

static void
test_takes_no_other_file (void)
{
  g_autofree char *outcome = fold_text (TF_TEXT ("{\n  \"sizes\": [\n    1,\n    2\n  ]\n}\n"), "");

  g_assert_true (g_str_has_prefix (outcome, "error: input: not a profile"));
  assert_fold ("  a;b 1\n  a;c 2\n  3\n", "",
               "a;b 1\na;c 2\n! input: skipped 1 line that lacks a stack or a weight: line 3\n");
  assert_fold ("@[x];b 1\n@[];c 2\n", "", "@[];c 2\n@[x];b 1\n");
}

/* Blocks straddle the ends of the chunks. */
static void
test_long_file (void)
{
  g_autoptr (GString) input = g_string_new (NULL);

  for (int i = 0; i < 30000; i++)
    g_string_append (input, "    f\n    main\n        2\n\n@[\n    g+1\n]: 1\n");
  assert_fold (input->str, "", "main;f 60000\n");
  assert_fold (input->str, "--metric @", "g 30000\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stack-counts/bpftrace", test_bpftrace);
  g_test_add_func ("/stack-counts/keys-become-roots", test_keys_become_roots);
  g_test_add_func ("/stack-counts/maps-are-not-added-up", test_maps_are_not_added_up);
  g_test_add_func ("/stack-counts/positions-and-modules", test_positions_and_modules);
  g_test_add_func ("/stack-counts/bcc", test_bcc);
  g_test_add_func ("/stack-counts/dtrace", test_dtrace);
  g_test_add_func ("/stack-counts/faults", test_faults);
  g_test_add_func ("/stack-counts/takes-no-other-file", test_takes_no_other_file);
  g_test_add_func ("/stack-counts/long-file", test_long_file);
  return g_test_run ();
}
