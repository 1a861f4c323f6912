/* What heaptrack writes once it has looked up the symbols. All numbers are hexadecimal.
 *
 *   v 10400 3       the versions of heaptrack and of the format
 *   s 4 main        a text with its length; these, addresses and stacks are numbered from 1
 *   i 40a 1 2 3 9   an address: its module, then a function, a file and a line for each call there
 *   t 1 0           a stack: its address and its caller
 *   a 400 1         a kind of allocation: its size and its stack; these are numbered from 0
 *   + 0             one of those is made
 *   - 0             or freed
 */

#include "import/shared/line-reader.h"
#include "import/shared/memory-metrics.h"

#define FIRST_VERSION 1
#define FIRST_VERSION_WITH_LENGTHS 3
#define LAST_VERSION 3

/* A sign, a space and the eight digits of the largest index. */
#define MAX_EVENT_LENGTH 10

enum {
  METRIC_PEAK,
  METRIC_LEAKED,
  METRIC_ALLOCATED,
  METRIC_ALLOCATIONS,
  METRIC_TEMPORARY,
};

typedef struct {
  int64_t size;
  uint32_t stack;
  bool has_changed; /* since the peak */
  int64_t n_made;
  int64_t n_held;
  int64_t n_held_at_peak;
  int64_t n_temporary;
} Allocation;

typedef struct {
  TfReader reader;
  uint64_t version;
  bool has_started;
  bool has_ended;

  TfNames names;
  TfIds texts;
  TfIds frames;       /* of one address after another, the innermost first */
  TfIds address_ends; /* in those */
  TfIds stacks;
  TF_VECTOR (Allocation) allocations;

  __int128_t held;
  __int128_t peak;
  TfIds changed;
  uint32_t last_made; /* or TF_NONE if something was freed since */
} Heaptrack;

static bool
take_hex (TfText *line, uint64_t *number)
{
  return tf_text_to_hex (tf_text_take_word (line), number);
}

/* Empty for 0, and where the line has no more. */
static TfText
take_text (const Heaptrack *self, TfText *line)
{
  uint64_t number;

  if (!take_hex (line, &number) || number == 0 || number > self->texts.length)
    return TF_TEXT ("");
  return self->names.texts.items[self->texts.items[number - 1]];
}

static bool
read_text (Heaptrack *self, TfText line)
{
  uint64_t length;
  bool is_valid = self->version < FIRST_VERSION_WITH_LENGTHS || take_hex (&line, &length);

  tf_vector_push (&self->texts, tf_names_add (&self->names, tf_text_trim (line)));
  return is_valid;
}

static bool
read_address (Heaptrack *self, TfText line)
{
  uint64_t number;
  bool is_valid = take_hex (&line, &number);
  TfText module = take_text (self, &line);

  do
    {
      TfFrameFacts facts = { .name = take_text (self, &line), .module = module };

      facts.file = take_text (self, &line);
      facts.line = take_hex (&line, &number) ? (int64_t) MIN (number, INT32_MAX) : 0;
      facts.is_inlined = tf_text_trim (line).length > 0;
      tf_vector_push (&self->frames, tf_reader_add_frame (&self->reader, facts));
    }
  while (tf_text_trim (line).length > 0);
  tf_vector_push (&self->address_ends, (uint32_t) self->frames.length);
  return is_valid;
}

static bool
take_stack (const Heaptrack *self, TfText *line, uint32_t *stack)
{
  uint64_t number;
  bool is_valid = take_hex (line, &number) && number <= self->stacks.length;

  *stack = is_valid && number > 0 ? self->stacks.items[number - 1] : TF_ROOT;
  return is_valid;
}

static bool
read_stack (Heaptrack *self, TfText line)
{
  uint64_t address;
  uint32_t stack;
  bool is_valid = take_hex (&line, &address) && address <= self->address_ends.length;

  is_valid &= take_stack (self, &line, &stack);
  if (is_valid && address > 0)
    {
      uint32_t first = address > 1 ? self->address_ends.items[address - 2] : 0;

      for (uint32_t i = self->address_ends.items[address - 1]; i > first; i--)
        stack = tf_tree_add_child (&self->reader.recording->stacks, stack,
                                   self->frames.items[i - 1]);
    }
  tf_vector_push (&self->stacks, stack);
  return is_valid;
}

