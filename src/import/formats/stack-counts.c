/* What bpftrace, the tools of bcc and DTrace print: blocks of frames, leaf first, each with a
 * count.
 *
 *   @[                  read                      libc.so.1`read+0x15
 *       read+18         main                      shop`main+0x2c
 *       main+44         -      shop (40)            7
 *   , shop]: 7              7
 */

#include "import/reader.h"

#define METRIC_WEIGHT "weight"

/* A prompt and the tool's greeting may stand above the first stack. */
#define MAX_TITLE_LINES 20
#define MAX_HEAD_SIZE ((size_t) 1024 * 1024)

#define MIN_ADDRESS_LENGTH 6
#define INLINED_MARK TF_TEXT ("[inlined] ")

enum {
  FAULT_SKIPPED,
  FAULT_CUT_OFF,
};

typedef enum {
  BLOCK_STACK,
  BLOCK_BLANK,
  BLOCK_OTHER,      /* lines that are not a stack with a count */
  BLOCK_UNFINISHED, /* the text ends too soon to tell */
} BlockKind;

/* Its texts point into the chunk, so a block is read whole or not at all. */
typedef struct {
  TfText map;                /* bpftrace's `@NAME`; empty for the other tools */
  TF_VECTOR (TfText) keys;   /* what else was counted by, such as the name of the process */
  TF_VECTOR (TfText) frames; /* trimmed */
  TfDecimal count;
} Block;

typedef struct {
  TfReader reader;
  Block block;
  char *first_map; /* NULL until the first stack */
} StackCounts;

static void
block_clear (Block *block)
{
  tf_vector_clear (&block->keys);
  tf_vector_clear (&block->frames);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Block, block_clear)

static size_t
measure_indent (TfText line)
{
  return line.length - tf_text_trim_start (line).length;
}

static bool
is_indented (TfText line)
{
  return line.length > 0 && tf_is_blank (line.data[0]) && measure_indent (line) < line.length;
}

static bool
is_hex (TfText text)
{
  for (size_t i = 0; i < text.length; i++)
    if (!g_ascii_isxdigit (text.data[i]))
      return false;
  return text.length > 0;
}

/* Splits @text at the last @separator. Returns false, and changes nothing, if there is none. */
static bool
split_at_last (TfText text, char separator, TfText *before, TfText *after)
{
  TfText last = tf_text_after_last (text, separator);

  if (last.length == text.length)
    return false;
  *before = tf_text_drop (text, last.length + 1);
  *after = last;
  return true;
}

/* Returns whether one of the keys is empty, which is how some versions print a missing stack. */
static bool
add_keys (Block *block, TfText text)
{
  bool has_empty_key = false;

  for (;;)
    {
      const char *comma = memchr (text.data, ',', text.length);
      TfText key = tf_text_trim (comma != NULL ? tf_text_between (text.data, comma) : text);

      if (key.length > 0)
        tf_vector_push (&block->keys, key);
      else
        has_empty_key = true;
      if (comma == NULL)
        return has_empty_key;
      text = tf_text_between (comma + 1, tf_text_end (text));
    }
}

/* Whether @line is `KEYS]: VALUE`. */
static bool
is_end_of_entry (TfText line, TfText *keys, TfText *value)
{
  return split_at_last (line, ']', keys, value) && tf_text_has_prefix (*value, TF_TEXT (":"));
}

static BlockKind
parse_entry_value (Block *block, TfText value)
{
  value = tf_text_trim (tf_text_skip (value, 1));
  return tf_decimal_parse (value, &block->count) ? BLOCK_STACK : BLOCK_OTHER;
}

