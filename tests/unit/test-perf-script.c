#include "helpers.h"

static void
test_headers (void)
{
  assert_fold (
      "io worker 1  3447/3456 [001] 848.589924:  250 cycles:u:\n\t2354 a (/m)\n\n"
      "[io pool 3]\t7 848.589925: 5 cycles:ppp: \n\t2354 a (/m)\n"
      "job 1 x: 2  8 848.589926: 6 cycles: \n\t2354 a (/m)\n"
      ":-1    -1/-1    [000] 848.589927:  11 cycles: \n\t2354 a (/m)\n"
      "#1 9 848.589928:  3 cycles: \n\t2354 a (/m)\n",
      "--group thread",
      "#1 (9);a 3\n:-1 (-1);a 11\n[io pool 3] (7);a 5\nio worker 1 (3456);a 250\njob 1 x: 2 (8);a 6\n");
  assert_fold ("java 19983 cycles:\n7f12 a (/m)\n1234 Stub: b (/m)\n", "", "Stub: b;a 1\n");
  assert_fold ("p 1 5,000100: 2 cycles:\n\t1 a (/m)\n\np 1 5,600100: 3 cycles:\n\t1 b (/m)\n",
               "--time 0.5-1", "b 3\n");
}

static void
test_indented (void)
{
  g_autoptr (GString) input = g_string_new (NULL);

  for (int i = 0; i < 30; i++)
    g_string_append (input, "    # of a long header\n");
  g_string_append (input, "    #1 9 1.000000: 3 cycles:\n    \t1 a (/m)\n    \n");
  assert_fold (input->str, "--group thread", "#1 (9);a 3\n");
}

static void
test_frames (void)
{
  assert_fold (
      "p 1 1.000000: 1 cycles:\n"
      "\t10 draw(int) const+0x10 (/opt/My App (x86)/app (deleted))\n"
      "\t10 (anonymous namespace)::f(char) (/m)\n"
      "\t10 [unknown] (/lib/libz.so.1)\n"
      "\t10  ([kernel.kallsyms])\n"
      "\t10 libc.so[+29c3f0] (/system/libc.so)\n"
      "\t10 La;::f->Lb;::g (/tmp/perf-7.map)\n"
      "\t10 x::operator[]\n"
      "\t10 [unknown]\n",
      "",
      "[unknown];x::operator[];La:::f;Lb:::g;[libc.so];[kernel.kallsyms];[libz.so.1];(anonymous namespace)::f(char);draw(int) const 1\n");
}

static void
test_inlined_frames_take_the_module (void)
{
  const char *input =
      "p 1 1.000000: 1 cycles:\n\t1 mix (inlined)\n\t1 stir+0x3\n  a.c:15 (inlined)\n\t1 spin (/app)\n  a.c:16\n\t1 start (/libc)\n";

  assert_fold (input, "", "start;spin;stir;mix 1\n");
  assert_fold (input, "--hide-module app", "start 1\n");
}

static void
test_without_call_graph (void)
{
  assert_fold ("   shop  3550   852.653574:    20 cpu-clock:   7f15 lookup+0x2a (/ld.so)\n"
               "   shop  3550   852.653575:    20 cpu-clock:\n",
               "", "[unknown] 20\nlookup 20\n");
  assert_fold ("   shop  3550   852.653574:    401234 main (/app)\n", "", "main 1\n");
  assert_fold ("dd 5 [000] 1.000000: syscalls:sys_enter_write: fd 1\n", "", "[unknown] 1\n");
}

static void
test_metrics (void)
{
  const char *input = "p 1 1.000000: 7 cpu_core/cycles/P:\n\t1 a (/m)\n\n"
                      "p 1 1.000001: 9 task-clock:u:\n\t1 b (/m)\n\n"
                      "p 1 1.000002: sched:sched_switch: prev=1\n\t1 c (/m)\n";
  g_autoptr (TfView) view = view_text (tf_text (input), "--metric task-clock");

  g_assert_cmpstr (tf_view_get_metric (view)->unit->name, ==, "nanoseconds");
  assert_fold (input, "", "a 7\n");
  assert_fold (input, "--metric samples", "a 1\n");
  assert_fold (input, "--metric sched:sched_switch", "c 1\n");
  assert_fold (
      input, "--metric x",
      "error: --metric: there is no metric “x”; the input has cycles, task-clock, sched:sched_switch, samples");
}

