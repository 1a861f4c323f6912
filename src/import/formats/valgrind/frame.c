#include "import/formats/valgrind/frame.h"

#include "import/shared/words.h"

#define NO_NAME TF_TEXT ("???")

uint32_t
tf_valgrind_add_frame (TfReader *reader, TfText text)
{
  g_autoptr (GString) plain = g_string_new_len (text.data, (gssize) text.length);
  TfFrameFacts facts = { 0 };
  TfText address;
  TfText name;
  TfText place;

  /* Text that was copied from a web page has no-break spaces. */
  g_string_replace (plain, "\u00a0", " ", 0);
  facts.name = tf_text_trim ((TfText){ plain->str, plain->len });
  if (tf_text_has_prefix (facts.name, TF_TEXT ("0x")))
    tf_text_split (facts.name, TF_TEXT (": "), &address, &facts.name);

  if (tf_text_has_suffix (facts.name, TF_TEXT (")")))
    {
      TfText unclosed = tf_text_drop (facts.name, 1);

      if (tf_text_split_at_last (unclosed, TF_TEXT (" (in "), &name, &facts.module) ||
          (tf_text_split_at_last (unclosed, TF_TEXT (" ("), &name, &place) &&
           tf_frame_facts_read_position (&facts, place)))
        facts.name = name;
    }

  if (tf_text_equal (facts.name, NO_NAME))
    facts.name = TF_TEXT ("");
  if (tf_text_equal (facts.file, NO_NAME))
    facts.file = TF_TEXT ("");
  return tf_reader_add_frame (reader, facts);
}
