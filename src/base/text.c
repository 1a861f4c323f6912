#include "base/text.h"

static bool
is_plain_ascii (TfText text)
{
  bool is_plain = true;

  /* No early exit, so that the compiler can check many bytes at a time. */
  for (size_t i = 0; i < text.length; i++)
    is_plain &= (uint8_t) (text.data[i] - ' ') < 0x7f - ' ';
  return is_plain;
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
