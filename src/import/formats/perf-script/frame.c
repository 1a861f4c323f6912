#include "import/formats/perf-script/line.h"

#include "import/formats/perf/naming.h"
#include "model/recording.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* perf prints an address as a tab and this many characters. */
#define ADDRESS_WIDTH 16

static bool
is_hex_digit (char c)
{
  return g_ascii_isxdigit (c);
}

static bool
is_id (TfText text)
{
  return tf_text_is_digits (text) || tf_text_equal (text, TF_TEXT ("-1"));
}

static bool
parse_ids (TfText word, TfPerfHeader *header)
{
  header->thread_id = tf_text_after_last (word, '/');
  header->process_id = header->thread_id.length < word.length
                           ? tf_text_drop (word, header->thread_id.length + 1)
                           : word;
  return is_id (header->thread_id) && is_id (header->process_id);
}

static bool
is_cpu (TfText word)
{
  return word.length > 2 && word.data[0] == '[' && word.data[word.length - 1] == ']' &&
         (is_id (tf_text_drop (tf_text_skip (word, 1), 1)) ||
          tf_text_equal (word, TF_TEXT ("[-01]")));
}

static bool
is_event (TfText word)
{
  return word.length > 1 && word.data[word.length - 1] == ':';
}

/* A script that rewrites times may leave its locale's comma in them. */
static bool
parse_with_comma (TfText text, TfDecimal *number)
{
  const char *comma = memchr (text.data, ',', text.length);
  TfNumberText copy;

  if (comma == NULL || text.length > sizeof copy.text)
    return false;
  memcpy (copy.text, text.data, text.length);
  copy.text[comma - text.data] = '.';
  return tf_decimal_parse ((TfText){ copy.text, text.length }, number);
}

static bool
parse_time (TfText word, int64_t *time)
{
  TfDecimal seconds;

  if (!is_event (word))
    return false;
  word = tf_text_drop (word, 1);
  if (memchr (word.data, '.', word.length) != NULL ? !tf_decimal_parse (word, &seconds)
                                                   : !parse_with_comma (word, &seconds))
    return false;
  *time = tf_decimal_scale (seconds, 9);
  return true;
}

/* Without a call graph or an event, an address of decimal digits stands where a period would. */
static bool
is_period (TfText word, TfText rest)
{
  TfText after = rest;
  TfText next = tf_text_take_word (&after);
  TfPerfFrame frame;

  return tf_text_is_digits (word) &&
         (next.length == 0 || is_event (next) ||
          (tf_perf_parse_frame (rest, &frame) && frame.symbol.length > 0));
}

/* Parses what follows the thread id. */
static bool
parse_fields (TfText text, TfPerfHeader *header)
{
  TfText rest = text;
  TfText word = tf_text_take_word (&text);

  header->time = TF_NO_TIME;
  header->period = (TfDecimal){ 1, 0 };
  header->has_period = false;
  header->event = TF_TEXT ("");

  if (is_cpu (word))
    word = tf_text_take_word (&text);
  if (parse_time (word, &header->time))
    {
      rest = text;
      word = tf_text_take_word (&text);
      if (is_period (word, text))
        {
          header->has_period = tf_decimal_parse (word, &header->period);
          rest = text;
          word = tf_text_take_word (&text);
        }
    }
  if (is_event (word))
    {
      header->event = tf_perf_strip_modifiers (tf_text_drop (word, 1));
      rest = text;
    }
  header->rest = tf_text_trim (rest);
  return header->time != TF_NO_TIME || header->event.length > 0;
}

bool
tf_perf_parse_header (TfText line, TfPerfHeader *header)
{
  TfPerfHeader candidate;
  TfText rest = line;
  bool is_found = false;

  if (line.length == 0 || line.data[0] == '\t')
    return false;

  /* A command may hold anything, so a reading with a time beats an earlier one without. */
  for (TfText word = tf_text_take_word (&rest); word.length > 0; word = tf_text_take_word (&rest))
    {
      if (!parse_ids (word, &candidate) || !parse_fields (rest, &candidate))
        continue;
      candidate.command = tf_text_trim (tf_text_between (line.data, word.data));
      if (candidate.time != TF_NO_TIME)
        {
          *header = candidate;
          return true;
        }
      if (!is_found && candidate.command.length > 0)
        {
          *header = candidate;
          is_found = true;
        }
    }
  return is_found;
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

  if (line.length <= ADDRESS_WIDTH + 1 || line.data[0] != '\t' ||
      line.data[ADDRESS_WIDTH + 1] != ' ')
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

/* @text starts with a blank. */
static TfText
take_module (TfText *text)
{
  const char *opening = tf_text_has_suffix (*text, TF_TEXT (")")) ? find_opening (*text) : NULL;
  TfText module;

  if (opening == NULL || !tf_is_blank (opening[-1]))
    return TF_TEXT ("");

  module = tf_text_between (opening + 1, tf_text_end (*text) - 1);
  *text = tf_text_between (text->data, opening);
  if (tf_text_has_suffix (module, TF_TEXT (" (deleted)")))
    module = tf_text_drop (module, strlen (" (deleted)"));
  return module;
}

static TfText
strip_offset (TfText symbol)
{
  TfText stem = symbol;

  while (stem.length > 0 && is_hex_digit (stem.data[stem.length - 1]))
    stem.length--;
  if (stem.length < symbol.length && tf_text_has_suffix (stem, TF_TEXT ("+0x")))
    return tf_text_drop (stem, strlen ("+0x"));
  return symbol;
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
  const char *after_address = has_usual_address (line) ? line.data + ADDRESS_WIDTH + 1
                                                       : skip_address (line);
  TfText module;
  TfText text;

  if (after_address == NULL)
    return false;

  text = tf_text_trim_end (tf_text_between (after_address, tf_text_end (line)));
  module = take_module (&text);
  frame->symbol = strip_offset (tf_text_trim (text));
  frame->is_inlined = tf_text_equal (module, TF_TEXT ("inlined"));
  frame->module = (TfText){ module.data, frame->is_inlined ? 0 : module.length };
  return true;
}
