/* Writes a report as one web page, which loads nothing and runs no script but its own. */

#include "analysis/describe-gap.h"
#include "analysis/describe.h"
#include "base/i18n.h"
#include "diagnosis/describe-findings.h"
#include "diagnosis/opening.h"
#include "export/markup.h"
#include "export/report.h"
#include "export/resources.h"
#include "export/svg.h"
#include "model/quantity.h"

#define MAX_TAILS 3
#define MAX_CALLERS 4
#define SHA256_LENGTH 32

/* @text may be NULL, and then nothing is written. @css_class may be empty. */
static void
write_element (FILE *output, const char *tag, const char *css_class, const char *text)
{
  g_autofree char *clean = NULL;

  if (text == NULL || text[0] == '\0')
    return;
  clean = tf_text_repair (tf_text (text));
  if (css_class[0] != '\0')
    fprintf (output, "<%s class=\"%s\">", tag, css_class);
  else
    fprintf (output, "<%s>", tag);
  tf_markup_write_text (output, tf_text (clean));
  fprintf (output, "</%s>\n", tag);
}

/* The same for a @text that it frees. */
static void
take_element (FILE *output, const char *tag, const char *css_class, char *text)
{
  write_element (output, tag, css_class, text);
  g_free (text);
}

static char *
hash_script (GBytes *script)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[SHA256_LENGTH];
  gsize length = sizeof digest;

  g_checksum_update (checksum, g_bytes_get_data (script, NULL), (gssize) g_bytes_get_size (script));
  g_checksum_get_digest (checksum, digest, &length);
  return g_base64_encode (digest, length);
}

