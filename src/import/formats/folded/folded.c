/* Folded stacks: `main;parse;read 42`, one stack a line. */

#include "import/formats/folded/line.h"
#include "import/reader.h"

#define LINES_TO_JUDGE 100

/* If lines are so long that fewer fit into this, those decide. */
#define MAX_HEAD_SIZE ((size_t) 4 * 1024 * 1024)

/* The reader's faults are followed by a tally for each TfThousands. */
#define FIRST_THOUSANDS_TALLY TF_FOLDED_N_FAULTS
G_STATIC_ASSERT (FIRST_THOUSANDS_TALLY + TF_THOUSANDS_N_CASES <= TF_MAX_FAULT_KINDS);

/* A line that ends in two numbers. Only the whole file tells whether the first is a column or the
 * end of a name, so the last frame waits, as text, until then. */
typedef struct {
  uint32_t caller;
  TfText leaf;         /* with the first number */
  size_t short_length; /* of @leaf without it */
  TfDecimal base;
  TfDecimal other;
} Undecided;

typedef struct {
  TfReader reader;
  bool has_one_column;
  uint16_t samples; /* the metric of that one column */
  TF_VECTOR (Undecided) undecided;
  GStringChunk *leaves;
} Folded;

/* Takes the next name that is not blank. */
static inline bool
take_name (TfText *frames, TfText *name)
{
  while (frames->length > 0)
    {
      const char *separator = memchr (frames->data, ';', frames->length);

      *name = separator != NULL ? tf_text_between (frames->data, separator) : *frames;
      *frames = tf_text_skip (*frames, name->length + (separator != NULL));
      if (tf_text_trim_start (*name).length > 0)
        return true;
    }
  return false;
}

static uint32_t
add_new_frames (TfRecording *recording, uint32_t stack, TfText frames)
{
  while (frames.length > 0)
    {
      TfText names[TF_MAX_BATCH];
      uint32_t ids[TF_MAX_BATCH];
      size_t count = 0;

      while (count < TF_MAX_BATCH && take_name (&frames, &names[count]))
        count++;
      tf_functions_add_batch (&recording->functions, names, count, ids);
      for (size_t i = 0; i < count; i++)
        stack = tf_tree_add_child (&recording->stacks, stack, ids[i]);
    }
  return stack;
}

/* Most calls repeat the first one that was seen from their caller. Comparing the text with that
 * name is faster than hashing it, and also finds where it ends. */
static uint32_t
add_frames (TfRecording *recording, uint32_t stack, TfText frames)
{
  for (;;)
    {
      uint32_t guess = recording->stacks.nodes.items[stack].first_child;
      TfText name;

      if (guess == TF_ROOT)
        return add_new_frames (recording, stack, frames);

      name = tf_functions_get (&recording->functions, tf_tree_get_key (&recording->stacks, guess))
                 ->name;
      if (name.length < frames.length && frames.data[name.length] == ';' &&
          tf_text_has_prefix (frames, name) && name.data[0] != ' ')
        {
          stack = guess;
          frames = tf_text_skip (frames, name.length + 1);
        }
      else if (take_name (&frames, &name))
        stack = tf_tree_add_child (&recording->stacks, stack,
                                   tf_functions_add (&recording->functions, name, TF_TEXT ("")));
      else
        return stack;
    }
}

static void
add_sample (TfRecording *recording, uint32_t stack, uint16_t metric, TfDecimal weight)
{
  TfSample sample = {
    .time = TF_NO_TIME,
    .weight = weight.digits,
    .stack = stack,
    .thread = TF_NONE,
    .metric = metric,
    .decimals = weight.decimals,
  };

  tf_vector_push (&recording->samples, sample);
}

static void
add_as_one_column (Folded *self)
{
  TfRecording *recording = self->reader.recording;

  self->samples = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_SAMPLES), &tf_unit_count);

  for (size_t i = 0; i < self->undecided.length; i++)
    {
      const Undecided *line = &self->undecided.items[i];

      add_sample (recording, add_frames (recording, line->caller, line->leaf), self->samples,
                  line->other);
    }
}

static void
settle_on_one_column (Folded *self)
{
  add_as_one_column (self);
  tf_vector_clear (&self->undecided);
  self->has_one_column = true;
}

