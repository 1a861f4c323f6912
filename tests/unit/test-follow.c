#include "helpers.h"

#include "follow/follower.h"
#include "follow/retention.h"
#include "import/format-table.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>
#include <zstd.h>

#define SECOND 1000000000LL

typedef struct {
  Scratch folder;
  char *path;
  TfProgress progress;
  TfFollower *follower;
} Fixture;

static void
set_up (Fixture *f, const void *data)
{
  f->folder = scratch_new ();
  f->path = write_file (f->folder, "log", TF_TEXT (""));
}

static void
tear_down (Fixture *f, const void *data)
{
  g_clear_pointer (&f->follower, tf_follower_free);
  g_free (f->path);
  scratch_free (f->folder);
}

static void
follow_input (Fixture *f, TfInput *input)
{
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();

  tf_replace_string (&input->name, "input");
  g_ptr_array_add (inputs, input);
  g_clear_pointer (&f->follower, tf_follower_free);
  f->follower = tf_follower_new (inputs, &(TfReadSettings){ .chunk_size = 3000 }, &f->progress,
                                 NULL, NULL);
  g_assert_nonnull (f->follower);
}

static void
follow (Fixture *f, const char *path)
{
  follow_input (f, tf_input_new_for_path (path));
}

static void
write_at (const char *path, int flags, off_t offset, TfText text)
{
  int fd = open (path, O_WRONLY | O_CREAT | flags, 0600);

  g_assert_cmpint (pwrite (fd, text.data, text.length, offset), ==, text.length);
  close (fd);
}

static void
append (const char *path, const char *text)
{
  write_at (path, O_APPEND, 0, tf_text (text));
}

static TfRecording *
snap (Fixture *f)
{
  g_autoptr (GError) error = NULL;
  g_auto (TfWarnings) warnings = { 0 };
  TfRecording *recording;

  tf_follower_update (f->follower, &error);
  g_assert_no_error (error);
  recording = tf_follower_snapshot (f->follower, &warnings, &error);
  g_assert_no_error (error);
  return recording;
}

static char *
describe (TfRecording *recording, const char *arguments)
{
  g_autoptr (TfRecording) owned = recording;
  g_autoptr (TfOptions) options = parse_options (arguments);

  return owned != NULL ? describe_outcome (owned, options, NULL) : g_strdup ("");
}

static char *
look (Fixture *f)
{
  return describe (snap (f), "");
}

static char *
finish (Fixture *f, const char *arguments)
{
  g_auto (TfWarnings) warnings = { 0 };
  g_autoptr (GError) error = NULL;
  TfRecording *recording = tf_follower_finish (f->follower, &warnings, &error);

  return recording != NULL ? describe (recording, arguments) : g_strdup (error->message);
}

/* Methods and threads are named after their first use, or never. */
static GString *
generate_hpl (GRand *random, unsigned n_samples)
{
  GString *log = g_string_new (NULL);

  for (unsigned i = 0; i < n_samples; i++)
    {
      int depth = g_rand_int_range (random, 1, 6);
      int id = g_rand_int_range (random, 1, 40);
      g_autofree char *name = g_strdup_printf ("name%d", id);

      put_hpl (log, "billl", 11, depth, id % 5, 100 + (int) i / 100, (int) i % 100 * 10000000);
      while (depth-- > 0)
        put_hpl (log, "biil", 21, 0, depth, g_rand_int_range (random, 1, 40));
      if (i % 7 == 3)
        put_hpl (log, "blsss", 3, id, "A.java", "LA;", name);
      if (i % 31 == 30)
        put_hpl (log, "bls", 4, id % 5, name);
    }
  return log;
}