static void
write_head (FILE *output, const char *title, GBytes *script)
{
  g_autoptr (GBytes) style = g_resource_lookup_data (tf_export_get_resource (), "/export/page.css",
                                                     G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autofree char *hash = hash_script (script);

  /* Translators: the code of your language, for an exported web page. */
  fprintf (output, "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n", C_ ("language code", "en"));
  fputs ("<meta charset=\"utf-8\">\n", output);
  fputs ("<meta name=\"viewport\" content=\"width=device-width\">\n", output);
  fputs ("<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ", output);
  fprintf (output, "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n", hash);
  write_element (output, "title", "", title[0] != '\0' ? title : "Tailfire");
  fprintf (output, "<style>\n%s</style>\n</head>\n", (const char *) g_bytes_get_data (style, NULL));
}

static void
write_examples (FILE *output, const TfRecording *recording, const TfIds *requests)
{
  fputs ("<p>\n", output);
  write_element (output, "span", "faint",
                 tf_ngettext ("Example trace:", "Example traces:", requests->length));
  for (size_t i = 0; i < requests->length; i++)
    {
      const TfRequest *request = &recording->requests.items[requests->items[i]];
      g_autofree char *duration = tf_format_duration ((double) request->duration *
                                                      TF_NANOSECONDS_PER_MICROSECOND);

      write_element (output, "code", "", request->id);
      take_element (output, "span", "faint",
                    g_strdup_printf ("(%s)%s", duration, i + 1 < requests->length ? "," : ""));
    }
  fputs ("</p>\n", output);
}

static void
write_finding (FILE *output, const TfReport *report, const TfFinding *finding)
{
  bool is_shown = tf_options_have_sides (report->view->options, finding->options);

  fputs (is_shown ? "<article class=\"shown\">\n" : "<article>\n", output);
  take_element (output, "h3", "", tf_describe_finding (finding));
  take_element (output, "p", "", tf_describe_code (finding));
  take_element (output, "p", "", tf_describe_impact (report->diagnosis, finding));
  take_element (output, "p", "", tf_describe_attributes (&finding->attributes, finding->n_slow));
  take_element (output, "p", "", tf_describe_onset (report->diagnosis, finding));
  if (report->diagnosis->calls == NULL)
    write_examples (output, report->diagnosis->view->recording, &finding->examples);
  fputs ("</article>\n", output);
}

static void
write_diagnosis (FILE *output, const TfReport *report)
{
  const TfDiagnosis *diagnosis = report->diagnosis;

  take_element (output, "h1", "", tf_describe_verdict (diagnosis));
  take_element (output, "p", "", tf_describe_grounds (diagnosis));
  take_element (output, "p", "faint", tf_describe_omissions (diagnosis));
  for (size_t i = 0; i < diagnosis->findings.length; i++)
    write_finding (output, report, &diagnosis->findings.items[i]);
  for (size_t i = 0;
       i < MIN (diagnosis->tails.length, MAX_TAILS) && diagnosis->findings.length == 0; i++)
    take_element (output, "p", "",
                  tf_describe_ordinary_tail (diagnosis, &diagnosis->tails.items[i]));
}

static void
write_gap (FILE *output, const TfScene *scene, const char *heading_tag)
{
  const TfView *view = scene->view;
  TfMixChange mix = tf_view_find_mix_change (view);
  g_autofree char *verdict = tf_describe_gap_verdict (view, scene->explanation);

  /* Translators: %s is a verdict such as “4.3% slower”. */
  take_element (output, heading_tag, "", g_strdup_printf (_ ("B against A: %s"), verdict));
  take_element (output, "p", "", tf_describe_gap (view, scene->explanation));
  take_element (output, "p", "faint", tf_describe_side_caveat (view, &view->base));
  take_element (output, "p", "faint", tf_describe_side_caveat (view, &view->other));
  write_element (output, "p", "faint", tf_describe_slices (view));
  if (mix.endpoint != NULL)
    take_element (output, "p", "faint", tf_describe_mix_change (mix));
}

static void
write_causes (FILE *output, const TfScene *scene)
{
  const TfView *view = scene->view;
  const TfExplanation *explanation = scene->explanation;
  g_autoptr (TfCircumstances) circumstances = tf_circumstances_new (view, explanation, NULL);

  fputs ("<ol>\n", output);
  for (size_t i = 0; i < explanation->causes.length; i++)
    {
      const TfCause *cause = &explanation->causes.items[i];

      if (tf_cause_may_be_chance (cause))
        continue;
      fputs ("<li>\n", output);
      write_element (output, "strong", "", tf_describe_cause_name (view, cause));
      take_element (output, "div", "", tf_describe_cause (view, explanation, cause));
      take_element (output, "div", "", tf_describe_calls (circumstances->calls.items[i]));
      take_element (output, "div", "faint", tf_describe_callers (view, cause, MAX_CALLERS));
      fputs ("</li>\n", output);
    }
  fputs ("</ol>\n", output);
  take_element (output, "p", "faint", tf_describe_chance (view, explanation));
}

static void
write_slowest (FILE *output, const TfView *view)
{
  const TfSide *side = &view->other;
  g_auto (TfIds) requests = { 0 };

  for (size_t rank = side->range.end;
       rank-- > side->range.first && requests.length < TF_MAX_EXAMPLES;)
    tf_vector_push (&requests, side->ranking->units[rank].id);
  if (requests.length > 0)
    write_examples (output, view->recording, &requests);
}

static void
write_graphs (FILE *output, const TfReport *report, const TfExportSettings *settings)
{
  g_autofree char *endpoints = g_strjoinv (", ",
                                           (GStrv) report->view->query->other.selection.endpoints);
  TfExportSettings picture = *settings;

  picture.title = endpoints;
  picture.is_side_by_side = true;
  picture.scene.has_no_finding = report->diagnosis != NULL &&
                                 report->diagnosis->verdict == TF_VERDICT_ORDINARY;

  fputs ("<figure>\n", output);
  tf_svg_write_element (output, report->view, &picture);
  fputs ("</figure>\n", output);
}

static void
write_warnings (FILE *output, const TfView *view)
{
  g_auto (GStrv) warnings = tf_warnings_list (&view->warnings);

  if (warnings[0] != NULL)
    write_element (output, "h2", "", _ ("Warnings"));
  for (size_t i = 0; warnings[i] != NULL; i++)
    write_element (output, "p", "", warnings[i]);
}

static void
write_command (FILE *output, const TfOptions *options, const char *inputs)
{
  g_autoptr (GString) command = g_string_new ("tailfire");

  tf_options_append_to_command (options, command);
  g_string_append_printf (command, " %s", inputs);

  write_element (output, "h2", "", _ ("To See It in Tailfire"));
  fputs ("<pre>", output);
  write_element (output, "code", "", command->str);
  fputs ("</pre>\n", output);
}

static void
write_body (FILE *output, const TfReport *report, const TfExportSettings *settings)
{
  g_autoptr (TfScene) scene = tf_scene_new (report->view, settings->scene, NULL, NULL, NULL);
  bool is_comparison = report->view->is_comparison;
  bool has_verdict = report->diagnosis != NULL || is_comparison;

  write_element (output, has_verdict ? "p" : "h1", has_verdict ? "faint" : "", settings->title);
  if (report->diagnosis != NULL)
    write_diagnosis (output, report);
  if (is_comparison)
    write_gap (output, scene, report->diagnosis != NULL ? "h2" : "h1");

  write_graphs (output, report, settings);
  if (is_comparison)
    write_causes (output, scene);
  if (report->diagnosis != NULL && report->diagnosis->calls == NULL)
    write_slowest (output, report->view);

  write_warnings (output, report->view);
  if (settings->input_words != NULL)
    write_command (output, report->view->options, settings->input_words);
  write_element (
      output, "footer", "",
      _ ("Attributes can be private, so this page holds only the attributes, ids and file names that it shows. It loads nothing from the network."));
}

static bool
write_page (FILE *output, TfView *view, const TfExportSettings *settings, GError **error)
{
  g_autoptr (GBytes) script = tf_svg_get_script ();
  g_auto (TfReport) report = { 0 };

  if (!tf_report_fill (&report, view, error))
    return false;

  write_head (output, settings->title, script);
  fputs ("<body>\n", output);
  write_body (output, &report, settings);
  fprintf (output, "<script>%s</script>\n</body>\n</html>\n",
           (const char *) g_bytes_get_data (script, NULL));
  return true;
}

const TfExporter tf_exporter_html = {
  .name = "html",
  .description = N_ ("Report as a Web Page"),
  .endings = { ".html", ".htm" },
  .is_picture = true,
  .write = write_page,
};
