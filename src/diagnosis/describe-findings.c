#include "diagnosis/describe-findings.h"

#include "diagnosis/describe-code.h"
#include "model/quantity.h"
#include "requests/operations.h"

#include <math.h>

#define MAX_VALUE_LENGTH 80

/* A smaller fall of P99 than this share is within what the estimate can tell. */
#define MIN_FALL 0.05

static char *
format_time (double microseconds)
{
  return tf_format_duration (microseconds * TF_NANOSECONDS_PER_MICROSECOND);
}

static char *
format_count (size_t count)
{
  return tf_format_number ((double) count);
}

static char *
format_calls (double n_calls)
{
  return tf_format_decimals (n_calls, n_calls < 1.5 || (n_calls < 10 &&
                                                        fabs (n_calls - round (n_calls)) > 0.25)
                                          ? 1
                                          : 0);
}

/* A share that is not quite all or none is not rounded to that. */
static char *
format_share (double share)
{
  g_autofree char *number =
      tf_format_decimals (100 * (share > 0 && share < 1 ? CLAMP (share, 0.001, 0.999) : share),
                          share < 0.01 || share > 0.99 ? 1 : 0);

  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%s%%"), number);
}

static void
append_sentence (GString *text, char *sentence)
{
  if (text->len > 0)
    g_string_append_c (text, ' ');
  g_string_append (text, sentence);
  g_free (sentence);
}

char *
tf_describe_verdict (const TfDiagnosis *diagnosis)
{
  size_t count = diagnosis->findings.length;

  if (diagnosis->verdict == TF_VERDICT_TOO_FEW)
    return g_strdup (_ ("Too few requests to tell"));
  if (diagnosis->verdict == TF_VERDICT_ORDINARY)
    return g_strdup (tf_diagnosis_has_base (diagnosis) ? _ ("Nothing has become slower")
                                                       : _ ("Nothing unusual"));
  return g_strdup_printf (tf_ngettext ("%zu finding", "%zu findings", count), count);
}

static char *
describe_grounds_of_calls (const TfDiagnosis *diagnosis)
{
  g_autofree char *calls = tf_describe_units ((TfUnitRule){ .kind = TF_UNIT_CALL },
                                              diagnosis->n_judged);
  bool has_base = tf_diagnosis_has_base (diagnosis);

  if (diagnosis->verdict == TF_VERDICT_TOO_FEW)
    return g_strdup (has_base ? _ ("It takes 5 calls of one function on each side.")
                              : _ ("It takes 20 calls of one function."));

  /* Translators: in each of these, %s is a count such as “2,000 calls”. */
  if (has_base)
    return g_strdup_printf (_ ("Each of %s was compared with its like in the base."), calls);
  return g_strdup_printf (diagnosis->verdict == TF_VERDICT_FOUND
                              ? _ ("Each of %s was compared with the others of its kind.")
                              : _ ("Among %s, nothing sets the slowest apart."),
                          calls);
}

char *
tf_describe_grounds (const TfDiagnosis *diagnosis)
{
  g_autofree char *requests = tf_describe_units ((TfUnitRule){ .kind = TF_UNIT_REQUEST },
                                                 diagnosis->n_judged);
  bool has_base = tf_diagnosis_has_base (diagnosis);

  if (diagnosis->calls != NULL)
    return describe_grounds_of_calls (diagnosis);
  if (diagnosis->verdict == TF_VERDICT_TOO_FEW && has_base)
    return g_strdup (_ ("It takes an endpoint with 5 requests on each side."));
  if (diagnosis->verdict == TF_VERDICT_TOO_FEW)
    return g_strdup (_ ("It takes an endpoint with 20 requests."));

  /* Translators: in each of these, %s is a count such as “2,000 requests”. */
  if (diagnosis->verdict == TF_VERDICT_FOUND)
    return g_strdup_printf (has_base
                                ? _ ("Each of %s was compared with its own endpoint in the base.")
                                : _ ("Each of %s was compared with the others of its endpoint."),
                            requests);
  return g_strdup_printf (
      has_base ? _ ("In %s, no call has grown by more than chance or a healthy system’s drift.")
               : _ ("Among %s, no call, attribute, error or moment sets the slowest apart."),
      requests);
}

