/* A small file of each format, cut short and saved in the ways that people save them. */

#include "helpers.h"

#include "import/format-table.h"
#include "io/protobuf.h"
#include "model/pprof-fields.h"

static GString *
read_sample (const char *name)
{
  g_autofree char *path = g_build_filename (TF_SAMPLES, name, NULL);
  g_autofree char *text = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (path, &text, &length, NULL));
  return g_string_new_len (text, (gssize) length);
}

static bool
is_text (const GString *sample)
{
  return g_utf8_validate_len (sample->str, sample->len, NULL);
}

static double
add_up (const TfRecording *recording)
{
  double total = 0;

  for (size_t i = 0; i < recording->samples.length; i++)
    total += tf_decimal_to_double (
        (TfDecimal){ recording->samples.items[i].weight, recording->samples.items[i].decimals });
  return total + (double) recording->spans.length;
}

/* A log that is cut between two records is a whole log. So is any folded file: nothing marks its
 * end. */
static bool
may_be_whole (const GString *sample, size_t length, const TfFormat *format)
{
  /* A copy out of Instruments ends in a name, without a line break. */
  if (format == &tf_format_perfetto || format == &tf_format_sysprof ||
      (format == &tf_format_instruments && sample->str[0] != '<'))
    return true;
  if (format->get_growth == NULL ||
      format->get_growth ((TfText){ sample->str, length }) != TF_GROWTH_LOG)
    return false;
  return format == &tf_format_folded || !is_text (sample) || sample->str[length - 1] == '\n' ||
         sample->str[length] == '\n';
}

static bool
warns_of_cut (const TfRecording *recording)
{
  g_auto (GStrv) warnings = tf_warnings_list (&recording->warnings);
  g_autofree char *all = g_strjoinv ("\n", warnings);

  return strstr (all, "cut off") != NULL;
}

static void
test_cuts (const void *name)
{
  g_autoptr (GString) sample = read_sample (name);
  g_autoptr (TfOptions) none = tf_options_new ();
  g_autoptr (TfRecording) whole = load_text (AS_TEXT (sample), none, NULL);
  const TfFormat *format = tf_format_find (whole->files.items[0].format);
  g_autofree char *expected = describe_outcome (whole, none, NULL);

  g_assert_true (g_str_has_prefix (name, format->name));
  for (size_t length = 0; length < sample->len; length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TfRecording) part = load_text ((TfText){ sample->str, length }, none, &error);
      g_autofree char *outcome = describe_outcome (part, none, error);

      if (part == NULL)
        g_assert_true (g_str_has_prefix (error->message, "input: "));
      else if (!g_str_equal (part->files.items[0].format, format->name))
        /* Half of a first record can be a folded line, with one column or two. */
        g_assert_true (part->samples.length <= 2 && is_text (sample));
      else if (!warns_of_cut (part) && !may_be_whole (sample, length, format))
        g_assert_cmpstr (outcome, ==, expected);
      /* What a program would have freed after the cut counts as leaked. */
      else if (format != &tf_format_folded && format != &tf_format_heaptrack &&
               !whole->has_intervals)
        g_assert_cmpfloat (add_up (part), <=, add_up (whole));
    }
}

static void
assert_same_stacks (TfText text, const char *expected)
{
  g_autofree char *outcome = fold_text (text, "");
  char *warnings = strstr (outcome, "! input");

  if (warnings != NULL)
    *warnings = '\0';
  g_assert_cmpstr (outcome, ==, expected);
}

