/* Jaeger's JSON: the answer of its API, `{"data":[TRACE…],"errors":…}`, a bare trace, or an array
 * or sequence of those. */

#include "import/formats/jaeger/trace.h"
#include "import/reader.h"
#include "import/shared/elements.h"
#include "import/shared/traces.h"

typedef enum {
  PLACE_OUTSIDE,
  PLACE_ANSWER, /* between the members of an answer */
  PLACE_DATA,   /* between the traces of an answer */
  PLACE_ARRAY,  /* between the traces of a bare array */
  PLACE_LOST,   /* after something that is not JSON */
} Place;

typedef struct {
  TfReader reader;
  TfElements *elements;
  Place place;
  bool is_cut_off;
  GPtrArray *server_errors;
} Jaeger;

/* The first two are an answer's, and the others a trace's. */
enum {
  KEY_DATA,
  KEY_ERRORS,
  N_ANSWER_KEYS
};
static const char *const keys[] = { "data", "errors", "traceID", "spans", "processes", NULL };

static void
add_trace (Jaeger *self, TfText trace, const char *origin)
{
  tf_elements_add (self->elements, trace, self->reader.position + (size_t) (trace.data - origin));
}

static void
read_errors (Jaeger *self, TfText errors)
{
  g_autoptr (TfJsonParser) parser = tf_json_parser_new ();

  tf_json_foreach (error, tf_json_parse (parser, errors))
    if (tf_json_get_text (error, "msg").length > 0)
      g_ptr_array_add (self->server_errors, tf_text_repair (tf_json_get_text (error, "msg")));
}

/* Each step advances @text only if it succeeds. */

static TfJsonStatus
step_outside (Jaeger *self, TfText *text)
{
  const char *origin = text->data;
  TfText members = tf_json_skip_gap (*text);
  TfJsonStatus status;
  TfText trace;
  size_t key;

  if (members.length < text->length)
    {
      *text = members;
      return TF_JSON_FOUND;
    }
  if (tf_json_enter (text, '[') == TF_JSON_FOUND)
    {
      self->place = PLACE_ARRAY;
      return TF_JSON_FOUND;
    }

  status = tf_json_enter (&members, '{');
  if (status == TF_JSON_FOUND)
    status = tf_json_seek_key (&members, keys, &key);
  if (status == TF_JSON_FOUND && key < N_ANSWER_KEYS)
    {
      self->place = PLACE_ANSWER;
      return tf_json_enter (text, '{');
    }
  if (status == TF_JSON_PARTIAL || status == TF_JSON_BAD)
    return status;

  status = tf_json_take_value (text, &trace);
  if (status == TF_JSON_FOUND)
    add_trace (self, trace, origin);
  return status;
}

static TfJsonStatus
read_member (Jaeger *self, TfText key, TfText *text)
{
  TfJsonStatus status;
  TfText value;

  if (tf_text_equal (key, TF_TEXT ("data")) && tf_json_enter (text, '[') == TF_JSON_FOUND)
    {
      self->place = PLACE_DATA;
      return TF_JSON_FOUND;
    }

  status = tf_json_take_value (text, &value);
  if (status == TF_JSON_FOUND && tf_text_equal (key, TF_TEXT ("errors")))
    read_errors (self, value);
  return status;
}

static TfJsonStatus
step_in_answer (Jaeger *self, TfText *text)
{
  TfText rest = *text;
  TfText key;
  TfJsonStatus status = tf_json_take_key (&rest, &key);

  if (status == TF_JSON_CLOSED)
    self->place = PLACE_OUTSIDE;
  else if (status == TF_JSON_FOUND)
    status = read_member (self, key, &rest);

  if (status == TF_JSON_FOUND || status == TF_JSON_CLOSED)
    *text = rest;
  return status;
}

static TfJsonStatus
step_in_traces (Jaeger *self, TfText *text)
{
  const char *origin = text->data;
  TfText trace;
  TfJsonStatus status = tf_json_take_element (text, &trace);

  if (status == TF_JSON_FOUND)
    add_trace (self, trace, origin);
  else if (status == TF_JSON_CLOSED)
    self->place = self->place == PLACE_DATA ? PLACE_ANSWER : PLACE_OUTSIDE;
  return status;
}