char *
tf_describe_omissions (const TfDiagnosis *diagnosis)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) streams = g_ptr_array_new ();
  g_autofree char *count = format_count (diagnosis->n_unjudged);
  g_autofree char *list = NULL;

  if (diagnosis->n_unjudged > 0 && diagnosis->verdict != TF_VERDICT_TOO_FEW)
    append_sentence (
        text, g_strdup_printf (
                  tf_ngettext ("%s request was not judged, because its endpoint has too few.",
                               "%s requests were not judged, because their endpoints have too few.",
                               diagnosis->n_unjudged),
                  count));

  for (size_t i = 0; i < diagnosis->streams.length; i++)
    g_ptr_array_add (streams,
                     (void *) tf_describe_endpoint (diagnosis, diagnosis->streams.items[i]));
  list = tf_format_list (streams);
  if (streams->len > 0)
    /* Translators: %s lists endpoints. */
    append_sentence (text,
                     g_strdup_printf (_ ("Connections that stay open were left out: %s."), list));
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

const char *
tf_describe_endpoint (const TfDiagnosis *diagnosis, uint32_t endpoint)
{
  const TfFunction *name = tf_functions_get (&diagnosis->view->profile->endpoints.names, endpoint);

  for (size_t i = 0; i < diagnosis->endpoints.length; i++)
    if (diagnosis->endpoints.items[i].name != name &&
        g_str_equal (tf_function_get_operation (diagnosis->endpoints.items[i].name),
                     tf_function_get_operation (name)))
      return name->name.data;
  return tf_function_get_operation (name);
}

char *
tf_describe_ordinary_tail (const TfDiagnosis *diagnosis, const TfOrdinaryTail *tail)
{
  const char *endpoint = tf_describe_endpoint (diagnosis, tail->endpoint);
  g_autofree char *ratio = tf_format_decimals (tail->ratio, 1);
  g_autoptr (GPtrArray) shares = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  GString *text = g_string_new (NULL);

  if (g_str_equal (ratio, "1"))
    {
      /* Translators: %s is an endpoint, such as “GET /cart”. */
      g_string_printf (text, _ ("The slowest requests of %s take hardly longer than the median."),
                       endpoint);
      return g_string_free (text, FALSE);
    }

  /* Translators: an endpoint such as “GET /cart”, then a factor such as “1.9”. */
  g_string_printf (text,
                   tail->n_slowest > TF_FEWEST_SLOW_REQUESTS
                       ? _ ("The slowest 1%% of %s take %s times the median.")
                       : _ ("The slowest three of %s take %s times the median."),
                   endpoint, ratio);

  for (size_t i = 0; i < tail->n_shares; i++)
    {
      g_autofree char *share = format_share (tail->shares[i].share);

      g_ptr_array_add (shares,
                       g_strdup_printf ("%s (%s)", tail->shares[i].operation->name.data, share));
    }
  list = tf_format_list (shares);
  if (shares->len > 0)
    /* Translators: %s lists operations with their percentages. */
    append_sentence (text, g_strdup_printf (_ ("Their extra time goes to %s."), list));
  return g_string_free (text, FALSE);
}

static char *
describe_more_calls (const TfFinding *finding, const char *operation)
{
  g_autofree char *slow = format_calls (finding->slow.n_calls);
  g_autofree char *usual = format_calls (finding->usual.n_calls);

  if (finding->usual.n_calls >= 0.5)
    /* Translators: an operation, then two numbers. */
    return g_strdup_printf (_ ("%s is called %s times instead of %s"), operation, slow, usual);
  if (finding->slow.n_calls >= 1.5)
    return g_strdup_printf (_ ("%s is called %s times, and usually not at all"), operation, slow);
  return g_strdup_printf (_ ("%s is called, which usual requests do without"), operation);
}

