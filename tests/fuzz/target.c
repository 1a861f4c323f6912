/* The targets of libFuzzer. TAILFIRE_FUZZ names one: a format, "any" to have it found from the
 * content, "options", "receiver" or "saved-view". Whatever is read also goes through the views,
 * where a reader's wrong id would show. */

#include "target.h"

#include "analysis/circumstances.h"
#include "analysis/templates.h"
#include "diagnosis/diagnosis.h"
#include "export/export.h"
#include "gui/model/view-file.h"
#include "import/format-table.h"
#include "import/load.h"
#include "receive/batch.h"
#include "remote/traceql.h"

#include <signal.h>

/* The folded text of a deep tree is quadratic by nature. */
#define MAX_EXPORTED_NODES 500

/* A few bytes can ask for ten million slices, which is allowed but slow. */
#define MIN_SLICE_NANOSECONDS 1000000
#define MAX_SLICED_NANOSECONDS 1e12

static TfRecording *
load (TfText text, const TfFormat *format)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text.data, text.length);
  g_autoptr (GPtrArray) inputs = tf_input_array_new ();
  g_auto (TfWarnings) warnings = { 0 };
  TfReadSettings settings = { format, .n_threads = 1, .chunk_size = text.length % 2 == 0 ? 0 : 97,
                              .symbol_paths = { "/nonexistent", (const char *const[]){ NULL } } };

  g_ptr_array_add (inputs, tf_input_new_for_bytes ("input", bytes));
  return tf_load (inputs, &settings, NULL, &warnings, NULL, NULL);
}

static void
look_at (TfRecording *recording, const TfOptions *options, size_t variant)
{
  static const TfExporter *const exporters[] = { &tf_exporter_folded, &tf_exporter_speedscope,
                                                 &tf_exporter_callgrind, &tf_exporter_svg };
  g_autoptr (TfView) view = tf_view_new (recording, NULL, options, NULL, NULL, NULL);
  g_autoptr (TfTemplates) templates = NULL;
  g_autoptr (TfDiagnosis) diagnosis = NULL;
  g_autoptr (TfScene) scene = NULL;

  if (view == NULL || view->why_empty != NULL)
    return;
  scene = tf_scene_new (view,
                        (TfSceneSettings){ .wants_activity = true,
                                           .wants_timeline = !view->shape->is_inverted },
                        NULL, NULL, NULL);
  templates = tf_templates_new (view);
  diagnosis = tf_diagnosis_new (view, NULL, NULL);
  g_assert (diagnosis == NULL || tf_diagnosis_get_asked_view (diagnosis) == view);
  if (scene != NULL && scene->explanation != NULL)
    tf_circumstances_free (tf_circumstances_new (view, scene->explanation, NULL));
  if (tf_tree_get_size (view->shape->tree) <= MAX_EXPORTED_NODES)
    g_bytes_unref (tf_export_to_bytes (exporters[variant % G_N_ELEMENTS (exporters)], view,
                                       &(TfExportSettings){ "", TF_DEFAULT_PICTURE_WIDTH }, NULL));
  g_assert (templates->total >= 0 && (scene == NULL || scene->view == view));
}

static void
try_profile (TfText text, const TfFormat *format)
{
  g_autoptr (TfRecording) recording = load (text, format);
  g_autoptr (TfOptions) options = tf_options_new ();

  if (recording != NULL && recording->spans.length == 0 &&
      (double) recording->end_time - (double) recording->start_time > MAX_SLICED_NANOSECONDS)
    tf_options_add (options, TF_OPTION_UNIT, "file", NULL);
  if (recording != NULL && recording->has_thread_states)
    {
      tf_options_add (options, TF_OPTION_METRIC, TF_METRIC_WALL, NULL);
      tf_options_add (options, TF_OPTION_WAKERS, "", NULL);
    }
  if (recording != NULL)
    look_at (recording, options, text.length / 2);
}

