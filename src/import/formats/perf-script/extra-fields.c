#include "import/formats/perf-script/extra-fields.h"

static bool
is_hex (TfText word)
{
  for (size_t i = 0; i < word.length; i++)
    if (!g_ascii_isxdigit (word.data[i]))
      return false;
  return word.length > 0;
}

static bool
is_page_size (TfText word)
{
  size_t n_digits = tf_text_count_digits (word);

  return tf_text_equal (word, TF_TEXT ("N/A")) || (n_digits > 0 && n_digits + 1 == word.length &&
                                                   strchr ("BKMGT", word.data[n_digits]) != NULL);
}

/* FROM/TO/P/-/-/CYCLES, where the letters tell whether it was predicted or aborted. */
static bool
is_branch (TfText word)
{
  return tf_text_find (word, TF_TEXT ("/-/")) != NULL ||
         tf_text_find (word, TF_TEXT ("/X/A/")) != NULL;
}

/* Drops the fields that start with a label, and all that follow them. */
static TfText
cut_at_label (TfText text)
{
  static const char *const labels[] = { " ABI:", " insn:", " ilen:", " IPC:", " => ", "\t\t" };

  for (size_t i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      const char *label = tf_text_find (text, tf_text (labels[i]));

      if (label != NULL)
        text = tf_text_between (text.data, label);
    }
  return tf_text_trim_end (text);
}

static TfText
drop_trailing_fields (TfText text)
{
  for (text = cut_at_label (text); text.length > 0;)
    {
      TfText word = tf_text_after_last (text, ' ');
      TfText before = tf_text_trim_end (tf_text_drop (text, word.length));
      bool is_address = is_hex (word) && text.length - before.length >= TF_PERF_ADDRESS_WIDTH;

      if (!is_address && !is_page_size (word) && !is_branch (word))
        break;
      text = before;
    }
  return text;
}

/* The address of the code is the last of the padded numbers. */
static TfText
skip_leading_fields (TfText text)
{
  TfText frame = text;

  for (TfText rest = text; rest.length > 0;)
    {
      TfText from_word = rest;
      TfText word = tf_text_take_word (&rest);

      if (word.length == 0)
        break;
      if (from_word.length - rest.length >= TF_PERF_ADDRESS_WIDTH && is_hex (word))
        frame = from_word;
    }
  return frame;
}

bool
tf_perf_find_lone_frame (TfText fields, TfPerfFrame *frame)
{
  return tf_perf_parse_frame (skip_leading_fields (drop_trailing_fields (fields)), frame);
}

/* `-F +brstackinsn` lists the instructions between branches, under the names of their functions. */
static bool
is_listing (TfText line)
{
  TfText text = tf_text_skip (line, 1);

  if (text.length > TF_PERF_ADDRESS_WIDTH && text.data[TF_PERF_ADDRESS_WIDTH] == '\t')
    return is_hex ((TfText){ text.data, TF_PERF_ADDRESS_WIDTH });
  return text.length > 0 && !tf_is_blank (text.data[0]) && tf_text_has_suffix (text, TF_TEXT (":"));
}

bool
tf_perf_is_extra_line (TfText line)
{
  if (tf_text_has_prefix (line, TF_TEXT ("\t")))
    return is_listing (line) || cut_at_label (line).length == 0;
  return drop_trailing_fields (line).length == 0 || tf_perf_is_source_line (line);
}

bool
tf_perf_is_source_line (TfText line)
{
  return line.length > 1 && line.data[0] == '|' && tf_is_digit (line.data[1]);
}