static void
add_as_two_columns (Folded *self)
{
  TfRecording *recording = self->reader.recording;
  uint16_t base = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_BASE), &tf_unit_count);
  uint16_t other = tf_recording_add_metric (recording, TF_TEXT (TF_METRIC_OTHER), &tf_unit_count);

  recording->default_metric = other;
  for (size_t i = 0; i < self->undecided.length; i++)
    {
      const Undecided *line = &self->undecided.items[i];
      uint32_t stack = add_frames (recording, line->caller,
                                   (TfText){ line->leaf.data, line->short_length });

      add_sample (recording, stack, base, line->base);
      add_sample (recording, stack, other, line->other);
    }
}

static void
keep_undecided (Folded *self, Undecided line)
{
  line.leaf.data = g_string_chunk_insert_len (self->leaves, line.leaf.data,
                                              (gssize) line.leaf.length);
  tf_vector_push (&self->undecided, line);
}

/* Returns false if the line rules out two columns. */
static bool
postpone_line (Folded *self, const TfFoldedLine *line)
{
  Undecided undecided = { .other = line->weight };
  TfText stack = line->stack;
  TfText short_leaf;

  if (self->reader.settings->one_column || line->has_call_count ||
      !tf_decimal_parse (tf_folded_take_last_word (&stack), &undecided.base))
    return false;
  short_leaf = tf_text_after_last (tf_folded_trim_stack (stack), ';');
  if (short_leaf.length == 0)
    return false;

  undecided.caller = add_frames (self->reader.recording, TF_ROOT,
                                 tf_text_between (stack.data, short_leaf.data));
  undecided.leaf = tf_text_between (short_leaf.data, tf_text_end (line->stack));
  undecided.short_length = short_leaf.length;
  keep_undecided (self, undecided);
  return true;
}

static void
add_line (Folded *self, const TfFoldedLine *line)
{
  TfRecording *recording = self->reader.recording;

  if (!self->has_one_column)
    {
      if (postpone_line (self, line))
        return;
      settle_on_one_column (self);
    }
  add_sample (recording, add_frames (recording, TF_ROOT, line->stack), self->samples, line->weight);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  TfLines lines = { .rest = text, .at_end = at_end, .number = reader->position };
  TfText line_text;
  TfFoldedLine line;

  while (tf_lines_next (&lines, &line_text))
    {
      TfFoldedKind kind = tf_folded_parse_line (line_text, &line);

      if (kind == TF_FOLDED_STACK)
        {
          add_line ((Folded *) reader, &line);
          tf_fault_add (&reader->faults[FIRST_THOUSANDS_TALLY + line.thousands], 1, lines.number);
        }
      else if (kind != TF_FOLDED_IGNORED)
        tf_fault_add (&reader->faults[kind], 1, lines.number);
    }
  reader->position = lines.number;
  return text.length - lines.rest.length;
}

static void
absorb (TfReader *reader, const TfReader *later_reader, TfRenumbering ids)
{
  Folded *self = (Folded *) reader;
  const Folded *later = (const Folded *) later_reader;

  self->has_one_column |= later->has_one_column;
  for (size_t i = 0; i < later->undecided.length; i++)
    {
      Undecided line = later->undecided.items[i];

      line.caller = ids.stacks[line.caller];
      keep_undecided (self, line);
    }
}

/* A file of two columns lists each stack once. So if it has `worker 1 30` and `worker 2 45`, the
 * first numbers belong to the names. */
static bool
repeats_a_stack (const Folded *self)
{
  g_auto (TfNames) leaves = { 0 };
  g_auto (TfKeys) stacks = { 0 };

  for (size_t i = 0; i < self->undecided.length; i++)
    {
      const Undecided *line = &self->undecided.items[i];
      uint32_t leaf = tf_names_add (&leaves, (TfText){ line->leaf.data, line->short_length });

      if (tf_keys_add (&stacks, tf_key_from_pair (line->caller, leaf)) != i)
        return true;
    }
  return false;
}