/* As a collector writes them: each span on a line of its own, the root last. */
static GString *
generate_otlp (GRand *random, unsigned n_traces)
{
  GString *text = g_string_new (NULL);

  for (unsigned i = 0; i < n_traces * 2; i++)
    {
      bool is_root = i % 2 == 1;
      int64_t start = i / 2 * SECOND / 100;

      g_string_append_printf (
          text,
          "{\"resourceSpans\":[{\"scopeSpans\":[{\"spans\":[{\"traceId\":\"t%u\",\"spanId\":\"%u\","
          "\"parentSpanId\":\"%s\",\"name\":\"op%d\",\"startTimeUnixNano\":\"%" G_GINT64_FORMAT
          "\",\"endTimeUnixNano\":\"%" G_GINT64_FORMAT "\"}]}]}]}\n",
          i / 2, i % 2, is_root ? "" : "1", is_root ? 0 : g_rand_int_range (random, 1, 9), start,
          start + (is_root ? 90000 : g_rand_int_range (random, 1000, 80000)));
    }
  return text;
}

static GString *
generate_gzip (GRand *random, unsigned n_lines)
{
  g_autoptr (GString) plain = generate_folded (random, n_lines);
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  GString *packed = g_string_set_size (g_string_new (NULL), plain->len + 100);
  gsize n_read;

  g_converter_convert (G_CONVERTER (zlib), plain->str, plain->len, packed->str, packed->len,
                       G_CONVERTER_INPUT_AT_END, &n_read, &packed->len, NULL);
  return packed;
}

/* The title alone would pass for a folded line. */
static GString *
generate_titled (GRand *random, unsigned n_samples)
{
  return g_string_prepend (generate_perf_script (random, n_samples), "\xef\xbb\xbfrun 1\n");
}

static const struct {
  GString *(*generate) (GRand *random, unsigned count);
  const char *arguments;
} kinds[] = {
  { generate_folded, "" },
  { generate_perf_script, "--group process --group thread" },
  { generate_hpl, "--group thread" },
  { generate_otlp, "--percentile P50-100" },
  { generate_gzip, "" },
  { generate_titled, "--group thread" },
};

static void
test_pieces (Fixture *f, const void *is_piped)
{
  for (guint32 seed = 0; seed < G_N_ELEMENTS (kinds) * 8; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      size_t kind = seed % G_N_ELEMENTS (kinds);
      size_t round = seed / G_N_ELEMENTS (kinds);
      g_autoptr (GString) text = kinds[kind].generate (random, 3U << round);
      g_autofree char *whole = fold_text (AS_TEXT (text), kinds[kind].arguments);
      int ends[2] = { -1, -1 };

      if (is_piped != NULL)
        {
          g_autoptr (GInputStream) input = pipe (ends) == 0
                                               ? g_unix_input_stream_new (ends[0], TRUE)
                                               : NULL;

          follow_input (f, tf_input_new_for_pipe ("", input));
        }
      else
        {
          ends[1] = open (f->path, O_WRONLY | O_TRUNC);
          follow (f, f->path);
        }

      for (TfText rest = AS_TEXT (text); rest.length > 0;)
        {
          size_t length = (size_t) g_rand_int_range (random, 1, 2 + (1 << (round * 3 / 2)) * 3);
          g_autoptr (TfRecording) snapshot = NULL;

          length = MIN (length, rest.length);
          g_assert_cmpint (write (ends[1], rest.data, length), ==, length);
          rest = tf_text_skip (rest, length);
          snapshot = snap (f);
          if (snapshot != NULL && strchr (whole, '!') == NULL)
            g_assert_cmpuint (snapshot->warnings.count, ==, 0);
        }

      assert_text (describe (snap (f), kinds[kind].arguments), whole);
      close (ends[1]);
      assert_text (finish (f, kinds[kind].arguments), whole);
    }
}

static void
test_half_a_record_waits (Fixture *f, const void *data)
{
  follow (f, f->path);
  assert_text (look (f), "");
  append (f->path, "a;b 1\na;c 2");
  assert_text (look (f), "a;b 1\n");
  g_assert_true (tf_follower_update (f->follower, NULL) && !tf_follower_has_news (f->follower));
  append (f->path, "5\nd 1");
  assert_text (look (f), "a;b 1\na;c 25\n");
  assert_text (finish (f, ""), "a;b 1\na;c 25\nd 1\n");
}

