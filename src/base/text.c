#include "base/text.h"

#define BYTES_PER_STEP 16

/* With a fixed @length and no early exit, the compiler checks all the bytes at once. */
static inline uint8_t
count_unusual_bytes (const char *bytes, size_t length)
{
  uint8_t count = 0;

  for (size_t i = 0; i < length; i++)
    count = (uint8_t) (count + ((uint8_t) (bytes[i] - ' ') >= 0x7f - ' '));
  return count;
}

static bool
is_plain_ascii (TfText text)
{
  for (; text.length >= BYTES_PER_STEP; text = tf_text_skip (text, BYTES_PER_STEP))
    if (count_unusual_bytes (text.data, BYTES_PER_STEP) > 0)
      return false;
  return count_unusual_bytes (text.data, text.length) == 0;
}

/* The length of the C0 or C1 control character at the start of @text, or 0. */
static size_t
measure_control (TfText text)
{
  const uint8_t *bytes = (const uint8_t *) text.data;

  if (bytes[0] < ' ' || bytes[0] == 0x7f)
    return 1;
  return text.length > 1 && bytes[0] == 0xc2 && bytes[1] >= 0x80 && bytes[1] <= 0x9f ? 2 : 0;
}

bool
tf_text_is_clean (TfText text)
{
  if (is_plain_ascii (text))
    return true;
  for (size_t i = 0; i < text.length; i++)
    if (measure_control (tf_text_skip (text, i)) > 0)
      return false;
  return g_utf8_validate_len (text.data, text.length, NULL);
}

char *
tf_text_repair (TfText text)
{
  g_autoptr (GString) spaced = g_string_sized_new (text.length);

  while (text.length > 0)
    {
      size_t control = measure_control (text);

      g_string_append_c (spaced, control > 0 ? ' ' : text.data[0]);
      text = tf_text_skip (text, MAX (control, 1));
    }
  return g_utf8_make_valid (spaced->str, (gssize) spaced->len);
}
