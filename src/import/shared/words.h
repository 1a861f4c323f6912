/* Takes the lines of text formats apart. */

#pragma once

#include "base/decimal.h"

/* Removes @prefix from @text if it is there. */
static inline bool
tf_text_take_prefix (TfText *text, TfText prefix)
{
  if (!tf_text_has_prefix (*text, prefix))
    return false;
  *text = tf_text_skip (*text, prefix.length);
  return true;
}

/* These two return false, and change nothing, if @text has no @separator. */
static inline bool
tf_text_split (TfText text, TfText separator, TfText *before, TfText *after)
{
  const char *found = tf_text_find (text, separator);

  if (found == NULL)
    return false;
  *before = tf_text_between (text.data, found);
  *after = tf_text_between (found + separator.length, tf_text_end (text));
  return true;
}

static inline bool
tf_text_split_at_last (TfText text, TfText separator, TfText *before, TfText *after)
{
  const char *found = tf_text_end (text);

  while ((found = memrchr (text.data, separator.data[0], (size_t) (found - text.data))) != NULL)
    if (tf_text_has_prefix (tf_text_between (found, tf_text_end (text)), separator))
      {
        *before = tf_text_between (text.data, found);
        *after = tf_text_between (found + separator.length, tf_text_end (text));
        return true;
      }
  return false;
}

/* Removes the last word from @text and returns it. */
static inline TfText
tf_text_take_last_word (TfText *text)
{
  TfText rest = tf_text_trim_end (*text);
  const char *end = tf_text_end (rest);

  while (rest.length > 0 && !tf_is_blank (rest.data[rest.length - 1]))
    rest.length--;
  *text = rest;
  return tf_text_between (tf_text_end (rest), end);
}

/* Removes the decimal digits that @text starts with. Fails, and changes nothing, if there are none
 * or if they do not fit. */
static inline bool
tf_text_take_count (TfText *text, int64_t *count)
{
  int64_t number = 0;
  size_t length = 0;

  for (; length < text->length && tf_is_digit (text->data[length]); length++)
    if (__builtin_mul_overflow (number, 10, &number) ||
        __builtin_add_overflow (number, text->data[length] - '0', &number))
      return false;
  if (length == 0)
    return false;

  *text = tf_text_skip (*text, length);
  *count = number;
  return true;
}

/* The same if the digits are all of @text. */
static inline bool
tf_text_to_count (TfText text, int64_t *count)
{
  int64_t number;

  if (!tf_text_take_count (&text, &number) || text.length > 0)
    return false;
  *count = number;
  return true;
}

/* It has no branch, because digits and letters follow each other at random. Only letters have the
 * seventh bit, and the lowest four are 1 in an A. */
static inline uint64_t
tf_hex_digit_value (char digit)
{
  return (uint64_t) (digit & 0xf) + 9 * (uint64_t) (digit >> 6);
}

/* The same for up to sixteen hexadecimal digits, without a 0x. */
static inline bool
tf_text_to_hex (TfText text, uint64_t *number)
{
  *number = 0;
  for (size_t i = 0; i < text.length; i++)
    {
      if (!g_ascii_isxdigit (text.data[i]))
        return false;
      *number = *number << 4 | tf_hex_digit_value (text.data[i]);
    }
  return text.length > 0 && text.length <= 2 * sizeof *number;
}

/* A number that may have commas between its thousands. */
static inline bool
tf_text_to_grouped_decimal (TfText text, TfDecimal *number)
{
  char digits[64];
  size_t length = 0;

  for (size_t i = 0; i < text.length; i++)
    {
      bool is_grouping = text.data[i] == ',' &&
                         tf_text_count_digits (tf_text_skip (text, i + 1)) == 3;

      if (length == sizeof digits)
        return false;
      if (!is_grouping)
        digits[length++] = text.data[i];
    }
  return length > 0 && tf_decimal_parse ((TfText){ digits, length }, number);
}