/* Bytes that were read are spoiled here, which would show if they were read again. */
static void
test_only_new_bytes (Fixture *f, const void *data)
{
  for (int i = 0; i < 1000; i++)
    append (f->path, "a;b 1\n");
  follow (f, f->path);
  assert_text (look (f), "a;b 1000\n");
  write_at (f->path, 0, 3000, TF_TEXT ("x;y 7\n"));
  append (f->path, "a;c 2\n");
  assert_text (look (f), "a;b 1000\na;c 2\n");
  g_assert_cmpuint (f->progress.bytes_read, ==, 6006);
}

#define RESTARTED(times) \
  "! input: was cut back or overwritten " times "; what it held before still counts\n"

static void
test_truncation (Fixture *f, const void *data)
{
  append (f->path, "a;b 1\na;half");
  follow (f, f->path);
  assert_text (look (f), "a;b 1\n");
  write_at (f->path, O_TRUNC, 0, TF_TEXT ("a;c 2\na;d 3\na;e 4\n"));
  assert_text (look (f), "a;b 1\na;c 2\na;d 3\na;e 4\n" RESTARTED ("1 time"));

  /* A writer that does not append goes on where it was. */
  write_at (f->path, O_TRUNC, 18, TF_TEXT ("a;b 5\n"));
  assert_text (look (f), "a;b 6\na;c 2\na;d 3\na;e 4\n" RESTARTED ("2 times"));
}

static void
test_rotation (Fixture *f, const void *is_folder)
{
  g_autofree char *old = g_strconcat (f->path, ".1", NULL);

  append (f->path, "a;b 1\n");
  follow (f, is_folder != NULL ? f->folder : f->path);
  assert_text (look (f), "a;b 1\n");
  append (f->path, "a;c 2\n");
  g_rename (f->path, old);
  assert_text (look (f), "a;b 1\na;c 2\n");
  append (f->path, "a;d 3\n");
  append (old, "a;e 4\n");
  assert_text (look (f), "a;b 1\na;c 2\na;d 3\na;e 4\n");
  g_unlink (old);
  assert_text (finish (f, ""), "a;b 1\na;c 2\na;d 3\na;e 4\n");
}

static void
test_room_filled_in_advance (Fixture *f, const void *data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) log = generate_hpl (random, 200);
  g_autofree char *whole = fold_text (AS_TEXT (log), "--group thread");

  write_at (f->path, 0, 0, (TfText){ log->str, 2000 });
  g_assert_cmpint (truncate (f->path, 1000000), ==, 0);
  follow (f, f->path);
  for (size_t at = 2000; at < log->len; at += 333)
    {
      g_free (look (f));
      write_at (f->path, 0, (off_t) at, (TfText){ log->str + at, MIN (333, log->len - at) });
    }
  assert_text (finish (f, "--group thread"), whole);
}

static char *
add_old_file (const Fixture *f, int number)
{
  g_autofree char *name = g_strdup_printf ("in/%03d", number);
  char *path = write_file (f->folder, name, TF_TEXT ("a;b 1\n"));

  g_utime (path, &(struct utimbuf){ 1000 + number, 1000 + number });
  return path;
}

/* There are more files than stay open. */
static void
test_folder (Fixture *f, const void *data)
{
  g_autofree char *first = add_old_file (f, 0);

  append (f->path, "no profile at all\n");
  follow (f, f->folder);
  assert_text (look (f), "a;b 1\n");
  for (int i = 1; i < 200; i++)
    g_free (add_old_file (f, i));
  assert_text (look (f), "a;b 200\n");
  append (first, "a;c 1\n");
  assert_text (look (f), "a;b 200\na;c 1\n");
  assert_text (finish (f, ""), "a;b 200\na;c 1\n! input: skipped 1 file that is not a profile\n");
}

