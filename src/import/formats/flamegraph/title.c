#include "import/formats/flamegraph/title.h"

#include "import/shared/words.h"

/* So that a title with endless brackets does not take quadratic time. */
#define MAX_BRACKETS_IN_UNIT 4

static bool
read_amount (TfBoxTitle *title, TfText amount)
{
  if (!tf_text_to_grouped_decimal (tf_text_take_word (&amount), &title->total))
    return false;
  title->unit = tf_text_trim (amount);
  title->has_total = true;
  return true;
}

/* Names have brackets and commas too, so it is read from the right. */
TfBoxTitle
tf_box_title_parse (TfText text)
{
  TfBoxTitle title = { .name = text, .unit = TF_TEXT ("") };
  TfText front;
  TfText shares;
  TfText name;
  TfText inside;

  if (!tf_text_has_suffix (text, TF_TEXT ("%)")) ||
      !tf_text_split_at_last (text, TF_TEXT (", "), &front, &shares))
    return title;

  name = front;
  for (size_t i = 0;
       i <= MAX_BRACKETS_IN_UNIT && tf_text_split_at_last (name, TF_TEXT (" ("), &name, &inside);
       i++)
    if (read_amount (&title, tf_text_between (inside.data, tf_text_end (front))))
      {
        title.name = name;
        title.is_difference = tf_text_contains (shares, ';');
        break;
      }
  return title;
}

TfBoxTitle
tf_box_title_parse_own (TfText text)
{
  TfBoxTitle title = { .name = TF_TEXT (""), .unit = TF_TEXT ("") };
  TfLines lines = { .rest = text, .at_end = true };
  TfText line;
  TfText amount;
  TfText share;

  if (tf_lines_next (&lines, &title.name) && tf_lines_next (&lines, &line) &&
      tf_text_take_prefix (&line, TF_TEXT ("Total ")) &&
      tf_text_split_at_last (line, TF_TEXT (" ("), &amount, &share) &&
      tf_text_has_suffix (tf_text_trim (share), TF_TEXT ("% of all)")))
    read_amount (&title, amount);
  title.name = tf_text_trim (title.name);

  return title;
}
