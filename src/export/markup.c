#include "export/markup.h"

#define FIRST_BYTE_OF_NONCHARACTERS 0xef
#define NONCHARACTER_SIZE 3

/* XML cannot hold U+FFFE and U+FFFF in any form. */
static bool
starts_with_noncharacter (TfText text)
{
  return tf_text_has_prefix (text, TF_TEXT ("\xef\xbf\xbe")) ||
         tf_text_has_prefix (text, TF_TEXT ("\xef\xbf\xbf"));
}

/* g_markup_escape_text() lets those two through, and allocates for each text. */
void
tf_markup_append_text (GString *markup, TfText text)
{
  static const char *const replacements[UINT8_MAX + 1] = {
    ['<'] = "&#60;",
    ['>'] = "&#62;",
    ['&'] = "&#38;",
    ['"'] = "&#34;",
    [FIRST_BYTE_OF_NONCHARACTERS] = "\uFFFD",
  };
  size_t n_plain = 0;

  while (n_plain < text.length)
    {
      uint8_t byte = (uint8_t) text.data[n_plain];
      bool is_long = byte == FIRST_BYTE_OF_NONCHARACTERS;

      if (replacements[byte] == NULL ||
          (is_long && !starts_with_noncharacter (tf_text_skip (text, n_plain))))
        {
          n_plain++;
          continue;
        }
      g_string_append_len (markup, text.data, (gssize) n_plain);
      g_string_append (markup, replacements[byte]);
      text = tf_text_skip (text, n_plain + (is_long ? NONCHARACTER_SIZE : 1));
      n_plain = 0;
    }
  tf_string_append_text (markup, text);
}

void
tf_markup_write_text (FILE *output, TfText text)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  tf_markup_append_text (markup, text);
  fwrite (markup->str, 1, markup->len, output);
}
