#include "import/formats/jfr/calls.h"

/* Whatever else has a name that starts so is the work of the JVM or of a profiler. */
static bool
is_of_runtime (const char *event)
{
  static const char *const requests[] = { "jdk.MethodTrace", "profiler.Span", NULL };

  return !g_strv_contains (requests, event) &&
         (g_str_has_prefix (event, "jdk.") || g_str_has_prefix (event, "profiler.") ||
          g_str_has_prefix (event, "datadog."));
}

/* Some libraries write an id as a number, and some as its sixteen digits. */
static TfSpanId
read_id (TfJfrOrigins *chunk, TfJfrValue event, const char *field)
{
  TfText text = tf_jfr_origins_get_string (chunk, event, field);

  if (text.length > 0)
    return g_ascii_strtoull (text.data, NULL, 16);
  return (TfSpanId) tf_jfr_get_number (chunk->values, event, field);
}

TfSpanId
tf_jfr_read_span_id (TfJfrOrigins *chunk, TfJfrValue event)
{
  if (tf_jfr_has_field (event, "scopedSpanId"))
    return read_id (chunk, event, "scopedSpanId");
  return tf_jfr_has_field (event, "spanId") ? read_id (chunk, event, "spanId") : TF_INVALID_SPAN_ID;
}

static void
add_attribute (const char *name, TfValue value, void *data)
{
  TfJfrOrigins *chunk = data;

  if (g_str_equal (name, "startTime") || g_str_equal (name, "duration") ||
      (value.type == TF_VALUE_TEXT && value.text.length == 0))
    return;
  value.text = tf_reader_use_name (chunk->reader, value.text);
  tf_attributes_append (&chunk->recording->attributes,
                        tf_reader_use_name (chunk->reader, tf_text (name)), value);
}

static uint32_t
add_function (TfJfrOrigins *chunk, TfJfrValue event)
{
  TfText name = tf_text (tf_jfr_get_type_name (event));

  if (tf_text_equal (name, TF_TEXT ("jdk.MethodTrace")))
    return tf_jfr_origins_add_function (chunk, event);
  return tf_functions_add (&chunk->recording->functions, tf_reader_use_name (chunk->reader, name),
                           TF_TEXT (""));
}

void
tf_jfr_read_call (TfJfrOrigins *chunk, TfJfrValue event)
{
  TfRecording *recording = chunk->recording;
  TfSample origin = { 0 };
  TfTimedCall call = { .stack = TF_ROOT, .parent = TF_NONE };
  int64_t duration;

  if (!tf_jfr_has_field (event, "duration") || !tf_jfr_has_field (event, "eventThread"))
    return;
  duration = tf_jfr_origins_convert_ticks (chunk,
                                           tf_jfr_get_number (chunk->values, event, "duration"));
  if (duration <= 0 || !tf_jfr_origins_read (chunk, event, &origin) || origin.thread == TF_NONE)
    return;

  call.from = origin.time;
  call.to = origin.time + MIN (duration, TF_MAX_TIME - MAX (origin.time, 0));
  call.thread = origin.thread;
  call.function = add_function (chunk, event);
  call.span_id = tf_jfr_read_span_id (chunk, event);
  call.is_of_runtime = is_of_runtime (tf_jfr_get_type_name (event));
  if (tf_jfr_get (chunk->values, event, "stackTrace").type != NULL)
    call.stack = origin.stack;

  tf_jfr_foreach_field (chunk->values, event, add_attribute, chunk);
  call.attributes = tf_attributes_finish_set (&recording->attributes);
  tf_vector_push (&recording->timed_calls, call);
}
