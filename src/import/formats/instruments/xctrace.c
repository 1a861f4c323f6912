/* The table of samples that `xctrace export` writes. Each element is given once with an id, and
 * later only as a reference to that.
 *
 *   <row><sample-time id="1">57246708</sample-time><thread ref="2"/><weight ref="9"/>
 *   <backtrace id="10"><frame id="11" name="start"><binary ref="12"/></frame></backtrace></row>
 */

#include "import/shared/line-reader.h"
#include "import/shared/xml.h"

extern const TfFormat tf_format_instruments_copy;

enum {
  FAULT_REFERENCE,
};

typedef enum {
  KIND_OTHER,
  KIND_FRAME,
  KIND_BINARY,
  KIND_SOURCE,
  KIND_PATH,
  KIND_ROW,
  KIND_TIME,
  KIND_WEIGHT,
  KIND_CYCLES,
  KIND_THREAD,
  KIND_THREAD_ID,
  KIND_PROCESS,
  KIND_PROCESS_ID,
  KIND_STATE,
  KIND_BACKTRACE,
  KIND_TAGGED_BACKTRACE,
  N_KINDS,
} Kind;

static const char *const element_names[N_KINDS] = {
  "",
  "frame",
  "binary",
  "source",
  "path",
  "row",
  "sample-time",
  "weight",
  "cycle-weight",
  "thread",
  "tid",
  "process",
  "pid",
  "thread-state",
  "backtrace",
  "tagged-backtrace",
};

/* What an element stands for. The number is a frame, a stack or a thread of the recording, or else
 * its own. */
typedef struct {
  Kind kind;
  uint32_t text; /* among the reader's, or TF_NONE */
  int64_t number;
} Value;

typedef struct {
  Value value;
  int64_t id; /* or -1 */
  bool is_reference;
  size_t first_child;
} Element;

typedef struct {
  TfReader reader;
  TfXml xml;
  TfNames texts;
  TfKeys ids;
  TF_VECTOR (Value) values; /* for each of those */
  TF_VECTOR (Element) open;
  TF_VECTOR (Value) children; /* of the open elements */
} Xctrace;

static Kind
find_kind (const char *name)
{
  for (Kind kind = KIND_OTHER + 1; kind < N_KINDS; kind++)
    if (name[0] == element_names[kind][0] && g_str_equal (name, element_names[kind]))
      return kind;
  return KIND_OTHER;
}

static TfText
get_text (const Xctrace *self, Value value)
{
  return value.text != TF_NONE ? self->texts.texts.items[value.text] : TF_TEXT ("");
}

/* Its kind is KIND_OTHER if there is none. */
static Value
find_child (const Xctrace *self, const Element *element, Kind kind)
{
  for (size_t i = element->first_child; i < self->children.length; i++)
    if (self->children.items[i].kind == kind)
      return self->children.items[i];
  return (Value){ .text = TF_NONE };
}

static void
check_schema (TfReader *reader, TfText name)
{
  if (!tf_text_equal (name, TF_TEXT ("time-profile")) &&
      !tf_text_equal (name, TF_TEXT ("cpu-profile")))
    tf_reader_fail (reader,
                    _ ("this is the table “%.80s” of Instruments; export “time-profile” instead"),
                    name.data);
}

static void
enter (TfReader *reader, const char *name, const char **keys, const char **values)
{
  static const char *const text_keys[N_KINDS] = {
    [KIND_FRAME] = "name",  [KIND_BINARY] = "path", [KIND_THREAD] = "fmt",
    [KIND_PROCESS] = "fmt", [KIND_STATE] = "fmt",
  };
  Xctrace *self = (Xctrace *) reader;
  Kind kind = find_kind (name);
  Element element = { .value = { kind, TF_NONE }, .id = -1, .first_child = self->children.length };

  if (kind == KIND_OTHER && g_str_equal (name, "schema"))
    check_schema (reader, tf_xml_get (keys, values, "name"));

  element.is_reference = tf_text_to_count (tf_xml_get (keys, values, "ref"), &element.id);
  if (!element.is_reference && kind != KIND_OTHER)
    {
      if (!tf_text_to_count (tf_xml_get (keys, values, "id"), &element.id))
        element.id = -1;
      if (text_keys[kind] != NULL)
        element.value.text = tf_names_add (&self->texts,
                                           tf_xml_get (keys, values, text_keys[kind]));
      tf_text_to_count (tf_xml_get (keys, values, "line"), &element.value.number);
    }
  tf_vector_push (&self->open, element);
}

static uint32_t
add_frame (Xctrace *self, const Element *element)
{
  Value source = find_child (self, element, KIND_SOURCE);

  return tf_reader_add_frame (&self->reader,
                              (TfFrameFacts){
                                  .name = get_text (self, element->value),
                                  .module = get_text (self,
                                                      find_child (self, element, KIND_BINARY)),
                                  .file = get_text (self, source),
                                  .line = source.number,
                              });
}

/* Its frames come leaf first. A tagged one may hold a plain one instead. */
static uint32_t
add_stack (const Xctrace *self, const Element *element)
{
  uint32_t stack = (uint32_t) find_child (self, element, KIND_BACKTRACE).number;

  for (size_t i = self->children.length; i-- > element->first_child;)
    if (self->children.items[i].kind == KIND_FRAME)
      stack = tf_tree_add_child (&self->reader.recording->stacks, stack,
                                 (uint32_t) self->children.items[i].number);
  return stack;
}

