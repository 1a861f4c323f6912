#include "command.h"

#include "base/shell.h"
#include "diagnosis-json.h"
#include "diagnosis/describe-findings.h"

/* With nothing unusual, the text tells of the tails of this many endpoints. */
#define MAX_TAILS 3

static gboolean wants_json;
static const TfCommandLine *command_line;

static const GOptionEntry entries[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print JSON") },
  G_OPTION_ENTRY_NULL,
};

static bool
prepare (TfCommandLine *call, GError **error)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    if ((tf_option_get_info (option)->stage & TF_STAGE_BAND) != 0 &&
        tf_options_has (call->options, option, NULL))
      return tf_fail (
          error, TF_ERROR_USAGE,
          _ ("--%s: diagnose chooses the slow requests itself; explain compares bands of your choice"),
          tf_option_get_info (option)->name);
  command_line = call;
  return true;
}

/* Frees @text, which may be NULL. */
static void
print_line (const char *indentation, char *text)
{
  if (text != NULL)
    printf ("%s%s\n", indentation, text);
  g_free (text);
}

static char *
make_command (const TfFinding *finding)
{
  g_autoptr (TfOptions) options = tf_options_copy (finding->options);
  GString *command = g_string_new ("tailfire");

  tf_options_replace (options, command_line->options, TF_STAGE_INPUT);
  for (const char *const *base = tf_options_get_all (command_line->options, TF_OPTION_BASE_INPUT);
       *base != NULL; base++)
    tf_options_add (options, TF_OPTION_BASE_INPUT, *base, NULL);
  tf_options_append_to_command (options, command);
  for (guint i = 0; i < command_line->inputs->len; i++)
    tf_shell_append_input (command, command_line->inputs->pdata[i]);
  return g_string_free (command, FALSE);
}

static void
print_finding (const TfDiagnosis *diagnosis, size_t index)
{
  const TfFinding *finding = &diagnosis->findings.items[index];
  g_autofree char *number = g_strdup_printf ("\n%2zu. ", index + 1);
  g_autofree char *command = make_command (finding);
  const char *indentation = "    ";

  print_line (number, tf_describe_finding (finding));
  print_line (indentation, tf_describe_code (finding));
  print_line (indentation, tf_describe_impact (diagnosis, finding));
  print_line (indentation, tf_describe_attributes (&finding->attributes, finding->n_slow));
  print_line (indentation, tf_describe_onset (diagnosis, finding));
  /* Translators: %s is the id of a trace, or the seconds that a call lasts from and to. */
  print_line (indentation,
              g_strdup_printf (diagnosis->calls != NULL ? _ ("Example call: %s")
                                                        : _ ("Example trace: %s"),
                               tf_diagnosis_get_trace_id (diagnosis, finding->examples.items[0])));
  /* Translators: %s is a command. */
  print_line (indentation, g_strdup_printf (_ ("To see it: %s"), command));
}

static void
print_text (const TfDiagnosis *diagnosis)
{
  g_autofree char *verdict = tf_describe_verdict (diagnosis);
  g_autofree char *grounds = tf_describe_grounds (diagnosis);

  /* Translators: a verdict such as “Nothing unusual”, and a sentence. */
  printf (C_ ("verdict", "%s. %s\n"), verdict, grounds);
  for (size_t i = 0; i < diagnosis->findings.length; i++)
    print_finding (diagnosis, i);
  for (size_t i = 0;
       i < MIN (diagnosis->tails.length, MAX_TAILS) && diagnosis->findings.length == 0; i++)
    print_line ("\n", tf_describe_ordinary_tail (diagnosis, &diagnosis->tails.items[i]));
  print_line ("\n", tf_describe_omissions (diagnosis));
}

static bool
run (TfView *view, GError **error)
{
  g_autoptr (TfDiagnosis) diagnosis = tf_diagnosis_new (view, NULL, error);

  if (diagnosis == NULL)
    return false;
  if (wants_json)
    tf_diagnosis_print_json (diagnosis);
  else
    print_text (diagnosis);
  return true;
}

const TfCommand tf_command_diagnose = {
  .name = "diagnose",
  .summary = N_ ("Name what makes requests slow, and for whom, or say that nothing does"),
  .entries = entries,
  .purpose = TF_PURPOSE_DIAGNOSE,
  .prepare = prepare,
  .run = run,
};
