/* The format of Callgrind and Cachegrind, which Xdebug and many converters write too.
 *
 *   events: Ir Dr      the metrics
 *   fn=(1) main        a name may be given a number, and later be only that
 *   16 20 3            a line, and its own costs
 *   cfn=(2) parse
 *   calls=1 50
 *   +1 400 80          the costs of those calls
 */

#include "import/shared/call-graph.h"
#include "import/shared/line-reader.h"

#define MAX_EVENTS 64
#define MAX_POSITIONS 3
#define NO_NAME TF_TEXT ("???")

enum {
  FAULT_NEGATIVE = TF_N_LINE_FAULTS,
};

/* Each of these has numbers of its own. */
typedef enum {
  KIND_MODULE,
  KIND_FILE,
  KIND_FUNCTION,
  N_KINDS,
} Kind;

typedef struct {
  TfReader reader;
  TfCallGraph graph; /* it has metrics once the events are named */
  char *events;
  size_t n_positions;
  size_t line_position; /* which of those is the line, if any is */
  uint32_t thread;
  bool expects_end;
  bool has_ended;

  TfNames names;
  TfKeys numbers; /* pairs of a kind and a number */
  TfIds numbered; /* the name of each of those */

  TfFrameFacts function;
  uint32_t node; /* of that, or TF_NONE */
  TfText file;   /* of the lines, which may be inlined from another */
  int64_t line;
  uint32_t frame; /* of that line, or TF_NONE if it has yet to be found */
  TfText callee;  /* for the next call */
  TfText callee_module;
  bool has_callee_module;
  bool is_in_call; /* the next costs are those of a call */
} Callgrind;

/* The name lasts as long as the reader. */
static bool
read_name (Callgrind *self, Kind kind, TfText text, TfText *name)
{
  TfText digits;
  TfText rest;
  int64_t number;
  uint32_t index;

  text = tf_text_trim (text);
  if (!tf_text_has_prefix (text, TF_TEXT ("(")) ||
      !tf_text_split (tf_text_skip (text, 1), TF_TEXT (")"), &digits, &rest) ||
      !tf_text_to_count (digits, &number))
    index = tf_names_add (&self->names, text);
  else
    {
      uint32_t slot = tf_keys_add (&self->numbers, (uint64_t) number * N_KINDS + kind);

      if (slot == self->numbered.length)
        tf_vector_push (&self->numbered, TF_NONE);
      if (rest.length > 0)
        self->numbered.items[slot] = tf_names_add (&self->names, tf_text_trim (rest));
      index = self->numbered.items[slot];
    }

  *name = index != TF_NONE ? self->names.texts.items[index] : NO_NAME;
  if (tf_text_equal (*name, NO_NAME))
    *name = TF_TEXT ("");
  return index != TF_NONE;
}

/* The second level of a recursion is called `walk'2`. */
static TfText
drop_level (TfText name)
{
  TfText function;
  TfText level;

  if (tf_text_split_at_last (name, TF_TEXT ("'"), &function, &level) && tf_text_is_digits (level))
    return function;
  return name;
}

static uint32_t
add_node (Callgrind *self, TfFrameFacts facts)
{
  return tf_call_graph_add_node (&self->graph, tf_reader_add_frame (&self->reader, facts));
}

static bool
start_function (Callgrind *self, TfText value)
{
  bool is_known = read_name (self, KIND_FUNCTION, value, &self->function.name);

  self->function.name = drop_level (self->function.name);
  self->file = self->function.file;
  self->node = add_node (self, self->function);
  self->frame = TF_NONE;
  self->has_callee_module = false;
  return is_known;
}

static bool
read_assignment (Callgrind *self, TfText key, TfText value)
{
  bool is_of_callee = key.length == 3 && key.data[0] == 'c';
  bool is_of_jump = key.length == 3 && key.data[0] == 'j';
  TfText subject = tf_text_skip (key, is_of_callee || is_of_jump);
  TfText unused;

  self->is_in_call = tf_text_equal (key, TF_TEXT ("calls"));
  if (subject.length != 2)
    return self->is_in_call || key.data[0] == 'j';

  if (tf_text_equal (subject, TF_TEXT ("ob")))
    {
      self->has_callee_module = is_of_callee;
      return read_name (self, KIND_MODULE, value,
                        is_of_callee ? &self->callee_module : &self->function.module);
    }
  if (tf_text_equal (key, TF_TEXT ("fn")))
    return start_function (self, value);
  if (tf_text_equal (subject, TF_TEXT ("fn")))
    return read_name (self, KIND_FUNCTION, value, is_of_callee ? &self->callee : &unused);

  if (is_of_callee || is_of_jump)
    return read_name (self, KIND_FILE, value, &unused);
  self->frame = TF_NONE;
  if (subject.data[0] != 'f' || !read_name (self, KIND_FILE, value, &self->file))
    return false;
  if (tf_text_equal (key, TF_TEXT ("fl")))
    self->function.file = self->file;
  return true;
}

