#include "helpers.h"

#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

static void
append_gzip (GString *output, TfText text)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP,
                                                                  -1);
  g_autofree char *buffer = g_malloc (text.length + 100);
  gsize n_read;
  gsize n_written;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), text.data, text.length, buffer,
                                        text.length + 100, G_CONVERTER_INPUT_AT_END, &n_read,
                                        &n_written, NULL),
                   ==, G_CONVERTER_FINISHED);
  g_string_append_len (output, buffer, (gssize) n_written);
}

static void
append_zstd (GString *output, TfText text)
{
  size_t size = ZSTD_compressBound (text.length);
  g_autofree char *buffer = g_malloc (size);

  g_string_append_len (output, buffer,
                       (gssize) ZSTD_compress (buffer, size, text.data, text.length, 1));
}

static void
test_compression (void)
{
  g_autoptr (GString) gzip = g_string_new (NULL);
  g_autoptr (GString) zstd = g_string_new (NULL);
  g_autoptr (GString) both = g_string_new (NULL);

  append_gzip (gzip, TF_TEXT ("a 1\nb"));
  append_gzip (gzip, TF_TEXT (";c 2\n"));
  append_zstd (zstd, TF_TEXT ("a 1\nb"));
  append_zstd (zstd, TF_TEXT (";c 2\n"));
  append_zstd (both, AS_TEXT (gzip));

  assert_fold_text (AS_TEXT (gzip), "", "a 1\nb;c 2\n");
  assert_fold_text (AS_TEXT (zstd), "", "a 1\nb;c 2\n");
  assert_fold_text (AS_TEXT (both), "", "a 1\nb;c 2\n");
}

static void
test_cut_compression_drops_the_last_line (void)
{
  g_autoptr (GString) gzip = g_string_new (NULL);

  append_gzip (gzip, TF_TEXT ("a 1\nb 12"));
  assert_fold_text (
      tf_text_drop (AS_TEXT (gzip), 3), "",
      "a 1\n! input: the file is cut off; the unfinished record and anything after it were skipped\n");
  assert_fold_text (((TfText){ gzip->str, 5 }), "", "error: input: the file is cut off");
}

static void
test_wrong_checksum_keeps_the_lines (void)
{
  g_autoptr (GString) gzip = g_string_new (NULL);

  append_gzip (gzip, TF_TEXT ("a 1\nb 2\n"));
  gzip->str[gzip->len - 8] ^= 1;
  assert_fold_text (
      AS_TEXT (gzip), "",
      "a 1\nb 2\n! input: the compressed data is damaged (incorrect data check); the unfinished record and anything after it were skipped\n");
}

/* The characters straddle the ends of the buffers, whatever their sizes. */
static void
test_long_utf16 (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *wide = NULL;
  gsize length;

  for (int i = 0; i < 100000; i++)
    g_string_append (text, "🔥;é中 1\n");
  wide = g_convert (text->str, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  assert_fold_text (((TfText){ wide, length }), "", "🔥;é中 100000\n");
  assert_fold_text (
      ((TfText){ wide, length - 1 }), "",
      "🔥;é中 99999\n! input: the file is cut off; the unfinished record and anything after it were skipped\n");
}

static void
test_encodings (void)
{
  assert_fold ("a;b 1\ra;c 2\r", "", "a;b 1\na;c 2\n");
  assert_fold_text (TF_TEXT ("\xef\xbb\xbfm 1\n"), "", "m 1\n");
  assert_fold_text (TF_TEXT ("\xff\xfe\x3d\xd8\x25\xdd \0001\0\r\0\n\0"), "", "🔥 1\n");
  assert_fold_text (TF_TEXT ("\xfe\xff\0m\xd8\x3d\0n\0 \0001"), "", "m\uFFFDn 1\n");
}

static void
test_folder (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *loop = g_build_filename (folder, "b", "loop", NULL);
  g_autofree char *pipe = g_build_filename (folder, "pipe", NULL);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_autoptr (TfRecording) recording = NULL;
  g_auto (TfWarnings) warnings = { 0 };

  g_free (write_file (folder, "b/1", TF_TEXT ("x 1\n")));
  g_free (write_file (folder, "b.2", TF_TEXT ("x 0.5\n")));
  g_free (write_file (folder, "c", TF_TEXT ("p 1 1.000000: 7 cycles:\n\t1 x (/m)\n")));
  g_free (write_file (folder, "notes", TF_TEXT ("Some words.\n")));
  g_assert_no_errno (symlink ("..", loop));
  g_assert_no_errno (mkfifo (pipe, 0600));

  g_ptr_array_add (inputs, tf_input_new_for_path (folder));
  recording = tf_load (inputs, &(TfReadSettings){ 0 }, NULL, &warnings, NULL, NULL);

  g_assert_cmpuint (recording->files.length, ==, 3);
  g_assert_true (g_str_has_suffix (recording->files.items[0].name, "/b.2"));
  g_assert_cmpstr (recording->metrics.items[recording->default_metric].name, ==, "samples");
  g_assert_cmpint (recording->metrics.items[recording->default_metric].total, ==, 25);
  g_assert_cmpuint (recording->warnings.count, ==, 1);
  g_assert_true (g_str_has_suffix (recording->warnings.messages->pdata[0],
                                   "skipped 2 files that are not profiles"));
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "f", TF_TEXT ("x 1\n"));
  g_auto (TfWarnings) warnings = { 0 };
  g_autoptr (GError) error = NULL;

  g_ptr_array_add (inputs, tf_input_new_for_path (path));
  g_cancellable_cancel (cancellable);
  g_assert_null (tf_load (inputs, &(TfReadSettings){ 0 }, NULL, &warnings, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/load/compression", test_compression);
  g_test_add_func ("/load/cut-compression-drops-the-last-line",
                   test_cut_compression_drops_the_last_line);
  g_test_add_func ("/load/wrong-checksum-keeps-the-lines", test_wrong_checksum_keeps_the_lines);
  g_test_add_func ("/load/long-utf16", test_long_utf16);
  g_test_add_func ("/load/encodings", test_encodings);
  g_test_add_func ("/load/folder", test_folder);
  g_test_add_func ("/load/cancel", test_cancel);
  return g_test_run ();
}