static void
test_as_people_save_it (const void *name)
{
  static const char *const wrappings[][2] = {
    { "\xef\xbb\xbf", "" }, { "\n\n", "\n\n" },       { "me@box:~$ record --pid 42\n", "" },
    { "Run 2\n\n", "" },    { "```json\n", "```\n" },
  };
  g_autoptr (GString) sample = read_sample (name);
  g_autofree char *expected = fold_text (AS_TEXT (sample), "");
  g_autofree char *wide = NULL;
  gsize length;

  for (size_t i = 0; i < G_N_ELEMENTS (wrappings); i++)
    {
      g_autofree char *text = g_strconcat (wrappings[i][0], sample->str, wrappings[i][1], NULL);

      /* That title is a folded line. */
      if (wrappings[i][0][0] != 'R' || !g_str_has_prefix (name, "folded"))
        assert_same_stacks (tf_text (text), expected);
    }

  g_string_replace (sample, "\n", "\r\n", 0);
  assert_fold_text (AS_TEXT (sample), "", expected);
  wide = g_convert (sample->str, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  assert_fold_text (((TfText){ wide, length }), "", expected);
}

static void
test_joined_with_marks (const void *name)
{
  g_autoptr (GString) sample = read_sample (name);
  g_autofree char *plain = g_strconcat (sample->str, sample->str, NULL);
  g_autofree char *marked = g_strconcat ("\uFEFF", sample->str, "\uFEFF", sample->str, NULL);
  g_autofree char *expected = fold_text (tf_text (plain), "");

  assert_fold (marked, "", expected);
}

static void
test_unsupported_files_are_named (void)
{
  static const char *const cases[][2] = {
    { "<?xml version=\"1.0\"?>\n<svg>", "a picture" },
    { "[{\"traceId\":\"1\",\"binaryAnnotations\":[]}]", "version 1 of Zipkin" },
    { "# Samples: 4\n#\n# Overhead  Symbol\n 50% f 2\n", "report of perf" },
    { "\4\b{\20:\vframes", "stackprof --json" },
    { "goroutine 1 [running]:\nmain.main()\n", "without debug=2" },
    { "v8-version,10,2,154\n", "--cpu-prof" },
    { "NYTProf 5 0\n", "nytprofcalls" },
    { "PK\3\4", "unpack it" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *outcome = fold_text (tf_text (cases[i][0]), "");

      g_assert_true (g_str_has_prefix (outcome, "error: input: th"));
      g_assert_nonnull (strstr (outcome, cases[i][1]));
    }
  assert_fold ("[unknown];a 1\n[b];c 2\n{lambda};d 3\n", "",
               "[b];c 2\n[unknown];a 1\n{lambda};d 3\n");
}

static int64_t
read_clock_offset (TfText text)
{
  g_autoptr (TfOptions) none = tf_options_new ();
  g_autoptr (TfRecording) recording = load_text (text, none, NULL);

  return recording->files.items[0].clock_offset;
}

static void
test_clock_offsets (void)
{
  g_autoptr (GString) otlp = read_sample ("otlp");
  g_autoptr (GString) perf = read_sample ("perf-data-piped");
  g_autoptr (GString) pprof = read_sample ("pprof");
  const struct {
    uint32_t type;
    uint16_t misc, size;
    uint64_t feature;
    uint32_t version, clock;
    uint64_t wall_time, clock_time;
  } clock = { 80, 0, 40, 29, 1, 1, 1798171955000000007, 5000000000 };

  g_assert_cmpint (read_clock_offset (AS_TEXT (otlp)), ==, 0);
  g_assert_cmpint (read_clock_offset (AS_TEXT (perf)), ==, TF_NO_TIME);
  g_assert_cmpint (read_clock_offset (AS_TEXT (pprof)), ==, TF_NO_TIME);

  g_string_append_len (perf, (const char *) &clock, sizeof clock);
  g_assert_cmpint (read_clock_offset (AS_TEXT (perf)), ==, 1798171950000000007);
  tf_protobuf_add_number (pprof, TF_PPROF_START_TIME, 1798171955000000007);
  g_assert_cmpint (read_clock_offset (AS_TEXT (pprof)), ==, 1798171955000000007);
}

int
main (int argc, char **argv)
{
  g_autoptr (GDir) samples = g_dir_open (TF_SAMPLES, 0, NULL);

  g_test_init (&argc, &argv, NULL);
  for (const char *name; (name = g_dir_read_name (samples)) != NULL;)
    {
      g_autofree char *cuts = g_strconcat ("/samples/cuts/", name, NULL);
      g_autofree char *saved = g_strconcat ("/samples/as-people-save-it/", name, NULL);
      g_autofree char *joined = g_strconcat ("/samples/joined-with-marks/", name, NULL);
      g_autoptr (GString) sample = read_sample (name);

      g_test_add_data_func_full (cuts, g_strdup (name), test_cuts, g_free);
      if (!is_text (sample))
        continue;
      g_test_add_data_func_full (saved, g_strdup (name), test_as_people_save_it, g_free);
      g_test_add_data_func_full (joined, g_strdup (name), test_joined_with_marks, g_free);
    }
  g_test_add_func ("/samples/unsupported-files-are-named", test_unsupported_files_are_named);
  g_test_add_func ("/samples/clock-offsets", test_clock_offsets);
  return g_test_run ();
}
