#include "import/formats/perf-script/frame.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

static bool
is_hex_digit (char c)
{
  return g_ascii_isxdigit (c);
}

#ifdef __SSE2__

static inline unsigned
find_between (__m128i bytes, char low, char high)
{
  return (unsigned) _mm_movemask_epi8 (_mm_cmpgt_epi8 (bytes, _mm_set1_epi8 ((char) (low - 1))) &
                                       _mm_cmplt_epi8 (bytes, _mm_set1_epi8 ((char) (high + 1))));
}

/* Loops over its spaces and digits would mispredict their ends, twice in each line. */
static bool
has_usual_address (TfText line)
{
  __m128i bytes;
  unsigned spaces;
  unsigned digits;

  if (line.length <= TF_PERF_ADDRESS_WIDTH + 1 || line.data[0] != '\t' ||
      line.data[TF_PERF_ADDRESS_WIDTH + 1] != ' ')
    return false;
  bytes = _mm_loadu_si128 ((const void *) (line.data + 1));
  spaces = find_between (bytes, ' ', ' ');
  digits = find_between (bytes, '0', '9') | find_between (bytes, 'a', 'f');
  return digits != 0 && (spaces | digits) == UINT16_MAX && (spaces & (spaces + 1)) == 0;
}

/* Drops some of the end of @text that has no parenthesis. */
static inline TfText
skip_back_to_parenthesis (TfText text)
{
  for (; text.length >= sizeof (__m128i); text.length -= sizeof (__m128i))
    {
      unsigned found = find_between (_mm_loadu_si128 (
                                         (const void *) (tf_text_end (text) - sizeof (__m128i))),
                                     '(', ')');

      if (found != 0)
        return tf_text_drop (text, (size_t) __builtin_clz (found << sizeof (__m128i)));
    }
  return text;
}

#else

static inline TfText
skip_back_to_parenthesis (TfText text)
{
  return text;
}

static bool
has_usual_address (TfText line)
{
  return false;
}

#endif

/* Finds the parenthesis that opens the one ending @text. Symbols and paths both contain them. */
static const char *
find_opening (TfText text)
{
  size_t depth = 1;

  text = skip_back_to_parenthesis (tf_text_drop (text, 1));
  for (size_t i = text.length; i-- > 0;)
    if (text.data[i] == ')')
      depth++;
    else if (text.data[i] == '(' && --depth == 0)
      return text.data + i;
  return NULL;
}

static inline TfText
strip_offset (TfText symbol)
{
  TfText stem = symbol;

  while (stem.length > 0 && is_hex_digit (stem.data[stem.length - 1]))
    stem.length--;
  if (stem.length < symbol.length && tf_text_has_suffix (stem, TF_TEXT ("+0x")))
    return tf_text_drop (stem, strlen ("+0x"));
  return symbol;
}

/* @text starts with a blank. */
static TfText
take_module (TfText *text)
{
  const char *opening = tf_text_has_suffix (*text, TF_TEXT (")")) ? find_opening (*text) : NULL;
  TfText module;

  if (opening == NULL || !tf_is_blank (opening[-1]))
    return TF_TEXT ("");

  module = strip_offset (tf_text_between (opening + 1, tf_text_end (*text) - 1));
  *text = tf_text_between (text->data, opening);
  if (tf_text_has_suffix (module, TF_TEXT (" (deleted)")))
    module = tf_text_drop (module, strlen (" (deleted)"));
  return module;
}

/* Returns what follows the address, from the blank after it, or NULL if there is no address. */
static const char *
skip_address (TfText line)
{
  const char *start = tf_text_trim_start (line).data;
  const char *end = tf_text_end (line);
  const char *cursor = start;

  while (cursor < end && is_hex_digit (*cursor))
    cursor++;
  return cursor > start && (cursor == end || tf_is_blank (*cursor)) ? cursor : NULL;
}

bool
tf_perf_parse_frame (TfText line, TfPerfFrame *frame)
{
  const char *after_address = has_usual_address (line) ? line.data + TF_PERF_ADDRESS_WIDTH + 1
                                                       : skip_address (line);
  TfText module;
  TfText text;

  if (after_address == NULL)
    return false;

  text = tf_text_trim_end (tf_text_between (after_address, tf_text_end (line)));
  module = take_module (&text);
  frame->line = line.data;
  frame->symbol = strip_offset (tf_text_trim (text));
  frame->is_inlined = tf_text_equal (module, TF_TEXT ("inlined"));
  frame->module = (TfText){ module.data, frame->is_inlined ? 0 : module.length };
  return true;
}
