#include "import/shared/traces.h"

#include <errno.h>
#include <math.h>

#define SHORT_NAME_SIZE 256
#define MAX_EXACT_INTEGER 0x1p53

TfResource
tf_resource_new (TfRecording *recording, TfText service, TfText host, uint32_t attributes)
{
  return (TfResource){
    .service = service.length > 0 ? service : TF_TEXT ("unknown_service"),
    .host = host.length > 0 ? tf_names_add (&recording->names, host) : TF_NONE,
    .attributes = attributes,
  };
}

TfValue
tf_value_from_json (const cJSON *json, GString *buffer)
{
  if (json == NULL || cJSON_IsNull (json))
    return tf_value_from_text (TF_TEXT (""));
  if (json->valuestring != NULL)
    return tf_value_from_text (tf_text (json->valuestring));
  if (cJSON_IsBool (json))
    return tf_value_from_boolean (cJSON_IsTrue (json));
  if (cJSON_IsNumber (json))
    {
      double number = json->valuedouble;

      if (number == floor (number) && fabs (number) <= MAX_EXACT_INTEGER)
        return tf_value_from_integer ((int64_t) number);
      return tf_value_from_real (number);
    }

  tf_json_append (g_string_truncate (buffer, 0), json);
  return tf_value_from_text ((TfText){ buffer->str, buffer->len });
}

/* Returns @value if it does not spell a number of that type. */
static TfValue
parse_number (TfValue value, TfValueType type)
{
  TfValue number;
  char *end;

  errno = 0;
  if (type == TF_VALUE_INTEGER)
    number = tf_value_from_integer (g_ascii_strtoll (value.text.data, &end, 10));
  else
    number = tf_value_from_real (g_ascii_strtod (value.text.data, &end));
  return errno == 0 && end > value.text.data && *end == '\0' ? number : value;
}

TfValue
tf_value_from_typed_json (const cJSON *json, TfValueType type, GString *buffer)
{
  TfValue value = tf_value_from_json (json, buffer);

  if (value.type == TF_VALUE_INTEGER && type == TF_VALUE_REAL)
    return tf_value_from_real (json->valuedouble);
  if (value.type != TF_VALUE_TEXT)
    return value;

  if (type == TF_VALUE_INTEGER || type == TF_VALUE_REAL)
    return parse_number (value, type);
  if (type == TF_VALUE_BOOLEAN && g_str_equal (value.text.data, "true"))
    return tf_value_from_boolean (true);
  if (type == TF_VALUE_BOOLEAN && g_str_equal (value.text.data, "false"))
    return tf_value_from_boolean (false);
  if (type == TF_VALUE_BYTES)
    value.type = TF_VALUE_BYTES;
  return value;
}

static uint32_t
add_operation (TfRecording *recording, TfText service, TfText operation)
{
  size_t length = service.length + operation.length + strlen ("[] ");
  g_autofree char *long_name = length > SHORT_NAME_SIZE ? g_malloc (length) : NULL;
  char short_name[SHORT_NAME_SIZE];
  char *name = long_name != NULL ? long_name : short_name;
  const TfText parts[] = { TF_TEXT ("["), service, TF_TEXT ("] "), operation };
  char *end = name;

  for (size_t i = 0; i < G_N_ELEMENTS (parts); i++)
    end = mempcpy (end, parts[i].data, parts[i].length);
  return tf_functions_add (&recording->functions, tf_text_between (name, end), service);
}

void
tf_reader_add_span (TfReader *reader, TfSpan span, TfResource resource, TfText operation,
                    size_t position)
{
  span.duration = MAX (span.duration, 0);
  if (span.start < -TF_MAX_SPAN_TIME || span.start > TF_MAX_SPAN_TIME - span.duration ||
      span.duration > TF_MAX_SPAN_TIME)
    {
      tf_fault_add (&reader->faults[TF_TRACE_FAULT_SPAN], 1, position);
      return;
    }
  span.function = add_operation (reader->recording, tf_reader_use_name (reader, resource.service),
                                 operation);
  span.host = resource.host;
  span.resource = resource.attributes;
  tf_vector_push (&reader->recording->spans, span);
}

void
tf_reader_finish_spans (TfReader *reader)
{
  TfFault spans = reader->faults[TF_TRACE_FAULT_SPAN];

  tf_recording_add_metric (reader->recording, TF_TEXT (TF_METRIC_TIME), &tf_unit_microseconds);
  if (spans.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu span without usable times, after byte %zu",
                                 "skipped %zu spans without usable times, after byte %zu",
                                 spans.count),
                    spans.count, spans.first_position);
}