static void
test_other_formats_are_replaced (Fixture *f, const void *data)
{
  g_autofree char *first = make_events ("a 0 10");
  g_autofree char *second = make_events ("b 0 200");

  append (f->path, first);
  follow (f, f->path);
  assert_text (look (f), "a 10\n");
  write_at (f->path, O_TRUNC, 0, TF_TEXT ("["));
  assert_text (look (f), "a 10\n");
  write_at (f->path, O_TRUNC, 0, tf_text (second));
  assert_text (look (f), "b 200\n");
  g_file_set_contents (f->path, first, -1, NULL);
  assert_text (look (f), "a 10\n");
  assert_text (finish (f, ""), "a 10\n");
}

static void
test_last_seconds (Fixture *f, const void *data)
{
  for (size_t kind = 1; kind <= 2; kind++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (2);
      g_autoptr (GString) text = kinds[kind].generate (random, 3000);
      g_autofree char *expected = fold_text (AS_TEXT (text), "--group thread --time 27.99-");

      write_at (f->path, O_TRUNC, 0, TF_TEXT (""));
      follow (f, f->path);
      tf_follower_set_duration (f->follower, 2 * SECOND);
      for (size_t at = 0; at < text->len; at += 20000)
        {
          g_autoptr (TfRecording) snapshot = NULL;

          write_at (f->path, O_APPEND, 0, (TfText){ text->str + at, MIN (20000, text->len - at) });
          snapshot = snap (f);
          g_assert_cmpuint (snapshot->samples.length, <=, 201);
        }
      assert_text (finish (f, "--group thread"), expected);
    }
}

static void
test_traces_are_forgotten_whole (Fixture *f, const void *data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) text = generate_otlp (random, 500);
  g_autoptr (TfRecording) snapshot = NULL;

  append (f->path, text->str);
  follow (f, f->path);
  tf_follower_set_duration (f->follower, SECOND);
  snapshot = snap (f);
  g_assert_cmpuint (snapshot->traces.length, ==, 101);
  g_assert_cmpuint (snapshot->spans.length, ==, 202);
  g_assert_cmpstr (snapshot->traces.items[0].id, ==, "t399");
}

static void
test_untimed_samples_age_by_arrival (Fixture *f, const void *data)
{
  follow (f, f->path);
  tf_follower_set_duration (f->follower, 1);
  for (int i = 0; i < 300; i++)
    {
      g_autofree char *line = g_strdup_printf ("main;f%d 1\n", i);

      append (f->path, line);
      g_usleep (10);
      assert_text (look (f), line);
    }
}

/* Every stack and name is new, and yet the reader's tables stop growing. */
static void
test_memory_is_bounded (void)
{
  TfReadSettings settings = { .n_threads = 1 };
  g_autoptr (TfReader) reader = tf_reader_new (&tf_format_perf_script, "", &settings);
  g_auto (TfRetention) retention = { 0 };

  for (int i = 0; i < 5000; i++)
    {
      g_autofree char *sample = g_strdup_printf ("t%d %d %d.0: 1 cycles:\n\t1 f%d (m)\n\n", i, i, i,
                                                 i);

      reader->format->feed (reader, tf_text (sample), false);
      tf_retention_note (&retention, reader->recording);
      if (tf_retention_forget (&retention, reader->recording, retention.newest, 9 * SECOND))
        tf_reader_compact (reader);
      g_assert_cmpuint (tf_tree_get_size (&reader->recording->stacks), <, 25);
      g_assert_cmpuint (reader->recording->functions.texts.texts.length, <, 25);
      g_assert_cmpuint (reader->recording->names.texts.length, <, 50);
    }
  g_assert_cmpuint (reader->recording->samples.length, ==, 10);
}