static void
warn_of_faults (TfReader *reader)
{
  TfFault malformed = reader->faults[TF_FOLDED_MALFORMED];
  TfFault negative = reader->faults[TF_FOLDED_NEGATIVE];
  TfFault separated = reader->faults[TF_FOLDED_SEPARATED];
  TfFault prompts = reader->faults[TF_FOLDED_PROMPT];

  if (malformed.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu line that lacks a stack or a weight: line %zu",
                                 "skipped %zu lines that lack a stack or a weight, from line %zu",
                                 malformed.count),
                    malformed.count, malformed.first_position);
  if (negative.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu line with a negative weight: line %zu",
                                 "skipped %zu lines with a negative weight, from line %zu",
                                 negative.count),
                    negative.count, negative.first_position);
  if (separated.count > 0)
    tf_reader_warn (
        reader,
        tf_ngettext (
            "skipped %zu line with a comma or a thousands separator in its weight: line %zu; write weights like 1234.5",
            "skipped %zu lines with a comma or a thousands separator in their weight, from line %zu; write weights like 1234.5",
            separated.count),
        separated.count, separated.first_position);
  if (prompts.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu line that looks like a shell’s prompt: line %zu",
                                 "skipped %zu lines that look like a shell’s prompt, from line %zu",
                                 prompts.count),
                    prompts.count, prompts.first_position);
}

/* Warns if every weight could have its thousands separated. Some must also be plain numbers, or
 * else it is far likelier that the file has three decimals throughout, or two columns. */
static void
warn_of_thousands (TfReader *reader)
{
  const TfFault *tallies = &reader->faults[FIRST_THOUSANDS_TALLY];

  if (tallies[TF_THOUSANDS_POSSIBLE].count > 0 && tallies[TF_THOUSANDS_NOT_NEEDED].count > 0 &&
      tallies[TF_THOUSANDS_RULED_OUT].count == 0)
    tf_reader_warn (
        reader,
        _ ("a point or a space, as in line %zu, is not read as a thousands separator; if it is one, write weights like 1234.5"),
        tallies[TF_THOUSANDS_POSSIBLE].first_position);
}

static void
drain (TfReader *reader)
{
  Folded *self = (Folded *) reader;

  if (self->has_one_column || repeats_a_stack (self))
    settle_on_one_column (self);
}

static void
finish (TfReader *reader)
{
  Folded *self = (Folded *) reader;

  if (self->undecided.length == 0)
    add_as_one_column (self);
  else
    add_as_two_columns (self);
  warn_of_faults (reader);
  warn_of_thousands (reader);
}

static void
compact (TfReader *reader)
{
  if (((Folded *) reader)->undecided.length == 0)
    tf_recording_compact (&reader->recording);
}

static void
init (TfReader *reader)
{
  ((Folded *) reader)->leaves = g_string_chunk_new (4096);
}

static void
clear (TfReader *reader)
{
  Folded *self = (Folded *) reader;

  tf_vector_clear (&self->undecided);
  g_string_chunk_free (self->leaves);
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfLines lines = { .rest = head, .at_end = is_all };
  size_t n_lines = 0;
  size_t n_stacks = 0;
  TfText text;
  TfFoldedLine line;

  while (n_lines < LINES_TO_JUDGE && tf_lines_next (&lines, &text))
    {
      TfFoldedKind kind = tf_folded_parse_line (text, &line);

      if (kind == TF_FOLDED_IGNORED || kind == TF_FOLDED_PROMPT)
        continue;

      /* A weight of the wrong form is a stack too, so that the reader can say what is wrong. */
      n_lines++;
      n_stacks += kind != TF_FOLDED_MALFORMED && !tf_text_contains (text, '\0') &&
                  !tf_folded_looks_like_log (line.stack);
    }

  if (n_lines < LINES_TO_JUDGE && n_stacks * 2 <= LINES_TO_JUDGE && !is_all &&
      (n_lines == 0 || head.length < MAX_HEAD_SIZE) && !tf_text_contains (head, '\0'))
    return TF_RECOGNITION_NEED_MORE;
  return n_stacks * 2 > n_lines ? TF_RECOGNITION_YES : TF_RECOGNITION_NO;
}

static const char *
find_record (TfText text)
{
  const char *newline = memchr (text.data, '\n', text.length);

  return newline != NULL ? newline + 1 : NULL;
}

const TfFormat tf_format_folded = {
  .name = "folded",
  .reader_size = sizeof (Folded),
  .recognize = recognize,
  .init = init,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .find_record = find_record,
  .absorb = absorb,
  .get_growth = tf_growth_of_log,
  .drain = drain,
  .compact = compact,
};