static TfRecording *
load_sample (const char *name)
{
  g_autofree char *path = g_build_filename (TF_SAMPLES, name, NULL);
  g_autofree char *text = NULL;
  gsize length = 0;

  g_file_get_contents (path, &text, &length, NULL);
  return load ((TfText){ text, length }, NULL);
}

/* Each line is an argument. */
static void
try_options (TfText text)
{
  static const char *const names[] = { "perf-script", "jaeger", "trace-event" };
  static TfRecording *recordings[G_N_ELEMENTS (names)];
  g_autofree char *lines = g_strdup_printf ("tailfire\n%.*s", (int) text.length, text.data);
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (TfOptions) options = tf_options_new ();
  g_auto (GStrv) words = g_strsplit (lines, "\n", -1);
  g_auto (TfTraceSearch) search = { 0 };
  TfUnitRule rule;

  if (words[1] != NULL && tf_trace_search_parse (&search, words[1], NULL))
    {
      g_autofree char *address = tf_trace_search_format (&search);
      g_autofree char *traceql = tf_traceql_new (search.service, search.operation, &search.filters);

      g_assert (g_uri_is_valid (address, TF_ADDRESS_FLAGS, NULL) && traceql[0] == '{');
    }

  g_option_context_set_help_enabled (context, FALSE);
  tf_options_add_to_context (options, context);
  if (!g_option_context_parse_strv (context, &words, NULL))
    return;

  if (tf_options_has (options, TF_OPTION_UNIT, NULL) &&
      tf_unit_rule_parse (tf_options_get (options, TF_OPTION_UNIT), &rule, NULL) &&
      rule.kind == TF_UNIT_SLICE && rule.slice_length < MIN_SLICE_NANOSECONDS)
    return;

  /* The programs load the base that an option names. */
  tf_options_remove (options, TF_OPTION_BASE_INPUT, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      if (recordings[i] == NULL)
        recordings[i] = load_sample (names[i]);
      look_at (recordings[i], options, text.length);
    }
}

/* What the receiver acknowledges is one line, and all of its spans can be read back. */
static void
try_request (TfText body)
{
  TfRequestHead head = {
    .has_traces = true,
    .is_json = !tf_text_has_prefix (body, TF_TEXT ("\n")),
    .is_packed = tf_is_packed (body),
  };
  g_auto (TfBatch) batch = { 0 };
  g_autoptr (TfRecording) recording = NULL;

  if (!tf_batch_read (&batch, head, body, NULL) || batch.n_spans == 0)
    return;
  g_assert (strchr (batch.line->str, '\n') == batch.line->str + batch.line->len - 1);
  recording = load ((TfText){ batch.line->str, batch.line->len }, NULL);
  g_assert (recording != NULL && recording->spans.length == batch.n_spans);
}

/* A view that opens is written in a form that opens as the same view. */
static void
try_saved_view (TfText text)
{
  g_autoptr (TfSavedView) view = tf_saved_view_parse (text, "/views", NULL);
  g_autoptr (TfSavedView) again = NULL;
  g_autofree char *written = NULL;

  if (view == NULL)
    return;
  g_strfreev (tf_saved_view_list_addresses (view));
  written = tf_saved_view_to_text (view, "/views");
  again = tf_saved_view_parse (tf_text (written), "/views", NULL);
  g_assert (again != NULL && tf_options_equal (view->options, again->options, TF_STAGE_ALL) &&
            tf_search_terms_equal (view->search, again->search));
}

void
fuzz (const char *target, TfText text)
{
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  if (g_str_equal (target, "options"))
    try_options (text);
  else if (g_str_equal (target, "receiver"))
    try_request (text);
  else if (g_str_equal (target, "saved-view"))
    try_saved_view (text);
  else
    try_profile (text, tf_format_find (target));
}

/* GLib traps at a fatal message, but libFuzzer keeps the input only of an abort. */
static void
on_trap (int number)
{
  abort ();
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  signal (SIGTRAP, on_trap);
  fuzz (g_getenv ("TAILFIRE_FUZZ"), (TfText){ (const char *) data, size });
  return 0;
}