static char *
describe_mechanism (const TfFinding *finding)
{
  const char *operation = tf_function_get_operation (finding->operation);
  g_autofree char *slow = format_time (finding->slow.time);
  g_autofree char *usual = format_time (finding->usual.time);

  switch (finding->mechanism)
    {
    case TF_MECHANISM_MORE_CALLS:
      return describe_more_calls (finding, operation);
    case TF_MECHANISM_SLOWER_CALLS:
      /* Translators: an operation, then two durations. */
      return g_strdup_printf (_ ("%s takes %s instead of %s"), operation, slow, usual);
    case TF_MECHANISM_OWN_TIME:
      /* Translators: an operation, then two durations. */
      return g_strdup_printf (_ ("%s spends %s outside its calls instead of %s"), operation, slow,
                              usual);
    case TF_MECHANISM_LINK:
      if (finding->service == finding->caller)
        /* Translators: an operation with its service, then two durations. */
        return g_strdup_printf (
            _ ("its calls are held up on the way; those to %s lose %s instead of %s"),
            finding->operation->name.data, slow, usual);
      /* Translators: a service, an operation, then two durations. */
      return g_strdup_printf (_ ("calls from %s to %s lose %s on the way instead of %s"),
                              finding->caller, operation, slow, usual);
    case TF_MECHANISM_ERRORS:
      break;
    }
  if (finding->has_retries)
    return g_strdup_printf (_ ("%s fails and is tried again"), operation);
  /* Translators: an operation, then a duration. */
  return g_strdup_printf (_ ("%s fails after %s"), operation, slow);
}

static char *
describe_cause (const TfFinding *finding, size_t index)
{
  return tf_describe_code_cause (finding->functions, &finding->code.items[index],
                                 tf_function_get_operation (finding->operation));
}

/* A cause in the code leads if it accounts for most of the time. */
static bool
leads_with_code (const TfFinding *finding)
{
  return finding->code.length > 0 && 2 * finding->code.items[0].added > finding->added;
}

char *
tf_describe_code (const TfFinding *finding)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (size_t i = leads_with_code (finding) ? 1 : 0; i < finding->code.length; i++)
    {
      g_autofree char *clause = describe_cause (finding, i);

      /* Translators: %s is a clause such as “GET /cart waits 3 ms in lookup”. */
      append_sentence (text,
                       g_strdup_printf (i == 0 ? _ ("Of that, %s.") : _ ("Besides, %s."), clause));
    }
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

char *
tf_describe_finding (const TfFinding *finding)
{
  g_autofree char *mechanism = leads_with_code (finding) ? describe_cause (finding, 0)
                                                         : describe_mechanism (finding);

  /* Translators: a service, and what is wrong in it. */
  return g_strdup_printf (C_ ("finding", "%s: %s"), finding->service, mechanism);
}

static char *
describe_reach (const TfDiagnosis *diagnosis, const TfFinding *finding, const char *endpoint)
{
  g_autofree char *added = format_time (finding->added);
  g_autofree char *n_slow = format_count (finding->n_slow);
  g_autofree char *n_requests = format_count (finding->n_requests);
  size_t n_more = finding->endpoints.length - 1;

  if (n_more == 0 && diagnosis->calls != NULL)
    /* Translators: a duration, two counts, and a function. */
    return g_strdup_printf (_ ("It adds %s to %s of %s calls of %s."), added, n_slow, n_requests,
                            endpoint);
  if (n_more == 0)
    /* Translators: a duration, two counts, and an endpoint such as “GET /cart”. */
    return g_strdup_printf (_ ("It adds %s to %s of %s %s requests."), added, n_slow, n_requests,
                            endpoint);
  /* Translators: a duration, two counts, and an endpoint such as “GET /cart”. */
  return g_strdup_printf (
      tf_ngettext ("It adds %s to %s of %s requests, in %s and %zu other endpoint.",
                   "It adds %s to %s of %s requests, in %s and %zu other endpoints.", n_more),
      added, n_slow, n_requests, endpoint, n_more);
}

static char *
describe_p99 (const TfFinding *finding, const char *endpoint)
{
  g_autofree char *now = format_time (finding->p99);
  g_autofree char *without = format_time (finding->p99_without);
  /* Translators: %s is an endpoint such as “GET /cart”. */
  g_autofree char *subject = finding->endpoints.length > 1
                                 ? g_strdup_printf (_ ("P99 of %s"), endpoint)
                                 : g_strdup ("P99");

  if (finding->p99_without > (1 - MIN_FALL) * finding->p99)
    /* Translators: “P99” or “P99 of …”, then a duration. */
    return g_strdup_printf (_ ("Without it, %s would still be about %s."), subject, now);
  /* Translators: “P99” or “P99 of …”, then two durations. */
  return g_strdup_printf (_ ("Without it, %s would fall from %s to about %s."), subject, now,
                          without);
}

