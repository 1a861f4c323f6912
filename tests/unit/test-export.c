#include "helpers.h"

#include "export/export.h"

static const char *const filters[] = { "",
                                       "--invert",
                                       "--hide '^(run|emit)' --collapse-recursion",
                                       "--focus parse --max-depth 3",
                                       "--min-percent 2",
                                       "--strip-templates --group thread" };

static GString *
generate (uint32_t seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  return seed % 2 == 0 ? generate_folded (random, 300) : generate_perf_script (random, 150);
}

static GBytes *export(const TfExporter *exporter, TfText input, const char *arguments)
{
  g_autoptr (TfView) view = view_text (input, arguments);
  TfExportSettings settings = tf_export_get_defaults (view);

  return tf_export_to_bytes (exporter, view, &settings, NULL);
}

static char *
fold_bytes (GBytes *bytes, const char *arguments)
{
  return fold_text ((TfText){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) },
                    arguments);
}

static void
test_import_gives_back_what_was_exported (void)
{
  const TfExporter *const exporters[] = { &tf_exporter_folded, &tf_exporter_pprof,
                                          &tf_exporter_speedscope };

  for (uint32_t seed = 0; seed < 12; seed++)
    {
      g_autoptr (GString) input = generate (seed);
      const char *filter = filters[seed / 2];
      g_autoptr (TfView) view = view_text (AS_TEXT (input), filter);

      tf_warnings_clear (&view->warnings);
      view->warnings = (TfWarnings){ 0 };
      for (size_t i = 0; i < G_N_ELEMENTS (exporters); i++)
        {
          g_autoptr (GBytes) bytes = export(exporters[i], AS_TEXT (input), filter);
          g_autoptr (TfView) back = view_text ((TfText){ g_bytes_get_data (bytes, NULL),
                                                         g_bytes_get_size (bytes) },
                                               "--one-column");
          g_autofree char *expected = fold_view (view);

          if (g_str_has_suffix (tf_view_get_metric (back)->name, "_x1000"))
            back->other.weights->scale.denominator = 1000;
          assert_text (fold_view (back), expected);
        }
    }
}

static const char two_events[] =
    "a 1/1 1.0: 3 cycles:\n\t1 f (/m)\n\t1 main (/m)\n\nb 1/2 1.1: 5 faults:\n\t1 main (/m)\n\nb 1/2 1.25: 4 cycles:\n\t1 f (/m)\n\t1 f (/m)\n\t1 main (/m)\n\n"
    "b 1/2 1.26: 7 faults:\n\t1 main (/m)\n";

static void
test_pprof_keeps_metrics_and_threads (void)
{
  g_autoptr (GBytes) bytes = export(&tf_exporter_pprof, tf_text (two_events), "");

  assert_text (fold_bytes (bytes, "--group process --group thread"),
               "a;a (1);main;f 3\na;b (2);main;f;f 4\n");
  assert_text (fold_bytes (bytes, "--metric faults"), "main 12\n");
}

static void
test_callgrind (void)
{
  g_autoptr (GBytes) bytes = export(&tf_exporter_callgrind, tf_text (two_events), "--only '#3'");

  g_assert_cmpstr (
      strstr (g_bytes_get_data (bytes, NULL), "events"), ==,
      "events: cycles faults samples\nsummary: 4 7 1\n\n"
      "ob=(1) /m\nfl=(1) [/m]\nfn=(1) main\n0 0 7 0\ncob=(1)\ncfi=(1)\ncfn=(2) f\ncalls=1 0\n0 4 0 1\n\n"
      "ob=(1)\nfl=(1)\nfn=(2)\n0 0 0 0\ncob=(1)\ncfi=(1)\ncfn=(3) f'2\ncalls=1 0\n0 4 0 1\n\n"
      "ob=(1)\nfl=(1)\nfn=(3)\n0 4 0 1\n");
}

static void
test_lines_survive_a_shape (void)
{
  g_autofree char *json = make_json (
      "{'shared':{'frames':[{'name':'a','file':'a.c','line':3},{'name':'x'},{'name':'b','file':'b.c','line':9}]},'profiles':[{'samples':[[0,1,2]],'weights':[0.5]}]}");
  g_autoptr (GBytes) bytes = export(&tf_exporter_callgrind, tf_text (json), "--hide x");

  g_assert_nonnull (strstr (g_bytes_get_data (bytes, NULL), "events: weight_x1000 samples\n"));
  g_assert_nonnull (
      strstr (g_bytes_get_data (bytes, NULL),
              "cfi=(2) b.c\ncfn=(2) b\ncalls=1 0\n3 500 1\n\nob=(2)\nfl=(2)\nfn=(2)\n9 500 1\n"));
}

