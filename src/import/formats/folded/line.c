#include "import/formats/folded/line.h"

#define GROUP_LENGTH 3

/* A number with a comma in it, or with its digits in groups of three, such as `1'234'567`. */
#define SEPARATED_NUMBER "^\\d.*,.*\\d$|^\\d{1,3}((\\.|_|'|’|\u00a0|\u2009|\u202f)\\d{3})+$"
#define MAX_NUMBER_LENGTH 64

/* Enough for `(venv) [me@box my folder]$`. */
#define MAX_PROMPT_WORDS 4

/* More plain words than this are a sentence, and no name. */
#define MAX_NAME_WORDS 4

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

/* CRISP appends how often a stack was called, as `<<3>>`. */
static bool
is_call_count (TfText word)
{
  return word.length > 4 && tf_text_has_prefix (word, TF_TEXT ("<<")) &&
         tf_text_has_suffix (word, TF_TEXT (">>")) &&
         tf_text_is_digits (tf_text_drop (tf_text_skip (word, 2), 2));
}

static bool
is_separated_number (TfText word)
{
  static GRegex *regex;

  if (word.length > MAX_NUMBER_LENGTH || tf_text_count_digits (word) == 0)
    return false;
  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, g_regex_new (SEPARATED_NUMBER, G_REGEX_RAW, 0, NULL));
  return g_regex_match_full (regex, word.data, (gssize) word.length, 0, 0, NULL, NULL);
}

/* The line is skipped in any case. This only chooses the warning. */
static TfFoldedKind
classify_bad_weight (TfText word)
{
  TfDecimal ignored;

  if (tf_text_has_prefix (word, TF_TEXT ("-")) &&
      tf_decimal_parse (tf_text_skip (word, 1), &ignored))
    return TF_FOLDED_NEGATIVE;
  return is_separated_number (word) ? TF_FOLDED_SEPARATED : TF_FOLDED_MALFORMED;
}

static bool
is_below_thousand (TfText word)
{
  return word.length <= GROUP_LENGTH && tf_text_is_digits (word);
}

/* Whether @word is like `1.234`, where the point may separate thousands. */
static bool
has_point_before_group (TfText word)
{
  size_t n_digits = tf_text_count_digits (word);

  return n_digits <= GROUP_LENGTH && word.length == n_digits + 1 + GROUP_LENGTH &&
         word.data[0] != '0' && word.data[n_digits] == '.' &&
         tf_text_is_digits (tf_text_skip (word, n_digits + 1));
}

static TfThousands
judge_thousands (TfText stack, TfText weight)
{
  if (has_point_before_group (weight))
    return TF_THOUSANDS_POSSIBLE;
  if (!is_below_thousand (weight))
    return TF_THOUSANDS_RULED_OUT;

  /* In `f 1 234`, the space may separate thousands. */
  if (!tf_is_digit (stack.data[stack.length - 1]) ||
      !is_below_thousand (tf_folded_take_last_word (&stack)) || stack.length == 0)
    return TF_THOUSANDS_NOT_NEEDED;
  return weight.length == GROUP_LENGTH ? TF_THOUSANDS_POSSIBLE : TF_THOUSANDS_RULED_OUT;
}

/* Returns the length of the sign that a shell's prompt ends in, or 0 if @word has none. */
static size_t
measure_prompt_sign (TfText word)
{
  static const char *const signs[] = { "$", "#", "%", ">", "❯", "➜" };

  /* The `>` of a template is no sign. */
  if (tf_text_contains (word, '<'))
    return 0;
  for (size_t i = 0; i < G_N_ELEMENTS (signs); i++)
    if (tf_text_has_suffix (word, tf_text (signs[i])))
      return strlen (signs[i]);
  return 0;
}

static bool
is_command (TfText text)
{
  text = tf_text_trim_start (text);
  return text.length == 0 || g_ascii_isalpha (text.data[0]) ||
         tf_text_contains (TF_TEXT ("./~"), text.data[0]);
}

/* A line that was copied from a terminal, such as `$ profile -f 30`, would pass for a stack of one
 * frame. It is a prompt if a command follows a sign, and that sign either starts the line or comes
 * after `USER@HOST` or PowerShell's `PS`. */
static bool
is_prompt (TfText text)
{
  bool names_shell = tf_text_has_prefix (text, TF_TEXT ("PS "));

  if (tf_text_contains (text, ';'))
    return false;

  for (size_t i = 0; i < MAX_PROMPT_WORDS && text.length > 0; i++)
    {
      TfText word = tf_text_take_word (&text);
      size_t sign_length = measure_prompt_sign (word);
      bool is_leading_sign = i == 0 && sign_length == word.length;

      if (tf_text_contains (tf_text_skip (word, 1), '@'))
        names_shell = true;
      if (is_leading_sign || (sign_length > 0 && names_shell))
        return is_command (text);
    }
  return false;
}

static bool
is_number_or_time (TfText word)
{
  bool has_digit = false;

  for (size_t i = 0; i < word.length; i++)
    {
      if (!tf_is_digit (word.data[i]) && !g_ascii_ispunct (word.data[i]))
        return false;
      has_digit |= tf_is_digit (word.data[i]);
    }
  return has_digit;
}

static bool
is_sentence (TfText text)
{
  size_t n_words = 0;

  if (tf_text_contains (text, '(') || tf_text_contains (text, '<') ||
      tf_text_has_prefix (text, TF_TEXT ("[")))
    return false;
  while (tf_text_take_word (&text).length > 0)
    n_words++;
  return n_words > MAX_NAME_WORDS;
}

bool
tf_folded_looks_like_log (TfText stack)
{
  TfText rest = stack;
  TfText first_word;

  if (tf_text_has_suffix (stack, TF_TEXT (" =")))
    return true;
  if (tf_text_contains (stack, ';'))
    return false;

  /* The last word may be the first of two columns. */
  if (tf_decimal_parse (tf_folded_take_last_word (&rest), &(TfDecimal){ 0 }) && rest.length > 0)
    stack = rest;

  rest = stack;
  first_word = tf_text_take_word (&rest);
  return (rest.length > 0 && is_number_or_time (first_word)) || tf_text_contains (stack, '\t') ||
         tf_text_find (stack, TF_TEXT ("  ")) != NULL || is_sentence (stack);
}

static bool
is_comment (TfText text)
{
  return text.data[0] == '#' && (text.length == 1 || tf_is_blank (text.data[1]));
}

TfFoldedKind
tf_folded_parse_line (TfText text, TfFoldedLine *line)
{
  TfText word;

  text = tf_text_trim (text);
  if (text.length == 0 || is_comment (text))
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
  line->thousands = judge_thousands (text, word);
  return TF_FOLDED_STACK;
}
