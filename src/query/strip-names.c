#include "query/strip-names.h"

#define MAX_LINE_DIGITS 9

#define OPERATOR TF_TEXT ("operator")

/* Longest first. */
static const char *const angled_operators[] = { "<=>", "<<=", ">>=", "->*", "<<", ">>",
                                                "<=",  ">=",  "->",  "<",   ">" };

static bool
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

/* Passes over what can neither start an operator nor open or close anything. */
static size_t
skip_plain (TfText name, size_t position)
{
  static const bool is_special[UINT8_MAX + 1] = {
    ['<'] = 1, ['>'] = 1, ['('] = 1, [')'] = 1, ['-'] = 1
  };

  while (position < name.length && !is_special[(uint8_t) name.data[position]] &&
         !tf_text_has_prefix (tf_text_skip (name, position), OPERATOR))
    position++;
  return position;
}

/* The length of `operator` and an angled symbol at @position, or 0. */
static size_t
measure_operator (TfText name, size_t position)
{
  TfText rest = tf_text_skip (name, position);

  if (!tf_text_has_prefix (rest, OPERATOR) ||
      (position > 0 && is_word_character (name.data[position - 1])))
    return 0;

  rest = tf_text_skip (rest, OPERATOR.length);
  for (size_t i = 0; i < G_N_ELEMENTS (angled_operators); i++)
    {
      TfText symbol = tf_text (angled_operators[i]);

      if (!tf_text_has_prefix (rest, symbol))
        continue;

      /* `operator<<char>` is `operator<` with arguments. */
      if (tf_text_equal (symbol, TF_TEXT ("<<")) && rest.length > symbol.length &&
          is_word_character (rest.data[symbol.length]))
        return OPERATOR.length + 1;
      return OPERATOR.length + symbol.length;
    }
  return 0;
}

/* Where the list that opens at @position ends, or 0 if it never does. */
static size_t
skip_list (TfText name, size_t position)
{
  size_t n_angles = 0;
  size_t n_parentheses = 0;

  while ((position = skip_plain (name, position)) < name.length)
    {
      size_t operator_length = measure_operator (name, position);
      char c = name.data[position];

      if (operator_length > 0 || tf_text_has_prefix (tf_text_skip (name, position), TF_TEXT ("->")))
        {
          position += MAX (operator_length, 2);
          continue;
        }

      position++;
      if (c == '(')
        n_parentheses++;
      else if (n_parentheses > 0)
        n_parentheses -= c == ')';
      else if (c == '<')
        n_angles++;
      else if (c == '>' && --n_angles == 0)
        return position;
    }
  return 0;
}

/* `<module>` and `String.<init>` are no argument lists. */
static bool
opens_list (TfText name, size_t position)
{
  return name.data[position] == '<' && position > 0 &&
         strchr (" .:", name.data[position - 1]) == NULL;
}

void
tf_strip_templates (GString *stripped, TfText name, const char *replacement)
{
  size_t position = 0;

  g_string_truncate (stripped, 0);
  while (position < name.length)
    {
      size_t operator_length = measure_operator (name, position);
      size_t list = position + operator_length;
      size_t end;

      if (operator_length > 0 && tf_text_has_prefix (tf_text_skip (name, list), TF_TEXT (" <")))
        list++;
      else if (list == name.length || !opens_list (name, list))
        {
          end = skip_plain (name, position + MAX (operator_length, 1));
          g_string_append_len (stripped, name.data + position, (gssize) (end - position));
          position = end;
          continue;
        }

      end = skip_list (name, list);
      if (end == 0)
        break;
      g_string_append (g_string_append_len (stripped, name.data + position,
                                            (gssize) operator_length),
                       replacement);
      position = end;
    }
  g_string_append_len (stripped, name.data + position, (gssize) (name.length - position));
}

/* Every name of a recording comes by here, and few have a dollar sign. */
static const char *
skip_lambda_marker (TfText name)
{
  static const char *const markers[] = { "$$Lambda", "LambdaForm$" };

  if (memchr (name.data, '$', name.length) == NULL)
    return NULL;
  for (size_t i = 0; i < G_N_ELEMENTS (markers); i++)
    {
      const char *found = tf_text_find (name, tf_text (markers[i]));

      if (found != NULL)
        return found + strlen (markers[i]);
    }
  return NULL;
}

/* The part of @name that a JVM makes up in each run for the class of a lambda or a method handle,
 * such as `$84+0x7f3c.7155` after `$$Lambda`. It is empty if there is none. */
static TfText
find_lambda_number (TfText name)
{
  const char *start = skip_lambda_marker (name);
  const char *end = tf_text_end (name);
  const char *cursor;

  if (start == NULL)
    return (TfText){ name.data, 0 };

  /* The name of the class goes on in letters, as in `LambdaForm$DMH`. */
  while (start < end && g_ascii_isalpha (*start))
    start++;

  cursor = start;
  while (end - cursor > 1 && strchr ("$+./_", cursor[0]) != NULL && tf_is_digit (cursor[1]))
    for (cursor++; cursor < end && (g_ascii_isxdigit (*cursor) || *cursor == 'x');)
      cursor++;
  return tf_text_between (start, cursor);
}

bool
tf_functions_have_lambda_numbers (const TfFunctions *functions)
{
  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    if (find_lambda_number (tf_functions_get (functions, i)->name).length > 0)
      return true;
  return false;
}

void
tf_strip_lambda_number (GString *stripped, TfText name)
{
  TfText number = find_lambda_number (name);

  g_string_append_len (g_string_truncate (stripped, 0), name.data, (gssize) name.length);
  g_string_erase (stripped, number.data - name.data, (gssize) number.length);
}

TfNamedLine
tf_name_find_line (TfText name)
{
  TfText digits;
  const char *opening;
  const char *colon;

  if (!tf_text_has_suffix (name, TF_TEXT (")")))
    return (TfNamedLine){ 0 };
  digits = tf_text_after_last (tf_text_drop (name, 1), ':');
  opening = tf_text_find (name, TF_TEXT (" ("));
  if (opening == NULL || digits.data <= opening + strlen (" (:") || !tf_text_is_digits (digits) ||
      digits.length > MAX_LINE_DIGITS)
    return (TfNamedLine){ 0 };

  colon = digits.data - 1;
  return (TfNamedLine){ tf_text_between (opening + strlen (" ("), colon),
                        (uint32_t) g_ascii_strtoull (digits.data, NULL, 10) };
}

bool
tf_functions_have_lines_in_names (const TfFunctions *functions)
{
  for (uint32_t i = 0; i < tf_functions_get_count (functions); i++)
    if (tf_name_find_line (tf_functions_get (functions, i)->name).line > 0)
      return true;
  return false;
}
