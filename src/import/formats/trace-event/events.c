/* Reads one trace event, on any thread. */

#include "import/formats/trace-event/private.h"

bool
tf_event_get_time (const cJSON *event, const char *key, int64_t *time)
{
  double microseconds;

  return tf_json_get_number (event, key, &microseconds) &&
         tf_time_from_double (microseconds, TF_NANOSECONDS_PER_MICROSECOND, time);
}

/* For the event that is added next. */
static void
keep_name (TfEventReader *self, TfText label, TfText detail)
{
  size_t start = self->names->len;
  char *end;

  if (label.length == 0)
    label = TF_TEXT ("[unknown]");
  g_string_set_size (self->names, start + label.length + (detail.length > 0) + detail.length);
  end = mempcpy (self->names->str + start, label.data, label.length);
  if (detail.length > 0)
    memcpy (mempcpy (end, " ", 1), detail.data, detail.length);
  tf_vector_push (&self->unnamed, (TfEventName){ .event = (uint32_t) self->events.length,
                                                 .length = (uint32_t) (self->names->len - start),
                                                 .label_length = (uint32_t) label.length });
}

static void
mark_detail (TfFunction *function, TfText label)
{
  g_autofree char *repaired = tf_text_is_clean (label) ? NULL : tf_text_repair (label);

  function->detail_start = (uint32_t) (repaired != NULL ? strlen (repaired) : label.length) + 1;
}

void
tf_event_reader_name_events (TfEventReader *self, const TfEventReader *part, size_t first)
{
  TfFunctions *functions = &self->reader.recording->functions;
  const char *text = part->names->str;

  for (size_t done = 0; done < part->unnamed.length; done += TF_MAX_BATCH)
    {
      const TfEventName *unnamed = part->unnamed.items + done;
      size_t count = MIN (part->unnamed.length - done, TF_MAX_BATCH);
      TfText names[TF_MAX_BATCH];
      uint32_t ids[TF_MAX_BATCH];

      for (size_t i = 0; i < count; text += unnamed[i++].length)
        names[i] = (TfText){ text, unnamed[i].length };
      tf_functions_add_batch (functions, names, count, ids);
      for (size_t i = 0; i < count; i++)
        {
          TfFunction *function = &functions->list.items[ids[i]];

          self->events.items[first + unnamed[i].event].function = ids[i];
          if (function->detail_start == 0 && unnamed[i].label_length < unnamed[i].length)
            mark_detail (function, (TfText){ names[i].data, unnamed[i].label_length });
        }
    }
}

void
tf_event_reader_name_own (TfEventReader *self)
{
  tf_event_reader_name_events (self, self, 0);
  g_string_truncate (self->names, 0);
  self->unnamed.length = 0;
}

/* clang adds a pseudo-thread for the sum of each kind of event. */
static bool
is_summary (TfText name, const cJSON *arguments)
{
  return tf_text_has_prefix (name, TF_TEXT ("Total ")) && tf_json_get (arguments, "avg ms") != NULL;
}

static bool
read_duration (const cJSON *json, TfEvent *event)
{
  const char *key = tf_json_get (json, "dur") != NULL ? "dur" : "tdur";
  const cJSON *value = tf_json_get (json, key);
  int64_t duration = 0;

  if (value != NULL && !cJSON_IsNull (value) && !tf_event_get_time (json, key, &duration))
    return false;
  event->end = event->time + duration;
  return duration >= 0 && event->end <= TF_MAX_TIME;
}

static bool
read_span_event (TfEventReader *self, const cJSON *json, char phase, TfText name)
{
  const cJSON *arguments = tf_json_get (json, "args");
  TfText detail = tf_json_get_text (arguments, "detail");
  TfEvent event = { .function = TF_NONE, .phase = phase };

  if (is_summary (name, arguments))
    {
      self->is_llvm = true;
      return true;
    }
  if (!tf_event_get_time (json, "ts", &event.time))
    return false;
  event.end = event.time;
  if (phase == 'X' && !read_duration (json, &event))
    return false;

  self->is_llvm |= phase == 'X' && detail.length > 0;
  if (phase != 'E' && phase != 'e')
    keep_name (self, name, detail);
  else if (name.length > 0)
    keep_name (self, name, TF_TEXT (""));
  event.track = tf_tracks_add (&self->tracks, json);
  event.attributes = tf_arguments_read (&self->reader.recording->attributes, arguments,
                                        detail.length > 0 ? "detail" : NULL);
  tf_vector_push (&self->events, event);
  return true;
}

