/* For the text formats in which each line can be read by itself, given those before it. */

#pragma once

#include "import/shared/stacks.h"
#include "import/shared/words.h"

/* How far down in a file the line that shows its format may be. */
#define TF_MAX_HEAD_LINES 40

/* A format numbers its own kinds of fault after these. */
enum {
  TF_LINE_FAULT_SKIPPED,
  TF_LINE_FAULT_CUT_OFF,
  TF_N_LINE_FAULTS,
};

/* Returns false if @line makes no sense. The reader's position is its number. */
typedef bool (*TfLineFunc) (TfReader *reader, TfText line);

/* For TfFormat.feed. It is inline so that @read_line can be. */
static inline size_t
tf_reader_feed_lines (TfReader *reader, TfText text, bool at_end, TfLineFunc read_line)
{
  TfLines lines = { .rest = text, .at_end = at_end };
  TfText line;

  while (reader->error == NULL && tf_lines_next (&lines, &line))
    {
      reader->position++;
      if (!read_line (reader, line) && !lines.lacks_newline &&
          !tf_text_has_prefix (line, TF_TEXT ("```")))
        tf_fault_add (&reader->faults[TF_LINE_FAULT_SKIPPED], 1, reader->position);
      if (lines.lacks_newline)
        tf_fault_add (&reader->faults[TF_LINE_FAULT_CUT_OFF], 1, reader->position);
    }
  return text.length - lines.rest.length;
}

typedef enum {
  TF_ENDING_UNMARKED, /* nothing tells, except perhaps a last line without its line break */
  TF_ENDING_FOUND,
  TF_ENDING_MISSING,
} TfEnding;

/* Warns of skipped lines, and of a file that seems to be cut off. */
void tf_reader_finish_lines (TfReader *reader, TfEnding ending);

/* Finds a line that starts with @prefix after any indentation, among the first few of @head, so
 * that a title or a prompt may stand above it. Sets @rest, which may be NULL, to all that follows
 * the prefix. */
bool tf_head_find_line (TfText head, TfText prefix, TfText *rest);

static inline TfRecognition
tf_recognition_from_bool (bool is_recognized)
{
  return is_recognized ? TF_RECOGNITION_YES : TF_RECOGNITION_NO;
}
