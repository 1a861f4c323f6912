#include "command.h"

#include "base/shell.h"
#include "diagnosis/describe-findings.h"
#include "requests/operations.h"
#include "traces-json.h"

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

static const char *
get_trace_id (const TfDiagnosis *diagnosis, uint32_t request)
{
  return diagnosis->view->recording->requests.items[request].id;
}

static void
add_options_json (cJSON *array, const TfOptions *options)
{
  for (TfOption option = 0; option < TF_N_OPTIONS; option++)
    for (const char *const *value = tf_options_get_all (options, option); *value != NULL; value++)
      {
        g_autofree char *name = g_strconcat ("--", tf_option_get_info (option)->name, NULL);

        cJSON_AddItemToArray (array, cJSON_CreateString (name));
        if (tf_option_get_info (option)->argument != NULL)
          cJSON_AddItemToArray (array, cJSON_CreateString (*value));
      }
}

static void
add_cause_json (cJSON *json, const TfFinding *finding)
{
  g_autofree char *summary = tf_describe_finding (finding);
  cJSON *link;

  tf_json_add_operation (json, finding->operation);
  cJSON_ReplaceItemInObject (json, "service", cJSON_CreateString (finding->service));
  cJSON_AddStringToObject (json, "mechanism", tf_mechanism_get_name (finding->mechanism));
  cJSON_AddStringToObject (json, "summary", summary);
  if (finding->held_up_by != NULL)
    cJSON_AddStringToObject (json, "held_up_by", tf_function_get_operation (finding->held_up_by));
  else
    cJSON_AddNullToObject (json, "held_up_by");
  if (finding->mechanism != TF_MECHANISM_LINK)
    {
      cJSON_AddNullToObject (json, "link");
      return;
    }
  link = cJSON_AddObjectToObject (json, "link");
  cJSON_AddStringToObject (link, "from", finding->caller);
  cJSON_AddStringToObject (link, "to", finding->operation->module.data);
}

static void
add_finding_json (cJSON *json, const TfDiagnosis *diagnosis, const TfFinding *finding)
{
  const TfFunctions *names = &diagnosis->view->profile->endpoints.names;
  cJSON *member;

  add_cause_json (json, finding);
  member = cJSON_AddArrayToObject (json, "endpoints");
  for (size_t i = 0; i < finding->endpoints.length; i++)
    tf_json_add_operation (tf_json_append_object (member),
                           tf_functions_get (names, finding->endpoints.items[i]));
  cJSON_AddNumberToObject (json, "slow", (double) finding->n_slow);
  tf_json_add_rounded (json, "added", finding->added, 0);

  member = cJSON_AddObjectToObject (json, "calls");
  tf_json_add_rounded (member, "base", finding->usual.n_calls, 2);
  tf_json_add_rounded (member, "other", finding->slow.n_calls, 2);
  member = cJSON_AddObjectToObject (json, "time");
  tf_json_add_rounded (member, "base", finding->usual.time, 0);
  tf_json_add_rounded (member, "other", finding->slow.time, 0);
  tf_json_add_attributes (json, &finding->attributes);

  if (finding->onset.time != TF_NO_TIME)
    {
      g_autofree char *digits = g_strdup_printf ("%" G_GINT64_FORMAT, finding->onset.time);

      cJSON_AddRawToObject (json, "since", digits);
    }
  else
    cJSON_AddNullToObject (json, "since");
  member = cJSON_AddObjectToObject (json, "p99");
  tf_json_add_rounded (member, "now", finding->p99, 0);
  tf_json_add_rounded (member, "without", finding->p99_without, 0);

  member = cJSON_AddArrayToObject (json, "examples");
  for (size_t i = 0; i < finding->examples.length; i++)
    cJSON_AddItemToArray (member, cJSON_CreateString (
                                      get_trace_id (diagnosis, finding->examples.items[i])));
  add_options_json (cJSON_AddArrayToObject (json, "options"), finding->options);
}

static void
add_tail_json (cJSON *json, const TfDiagnosis *diagnosis, const TfOrdinaryTail *tail)
{
  cJSON *parts;

  tf_json_add_operation (json, tf_functions_get (&diagnosis->view->profile->endpoints.names,
                                                 tail->endpoint));
  tf_json_add_rounded (json, "ratio", tail->ratio, 2);
  parts = cJSON_AddArrayToObject (json, "parts");
  for (size_t i = 0; i < tail->n_shares; i++)
    {
      cJSON *part = tf_json_append_object (parts);

      tf_json_add_operation (part, tail->shares[i].operation);
      tf_json_add_rounded (part, "added", tail->shares[i].added, 0);
      tf_json_add_rounded (part, "share", tail->shares[i].share, 3);
    }
}

static void
print_json (const TfDiagnosis *diagnosis)
{
  g_autoptr (cJSON) json = cJSON_CreateObject ();
  cJSON *array;

  cJSON_AddStringToObject (json, "verdict", tf_verdict_get_name (diagnosis->verdict));
  array = cJSON_AddArrayToObject (json, "findings");
  for (size_t i = 0; i < diagnosis->findings.length; i++)
    add_finding_json (tf_json_append_object (array), diagnosis, &diagnosis->findings.items[i]);
  array = cJSON_AddArrayToObject (json, "services");
  for (guint i = 0; i < diagnosis->suspects->len; i++)
    cJSON_AddItemToArray (array, cJSON_CreateString (diagnosis->suspects->pdata[i]));
  tf_json_add_endpoints (json, &diagnosis->endpoints);

  array = cJSON_AddArrayToObject (json, "tails");
  for (size_t i = 0; i < diagnosis->tails.length; i++)
    add_tail_json (tf_json_append_object (array), diagnosis, &diagnosis->tails.items[i]);
  array = cJSON_AddArrayToObject (json, "streams");
  for (size_t i = 0; i < diagnosis->streams.length; i++)
    tf_json_add_operation (tf_json_append_object (array),
                           tf_functions_get (&diagnosis->view->profile->endpoints.names,
                                             diagnosis->streams.items[i]));
  cJSON_AddNumberToObject (json, "unjudged", (double) diagnosis->n_unjudged);
  tf_json_print (json);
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
  print_line (indentation, tf_describe_impact (diagnosis, finding));
  print_line (indentation, tf_describe_attributes (&finding->attributes, finding->n_slow));
  print_line (indentation, tf_describe_onset (diagnosis, finding));
  /* Translators: %s is the id of a trace. */
  print_line (indentation, g_strdup_printf (_ ("Example trace: %s"),
                                            get_trace_id (diagnosis, finding->examples.items[0])));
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
    print_json (diagnosis);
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
