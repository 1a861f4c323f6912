/* The format of Callgrind and Cachegrind, which Xdebug and many converters write too.
 *
 *   events: Ir Dr      the metrics
 *   fn=(1) main        a name may be given a number, and later be only that
 *   16 20 3            a line, and its own costs
 *   cfn=(2) parse
 *   calls=1 50
 *   +1 400 80          the costs of those calls
 */

#include "import/formats/callgrind/names.h"
#include "import/shared/line-reader.h"

#define MAX_EVENTS 64
#define MAX_POSITIONS 3

enum {
  FAULT_NEGATIVE = TF_N_LINE_FAULTS,
};

typedef struct {
  TfReader reader;
  TfCallGraph graph; /* it has metrics once the events are named */
  TfCallgrindNames names;
  char *events;
  size_t n_positions;
  size_t line_position; /* which of those is the line, if any is */
  uint32_t thread;
  bool expects_end;
  bool has_ended;

  /* Of the next function. */
  uint32_t module;
  uint32_t file;

  TfCallgrindFunction function; /* its node is TF_NONE before the first */
  uint32_t file_of_lines;       /* they may be inlined from another */
  int64_t line;
  int64_t *own_costs; /* of that line, or NULL if they have yet to be found */

  /* Of the next call. */
  uint32_t callee;
  uint32_t callee_module; /* or TF_NONE for that of the caller */
  bool is_in_call;        /* the next costs are those of a call */
} Callgrind;

static bool
start_function (Callgrind *self, TfText value)
{
  uint32_t name;
  bool is_known = tf_callgrind_names_read (&self->names, TF_CALLGRIND_FUNCTION, value, &name);

  self->function = tf_callgrind_names_find_function (&self->names, &self->reader, &self->graph,
                                                     name, self->module, self->file);
  self->file_of_lines = self->file;
  self->own_costs = NULL;
  self->callee_module = TF_NONE;
  return is_known;
}

/* `fl` is the file of the next function, while `fi` and `fe` are only those of the next lines. */
static bool
start_file (Callgrind *self, TfText key, TfText value)
{
  self->own_costs = NULL;
  if (!tf_callgrind_names_read (&self->names, TF_CALLGRIND_FILE, value, &self->file_of_lines))
    return false;
  if (tf_text_equal (key, TF_TEXT ("fl")))
    self->file = self->file_of_lines;
  return true;
}

static bool
read_assignment (Callgrind *self, TfText key, TfText value)
{
  bool is_of_callee = key.length == 3 && key.data[0] == 'c';
  bool is_of_jump = key.length == 3 && key.data[0] == 'j';
  TfText subject = tf_text_skip (key, is_of_callee || is_of_jump);
  uint32_t unused;

  self->is_in_call = tf_text_equal (key, TF_TEXT ("calls"));
  if (subject.length != 2)
    return self->is_in_call || key.data[0] == 'j';

  if (tf_text_equal (subject, TF_TEXT ("ob")))
    return tf_callgrind_names_read (&self->names, TF_CALLGRIND_MODULE, value,
                                    is_of_callee ? &self->callee_module : &self->module);
  if (tf_text_equal (key, TF_TEXT ("fn")))
    return start_function (self, value);
  if (tf_text_equal (subject, TF_TEXT ("fn")))
    return tf_callgrind_names_read (&self->names, TF_CALLGRIND_FUNCTION, value,
                                    is_of_callee ? &self->callee : &unused);
  if (is_of_callee || is_of_jump)
    return tf_callgrind_names_read (&self->names, TF_CALLGRIND_FILE, value, &unused);
  return subject.data[0] == 'f' && start_file (self, key, value);
}

static bool
take_hex_number (TfText *text, int64_t *number)
{
  uint64_t bits;

  if (!tf_text_to_hex (tf_text_take_word (text), &bits))
    return false;
  *number = (int64_t) (bits & INT64_MAX);
  return true;
}

/* Removes a number from the start of @text, which has to be a whole word. */
static inline bool
take_number (TfText *text, int64_t *number)
{
  if (tf_text_take_prefix (text, TF_TEXT ("0x")))
    return take_hex_number (text, number);
  return tf_text_take_count (text, number) && (text->length == 0 || tf_is_blank (text->data[0]));
}

/* A position may be relative to the one before. Only lines are kept. */
static bool
take_positions (Callgrind *self, TfText *text)
{
  for (size_t i = 0; i < self->n_positions; i++)
    {
      bool is_after;
      bool is_before;
      int64_t number;

      *text = tf_text_trim_start (*text);
      if (tf_text_take_prefix (text, TF_TEXT ("*")))
        continue;

      is_after = tf_text_take_prefix (text, TF_TEXT ("+"));
      is_before = !is_after && tf_text_take_prefix (text, TF_TEXT ("-"));
      if (!take_number (text, &number))
        return false;
      if (i != self->line_position)
        continue;

      number = MIN (number, INT32_MAX);
      if (is_after || is_before)
        number = CLAMP (self->line + (is_after ? number : -number), 0, INT32_MAX);
      if (number != self->line)
        self->own_costs = NULL;
      self->line = number;
    }
  return true;
}

static int64_t *
find_call_costs (Callgrind *self)
{
  uint32_t module = self->callee_module != TF_NONE ? self->callee_module : self->module;
  TfCallgrindFunction callee = tf_callgrind_names_find_function (&self->names, &self->reader,
                                                                 &self->graph, self->callee, module,
                                                                 TF_CALLGRIND_NO_NAME);

  self->is_in_call = false;
  self->callee_module = TF_NONE;
  return tf_call_graph_get_call_costs (&self->graph, self->function.node, callee.node);
}

/* The lines of another file mean nothing in that of the function. */
static int64_t *
find_own_costs (Callgrind *self)
{
  bool is_in_own_file = self->file_of_lines != TF_CALLGRIND_NO_NAME &&
                        self->file_of_lines == self->function.file;

  if (self->own_costs == NULL)
    self->own_costs = tf_call_graph_get_own_costs (&self->graph, self->function.node,
                                                   is_in_own_file ? (uint32_t) self->line : 0);
  return self->own_costs;
}

/* Xdebug counts memory that a function frees as a negative cost. */
static bool
read_costs (Callgrind *self, TfText line)
{
  int64_t *costs;

  if (self->function.node == TF_NONE || !take_positions (self, &line))
    return false;

  costs = self->is_in_call ? find_call_costs (self) : find_own_costs (self);
  for (size_t i = 0; i < self->graph.n_metrics && line.length > 0; i++)
    {
      int64_t cost = 0;

      line = tf_text_trim_start (line);
      if (tf_text_has_prefix (line, TF_TEXT ("-")))
        {
          tf_text_take_word (&line);
          tf_fault_add (&self->reader.faults[FAULT_NEGATIVE], 1, self->reader.position);
        }
      else if (!tf_text_take_prefix (&line, TF_TEXT (".")) && !take_number (&line, &cost))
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
    self->has_ended = self->function.node != TF_NONE && (key.data[0] == 't' || !self->expects_end);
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
  self->function.node = TF_NONE;
  self->callee_module = TF_NONE;
  tf_callgrind_names_init (&self->names);
}

static void
clear (TfReader *reader)
{
  Callgrind *self = (Callgrind *) reader;

  tf_call_graph_clear (&self->graph);
  g_free (self->events);
  tf_callgrind_names_clear (&self->names);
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
