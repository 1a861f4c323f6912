#include "helpers.h"

/* In @layout, b, i and l are integers of 8, 32 and 64 bits, all passed as int, and s is a string.
 */
static void
put (GString *log, const char *layout, ...)
{
  va_list arguments;

  va_start (arguments, layout);
  for (; *layout != '\0'; layout++)
    {
      const char *string = *layout == 's' ? va_arg (arguments, const char *) : NULL;
      int64_t number = string != NULL ? (int64_t) strlen (string) : va_arg (arguments, int);
      int size = *layout == 'l' ? 8 : 4;

      for (int byte = *layout == 'b' ? 0 : size - 1; byte >= 0; byte--)
        g_string_append_c (log, (char) ((uint64_t) number >> (8 * byte)));
      g_string_append (log, string != NULL ? string : "");
    }
  va_end (arguments);
}

static GString *
make_log (void)
{
  GString *log = g_string_new (NULL);

  put (log, "billl", 11, 2, -7, 100, 0);
  put (log, "biil", 21, 0, 12, 1);
  put (log, "blssssss", 31, 1, "Map.java", "Ljava/util/Map$Entry;", "", "getKey", "()V", "");
  put (log, "bil", 2, 0, 2);
  put (log, "blsss", 3, 2, "B.java", "La/B;", "\xed\xa0\xbd\xed\xb4\xa5");
  put (log, "billl", 11, 2, -7, 101, 0);
  put (log, "biil", 21, 0, 13, 1);
  put (log, "bil", 2, 0, 2);
  put (log, "billl", 11, -2, 8, 102, 0);
  put (log, "billl", 11, -23, 8, 102, 5);
  put (log, "billl", 11, 1, 8, 103, 0);
  put (log, "bil", 2, 0, 99);
  put (log, "bls", 4, -7, "main");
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

  put (log, "lll", 0, 0, 0);
  assert_fold_text (AS_TEXT (log), "", STACKS);
}

static void
test_cut_off (void)
{
  g_autoptr (GString) log = make_log ();
  size_t whole = log->len;

  put (log, "billl", 11, 2, 8, 104, 0);
  put (log, "bil", 2, 0, 1);
  put (log, "bil", 2, 0, 2);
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

  put (log, "bil", 2, 0, 1);
  put (log, "bl", 77, 0);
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