/* An entry of a map of bpftrace. @line, which starts with `@`, is already taken from @lines. */
static BlockKind
parse_map_entry (Block *block, TfText line, TfLines *lines)
{
  const char *bracket = memchr (line.data, '[', line.length);
  TfText keys;
  TfText value;

  if (bracket == NULL)
    return BLOCK_OTHER;
  block->map = tf_text_between (line.data, bracket);
  line = tf_text_skip (line, block->map.length + 1);
  if (is_end_of_entry (line, &keys, &value))
    return add_keys (block, keys) ? parse_entry_value (block, value) : BLOCK_OTHER;
  add_keys (block, line);

  for (TfLines before = *lines; tf_lines_next (lines, &line); before = *lines)
    {
      TfText frame = tf_text_trim (line);

      if (frame.length == 0)
        continue;
      if (line.data[0] == '@')
        {
          *lines = before;
          return BLOCK_OTHER;
        }

      if (line.data[0] != ',' && line.data[0] != ']')
        tf_vector_push (&block->frames, frame);
      else if (!is_end_of_entry (line, &keys, &value))
        add_keys (block, line);
      else
        {
          add_keys (block, keys);
          return parse_entry_value (block, value);
        }
    }
  return BLOCK_UNFINISHED;
}

/* A block of bcc or DTrace. The indented @first is already taken from @lines. */
static BlockKind
parse_indented_block (Block *block, TfText first, TfLines *lines)
{
  TfLines ahead = *lines;
  TfText line = TF_TEXT ("");
  bool has_second = tf_lines_next (&ahead, &line);
  TfText text = tf_text_trim (first);

  if (!has_second && !lines->at_end)
    return BLOCK_UNFINISHED;

  /* DTrace prints other keys above the stack, and indents them less. A number is the count only if
   * nothing follows it. */
  if (has_second &&
      ((tf_text_contains (line, '`') && measure_indent (first) < measure_indent (line)) ||
       (tf_text_is_digits (text) && is_indented (line))))
    tf_vector_push (&block->keys, text);
  else if (!tf_text_is_digits (text))
    tf_vector_push (&block->frames, text);
  else
    return tf_decimal_parse (text, &block->count) ? BLOCK_STACK : BLOCK_OTHER;

  for (TfLines before = *lines; tf_lines_next (lines, &line); before = *lines)
    {
      TfText previous = text;

      /* DTrace leaves a blank line between the kernel's stack and the user's. */
      text = tf_text_trim (line);
      if (text.length == 0 && tf_text_contains (previous, '`'))
        continue;
      if (!is_indented (line))
        {
          *lines = before;
          return BLOCK_OTHER;
        }
      if (tf_text_is_digits (text) && tf_decimal_parse (text, &block->count))
        return BLOCK_STACK;

      /* bcc marks that boundary with two hyphens. */
      if (!tf_text_equal (text, TF_TEXT ("--")))
        tf_vector_push (&block->frames, text);
    }
  return BLOCK_UNFINISHED;
}

static BlockKind
parse_block (Block *block, TfLines *lines)
{
  TfText line;

  block->map = TF_TEXT ("");
  block->keys.length = 0;
  block->frames.length = 0;

  if (!tf_lines_next (lines, &line))
    return BLOCK_UNFINISHED;
  if (measure_indent (line) == line.length)
    return BLOCK_BLANK;
  if (line.data[0] == '@')
    return parse_map_entry (block, line, lines);
  if (is_indented (line))
    return parse_indented_block (block, line, lines);
  return BLOCK_OTHER;
}

/* Drops `+33` or `+0x21`. */
static TfText
drop_offset (TfText frame)
{
  TfText name;
  TfText offset;

  if (!split_at_last (frame, '+', &name, &offset) || name.length == 0)
    return frame;
  if (tf_text_has_prefix (offset, TF_TEXT ("0x")))
    return is_hex (tf_text_skip (offset, 2)) ? name : frame;
  return tf_text_is_digits (offset) ? name : frame;
}

/* Removes the module from @frame and returns it. DTrace writes MODULE`NAME, and in its perf mode,
 * bpftrace writes `ADDRESS NAME (MODULE)`. */
static TfText
take_module (TfText *frame)
{
  const char *backquote = memchr (frame->data, '`', frame->length);
  TfText rest = *frame;
  TfText module;

  if (backquote != NULL)
    {
      *frame = tf_text_between (backquote + 1, tf_text_end (rest));
      return tf_text_between (rest.data, backquote);
    }

  if (frame->length > MIN_ADDRESS_LENGTH && is_hex ((TfText){ frame->data, MIN_ADDRESS_LENGTH }) &&
      is_hex (tf_text_take_word (&rest)) && rest.length > 0)
    {
      *frame = tf_text_trim_start (rest);
      if (tf_text_has_suffix (*frame, TF_TEXT (")")) &&
          split_at_last (tf_text_drop (*frame, 1), '(', &rest, &module) &&
          tf_text_has_suffix (rest, TF_TEXT (" ")))
        {
          *frame = tf_text_trim_end (rest);
          return module;
        }
    }
  return TF_TEXT ("");
}

