#include "import/format-table.h"

#include "import/unsupported.h"
#include "io/json-scan.h"

#define FIRST_HEAD_SIZE ((size_t) 64 * 1024)
#define LAST_HEAD_SIZE ((size_t) 256 * 1024 * 1024)
#define MAX_TITLE_LINES 20

static const TfFormat *const formats[] = {
#define TF_FORMAT(name) &tf_format_##name,
#include "import/format-list.h"
#undef TF_FORMAT
};

const TfFormat *
tf_format_find (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (formats[i]->name, name))
      return formats[i];
  return NULL;
}

char *
tf_format_list_names (void)
{
  GString *names = g_string_new (NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (tf_format_find (formats[i]->name) == formats[i])
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", formats[i]->name);
  return g_string_free (names, FALSE);
}

/* Sets @format to the first that says yes. Returns whether that settles it. */
static bool
ask_formats (TfText head, bool is_all, const TfFormat **format)
{
  bool is_settled = true;

  for (size_t i = 0; i < G_N_ELEMENTS (formats) && *format == NULL; i++)
    {
      TfRecognition recognition = formats[i]->recognize (head, is_all);

      if (recognition == TF_RECOGNITION_YES)
        *format = formats[i];
      is_settled &= recognition == TF_RECOGNITION_NO;
    }
  return is_settled || is_all || *format != NULL;
}

const TfFormat *
tf_format_guess (TfText text)
{
  const TfFormat *format = NULL;

  ask_formats (text, true, &format);
  return format;
}

static void
explain_refusal (const TfStream *stream, GError **error)
{
  const char *damage = tf_stream_get_damage (stream);

  if (damage != NULL)
    tf_fail (error, TF_ERROR_INPUT, "%s", damage);
  else if (tf_stream_peek (stream).length == 0)
    tf_fail (error, TF_ERROR_NOT_A_PROFILE, _ ("the file is empty"));
  else
    tf_fail (
        error, TF_ERROR_NOT_A_PROFILE,
        _ ("not a profile in any format that Tailfire reads; the manual lists them under “Formats”"));
}

/* Every JSON format starts with an object, or with an array of objects or of such arrays. */
static bool
is_start_of_json (TfText line)
{
  line = tf_text_trim (line);
  if (tf_json_enter (&line, '[') == TF_JSON_FOUND)
    tf_json_enter (&line, '[');
  else if (line.length == 0)
    return false;
  return line.length == 0 || tf_json_enter (&line, '{') == TF_JSON_FOUND;
}

/* A title, a shell's prompt or a fence of Markdown may stand above JSON. Returns their length, or 0
 * if none of the first lines starts JSON. */
static size_t
measure_title (TfText head)
{
  TfLines lines = { .rest = head, .at_end = true };
  TfText line;

  while (lines.number <= MAX_TITLE_LINES && tf_lines_next (&lines, &line))
    if (is_start_of_json (line))
      return (size_t) (line.data - head.data);
  return 0;
}

/* If a title is followed by JSON of the format @named, or with NULL of any format, this consumes
 * the title and returns that format. */
static const TfFormat *
find_json_below_title (TfStream *stream, const TfFormat *named)
{
  size_t title_length = measure_title (tf_stream_peek (stream));
  TfText json = tf_text_skip (tf_stream_peek (stream), title_length);

  if (title_length == 0)
    return NULL;
  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      bool is_candidate = formats[i]->is_json && (named == NULL || named == formats[i]);

      if (is_candidate && formats[i]->recognize (json, stream->at_end) == TF_RECOGNITION_YES)
        {
          tf_stream_consume (stream, title_length);
          return formats[i];
        }
    }
  return NULL;
}

static const TfFormat *
confirm_named (TfStream *stream, const TfFormat *named, GError **error)
{
  TfText head;

  if (!tf_stream_fill (stream, FIRST_HEAD_SIZE, error))
    return NULL;
  head = tf_stream_peek (stream);
  if (named->other_layout != NULL &&
      named->other_layout->recognize (head, true) == TF_RECOGNITION_YES)
    return named->other_layout;
  if (named->is_json && named->recognize (head, stream->at_end) == TF_RECOGNITION_NO)
    find_json_below_title (stream, named);
  return named;
}

const TfFormat *
tf_format_detect (TfStream *stream, const TfFormat *named, GError **error)
{
  const TfFormat *format = NULL;
  bool is_settled = false;

  if (named != NULL)
    return confirm_named (stream, named, error);

  /* Every format is asked at each size, so that one that wants more bytes cannot hold up another
   * that is already sure. */
  for (size_t size = FIRST_HEAD_SIZE; !is_settled; size *= 4)
    {
      const TfFormat *below;
      TfText head;

      if (!tf_stream_fill (stream, size, error))
        return NULL;
      head = tf_stream_peek (stream);
      is_settled = ask_formats ((TfText){ head.data, MIN (head.length, size) },
                                !stream->would_block &&
                                    (head.length < size || size == LAST_HEAD_SIZE),
                                &format);

      /* Nearly any text can pass for folded stacks. */
      if (format != NULL && format != &tf_format_folded)
        return format;
      if ((below = find_json_below_title (stream, NULL)) != NULL)
        return below;
      if (is_settled &&
          !tf_check_for_unsupported_file ((TfText){ head.data, MIN (head.length, FIRST_HEAD_SIZE) },
                                          error))
        return NULL;
      if (stream->would_block)
        return format;
    }
  if (format == NULL)
    explain_refusal (stream, error);
  return format;
}