static bool
read_number (TfText text, int64_t *number)
{
  uint64_t bits;

  if (!tf_text_take_prefix (&text, TF_TEXT ("0x")))
    return tf_text_to_count (text, number);
  if (!tf_text_to_hex (text, &bits))
    return false;
  *number = (int64_t) (bits & INT64_MAX);
  return true;
}

/* A position may be relative to the one before. Only lines are kept. */
static bool
take_positions (Callgrind *self, TfText *text)
{
  for (size_t i = 0; i < self->n_positions; i++)
    {
      TfText word = tf_text_take_word (text);
      char sign = word.length > 0 ? word.data[0] : '\0';
      int64_t number;

      if (sign == '*')
        continue;
      if (!read_number (tf_text_skip (word, sign == '+' || sign == '-'), &number))
        return false;
      if (i != self->line_position)
        continue;

      number = MIN (number, INT32_MAX);
      if (sign == '+' || sign == '-')
        number = CLAMP (self->line + (sign == '+' ? number : -number), 0, INT32_MAX);
      if (number != self->line)
        self->frame = TF_NONE;
      self->line = number;
    }
  return true;
}

static int64_t *
find_costs (Callgrind *self)
{
  if (self->is_in_call)
    {
      TfFrameFacts callee = {
        .name = drop_level (self->callee),
        .module = self->has_callee_module ? self->callee_module : self->function.module,
      };

      self->is_in_call = false;
      self->has_callee_module = false;
      return tf_call_graph_get_call_costs (&self->graph, self->node, add_node (self, callee));
    }

  if (self->frame == TF_NONE)
    {
      uint32_t function = (uint32_t) self->graph.nodes.keys.items[self->node];
      bool is_in_own_file = self->file.length > 0 && self->file.data == self->function.file.data;

      self->frame = tf_recording_add_frame (self->reader.recording, function,
                                            is_in_own_file ? (uint32_t) self->line : 0);
    }
  return tf_call_graph_get_own_costs (&self->graph, self->node, self->frame);
}

/* Xdebug counts memory that a function frees as a negative cost. */
static bool
read_costs (Callgrind *self, TfText line)
{
  int64_t *costs;

  if (self->node == TF_NONE || !take_positions (self, &line))
    return false;

  costs = find_costs (self);
  for (size_t i = 0; i < self->graph.n_metrics && line.length > 0; i++)
    {
      TfText word = tf_text_take_word (&line);
      int64_t cost = 0;

      if (tf_text_has_prefix (word, TF_TEXT ("-")))
        tf_fault_add (&self->reader.faults[FAULT_NEGATIVE], 1, self->reader.position);
      else if (word.length > 0 && !tf_text_equal (word, TF_TEXT (".")) &&
               !read_number (word, &cost))
        return false;
      costs[i] = tf_add_weights (costs[i], cost);
    }
  return true;
}

/* A file may have several parts, which are added up. */
static void
read_events (Callgrind *self, TfText names)
{
  TfRecording *recording = self->reader.recording;
  TfText name;

  if (self->events != NULL)
    {
      if (!tf_text_equal (names, tf_text (self->events)))
        tf_reader_fail (&self->reader,
                        _ ("its parts count different events; put each in a file of its own"));
      return;
    }

  self->events = g_strndup (names.data, names.length);
  while ((name = tf_text_take_word (&names)).length > 0 && self->reader.error == NULL)
    {
      size_t n_before = recording->metrics.length;

      if (n_before == MAX_EVENTS ||
          tf_recording_add_metric (recording, name, &tf_unit_count) != n_before)
        tf_reader_fail (&self->reader, _ ("it names an event twice, or more than %d, the limit"),
                        MAX_EVENTS);
    }
  tf_call_graph_init (&self->graph, recording->metrics.length);
}

