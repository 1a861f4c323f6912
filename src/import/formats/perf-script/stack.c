#include "import/formats/perf-script/stack.h"

#include "import/formats/perf/naming.h"

#define BYTES_PER_STEP 128

/* Android writes an unknown symbol as `libc.so[+29c3f0]`. */
static bool
is_unknown (TfText symbol)
{
  TfText offset;

  if (symbol.length == 0 || symbol.data[symbol.length - 1] != ']')
    return symbol.length == 0;
  offset = tf_text_after_last (tf_text_drop (symbol, 1), '[');
  if (tf_text_equal (symbol, TF_PERF_UNKNOWN_SYMBOL))
    return true;
  if (offset.data == symbol.data || offset.length < 2 || offset.data[0] != '+')
    return false;
  for (size_t i = 1; i < offset.length; i++)
    if (!g_ascii_isxdigit (offset.data[i]))
      return false;
  return true;
}

static bool
is_jit_map (TfText module)
{
  return tf_text_has_suffix (module, TF_TEXT (".map")) &&
         tf_text_has_prefix (tf_text_after_last (module, '/'), TF_TEXT ("perf-"));
}

static inline uint32_t
add_call (TfRecording *recording, uint32_t stack, TfText name, TfText module, bool is_inlined)
{
  stack = tf_recording_add_call (recording, stack, name, module);
  if (is_inlined)
    recording->functions.list.items[tf_tree_get_key (&recording->stacks, stack)].is_inlined = true;
  return stack;
}

static inline uint32_t
add_frame (TfRecording *recording, uint32_t stack, TfPerfFrame frame)
{
  TfText inliner;

  if (is_unknown (frame.symbol))
    {
      uint32_t function = tf_functions_add_unknown (&recording->functions, frame.module);

      recording->functions.list.items[function].is_inlined |= frame.is_inlined;
      return tf_tree_add_child (&recording->stacks, stack, function);
    }
  while (is_jit_map (frame.module) && (inliner = tf_perf_take_inliner (&frame.symbol)).length > 0)
    {
      stack = add_call (recording, stack, inliner, frame.module, frame.is_inlined);
      frame.is_inlined = true;
    }
  return add_call (recording, stack, frame.symbol, frame.module, frame.is_inlined);
}

uint32_t
tf_perf_add_stack (TfRecording *recording, const TfPerfFrames *frames)
{
  TfText module = TF_TEXT ("");
  uint32_t stack = TF_ROOT;

  for (size_t i = frames->length; i-- > 0;)
    {
      TfPerfFrame frame = frames->items[i];

      if (frame.module.length > 0)
        module = frame.module;
      else if (frame.is_inlined)
        frame.module = module;
      stack = add_frame (recording, stack, frame);
    }
  return stack;
}

/* Counts the line breaks in a step's bytes, unless one of them is not followed by a tab. The
 * compiler does this for many bytes at once, as the loop has no branch. */
static inline bool
count_indented_lines (const char *bytes, size_t *n_lines)
{
  uint8_t n_breaks = 0;
  uint8_t n_indented = 0;

  for (size_t i = 0; i < BYTES_PER_STEP; i++)
    {
      n_breaks = (uint8_t) (n_breaks + (bytes[i] == '\n'));
      n_indented = (uint8_t) (n_indented + ((bytes[i] == '\n') & (bytes[i + 1] == '\t')));
    }
  if (n_indented == n_breaks)
    *n_lines += n_breaks;
  return n_indented == n_breaks;
}

/* The lines at the start of @text that begin with a tab, if an empty line follows; else nothing. */
static TfText
find_indented_lines (TfText text, size_t *n_lines)
{
  const char *end = tf_text_end (text);
  const char *cursor = text.data;

  *n_lines = 0;
  if (!tf_text_has_prefix (text, TF_TEXT ("\t")))
    return TF_TEXT ("");
  while (end - cursor > BYTES_PER_STEP && count_indented_lines (cursor, n_lines))
    cursor += BYTES_PER_STEP;

  while ((cursor = memchr (cursor, '\n', (size_t) (end - cursor))) != NULL && ++cursor < end)
    {
      ++*n_lines;
      if (*cursor != '\t')
        return *cursor == '\n' ? tf_text_between (text.data, cursor) : TF_TEXT ("");
    }
  return TF_TEXT ("");
}

/* Each frame is parsed in place, because copying a struct that was just written field by field
 * stalls the processor. */
static bool
parse_usual_frames (TfText text, TfPerfFrames *frames)
{
  for (frames->length = 0; text.length > 0; frames->length++)
    {
      TfText line = tf_text_between (text.data, memchr (text.data, '\n', text.length));
      TfPerfFrame *frame;

      tf_vector_reserve (frames, frames->length + 1);
      frame = &frames->items[frames->length];
      if (!tf_text_has_suffix (line, TF_TEXT (")")) || !tf_perf_parse_frame (line, frame) ||
          (frame->module.length == 0 && !frame->is_inlined))
        return false;
      text = tf_text_skip (text, line.length + 1);
    }
  return true;
}

static TfText
get_module (const TfRecording *recording, uint32_t stack)
{
  if (stack == TF_ROOT)
    return TF_TEXT ("");
  return tf_functions_get (&recording->functions, tf_tree_get_key (&recording->stacks, stack))
      ->module;
}

uint32_t
tf_perf_read_usual_stack (TfRecording *recording, TfLines *lines, TfStackMemo *memo,
                          TfPerfFrames *scratch)
{
  size_t n_lines;
  TfText text = find_indented_lines (lines->rest, &n_lines);
  TfOuterFrames outer = tf_stack_memo_find (memo, text);

  /* What is known starts with the line break of the line before. */
  if (text.length == 0 ||
      !parse_usual_frames (tf_text_drop (text, MAX (outer.length, 1) - 1), scratch))
    return TF_NONE;

  for (size_t i = scratch->length; i-- > 0;)
    {
      TfPerfFrame frame = scratch->items[i];
      size_t next_length = (size_t) (tf_text_end (text) - frame.line) + 1;

      tf_stack_memo_add (memo, outer, next_length);
      if (frame.is_inlined)
        frame.module = get_module (recording, outer.stack);
      outer = (TfOuterFrames){ next_length, add_frame (recording, outer.stack, frame) };
    }
  lines->rest = tf_text_skip (lines->rest, text.length);
  lines->number += n_lines;
  return outer.stack;
}
