#include "helpers.h"

static GString *
make_log (void)
{
  GString *log = g_string_new (NULL);

  put_hpl (log, "billl", 11, 2, -7, 100, 0);
  put_hpl (log, "biil", 21, 0, 12, 1);
  put_hpl (log, "blssssss", 31, 1, "Map.java", "Ljava/util/Map$Entry;", "", "getKey", "()V", "");
  put_hpl (log, "bil", 2, 0, 2);
  put_hpl (log, "blsss", 3, 2, "B.java", "La/B;", "\xed\xa0\xbd\xed\xb4\xa5");
  put_hpl (log, "billl", 11, 2, -7, 101, 0);
  put_hpl (log, "biil", 21, 0, 13, 1);
  put_hpl (log, "bil", 2, 0, 2);
  put_hpl (log, "billl", 11, -2, 8, 102, 0);
  put_hpl (log, "billl", 11, -23, 8, 102, 5);
  put_hpl (log, "billl", 11, 1, 8, 103, 0);
  put_hpl (log, "bil", 2, 0, 99);
  put_hpl (log, "bls", 4, -7, "main");
  return log;
}

#define STACKS \
  "[failed: GC active] 1\n[failed: code -23] 1\n[unknown] 1\na.B.🔥;java.util.Map$Entry.getKey 2\n"

static void
test_records (void)
{
  g_autoptr (GString) log = make_log ();

  assert_fold_text (AS_TEXT (log), "", STACKS);
  assert_fold_text (AS_TEXT (log), "--group thread --max-depth 1", "8 (8) 3\nmain (-7) 2\n");
  assert_fold_text (AS_TEXT (log), "--time 1-2", "a.B.🔥;java.util.Map$Entry.getKey 1\n");
}

static void
test_files_and_lines (void)
{
  g_autoptr (GString) log = make_log ();
  g_autoptr (TfView) view = view_text (AS_TEXT (log), "");
  const TfRecording *recording = view->recording;
  uint32_t frame = tf_tree_get_key (&recording->stacks, recording->samples.items[1].stack);

  g_assert_cmpuint (tf_recording_locate (recording, frame).line, ==, 13);
  g_assert_cmpstr (tf_functions_get (&recording->functions,
                                     tf_recording_get_frame_function (recording, frame))
                       ->file,
                   ==, "Map.java");
}

static void
test_zero_padding (void)
{
  g_autoptr (GString) log = make_log ();

  put_hpl (log, "lll", 0, 0, 0);
  assert_fold_text (AS_TEXT (log), "", STACKS);
}

static void
test_cut_off (void)
{
  g_autoptr (GString) log = make_log ();
  size_t whole = log->len;

  put_hpl (log, "billl", 11, 2, 8, 104, 0);
  put_hpl (log, "bil", 2, 0, 1);
  put_hpl (log, "bil", 2, 0, 2);
  for (size_t length = whole + 1; length < log->len; length++)
    {
      g_autofree char *outcome = fold_text ((TfText){ log->str, length }, "");

      g_assert_true (g_str_has_prefix (outcome, STACKS "! input: the file is cut off"));
    }
}

static void
test_damage (void)
{
  g_autoptr (GString) log = make_log ();
  g_autofree char *expected = g_strdup_printf (
      STACKS "! input: skipped 1 frame outside any trace, at byte %zu\n"
             "! input: the record at byte %zu is damaged; skipped it and all that follows\n",
      log->len, log->len + 13);

  put_hpl (log, "bil", 2, 0, 1);
  put_hpl (log, "bl", 77, 0);
  assert_fold_text (AS_TEXT (log), "--format hpl", expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hpl/records", test_records);
  g_test_add_func ("/hpl/files-and-lines", test_files_and_lines);
  g_test_add_func ("/hpl/zero-padding", test_zero_padding);
  g_test_add_func ("/hpl/cut-off", test_cut_off);
  g_test_add_func ("/hpl/damage", test_damage);
  return g_test_run ();
}