char *
tf_describe_impact (const TfDiagnosis *diagnosis, const TfFinding *finding)
{
  const char *endpoint = tf_describe_endpoint (diagnosis, finding->endpoints.items[0]);
  GString *text = g_string_new (NULL);

  append_sentence (text, describe_reach (diagnosis, finding, endpoint));
  append_sentence (text, describe_p99 (finding, endpoint));
  return g_string_free (text, FALSE);
}

char *
tf_describe_attribute (const TfTellingAttribute *attribute)
{
  TfValue bound = tf_value_from_real (attribute->bound);
  g_autofree char *value = attribute->kind == TF_TEST_VALUE
                               ? tf_text_repair (tf_text (attribute->value))
                               : tf_value_to_text (&bound);
  g_autofree char *shown = g_utf8_substring (value, 0,
                                             MIN (g_utf8_strlen (value, -1), MAX_VALUE_LENGTH));
  static const char *const signs[] = {
    [TF_TEST_VALUE] = "=", [TF_TEST_ABOVE] = ">", [TF_TEST_BELOW] = "<"
  };

  return g_strdup_printf ("%s %s %s%s", attribute->key, signs[attribute->kind], shown,
                          g_str_equal (shown, value) ? "" : "…");
}

static char *
describe_best_attribute (const TfTellingAttribute *attribute, size_t n_slow)
{
  g_autofree char *name = tf_describe_attribute (attribute);
  g_autofree char *count = format_count (n_slow);
  g_autofree char *base = format_share (attribute->base_share);
  g_autofree char *other = format_share (attribute->other_share);

  /* Translators: a count or a percentage, an attribute such as “tenant = acme”, and a percentage.
   */
  if (attribute->other_share == 1 && attribute->base_share == 0)
    return g_strdup_printf (_ ("All %s have %s, and none of the others."), count, name);
  if (attribute->other_share == 1)
    return g_strdup_printf (_ ("All %s have %s, against %s of the others."), count, name, base);
  if (attribute->base_share == 0)
    return g_strdup_printf (_ ("%s of them have %s, and none of the others."), other, name);
  return g_strdup_printf (_ ("%s of them have %s, against %s of the others."), other, name, base);
}

char *
tf_describe_attributes (const TfTellingAttributes *attributes, size_t n_slow)
{
  g_autoptr (GPtrArray) more = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  GString *text;

  if (attributes->length == 0)
    return NULL;

  text = g_string_new (NULL);
  append_sentence (text, describe_best_attribute (&attributes->items[0], n_slow));
  for (size_t i = 1; i < attributes->length; i++)
    g_ptr_array_add (more, tf_describe_attribute (&attributes->items[i]));
  list = tf_format_list (more);
  if (more->len > 0)
    /* Translators: %s lists attributes such as “tenant = acme”. */
    append_sentence (text, g_strdup_printf (_ ("They also stand out by %s."), list));
  return g_string_free (text, FALSE);
}

char *
tf_describe_onset (const TfDiagnosis *diagnosis, const TfFinding *finding)
{
  int64_t start = diagnosis->view->other.selection->extent.start_time /
                  TF_NANOSECONDS_PER_MICROSECOND;
  g_autoptr (GDateTime) moment = NULL;
  g_autofree char *date = NULL;
  g_autofree char *offset = NULL;

  if (finding->held_up_by != NULL)
    /* Translators: an operation, then its service. */
    return g_strdup_printf (
        _ ("These requests ran while %s kept %s busy, so they may be its victims."),
        tf_function_get_operation (finding->held_up_by), finding->service);
  if (finding->onset.time == TF_NO_TIME)
    return NULL;

  moment = g_date_time_new_from_unix_utc (finding->onset.time / G_USEC_PER_SEC);
  date = g_date_time_format (moment, "%F %T UTC");
  offset = format_time ((double) (finding->onset.time - start));
  /* Translators: a date and time, then a duration. */
  return g_strdup_printf (finding->onset.is_burst
                              ? _ ("It comes in bursts, the first at %s, %s into the recording.")
                              : _ ("It began at %s, %s into the recording."),
                          date, offset);
}