/* One without a time leaves its partner unpaired, which has a warning. */
static void
read_async_event (TfEventReader *self, const cJSON *json, bool begins)
{
  int64_t time;

  if (tf_event_get_time (json, "ts", &time))
    tf_async_events_add (&self->async_events, json,
                         (TfAsyncEvent){
                             .time = time,
                             .track = tf_tracks_add (&self->tracks, json),
                             .attributes = tf_arguments_read (&self->reader.recording->attributes,
                                                              tf_json_get (json, "args"), NULL),
                             .begins = begins,
                         });
}

static void
read_metadata (TfEventReader *self, const cJSON *json, TfText name)
{
  bool is_of_process = tf_text_equal (name, TF_TEXT ("process_name"));

  if (is_of_process || tf_text_equal (name, TF_TEXT ("thread_name")))
    tf_tracks_set_name (&self->tracks, tf_tracks_add (&self->tracks, json), is_of_process,
                        tf_json_get_text (tf_json_get (json, "args"), "name"));
}

static bool
is_of_profile (const cJSON *json, TfText name)
{
  return (tf_text_equal (name, TF_TEXT ("Profile")) ||
          tf_text_equal (name, TF_TEXT ("ProfileChunk")) ||
          tf_text_equal (name, TF_TEXT ("CpuProfile"))) &&
         tf_json_get (tf_json_get (json, "args"), "data") != NULL;
}

/* `"ts":12,5`, from a program that prints numbers as its locale has them. */
static bool
has_comma_in_number (TfText text)
{
  for (const char *colon; (colon = tf_text_find (text, TF_TEXT ("\":"))) != NULL;)
    {
      size_t length = 0;

      text = tf_json_skip_space (tf_text_between (colon + 2, tf_text_end (text)));
      while (length < text.length && (tf_is_digit (text.data[length]) || text.data[length] == '.'))
        length++;
      if (length > 0 && length + 1 < text.length && text.data[length] == ',' &&
          tf_is_digit (text.data[length + 1]))
        return true;
    }
  return false;
}

void
tf_event_read (TfReader *reader, TfJsonParser *parser, TfText text, size_t position)
{
  TfEventReader *self = (TfEventReader *) reader;
  const cJSON *json = tf_json_parse (parser, text);
  TfText name = tf_json_get_text (json, "name");
  char phase = tf_json_get_text (json, "ph").data[0];
  bool is_usable = cJSON_IsObject (json);

  if (phase == 'X' || phase == 'B' || phase == 'E' ||
      ((phase == 'b' || phase == 'e') && tf_text_equal (name, TF_TEXT ("Source"))))
    is_usable = read_span_event (self, json, phase, name);
  else if (phase == 'b' || phase == 'e' || phase == 'S' || phase == 'F')
    read_async_event (self, json, phase == 'b' || phase == 'S');
  else if (phase == 'M')
    read_metadata (self, json, name);
  else if (is_of_profile (json, name))
    {
      TfProfileEvent event = { .time = 0,
                               .track = tf_tracks_add (&self->tracks, json),
                               .text = g_strndup (text.data, text.length) };

      tf_event_get_time (json, "ts", &event.time);
      tf_vector_push (&self->profile_events, event);
    }

  if (json == NULL && has_comma_in_number (text))
    tf_fault_add (&reader->faults[TF_EVENT_FAULT_COMMA], 1, position);
  else if (!is_usable)
    tf_fault_add (&reader->faults[TF_EVENT_FAULT_ENTRY], 1, position);
}
