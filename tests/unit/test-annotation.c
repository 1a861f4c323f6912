#include "helpers.h"

#include "analysis/annotation.h"
#include "analysis/listing.h"
#include "symbols/source.h"

#include <sys/stat.h>

/* Each of @frames is a function's letter and a line's digit. */
static void
add_sample (TfRecording *recording, const char *frames, int64_t weight)
{
  TfSample sample = { TF_NO_TIME, weight, TF_ROOT, TF_NONE,
                      tf_recording_add_metric (recording, TF_TEXT ("m"), &tf_unit_count) };

  for (; *frames != '\0'; frames += 2)
    sample.stack =
        tf_tree_add_child (&recording->stacks, sample.stack,
                           tf_recording_add_frame (recording,
                                                   tf_functions_add (&recording->functions,
                                                                     (TfText){ frames, 1 },
                                                                     TF_TEXT ("")),
                                                   (uint32_t) g_ascii_digit_value (frames[1])));
  tf_vector_push (&recording->samples, sample);
}

static char *
annotate (const char *arguments)
{
  g_autoptr (TfRecording) recording = tf_recording_new ();
  g_autoptr (TfOptions) options = parse_options (arguments);
  g_autoptr (TfView) view = NULL;
  g_auto (TfAnnotation) annotation = { 0 };
  GString *text = g_string_new (NULL);

  add_sample (recording, "f7g1", 100);
  add_sample (recording, "f5f5f7g2", 10);
  add_sample (recording, "f5f2", 1);
  add_sample (recording, "h3f0", 1000);
  tf_recording_add_file (recording, (TfInputFile){ .name = "input",
                                                   .format = "test",
                                                   .clock_offset = TF_NO_TIME });
  g_assert_true (tf_recording_seal (recording, NULL));

  view = tf_view_new (recording, NULL, options, NULL, NULL, NULL);
  annotation = tf_annotation_new (view, tf_functions_find (view->shape->functions, TF_TEXT ("f"),
                                                           TF_TEXT ("")));
  for (size_t i = 0; i < annotation.lines.length; i++)
    g_string_append_printf (text, "%u:%d ", annotation.lines.items[i].number,
                            (int) annotation.lines.items[i].weight);
  return g_string_free (text, FALSE);
}

static void
test_lines_count_once (void)
{
  assert_text (annotate (""), "2:1 5:11 7:110 ");
  assert_text (annotate ("--invert"), "2:1 5:11 7:110 ");
  assert_text (annotate ("--focus g"), "5:10 7:110 ");
}

static char *
find_text (const char *name, const char *file, const char *folder)
{
  g_auto (TfSourceFile) source = tf_source_file_find (&(TfFunction){ tf_text (name) }, file,
                                                      folder);

  return g_strdup (source.text);
}

static void
test_finding_files (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *inner = write_file (folder, "lib/a.c", TF_TEXT ("inner"));
  g_autofree char *pipe = g_build_filename (folder, "pipe.c", NULL);

  g_free (write_file (folder, "a.c", TF_TEXT ("outer")));
  g_free (write_file (folder, "src/main/java/a/b/C.java", TF_TEXT ("java")));
  g_assert_cmpint (mkfifo (pipe, 0600), ==, 0);

  assert_text (find_text ("f", inner, NULL), "inner");
  assert_text (find_text ("f", "/build/x/lib/a.c", folder), "inner");
  assert_text (find_text ("f", "/build/x/a.c", folder), "outer");
  assert_text (find_text ("a.b.C$1.run", NULL, folder), "java");
  assert_text (find_text ("a.b.Other.run", "C.java", folder), "java");
  assert_text (find_text ("f", pipe, folder), NULL);
  assert_text (find_text ("f", "/dev/zero", NULL), NULL);
}

static void
test_lines_in_names (void)
{
  static const char stacks[] =
      "run (a.py:1);parse (load.py:3) 5\nrun (a.py:1);parse (load.py:7) 2\nf (x:y) 1\n";
  g_autoptr (TfView) view = view_text (tf_text (stacks), "--merge-lines");
  g_auto (TfAnnotation) lines =
      tf_annotation_new (view,
                         tf_tree_get_key (view->shape->tree,
                                          find_node (view->shape, "run (a.py);parse (load.py)")));
  g_autoptr (TfListing) files = tf_listing_new (view,
                                                (TfListSettings){ .sort_column = TF_COLUMN_SELF,
                                                                  .is_descending = true,
                                                                  .grouping = TF_GROUPING_FILE },
                                                NULL);

  assert_text (fold_view (view), "f (x:y) 1\nrun (a.py);parse (load.py) 7\n");
  g_assert_cmpstr (lines.file, ==, "load.py");
  g_assert_cmpint (tf_annotation_find (&lines, 3)->weight, ==, 5);
  g_assert_cmpint (tf_annotation_find (&lines, 7)->weight, ==, 2);
  g_assert_cmpstr (tf_listing_get_text (files, files->rows.items[0], TF_COLUMN_NAME), ==,
                   "load.py");
  g_assert_cmpfloat (tf_listing_get_amount (files, files->rows.items[0], TF_COLUMN_SELF), ==, 7);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/annotation/lines-count-once", test_lines_count_once);
  g_test_add_func ("/annotation/finding-files", test_finding_files);
  g_test_add_func ("/annotation/lines-in-names", test_lines_in_names);
  return g_test_run ();
}