static void
test_process_names (void)
{
  assert_fold ("helper 1/2 1.000000: 1 cycles:\n\t1 a (/m)\n\n"
               "sh 1/1 1.000001: 2 cycles:\n\t1 a (/m)\n\n"
               "app 1/1 1.000002: 4 cycles:\n\t1 a (/m)\n\n"
               "first 5/6 1.000003: 8 cycles:\n\t1 a (/m)\n\n"
               "second 5/7 1.000004: 16 cycles:\n\t1 a (/m)\n",
               "--group process", "app;a 5\nfirst;a 24\nsh;a 2\n");
}

static void
test_other_lines (void)
{
  assert_fold (
      "$ perf script\n# comment\np 1 0.500000: PERF_RECORD_COMM: p:1/1\n"
      "p 1 1.000000: 1 cycles:\n\t1 a (/m)\n\ttracing data:\n\t\tfd : 3\n\n\t1 stray (/m)\n",
      "", "a 1\n! input: skipped 2 lines that are no part of a sample, from line 1\n");
}

static void
test_cut_off (void)
{
  const char *whole = "p 1 1.000000: 1 cycles:\n\t1 a (/m)\n\n";
  const char *last = "p 1 1.000001: 1 cycles:\n\t1 leaf (/m)\n\t1 root (/m)";

  /* Cut just after a frame, a sample cannot be told from a shorter one. */
  for (size_t length = 1; length < strlen (last); length++)
    {
      g_autofree char *input = g_strdup_printf ("%s%.*s", whole, (int) length, last);

      if (last[length - 1] != '\n' && last[length - 1] != ')')
        assert_fold (
            input, "",
            "a 1\n! input: the file is cut off; skipped the unfinished sample at line 4\n");
    }
}

static void
test_one_metric_for_each_event (void)
{
  const char *hybrid = "p 1 1.000000: 41 cpu_atom/cycles/P:\n\t1 a (/m)\n\n"
                       "p 1 1.000001: 100 cpu_core/cycles:Pu/:\n\t1 a (/m)\n\n"
                       "p 1 1.000002: 1000 cycles/period=1000,no-inherit/u:\n\t1 a (/m)\n\n"
                       "p 1 1.000003: 7 cpu/event=0x3c,period=7/:\n\t1 b (/m)\n\n"
                       "p 1 1.000004: 8 cpu/event=0xc0/:\n\t1 c (/m)\n\n"
                       "p 1 1.000005: 9 cpu-clock/freq=99/:\n\t1 d (/m)\n\n";

  assert_fold (hybrid, "", "a 1141\n");
  assert_fold (hybrid, "--metric cpu_core/cycles/", "a 1141\n");
  assert_fold (hybrid, "--metric cpu/event=0x3c,period=7/", "b 7\n");
  assert_fold (hybrid, "--metric cpu-clock/nanoseconds", "d 9\n");
  assert_fold (hybrid, "--metric cpu-clock/freq=99//count", "d 9\n");
}

static void
test_optional_fields_of_the_header (void)
{
  static const char *const headers[] = {
    "job 1  7 [001] U      1.000000:        250 cycles:",
    "job 1  7 KG  1.000000:        250 cycles:",
    "job 1  7 2026-12-26 10:55:15.319784     1.000000:        250 cycles:",
    "job 1  7 2026-12-26 10:55:15.319784        250 cycles:",
    "job 1     7        250 cycles:",
    "job 1   6/7   250 cycles:",
  };

  for (size_t i = 0; i < G_N_ELEMENTS (headers); i++)
    assert_fold_made (g_strconcat (headers[i], "\n\t1 a+0x1 (/m+0x1d6)\n", NULL),
                      "--group thread --hide-module x", "job 1 (7);a 250\n");
  assert_fold ("job 1  3447 cycles:\n\t1 a (/m)\n", "--group thread", "job 1 (3447);a 1\n");
  assert_fold ("job  1.000000:        250 cycles:\n\t1 a (/m)\n", "--group thread",
               "job (job);a 250\n");
  assert_fold ("job        250 cycles:\n\t1 a (/m)\n", "--group thread", "job (job);a 250\n");
}

/* The processors of test machines seldom record branches, so these are written by hand. */
static void
test_branches_are_no_frames (void)
{
  assert_fold (
      "p 1 1.000000: 5 cycles:      55aa00001140 a+0x1c (/m) 0x55aa1/0x55aa2/P/-/-/3  b+0x1/c+0x0/M/-/-/0 \n",
      "", "a 5\n");
  assert_fold ("p 1 1.000000: 5 cycles: \n\t            1140 a (/m)\n 0x55aa1/0x55aa2/P/-/-/3 \n"
               "\tmain+12:\n\t000055aa00001140\tinsn: 48 89 e5\n\t IPC: 0.50 (1/2) \n"
               "p 1 1.000000:  metric:    0.50  insn per cycle\n",
               "", "a 5\n");
}