static void
read_positions (Callgrind *self, TfText names)
{
  TfText name;

  self->n_positions = 0;
  self->line_position = MAX_POSITIONS;
  for (; (name = tf_text_take_word (&names)).length > 0 && self->n_positions < MAX_POSITIONS;
       self->n_positions++)
    if (tf_text_equal (name, TF_TEXT ("line")))
      self->line_position = self->n_positions;
}

/* Callgrind ends a file with its totals, and Cachegrind and Xdebug 3 with their summary. */
static void
read_header (Callgrind *self, TfText key, TfText value)
{
  TfRecording *recording = self->reader.recording;
  int64_t version;

  if (tf_text_equal (key, TF_TEXT ("events")))
    read_events (self, value);
  else if (tf_text_equal (key, TF_TEXT ("positions")))
    read_positions (self, value);
  else if (tf_text_equal (key, TF_TEXT ("version")) && tf_text_to_count (value, &version))
    tf_reader_check_version (&self->reader, "Callgrind", version, 0, 1);
  else if (tf_text_equal (key, TF_TEXT ("cmd")))
    tf_recording_set_fact (recording, TF_FACT_COMMAND, value);
  else if (tf_text_equal (key, TF_TEXT ("creator")))
    {
      tf_recording_set_fact (recording, TF_FACT_RECORDER, value);
      self->expects_end = tf_text_has_prefix (value, TF_TEXT ("callgrind-"));
    }
  else if (tf_text_equal (key, TF_TEXT ("thread")))
    self->thread = tf_recording_add_thread (recording, value, value, TF_TEXT (""), TF_TEXT (""));
  else if (tf_text_equal (key, TF_TEXT ("totals")) || tf_text_equal (key, TF_TEXT ("summary")))
    self->has_ended = self->node != TF_NONE && (key.data[0] == 't' || !self->expects_end);
}

static bool
read_line (TfReader *reader, TfText line)
{
  Callgrind *self = (Callgrind *) reader;
  size_t length = 0;

  line = tf_text_trim (line);
  if (line.length == 0 || line.data[0] == '#')
    return true;

  while (length < line.length && g_ascii_islower (line.data[length]))
    length++;
  if (length > 0 && length < line.length && line.data[length] == ':')
    {
      read_header (self, (TfText){ line.data, length },
                   tf_text_trim (tf_text_skip (line, length + 1)));
      return true;
    }

  if (self->graph.n_metrics == 0)
    return true;
  if (length == 0)
    return read_costs (self, line);
  self->has_ended = false;
  return length < line.length && line.data[length] == '=' &&
         read_assignment (self, (TfText){ line.data, length }, tf_text_skip (line, length + 1));
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  return tf_reader_feed_lines (reader, text, at_end, read_line);
}

static void
finish (TfReader *reader)
{
  Callgrind *self = (Callgrind *) reader;
  TfFault negative = reader->faults[FAULT_NEGATIVE];
  TfSample model = tf_sample_new (TF_ROOT);
  TfEnding ending = self->expects_end ? TF_ENDING_MISSING : TF_ENDING_UNMARKED;

  if (reader->recording->threads.length == 1)
    model.thread = self->thread;
  if (self->graph.n_metrics > 0)
    tf_reader_add_call_graph (reader, &self->graph, model);
  tf_reader_finish_lines (reader, self->has_ended ? TF_ENDING_FOUND : ending);
  if (negative.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("counted %zu negative cost as 0, at line %zu",
                                 "counted %zu negative costs as 0, from line %zu", negative.count),
                    negative.count, negative.first_position);
}

static void
init (TfReader *reader)
{
  Callgrind *self = (Callgrind *) reader;

  self->n_positions = 1;
  self->node = TF_NONE;
  self->callee = TF_TEXT ("");
}

static void
clear (TfReader *reader)
{
  Callgrind *self = (Callgrind *) reader;

  tf_call_graph_clear (&self->graph);
  g_free (self->events);
  tf_names_clear (&self->names);
  tf_keys_clear (&self->numbers);
  tf_ids_clear (&self->numbered);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText rest;

  return tf_recognition_from_bool (tf_head_find_line (head, TF_TEXT ("# callgrind format"), NULL) ||
                                   (tf_head_find_line (head, TF_TEXT ("events:"), &rest) &&
                                    tf_text_find (rest, TF_TEXT ("\nfn=")) != NULL));
}

const TfFormat tf_format_callgrind = {
  .name = "callgrind",
  .reader_size = sizeof (Callgrind),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