static void
test_damaged_pprof (void)
{
  static const char profile[] = "\x0a\x02\x08\x01"
                                "\x12\x04\x08\x07\x10\x02"
                                "\x12\x0b\x10\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"
                                "\x12\x04\x10\x01\x10\x01"
                                "\x32\x00\x32\x01n\x32\x09x";

  assert_fold_text (
      ((TfText){ profile, sizeof profile - 1 }), "",
      "[unknown] 2\n! input: the file is cut off; read all that is whole, up to byte 34\n! input: skipped 1 damaged sample, at byte 25\n! input: skipped 1 negative value; to see a difference, compare the two profiles\n");
  assert_fold_text (
      ((TfText){ profile, 12 }), "",
      "error: input: the file is cut off before its names; a Go profile is whole only when profiling has stopped");
}

static void
test_a_cancelled_export_leaves_the_file (void)
{
  g_auto (Scratch) folder = scratch_new ();
  g_autofree char *path = write_file (folder, "old.folded", TF_TEXT ("old"));
  g_autoptr (TfView) view = view_text (TF_TEXT ("a 1\n"), "");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *content = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (tf_export_to_file (&tf_exporter_folded, path, view, &(TfExportSettings){ 0 },
                                     cancellable, NULL));
  g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
  g_assert_cmpstr (content, ==, "old");
}

static char *
make_hostile_word (GRand *random)
{
  static const char *const pieces[] = { "a",  "'", "\"",   " ", "$(echo x)", "`", "\\", "\n", "*",
                                        "--", "é", "\xff", "!", "~",         "=", ";",  "#" };
  GString *word = g_string_new (NULL);

  for (int i = g_rand_int_range (random, 0, 6); i > 0; i--)
    g_string_append (word, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (word, FALSE);
}

static TfOptions *
make_options (GRand *random)
{
  static const char *const values[] = { "",       "1",    "0.5-2",     "P90-100",
                                        "thread", "mean", "slice:1ms", "folded" };
  TfOptions *options = tf_options_new ();

  for (int i = 0; i < 60; i++)
    {
      TfOption option = (TfOption) g_rand_int_range (random, 0, TF_N_OPTIONS);
      g_autofree char *word =
          g_rand_boolean (random)
              ? make_hostile_word (random)
              : g_strdup (values[g_rand_int_range (random, 0, G_N_ELEMENTS (values))]);

      tf_options_add (options, option, tf_option_get_info (option)->argument != NULL ? word : "",
                      NULL);
    }
  return options;
}

static void
test_a_shell_gives_back_the_options (void)
{
  for (uint32_t seed = 0; seed < 30; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (TfOptions) options = make_options (random);
      g_autoptr (TfOptions) parsed = tf_options_new ();
      g_autoptr (GOptionContext) context = g_option_context_new (NULL);
      g_autoptr (GString) command = g_string_new ("printf '%s\\1' program");
      g_autofree char *output = NULL;
      g_auto (GStrv) words = NULL;

      tf_options_append_to_command (options, command);
      g_assert_true (tf_text_is_clean (AS_TEXT (command)));
      g_assert_true (
          g_spawn_sync (NULL, (char **) (const char *[]){ "bash", "-c", command->str, NULL }, NULL,
                        G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, NULL, NULL));

      words = g_strsplit (output, "\1", -1);
      tf_options_add_to_context (parsed, context);
      g_assert_true (g_option_context_parse_strv (context, &words, NULL));
      g_assert_true (tf_options_equal (options, parsed, TF_STAGE_ALL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/import-gives-back-what-was-exported",
                   test_import_gives_back_what_was_exported);
  g_test_add_func ("/export/pprof-keeps-metrics-and-threads", test_pprof_keeps_metrics_and_threads);
  g_test_add_func ("/export/callgrind", test_callgrind);
  g_test_add_func ("/export/lines-survive-a-shape", test_lines_survive_a_shape);
  g_test_add_func ("/export/damaged-pprof", test_damaged_pprof);
  g_test_add_func ("/export/a-cancelled-export-leaves-the-file",
                   test_a_cancelled_export_leaves_the_file);
  g_test_add_func ("/export/a-shell-gives-back-the-options", test_a_shell_gives_back_the_options);
  return g_test_run ();
}