static TfJsonStatus
step (Jaeger *self, TfText *text)
{
  if (self->place == PLACE_OUTSIDE)
    return step_outside (self, text);
  return self->place == PLACE_ANSWER ? step_in_answer (self, text) : step_in_traces (self, text);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  Jaeger *self = (Jaeger *) reader;
  TfText rest = text;

  while (self->place != PLACE_LOST)
    {
      size_t before = rest.length;
      TfJsonStatus status = step (self, &rest);

      reader->position += before - rest.length;
      if (status == TF_JSON_BAD)
        self->place = PLACE_LOST;
      else if (status == TF_JSON_PARTIAL)
        {
          self->is_cut_off = at_end && (self->place != PLACE_OUTSIDE || rest.length > 0);
          return text.length - rest.length;
        }
    }
  return text.length;
}

static void
report_server_errors (Jaeger *self)
{
  TfReader *reader = &self->reader;

  for (guint i = 0; i < self->server_errors->len; i++)
    {
      const char *message = self->server_errors->pdata[i];

      if (reader->recording->traces.length == 0 && i == 0)
        tf_reader_fail (reader, _ ("Jaeger reports “%s”"), message);
      else
        tf_reader_warn (reader, _ ("Jaeger reports “%s”"), message);
    }
}

static void
drain (TfReader *reader)
{
  tf_elements_flush (((Jaeger *) reader)->elements);
}

static void
finish (TfReader *reader)
{
  Jaeger *self = (Jaeger *) reader;
  TfFault traces = reader->faults[TF_TRACE_FAULT_ELEMENT];

  tf_reader_finish_spans (reader);
  report_server_errors (self);
  if (traces.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu trace that is not valid JSON, at byte %zu",
                                 "skipped %zu traces that are not valid JSON, from byte %zu",
                                 traces.count),
                    traces.count, traces.first_position);
  if (self->place == PLACE_LOST)
    tf_reader_warn (reader, _ ("the JSON is damaged at byte %zu; skipped all that follows"),
                    reader->position);
  if (self->is_cut_off)
    tf_reader_warn (reader, _ ("the file is cut off; skipped the unfinished trace at byte %zu"),
                    reader->position);
}

static void
init (TfReader *reader)
{
  Jaeger *self = (Jaeger *) reader;

  self->elements = tf_elements_new (reader, tf_jaeger_read_trace);
  self->server_errors = g_ptr_array_new_with_free_func (g_free);
}

static void
clear (TfReader *reader)
{
  Jaeger *self = (Jaeger *) reader;

  tf_elements_free (self->elements);
  g_ptr_array_unref (self->server_errors);
}

/* Other JSON has "spans" and "processes" too, but spells ids differently. */
static TfJsonStatus
judge_trace (TfText text)
{
  TfJsonStatus status = tf_json_enter (&text, '{');
  TfText members = text;
  size_t key;

  if (status == TF_JSON_FOUND)
    status = tf_json_seek_key (&members, keys + N_ANSWER_KEYS, &key);
  if (status != TF_JSON_FOUND)
    return status;
  return tf_text_find (text, TF_TEXT ("\"spanID\"")) != NULL || key == 0 ? TF_JSON_FOUND
                                                                         : TF_JSON_PARTIAL;
}

static TfJsonStatus
judge (TfText head)
{
  TfText text = head;
  TfJsonStatus status;
  size_t key;

  if (tf_json_enter (&text, '[') == TF_JSON_FOUND)
    return judge_trace (text);

  status = tf_json_enter (&text, '{');
  if (status == TF_JSON_FOUND)
    status = tf_json_seek_key (&text, keys, &key);
  if (status != TF_JSON_FOUND)
    return status;
  if (key >= N_ANSWER_KEYS)
    return judge_trace (head);

  if (key == KEY_ERRORS && tf_json_take_value (&text, &(TfText){ 0 }) == TF_JSON_FOUND)
    status = tf_json_seek_key (&text, (const char *const[]){ "data", NULL }, &key);
  if (status != TF_JSON_FOUND)
    return status;
  if (tf_json_enter (&text, '[') != TF_JSON_FOUND)
    return tf_text_has_prefix (tf_json_skip_space (text), TF_TEXT ("null")) &&
                   tf_text_find (head, TF_TEXT ("\"msg\"")) != NULL
               ? TF_JSON_FOUND
               : TF_JSON_BAD;
  return tf_json_enter (&text, ']') == TF_JSON_FOUND ? TF_JSON_FOUND : judge_trace (text);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_json (judge (head), is_all);
}

const TfFormat tf_format_jaeger = {
  .name = "jaeger",
  .reader_size = sizeof (Jaeger),
  .is_json = true,
  .has_wall_time = true,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = tf_growth_of_log,
  .drain = drain,
};
