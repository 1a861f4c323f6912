#include "import/formats/perf-script/header.h"

#include "import/formats/perf-script/frame.h"
#include "import/formats/perf/naming.h"

/* perf pads a period to this many characters, and an id to fewer. */
#define PERIOD_WIDTH 10

/* The words of a line, of which one has been looked at but not used yet. */
typedef struct {
  TfText word;
  TfText from_word; /* with the blanks before it */
  TfText after_word;
} Words;

static void
advance (Words *words)
{
  words->from_word = words->after_word;
  words->word = tf_text_take_word (&words->after_word);
}

static Words
start_words (TfText text)
{
  Words words = { .after_word = text };

  advance (&words);
  return words;
}

static bool
is_id (TfText text)
{
  return tf_text_is_digits (text) || tf_text_equal (text, TF_TEXT ("-1"));
}

static bool
parse_ids (TfText word, TfPerfHeader *header)
{
  header->thread_id = tf_text_after_last (word, '/');
  header->process_id = header->thread_id.length < word.length
                           ? tf_text_drop (word, header->thread_id.length + 1)
                           : word;
  return is_id (header->thread_id) && is_id (header->process_id);
}

static bool
is_cpu (TfText word)
{
  return word.length > 2 && word.data[0] == '[' && word.data[word.length - 1] == ']' &&
         (is_id (tf_text_drop (tf_text_skip (word, 1), 1)) ||
          tf_text_equal (word, TF_TEXT ("[-01]")));
}

static bool
is_event (TfText word)
{
  return word.length > 1 && word.data[word.length - 1] == ':';
}

/* A script that rewrites times may leave its locale's comma in them. */
static bool
parse_with_comma (TfText text, TfDecimal *number)
{
  const char *comma = memchr (text.data, ',', text.length);
  TfNumberText copy;

  if (comma == NULL || text.length > sizeof copy.text)
    return false;
  memcpy (copy.text, text.data, text.length);
  copy.text[comma - text.data] = '.';
  return tf_decimal_parse ((TfText){ copy.text, text.length }, number);
}

static bool
parse_time (TfText word, int64_t *time)
{
  TfDecimal seconds;

  if (!is_event (word))
    return false;
  word = tf_text_drop (word, 1);
  if (memchr (word.data, '.', word.length) != NULL ? !tf_decimal_parse (word, &seconds)
                                                   : !parse_with_comma (word, &seconds))
    return false;
  *time = tf_perf_get_time ((uint64_t) tf_decimal_scale (seconds, 9));
  return true;
}

/* `-F +misc` tells by letters whether it was the kernel, a guest and so on. */
static bool
is_mode (TfText word)
{
  for (size_t i = 0; i < word.length; i++)
    if (strchr ("KUHGgMESp", word.data[i]) == NULL)
      return false;
  return word.length > 0;
}

/* `-F +tod` prints a date and a clock time. */
static bool
is_date (TfText word)
{
  return word.length == strlen ("2026-01-31") && tf_text_count_digits (word) == strlen ("2026") &&
         word.data[strlen ("2026")] == '-' && word.data[strlen ("2026-01")] == '-';
}

/* Without a call graph or an event, an address of decimal digits stands where a period would. */
static bool
is_period (const Words *words)
{
  Words next = *words;
  TfPerfFrame frame;

  if (!tf_text_is_digits (words->word))
    return false;
  advance (&next);
  return next.word.length == 0 || is_event (next.word) ||
         (tf_perf_parse_frame (words->after_word, &frame) && frame.symbol.length > 0);
}

static bool
is_padded_as_period (const Words *words)
{
  size_t width = words->from_word.length - words->after_word.length;

  return width > PERIOD_WIDTH && words->from_word.data[0] == ' ';
}

/* Parses what follows the ids. Of two bare numbers before an event, the first may as well be the
 * end of the command; only the padding tells, unless @may_be_command rules that out. */
static bool
parse_fields (Words words, bool may_be_command, TfPerfHeader *header)
{
  const char *start = words.word.data;

  header->time = TF_NO_TIME;
  header->period = (TfDecimal){ 1, 0 };
  header->has_period = false;
  header->event = TF_TEXT ("");

  if (is_cpu (words.word))
    advance (&words);
  if (is_mode (words.word))
    advance (&words);
  if (is_date (words.word))
    {
      advance (&words);
      advance (&words);
    }
  header->has_time = parse_time (words.word, &header->time);
  if (header->has_time)
    advance (&words);

  may_be_command &= words.word.data == start;
  if (is_period (&words) && (!may_be_command || is_padded_as_period (&words)))
    {
      header->has_period = tf_decimal_parse (words.word, &header->period);
      advance (&words);
    }
  if (is_event (words.word))
    {
      header->event = tf_text_drop (words.word, 1);
      advance (&words);
    }
  header->rest = tf_text_trim (words.from_word);
  return header->has_time || header->event.length > 0;
}

/* Takes the current word for the ids. */
static bool
parse_from_ids (TfText line, Words words, TfPerfHeader *header)
{
  TfText ids = words.word;

  if (!parse_ids (ids, header))
    return false;
  header->command = tf_text_trim (tf_text_between (line.data, ids.data));
  advance (&words);
  return parse_fields (words, header->thread_id.length == ids.length, header);
}

/* Other logs also have lines with a time and a word that ends in a colon, so this asks for more. */
static bool
parse_without_ids (TfText line, Words words, TfPerfHeader *header)
{
  header->command = tf_text_trim (tf_text_between (line.data, words.word.data));
  header->process_id = header->command;
  header->thread_id = header->command;
  return parse_fields (words, true, header) && header->has_period && header->event.length > 0;
}

/* Takes the current word for the first one after the command. */
static bool
parse_from (TfText line, Words words, TfPerfHeader *header)
{
  char first = words.word.data[0];
  bool has_ids;

  if (!tf_is_digit (first) && first != '[' && first != '-')
    return false;
  has_ids = parse_from_ids (line, words, header);
  if (has_ids && (header->has_time || header->has_period || !is_padded_as_period (&words)))
    return true;
  return parse_without_ids (line, words, header) || parse_from_ids (line, words, header);
}

bool
tf_perf_parse_header (TfText line, TfPerfHeader *header)
{
  TfPerfHeader candidate;
  bool is_found = false;

  if (line.length == 0 || line.data[0] == '\t')
    return false;

  /* A command may hold anything, so a reading with a time beats an earlier one without. */
  for (Words words = start_words (line); words.word.length > 0; advance (&words))
    {
      if (!parse_from (line, words, &candidate))
        continue;
      if (candidate.has_time)
        {
          *header = candidate;
          return true;
        }
      if (!is_found && candidate.command.length > 0)
        {
          *header = candidate;
          is_found = true;
        }
    }
  return is_found;
}