/* Removes the `@FILE:LINE` that bpftrace appends where there is debug information. Returns the
 * line, or 0 if there is none. */
static uint32_t
take_position (TfText *frame, TfText *file)
{
  TfText name;
  TfText position;
  TfText digits;
  TfDecimal line;

  if (!split_at_last (*frame, '@', &name, &position) ||
      !split_at_last (position, ':', file, &digits) || !tf_text_is_digits (digits) ||
      !tf_decimal_parse (digits, &line))
    return 0;
  *frame = name;
  return (uint32_t) MIN (line.digits, INT32_MAX);
}

static uint32_t
add_frame (TfRecording *recording, uint32_t stack, TfText frame)
{
  bool is_inlined = tf_text_has_prefix (frame, INLINED_MARK);
  TfText file = TF_TEXT ("");
  uint32_t line = take_position (&frame, &file);
  TfText module = take_module (&frame);
  uint32_t function;

  if (tf_text_has_prefix (frame, INLINED_MARK))
    frame = tf_text_skip (frame, INLINED_MARK.length);
  if (tf_text_equal (module, TF_TEXT ("inlined")))
    {
      is_inlined = true;
      module = TF_TEXT ("");
    }

  if (frame.length == 0)
    function = tf_functions_add_unknown (&recording->functions, module);
  else if (line == 0 && !is_inlined)
    return tf_recording_add_call (recording, stack, drop_offset (frame), module);
  else
    function = tf_functions_add (&recording->functions, drop_offset (frame), module);

  recording->functions.list.items[function].is_inlined |= is_inlined;
  if (line > 0)
    tf_functions_set_file (&recording->functions, function, file);
  return tf_tree_add_child (&recording->stacks, stack,
                            tf_recording_add_frame (recording, function, line));
}

/* bcc ends a stack with `-   NAME (ID)`, or in stackcount, with `NAME [ID]`. Removes that line, and
 * returns the thread, or TF_NONE. */
static uint32_t
take_thread (TfRecording *recording, Block *block)
{
  TfText line;
  TfText name;
  TfText id;
  char opening;

  if (block->frames.length == 0 || block->map.length > 0)
    return TF_NONE;

  line = *tf_vector_last (&block->frames);
  if (tf_text_has_prefix (line, TF_TEXT ("- ")) && tf_text_has_suffix (line, TF_TEXT (")")))
    {
      line = tf_text_skip (line, 1);
      opening = '(';
    }
  else if (tf_text_has_suffix (line, TF_TEXT ("]")))
    opening = '[';
  else
    return TF_NONE;

  if (!split_at_last (tf_text_drop (line, 1), opening, &name, &id) || !tf_text_is_digits (id))
    return TF_NONE;
  block->frames.length--;
  return tf_recording_add_thread (recording, id, tf_text_trim (name), TF_TEXT (""), TF_TEXT (""));
}

/* The maps of one script may count different things, so they are not added up. */
static uint16_t
add_metric (StackCounts *self)
{
  TfText map = self->block.map;

  if (self->first_map == NULL)
    self->first_map = g_strndup (map.data, map.length);
  if (map.length == 0 || tf_text_equal (map, tf_text (self->first_map)))
    map = TF_TEXT (METRIC_WEIGHT);
  return tf_recording_add_metric (self->reader.recording, map, &tf_unit_count);
}