static bool
read_allocation (Heaptrack *self, TfText line)
{
  Allocation allocation = { 0 };
  uint64_t size;
  bool is_valid = take_hex (&line, &size) && take_stack (self, &line, &allocation.stack);

  allocation.size = is_valid ? (int64_t) MIN (size, INT64_MAX) : 0;
  tf_vector_push (&self->allocations, allocation);
  return is_valid;
}

/* Only what has changed since the last peak is copied, so a heap that keeps growing costs no more.
 */
static void
note_peak (Heaptrack *self)
{
  self->peak = self->held;
  while (self->changed.length > 0)
    {
      Allocation *allocation = &self->allocations.items[tf_vector_pop (&self->changed)];

      allocation->n_held_at_peak = allocation->n_held;
      allocation->has_changed = false;
    }
}

static inline bool
add_event (Heaptrack *self, uint64_t index, bool is_made)
{
  Allocation *allocation;

  if (index >= self->allocations.length)
    return false;

  allocation = &self->allocations.items[index];
  if (!is_made && allocation->n_held == 0)
    return true;
  allocation->n_made += is_made;
  allocation->n_held += is_made ? 1 : -1;
  allocation->n_temporary += !is_made && self->last_made == index;
  self->last_made = is_made ? (uint32_t) index : TF_NONE;
  self->held += is_made ? allocation->size : -allocation->size;

  if (!allocation->has_changed)
    tf_vector_push (&self->changed, (uint32_t) index);
  allocation->has_changed = true;
  if (self->held > self->peak)
    note_peak (self);
  return true;
}

/* Each run numbers everything anew, so a second one cannot be read as more of the first. */
static bool
read_versions (Heaptrack *self, TfText line)
{
  uint64_t release;

  if (!take_hex (&line, &release) || !take_hex (&line, &self->version))
    return false;
  if (self->has_started)
    return tf_reader_fail (&self->reader,
                           _ ("it holds more than one recording; put each in a file of its own"));
  self->has_started = true;
  return tf_reader_check_version (&self->reader, "heaptrack",
                                  (int64_t) MIN (self->version, INT64_MAX), FIRST_VERSION,
                                  LAST_VERSION);
}

static inline bool
read_line (TfReader *reader, TfText line)
{
  Heaptrack *self = (Heaptrack *) reader;
  TfText rest = tf_text_skip (line, MIN (line.length, 2));
  uint64_t index;

  if (line.length < 2 || line.data[1] != ' ' || (!self->has_started && line.data[0] != 'v'))
    return line.length <= 1 || !self->has_started;

  switch (line.data[0])
    {
    case '+':
    case '-':
      return tf_text_to_hex (tf_text_trim (rest), &index) &&
             add_event (self, index, line.data[0] == '+');
    case 'a':
      return read_allocation (self, rest);
    case 't':
      return read_stack (self, rest);
    case 'i':
      return read_address (self, rest);
    case 's':
      return read_text (self, rest);
    case 'v':
      return read_versions (self, rest);
    case 'm':
      return tf_reader_fail (
          reader,
          _ ("this is a raw capture of heaptrack, which has no names; pass it through heaptrack_interpret"));
    case 'X':
      tf_recording_set_fact (reader->recording, TF_FACT_COMMAND, tf_text_trim (rest));
      return true;
    default:
      self->has_ended |= tf_text_has_prefix (line, TF_TEXT ("# strings"));
      return true;
    }
}

/* Nearly all lines are allocations and frees of five bytes or so, which take less time to read than
 * to split into lines. Returns the length of those that @text starts with. */