/* A thread is shown as `main  0x8480c1 (shop, pid: 49374)`, and a process as `shop (49374)`. */
static uint32_t
add_thread (Xctrace *self, const Element *element)
{
  Value process = find_child (self, element, KIND_PROCESS);
  TfNumberText id =
      tf_fraction_format ((uint64_t) find_child (self, element, KIND_THREAD_ID).number, 1, 0);
  TfNumberText process_id = tf_fraction_format ((uint64_t) process.number, 1, 0);
  TfText name = get_text (self, element->value);
  TfText process_name = tf_reader_use_name (&self->reader, get_text (self, process));
  TfText rest;

  tf_text_split (name, TF_TEXT (" 0x"), &name, &rest);
  tf_text_split_at_last (process_name, TF_TEXT (" ("), &process_name, &rest);
  return tf_recording_add_thread (self->reader.recording, tf_text (id.text), tf_text_trim (name),
                                  tf_text (process_id.text), process_name);
}

static void
add_sample (Xctrace *self, const Element *row)
{
  TfRecording *recording = self->reader.recording;
  Value time = find_child (self, row, KIND_TIME);
  Value thread = find_child (self, row, KIND_THREAD);
  Value state = find_child (self, row, KIND_STATE);
  Value cycles = find_child (self, row, KIND_CYCLES);
  Value stack = find_child (self, row, KIND_TAGGED_BACKTRACE);
  TfSample sample = tf_sample_new (
      (uint32_t) (stack.kind != KIND_OTHER ? stack : find_child (self, row, KIND_BACKTRACE))
          .number);

  sample.kind = TF_SAMPLE_COUNTED;
  if (time.kind != KIND_OTHER)
    sample.time = MIN (time.number, TF_MAX_TIME);
  if (thread.kind != KIND_OTHER)
    sample.thread = (uint32_t) thread.number;

  if (cycles.kind != KIND_OTHER)
    {
      sample.metric = tf_recording_add_metric (recording, TF_TEXT ("cycles"), &tf_unit_count);
      sample.weight = cycles.number;
    }
  else
    {
      sample.metric = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_TIME),
                                               &tf_unit_microseconds);
      sample.weight = find_child (self, row, KIND_WEIGHT).number;
      sample.decimals = TF_NANOSECOND_DECIMALS;
    }
  tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);

  if (state.kind != KIND_OTHER)
    tf_attributes_append (&recording->attributes, TF_TEXT ("state"),
                          tf_value_from_text (
                              tf_reader_use_name (&self->reader, get_text (self, state))));
  tf_recording_add_sample (recording, sample, tf_attributes_finish_set (&recording->attributes));
}

static void
complete (Xctrace *self, Element *element, TfText text)
{
  Value *value = &element->value;

  if (value->kind == KIND_FRAME)
    value->number = add_frame (self, element);
  else if (value->kind == KIND_BACKTRACE || value->kind == KIND_TAGGED_BACKTRACE)
    value->number = add_stack (self, element);
  else if (value->kind == KIND_THREAD)
    value->number = add_thread (self, element);
  else if (value->kind == KIND_PROCESS)
    value->number = find_child (self, element, KIND_PROCESS_ID).number;
  else if (value->kind == KIND_SOURCE)
    value->text = find_child (self, element, KIND_PATH).text;
  else if (value->kind == KIND_PATH)
    value->text = tf_names_add (&self->texts, tf_text_trim (text));
  else if (value->kind == KIND_ROW)
    add_sample (self, element);
  else
    tf_text_to_count (tf_text_trim (text), &value->number);
}

static void
remember (Xctrace *self, const Element *element)
{
  uint32_t index = tf_keys_add (&self->ids, (uint64_t) element->id);

  if (index == self->values.length)
    tf_vector_push (&self->values, element->value);
  self->values.items[index] = element->value;
}

static void
leave (TfReader *reader, const char *name, TfText text)
{
  Xctrace *self = (Xctrace *) reader;
  Element element = tf_vector_pop (&self->open);

  if (element.value.kind != KIND_OTHER && element.is_reference)
    {
      uint32_t index = tf_keys_find (&self->ids, (uint64_t) element.id);

      if (index != TF_NONE)
        element.value = self->values.items[index];
      else
        {
          element.value.kind = KIND_OTHER;
          tf_fault_add (&reader->faults[FAULT_REFERENCE], 1, 0);
        }
    }
  else if (element.value.kind != KIND_OTHER)
    {
      complete (self, &element, text);
      if (element.id >= 0)
        remember (self, &element);
    }

  self->children.length = element.first_child;
  if (element.value.kind != KIND_OTHER && element.value.kind != KIND_ROW)
    tf_vector_push (&self->children, element.value);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_xml_feed (&((Xctrace *) reader)->xml, text);
}

static void
finish (TfReader *reader)
{
  size_t n_unknown = reader->faults[FAULT_REFERENCE].count;

  tf_xml_finish (&((Xctrace *) reader)->xml);
  if (n_unknown > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("ignored %zu reference to something that the file does not define",
                                 "ignored %zu references to things that the file does not define",
                                 n_unknown),
                    n_unknown);
}

static void
init (TfReader *reader)
{
  ((Xctrace *) reader)->xml = (TfXml){ .enter = enter, .leave = leave, .reader = reader };
}

static void
clear (TfReader *reader)
{
  Xctrace *self = (Xctrace *) reader;

  tf_xml_clear (&self->xml);
  tf_names_clear (&self->texts);
  tf_keys_clear (&self->ids);
  tf_vector_clear (&self->values);
  tf_vector_clear (&self->open);
  tf_vector_clear (&self->children);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  return tf_recognition_from_bool (tf_head_find_line (head, TF_TEXT ("<"), NULL) &&
                                   tf_text_find (head, TF_TEXT ("<trace-query-result")) != NULL);
}

const TfFormat tf_format_instruments = {
  .name = "instruments",
  .reader_size = sizeof (Xctrace),
  .other_layout = &tf_format_instruments_copy,
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