static void
add_sample (StackCounts *self)
{
  TfRecording *recording = self->reader.recording;
  Block *block = &self->block;
  TfSample sample = {
    .time = TF_NO_TIME,
    .weight = block->count.digits,
    .stack = TF_ROOT,
    .thread = take_thread (recording, block),
    .metric = add_metric (self),
    .decimals = block->count.decimals,
  };

  for (size_t i = 0; i < block->keys.length; i++)
    sample.stack = tf_recording_add_call (recording, sample.stack, block->keys.items[i],
                                          TF_TEXT (""));
  for (size_t i = block->frames.length; i > 0; i--)
    sample.stack = add_frame (recording, sample.stack, block->frames.items[i - 1]);
  if (block->frames.length == 0)
    sample.stack = add_frame (recording, sample.stack, TF_TEXT (""));
  tf_vector_push (&recording->samples, sample);
}

static size_t
feed (TfReader *reader, TfText text, bool at_end)
{
  StackCounts *self = (StackCounts *) reader;
  TfLines lines = { .rest = text, .at_end = at_end, .number = reader->position };
  size_t consumed = 0;

  while (consumed < text.length)
    {
      BlockKind kind = parse_block (&self->block, &lines);
      bool is_title = self->first_map == NULL && self->block.map.length == 0 &&
                      lines.number <= MAX_TITLE_LINES;

      if (kind == BLOCK_UNFINISHED && !at_end)
        break;
      if (kind == BLOCK_STACK)
        add_sample (self);
      if (kind == BLOCK_UNFINISHED || lines.lacks_newline)
        tf_fault_add (&reader->faults[FAULT_CUT_OFF], 1, lines.number);
      else if (kind == BLOCK_OTHER && !is_title)
        tf_fault_add (&reader->faults[FAULT_SKIPPED], lines.number - reader->position,
                      reader->position + 1);

      consumed = text.length - lines.rest.length;
      reader->position = lines.number;
    }
  return consumed;
}

static void
finish (TfReader *reader)
{
  TfFault skipped = reader->faults[FAULT_SKIPPED];
  TfFault cut_off = reader->faults[FAULT_CUT_OFF];

  if (skipped.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu line that is no part of a sample: line %zu",
                                 "skipped %zu lines that are no part of a sample, from line %zu",
                                 skipped.count),
                    skipped.count, skipped.first_position);
  if (cut_off.count > 0)
    tf_reader_warn (
        reader,
        _ ("the file seems to be cut off at line %zu, so its last stack may be missing or count too little"),
        cut_off.first_position);
}

static void
clear (TfReader *reader)
{
  StackCounts *self = (StackCounts *) reader;

  block_clear (&self->block);
  g_free (self->first_map);
}

/* Indented JSON and indented folded stacks can also have a line that is only a number. */
static bool
has_plausible_frames (const Block *block)
{
  for (size_t i = 0; i < block->frames.length; i++)
    {
      TfText frame = block->frames.items[i];
      TfDecimal weight;

      if (tf_text_contains (TF_TEXT (",:[{"), frame.data[frame.length - 1]) ||
          tf_text_contains (frame, '\0') ||
          tf_decimal_parse (tf_text_after_last (frame, ' '), &weight))
        return false;
    }
  return block->frames.length > 0;
}

static TfRecognition
recognize (TfText head, bool is_all)
{
  TfLines lines = { .rest = head, .at_end = is_all };
  g_auto (Block) block = { 0 };
  size_t n_titles = 0;

  while (n_titles <= MAX_TITLE_LINES)
    {
      BlockKind kind = parse_block (&block, &lines);
      bool is_map_entry = block.map.length > 0;

      if (kind == BLOCK_STACK && block.frames.length > 0 &&
          (is_map_entry || has_plausible_frames (&block)))
        return TF_RECOGNITION_YES;

      if (kind == BLOCK_UNFINISHED)
        {
          bool has_begun = block.frames.length > 0 && head.length < MAX_HEAD_SIZE;

          return has_begun && !is_all ? TF_RECOGNITION_NEED_MORE : TF_RECOGNITION_NO;
        }

      /* bpftrace prints the maps without stacks as well, and those can be long. */
      if (kind != BLOCK_BLANK && !is_map_entry)
        n_titles++;
    }
  return TF_RECOGNITION_NO;
}

const TfFormat tf_format_stack_counts = {
  .name = "stack-counts",
  .reader_size = sizeof (StackCounts),
  .recognize = recognize,
  .feed = feed,
  .finish = finish,
  .clear = clear,
  .get_growth = tf_growth_of_log,
};
