#include "helpers.h"

#include "analysis/threads.h"

static const char input[] = "db 1/1 10.000000: 1 cycles:\n\t1 a (/m)\n\n"
                            "[io] 1/2 10.500000: 2 cycles:\n\t1 b (/m)\n\n"
                            "worker-1 3/4 11.000000: 4 cycles:\n\t1 c (/m)\n\n"
                            "worker-2 3/5 12.000000: 8 cycles:\n\t1 d (/m)\n";

static void
test_threads (void)
{
  assert_fold (input, "--thread 2", "b 2\n");
  assert_fold (input, "--thread 3/4 --thread [io]", "b 2\nc 4\n");
  assert_fold (input, "--thread worker-* --exclude-thread 5", "c 4\n");
  assert_fold (input, "--process d?", "a 1\nb 2\n");
}

static void
test_time (void)
{
  assert_fold (input, "--time 0.5-2", "b 2\nc 4\n");
  assert_fold (input, "--time 1-", "c 4\nd 8\n");
  assert_fold (input, "--time 1e-3-6e-1", "b 2\n");
}

static void
test_empty_selections_say_what_there_is (void)
{
  assert_fold (
      input, "--thread x",
      "error: --thread “x”: no sample is left; the threads are db (1), [io] (2), worker-1 (4), worker-2 (5)");
  assert_fold (input, "--process x",
               "error: --process “x”: no sample is left; the processes are db (1), worker-1 (3)");
  assert_fold (input, "--time 5-6", "error: --time: no sample lies in 5-6; the input lasts 2 s");
  assert_fold ("a 1\n", "--time 0-1", "error: --time: the samples of this input have no times");
  assert_fold ("a 1\n", "--thread 1", "error: --thread “1”: the input has no threads");
  assert_fold ("a 1\n", "--focus b",
               "error: --focus: no chosen stack has a frame that matches “b”");
}

static void
test_every_checklist_becomes_options (void)
{
  g_autoptr (TfView) all = view_text (tf_text (input), "");

  for (unsigned checked = 0; checked < 16; checked++)
    {
      g_auto (TfThreadList) list = tf_thread_list_new (all, NULL);
      g_autoptr (TfOptions) options = parse_options ("--process db");
      g_autoptr (TfView) view = NULL;

      for (size_t i = 0; i < list.threads.length; i++)
        tf_thread_list_set_kept (&list, i, (checked >> i) & 1);
      tf_thread_list_to_options (&list, options);
      view = tf_view_new (all->recording, NULL, options, all, NULL, NULL);

      g_assert_cmpint (view->other.weights->total[TF_ROOT], ==, checked);
      g_assert_true (view->shape == all->shape);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/selection/threads", test_threads);
  g_test_add_func ("/selection/time", test_time);
  g_test_add_func ("/selection/empty-selections-say-what-there-is",
                   test_empty_selections_say_what_there_is);
  g_test_add_func ("/selection/every-checklist-becomes-options",
                   test_every_checklist_becomes_options);
  return g_test_run ();
}
