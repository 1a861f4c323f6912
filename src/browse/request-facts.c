#include "browse/request-facts.h"

#define MICROSECOND_DIGITS 6

TfTraceSpans
tf_request_get_spans (const TfProfile *profile, uint32_t request)
{
  const TfRequest *found = &profile->recording->requests.items[request];
  const TfTraceInput *input = tf_profile_get_trace_input (profile, found);
  const uint32_t *starts =
      &input->by_trace.starts[tf_profile_get_root_span (profile, found)->trace];

  return (TfTraceSpans){ .input = input->recording,
                         .indices = input->by_trace.spans + starts[0],
                         .length = starts[1] - starts[0] };
}

uint32_t
tf_request_count_errors (const TfProfile *profile, uint32_t request)
{
  TfTraceSpans spans = tf_request_get_spans (profile, request);
  uint32_t count = 0;

  for (size_t i = 0; i < spans.length; i++)
    if (spans.input->spans.items[spans.indices[i]].status == TF_STATUS_ERROR)
      count++;
  return count;
}

int64_t
tf_request_get_start (const TfProfile *profile, uint32_t request)
{
  return tf_profile_get_root_span (profile, &profile->recording->requests.items[request])->start;
}

const TfFunction *
tf_request_get_endpoint (const TfProfile *profile, uint32_t request)
{
  return tf_functions_get (&profile->endpoints.names, profile->endpoints.of_request.items[request]);
}

char *
tf_request_get_selector (const TfProfile *profile, uint32_t request)
{
  const TfRequest *requests = profile->recording->requests.items;
  bool is_ambiguous = requests[request].id[0] == '#';

  for (size_t i = 0; i < profile->recording->requests.length && !is_ambiguous; i++)
    is_ambiguous = i != request && g_str_equal (requests[i].id, requests[request].id);
  return is_ambiguous ? g_strdup_printf ("#%u", request + 1) : g_strdup (requests[request].id);
}

/* Every time of a span lies within the years that a GDateTime can hold. */
static GDateTime *
make_moment (int64_t microseconds)
{
  g_autoptr (GDateTime) epoch = g_date_time_new_from_unix_utc (0);
  g_autoptr (GDateTime) moment = g_date_time_add (epoch, CLAMP (microseconds, -TF_MAX_SPAN_TIME,
                                                                TF_MAX_SPAN_TIME));

  return g_date_time_to_local (moment);
}

char *
tf_format_time_of_day (int64_t microseconds, int decimals)
{
  g_autoptr (GDateTime) moment = make_moment (microseconds);
  char *text = g_date_time_format (moment, decimals > 0 ? "%T.%f" : "%T");

  if (decimals > 0)
    text[strlen (text) - (size_t) (MICROSECOND_DIGITS - MIN (decimals, MICROSECOND_DIGITS))] = '\0';
  return text;
}

char *
tf_format_moment (int64_t microseconds)
{
  g_autoptr (GDateTime) moment = make_moment (microseconds);

  return g_date_time_format (moment, "%F %T.%f %Z");
}
