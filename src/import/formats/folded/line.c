#include "import/formats/folded/line.h"

#define GROUP_LENGTH 3

/* `[me@box my folder]$` */
#define MAX_PROMPT_WORDS 4

TfText
tf_folded_take_last_word (TfText *text)
{
  const char *end = tf_text_end (*text);
  const char *start = end;

  while (start > text->data && !tf_is_blank (start[-1]))
    start--;
  *text = tf_text_trim_end (tf_text_between (text->data, start));
  return tf_text_between (start, end);
}

TfText
tf_folded_trim_stack (TfText stack)
{
  while (stack.length > 0 &&
         (tf_is_blank (stack.data[stack.length - 1]) || stack.data[stack.length - 1] == ';'))
    stack.length--;
  return stack;
}

static bool
is_call_count (TfText word)
{
  return word.length > 4 && tf_text_has_prefix (word, TF_TEXT ("<<")) &&
         tf_text_has_suffix (word, TF_TEXT (">>")) &&
         tf_text_is_digits (tf_text_drop (tf_text_skip (word, 2), 2));
}

/* The length of the one of @choices, which ends in NULL, that @text ends in; else 0. */
static size_t
measure_ending (TfText text, const char *const *choices)
{
  for (; *choices != NULL; choices++)
    if (tf_text_has_suffix (text, tf_text (*choices)))
      return strlen (*choices);
  return 0;
}

/* Counts no further than it takes to know that they are more than a group. */
static size_t
count_last_digits (TfText text)
{
  size_t count = 0;

  while (count < text.length && count <= GROUP_LENGTH &&
         tf_is_digit (text.data[text.length - 1 - count]))
    count++;
  return count;
}

/* `1'234'567` */
static bool
is_grouped (TfText word)
{
  static const char *const separators[] = {
    ".", "_", "'", "’", "\u00a0", "\u2009", "\u202f", NULL
  };
  size_t length;

  while (count_last_digits (word) == GROUP_LENGTH &&
         (length = measure_ending (tf_text_drop (word, GROUP_LENGTH), separators)) > 0)
    word = tf_text_drop (word, GROUP_LENGTH + length);
  return word.length <= GROUP_LENGTH && tf_text_is_digits (word);
}

static TfFoldedKind
classify_bad_weight (TfText word)
{
  TfDecimal ignored;

  if (tf_text_has_prefix (word, TF_TEXT ("-")) &&
      tf_decimal_parse (tf_text_skip (word, 1), &ignored))
    return TF_FOLDED_NEGATIVE;
  if (tf_text_count_digits (word) > 0 && count_last_digits (word) > 0 &&
      (memchr (word.data, ',', word.length) != NULL || is_grouped (word)))
    return TF_FOLDED_SEPARATED;
  return TF_FOLDED_MALFORMED;
}

static TfGrouping
judge_grouping (TfText stack, TfText weight)
{
  size_t n_digits = count_last_digits (stack);

  if (weight.length > GROUP_LENGTH || !tf_text_is_digits (weight))
    return is_grouped (weight) && weight.data[0] != '0' ? TF_GROUPING_POSSIBLE
                                                        : TF_GROUPING_RULED_OUT;
  if (n_digits == 0 || n_digits > GROUP_LENGTH ||
      !tf_text_has_suffix (tf_text_drop (stack, n_digits), TF_TEXT (" ")))
    return TF_GROUPING_MOOT;
  return weight.length == GROUP_LENGTH ? TF_GROUPING_POSSIBLE : TF_GROUPING_RULED_OUT;
}

static bool
starts_command (TfText text)
{
  text = tf_text_trim_start (text);
  return text.length == 0 || g_ascii_isalpha (text.data[0]) || text.data[0] == '.' ||
         text.data[0] == '/' || text.data[0] == '~';
}

/* `$ profile -f 30` would pass for a stack of one frame. A prompt ends in a sign, which stands
 * alone or follows a host's name or PowerShell's mark. */
static bool
is_prompt (TfText text)
{
  static const char *const signs[] = { "$", "#", "%", ">", "❯", "➜", NULL };
  bool is_marked = tf_text_has_prefix (text, TF_TEXT ("PS "));

  if (memchr (text.data, ';', text.length) != NULL)
    return false;

  for (size_t i = 0; i < MAX_PROMPT_WORDS && text.length > 0; i++)
    {
      TfText word = tf_text_take_word (&text);
      size_t sign_length = measure_ending (word, signs);

      is_marked |= memchr (word.data + 1, '@', word.length - 1) != NULL;
      if (sign_length > 0 && (is_marked || (i == 0 && sign_length == word.length)))
        return starts_command (text);
    }
  return false;
}

TfFoldedKind
tf_folded_parse_line (TfText text, TfFoldedLine *line)
{
  TfText word;

  text = tf_text_trim (text);
  if (text.length == 0 || (text.data[0] == '#' && (text.length == 1 || tf_is_blank (text.data[1]))))
    return TF_FOLDED_IGNORED;
  if (is_prompt (text))
    return TF_FOLDED_PROMPT;

  word = tf_folded_take_last_word (&text);
  line->has_call_count = is_call_count (word);
  if (line->has_call_count)
    word = tf_folded_take_last_word (&text);

  line->stack = text;
  if (tf_folded_trim_stack (text).length == 0)
    return TF_FOLDED_MALFORMED;
  if (!tf_decimal_parse (word, &line->weight))
    return classify_bad_weight (word);
  line->grouping = judge_grouping (text, word);
  return TF_FOLDED_STACK;
}
