#include "diagnosis-json.h"

#include "diagnosis/describe-code.h"
#include "diagnosis/describe-findings.h"
#include "requests/operations.h"
#include "traces-json.h"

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
add_stack_json (cJSON *json, const TfFunctions *functions, const TfIds *stack, uint32_t function)
{
  cJSON *array = cJSON_AddArrayToObject (json, "stack");

  for (size_t i = 0; i < stack->length; i++)
    cJSON_AddItemToArray (array, cJSON_CreateString (
                                     tf_functions_get (functions, stack->items[i])->name.data));
  if (function != TF_NONE)
    cJSON_AddStringToObject (json, "function", tf_functions_get (functions, function)->name.data);
  else
    cJSON_AddNullToObject (json, "function");
}

static void
add_code_cause_json (cJSON *json, const TfFunctions *functions, const TfCodeCause *cause)
{
  g_autofree char *thread = tf_code_cause_get_waking_thread (functions, cause);
  cJSON *waker;

  add_stack_json (json, functions, &cause->stack, cause->function);
  if (thread == NULL)
    {
      cJSON_AddNullToObject (json, "waker");
      return;
    }
  waker = cJSON_AddObjectToObject (json, "waker");
  cJSON_AddStringToObject (waker, "thread", thread);
  add_stack_json (waker, functions, &cause->waker_stack, cause->waker_function);
}

/* The keys of the first cause are the finding's too. */
static void
add_code_json (cJSON *json, const TfFinding *finding)
{
  static const char *const states[] = {
    [TF_CODE_RUNNING] = "running", [TF_CODE_WAITING] = "waiting", [TF_CODE_RUNNABLE] = "runnable"
  };
  cJSON *array;

  if (finding->code.length > 0)
    add_code_cause_json (json, finding->functions, &finding->code.items[0]);
  else
    {
      cJSON_AddNullToObject (json, "stack");
      cJSON_AddNullToObject (json, "function");
      cJSON_AddNullToObject (json, "waker");
    }

  array = cJSON_AddArrayToObject (json, "code");
  for (size_t i = 0; i < finding->code.length; i++)
    {
      cJSON *item = tf_json_append_object (array);

      cJSON_AddStringToObject (item, "state", states[finding->code.items[i].state]);
      tf_json_add_rounded (item, "added", finding->code.items[i].added, 0);
      add_code_cause_json (item, finding->functions, &finding->code.items[i]);
    }
}

static void
add_finding_json (cJSON *json, const TfDiagnosis *diagnosis, const TfFinding *finding)
{
  const TfFunctions *names = &diagnosis->view->profile->endpoints.names;
  cJSON *member;

  add_cause_json (json, finding);
  add_code_json (json, finding);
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
    cJSON_AddItemToArray (member,
                          cJSON_CreateString (
                              tf_diagnosis_get_trace_id (diagnosis, finding->examples.items[i])));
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

void
tf_diagnosis_print_json (const TfDiagnosis *diagnosis)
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