static void
test_waits_and_lost_samples (void)
{
  const char *input = "p 1 5.000000: 1 cycles:\n\t1 a (/m)\n\n"
                      "p 1 5.500000: PERF_RECORD_LOST lost 12\n"
                      "p 1 5.900000: 1 cycles:\n\t1 a (/m)\n\n"
                      "p 1 18446744069.414584: 600 offcpu-time:\n\t1 sleep (/m)\n\n";

  assert_fold (input, "--unit slice:500ms --mean", "a 1\n! input: the recorder lost 12 samples\n");
  assert_fold (input, "--metric offcpu-time/nanoseconds",
               "sleep 600\n! input: the recorder lost 12 samples\n");
}

static void
append_deep_frame (GString *text, GRand *random)
{
  static const char *const endings[] = { "+0x10 (/lib/one.so)", " (/lib/two.so)", " (inlined)" };
  int padding = g_rand_int_range (random, 0, 30) == 0 ? 1200 : g_rand_int_range (random, 0, 3) * 45;

  g_string_append_printf (text, "\t%16x f%0*d%s\n", g_rand_int_range (random, 1, 3), padding,
                          g_rand_int_range (random, 0, 3),
                          endings[g_rand_int_range (random, 0, 3)]);
}

/* Each has the outer frames of an earlier one, or all of them. */
static GString *
generate_related_samples (GRand *random)
{
  g_autoptr (GPtrArray) stacks = g_ptr_array_new_with_free_func (g_free);
  GString *text = g_string_new (NULL);

  g_ptr_array_add (stacks, g_strdup (""));
  for (int i = 0; i < 300; i++)
    {
      const char *outer = stacks->pdata[g_rand_int_range (random, MAX (i - 3, 0), i + 1)];
      GString *stack = g_string_new (NULL);

      for (int n = g_rand_int_range (random, 0, 4); n > 0 && *outer != '\0'; n--)
        outer = strchr (outer, '\n') + 1;
      for (int n = g_rand_int_range (random, 0, 8); n > 0; n--)
        append_deep_frame (stack, random);
      g_string_append_printf (text, "p 1 1.%06d: 1 cycles:\n%s\n", i,
                              g_string_append (stack, outer)->str);
      g_ptr_array_add (stacks, g_string_free (stack, FALSE));
    }
  return g_string_append (text, "a line whose number the warning gives\n");
}

static GString *
convert_to_crlf (const GString *text)
{
  GString *converted = g_string_new (NULL);

  for (size_t i = 0; i < text->len; i++)
    {
      if (text->str[i] == '\n')
        g_string_append_c (converted, '\r');
      g_string_append_c (converted, text->str[i]);
    }
  return converted;
}

/* With CRLF, every line is parsed. */
static void
test_known_frames_are_skipped_rightly (void)
{
  for (guint32 seed = 0; seed < 3; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) usual = generate_related_samples (random);
      g_autoptr (GString) with_crlf = convert_to_crlf (usual);
      g_autofree char *expected = fold_text (AS_TEXT (with_crlf), "--hide-module two");

      g_assert_nonnull (strstr (expected, "skipped 1 line"));
      assert_fold (usual->str, "--hide-module two", expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/perf-script/headers", test_headers);
  g_test_add_func ("/perf-script/indented", test_indented);
  g_test_add_func ("/perf-script/frames", test_frames);
  g_test_add_func ("/perf-script/inlined-frames-take-the-module",
                   test_inlined_frames_take_the_module);
  g_test_add_func ("/perf-script/without-call-graph", test_without_call_graph);
  g_test_add_func ("/perf-script/metrics", test_metrics);
  g_test_add_func ("/perf-script/process-names", test_process_names);
  g_test_add_func ("/perf-script/other-lines", test_other_lines);
  g_test_add_func ("/perf-script/cut-off", test_cut_off);
  g_test_add_func ("/perf-script/one-metric-for-each-event", test_one_metric_for_each_event);
  g_test_add_func ("/perf-script/optional-fields-of-the-header",
                   test_optional_fields_of_the_header);
  g_test_add_func ("/perf-script/branches-are-no-frames", test_branches_are_no_frames);
  g_test_add_func ("/perf-script/waits-and-lost-samples", test_waits_and_lost_samples);
  g_test_add_func ("/perf-script/known-frames-are-skipped-rightly",
                   test_known_frames_are_skipped_rightly);
  return g_test_run ();
}