/* The reader remembers long stacks by their ids, which compacting changes. */
static void
test_long_stack_returns_after_compacting (void)
{
  TfReadSettings settings = { .n_threads = 1 };
  g_autoptr (TfReader) reader = tf_reader_new (&tf_format_perf_script, "", &settings);
  g_autoptr (GString) sample = g_string_new ("t 1 1.0: 1 cycles:\n");

  for (int i = 0; i < 100; i++)
    g_string_append_printf (sample, "\t1 function_%d (module)\n", i);
  g_string_append_c (sample, '\n');

  for (int round = 0; round < 2; round++)
    {
      reader->format->feed (reader, AS_TEXT (sample), false);
      g_assert_cmpuint (tf_tree_get_size (&reader->recording->stacks), ==, 101);
      reader->recording->samples.length = 0;
      tf_reader_compact (reader);
      g_assert_cmpuint (tf_tree_get_size (&reader->recording->stacks), ==, 1);
    }
}

static void
test_pause_inside_zstd (Fixture *f, const void *data)
{
  char packed[100];
  g_autoptr (GString) text = g_string_new (NULL);
  size_t length;
  size_t cut;

  for (int i = 0; i < 1000; i++)
    g_string_append (text, "a;b 1\n");
  length = ZSTD_compress (packed, sizeof packed, text->str, text->len, 1);
  cut = length / 2;
  write_at (f->path, O_APPEND, 0, (TfText){ packed, length });
  write_at (f->path, O_APPEND, 0, (TfText){ packed, cut });

  follow (f, f->path);
  for (int i = 0; i < 50; i++)
    assert_text (look (f), "a;b 1000\n");
  write_at (f->path, O_APPEND, 0, (TfText){ packed + cut, length - cut });
  assert_text (look (f), "a;b 2000\n");
}

static void
test_failures (Fixture *f, const void *data)
{
  g_autofree char *noise = g_strnfill (100, 'x');
  g_auto (TfWarnings) warnings = { 0 };
  g_autoptr (GError) error = NULL;

  follow (f, f->path);
  assert_text (finish (f, ""), "input: the file is empty");

  noise[99] = '\n';
  for (int i = 0; i < 1000; i++)
    append (f->path, noise);
  follow (f, f->path);
  g_assert_true (tf_follower_update (f->follower, NULL));
  g_assert_null (tf_follower_snapshot (f->follower, &warnings, NULL));
  g_assert_cmpstr (warnings.messages->pdata[0], ==, "input: does not look like a profile so far");

  write_at (f->path, O_TRUNC, 0, TF_TEXT ("\x1f\x8b not gzip after all"));
  g_assert_false (tf_follower_update (f->follower, &error));
  g_assert_true (g_str_has_prefix (error->message, "input: the compressed data is damaged"));
}

static void
add (const char *name, void (*test) (Fixture *, const void *), const void *data)
{
  g_test_add (name, Fixture, data, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/follow/pieces-of-a-file", test_pieces, NULL);
  add ("/follow/pieces-of-a-pipe", test_pieces, "");
  add ("/follow/half-a-record-waits", test_half_a_record_waits, NULL);
  add ("/follow/only-new-bytes", test_only_new_bytes, NULL);
  add ("/follow/truncation", test_truncation, NULL);
  add ("/follow/rotation", test_rotation, NULL);
  add ("/follow/rotation-in-a-folder", test_rotation, "");
  add ("/follow/room-filled-in-advance", test_room_filled_in_advance, NULL);
  add ("/follow/folder", test_folder, NULL);
  add ("/follow/other-formats-are-replaced", test_other_formats_are_replaced, NULL);
  add ("/follow/last-seconds", test_last_seconds, NULL);
  add ("/follow/traces-are-forgotten-whole", test_traces_are_forgotten_whole, NULL);
  add ("/follow/untimed-samples-age-by-arrival", test_untimed_samples_age_by_arrival, NULL);
  add ("/follow/pause-inside-zstd", test_pause_inside_zstd, NULL);
  add ("/follow/failures", test_failures, NULL);
  g_test_add_func ("/follow/memory-is-bounded", test_memory_is_bounded);
  g_test_add_func ("/follow/long-stack-returns-after-compacting",
                   test_long_stack_returns_after_compacting);
  return g_test_run ();
}