static size_t
read_events (Heaptrack *self, TfText text)
{
  const char *line = text.data;

  while (tf_text_end (text) - line > MAX_EVENT_LENGTH && (line[0] == '+' || line[0] == '-') &&
         line[1] == ' ')
    {
      uint64_t index = 0;
      size_t length = 2;

      for (; length < MAX_EVENT_LENGTH && g_ascii_isxdigit (line[length]); length++)
        index = index << 4 | tf_hex_digit_value (line[length]);
      if (length == 2 || line[length] != '\n' || !add_event (self, index, line[0] == '+'))
        break;
      line += length + 1;
      self->reader.position++;
    }
  return (size_t) (line - text.data);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  TfText rest = text;
  size_t length;

  do
    {
      const char *newline;

      rest = tf_text_skip (rest, read_events ((Heaptrack *) reader, rest));
      newline = memchr (rest.data, '\n', rest.length);
      length = tf_reader_feed_lines (reader,
                                     newline != NULL ? tf_text_between (rest.data, newline + 1)
                                                     : rest,
                                     at_end, read_line);
      rest = tf_text_skip (rest, length);
    }
  while (length > 0);
  return text.length - rest.length;
}

static int64_t
multiply (int64_t size, int64_t count)
{
  int64_t product;

  return __builtin_mul_overflow (size, count, &product) ? INT64_MAX : product;
}

/* A stack may allocate many sizes, which are added up first. */
static void
add_metric (const Heaptrack *self, const char *name, const TfMetricUnit *unit)
{
  TfRecording *recording = self->reader.recording;
  uint16_t metric = tf_recording_add_metric (recording, tf_text (name), unit);
  uint32_t n_stacks = tf_tree_get_size (&recording->stacks);
  g_autofree int64_t *sums = g_new0 (int64_t, n_stacks);

  for (size_t i = 0; i < self->allocations.length; i++)
    {
      const Allocation *allocation = &self->allocations.items[i];
      const int64_t counts[] = {
        [METRIC_PEAK] = allocation->n_held_at_peak,   [METRIC_LEAKED] = allocation->n_held,
        [METRIC_ALLOCATED] = allocation->n_made,      [METRIC_ALLOCATIONS] = allocation->n_made,
        [METRIC_TEMPORARY] = allocation->n_temporary,
      };

      sums[allocation->stack] =
          tf_add_weights (sums[allocation->stack],
                          multiply (unit == &tf_unit_bytes ? allocation->size : 1, counts[metric]));
    }
  for (uint32_t stack = 0; stack < n_stacks; stack++)
    tf_recording_add_weight (recording, stack, metric, sums[stack]);
}

static void
finish (TfReader *reader)
{
  const Heaptrack *self = (Heaptrack *) reader;

  add_metric (self, TF_METRIC_PEAK, &tf_unit_bytes);
  add_metric (self, TF_METRIC_LEAKED, &tf_unit_bytes);
  add_metric (self, TF_METRIC_ALLOCATED, &tf_unit_bytes);
  add_metric (self, TF_METRIC_ALLOCATIONS, &tf_unit_count);
  add_metric (self, "temporary", &tf_unit_count);
  tf_reader_finish_lines (reader, self->has_ended ? TF_ENDING_FOUND : TF_ENDING_MISSING);
}

static void
init (TfReader *reader)
{
  ((Heaptrack *) reader)->last_made = TF_NONE;
}

static void
clear (TfReader *reader)
{
  Heaptrack *self = (Heaptrack *) reader;

  tf_names_clear (&self->names);
  tf_ids_clear (&self->texts);
  tf_ids_clear (&self->frames);
  tf_ids_clear (&self->address_ends);
  tf_ids_clear (&self->stacks);
  tf_vector_clear (&self->allocations);
  tf_ids_clear (&self->changed);
}

/* Its first line alone could be a folded one with two columns. */
static TfRecognition
recognize (TfText head, bool is_all)
{
  TfText rest;
  TfText line;
  uint64_t number;

  return tf_recognition_from_bool (tf_head_find_line (head, TF_TEXT ("v "), &rest) &&
                                   tf_lines_next (&(TfLines){ .rest = rest }, &line) &&
                                   take_hex (&line, &number) && take_hex (&line, &number) &&
                                   (tf_head_find_line (rest, TF_TEXT ("X "), NULL) ||
                                    tf_head_find_line (rest, TF_TEXT ("I "), NULL)));
}

const TfFormat tf_format_heaptrack = {
  .name = "heaptrack",
  .reader_size = sizeof (Heaptrack),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
};
