#include "query/strip-names.h"

#include "model/functions.h"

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

void
tf_strip_lambda_number (GString *stripped, TfText name)
{
  TfText number = tf_name_find_lambda_number (name);

  g_string_append_len (g_string_truncate (stripped, 0), name.data, (gssize) name.length);
  g_string_erase (stripped, number.data - name.data, (gssize) number.length);
}
