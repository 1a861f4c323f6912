#include "import/shared/line-reader.h"

void
tf_reader_finish_lines (TfReader *reader, TfEnding ending)
{
  TfFault skipped = reader->faults[TF_LINE_FAULT_SKIPPED];

  if (skipped.count > 0)
    tf_reader_warn (reader,
                    tf_ngettext ("skipped %zu line that is no part of a sample: line %zu",
                                 "skipped %zu lines that are no part of a sample, from line %zu",
                                 skipped.count),
                    skipped.count, skipped.first_position);
  if (ending == TF_ENDING_MISSING ||
      (ending == TF_ENDING_UNMARKED && reader->faults[TF_LINE_FAULT_CUT_OFF].count > 0))
    tf_reader_warn (reader,
                    _ ("the file seems to be cut off at line %zu, so weight may be missing"),
                    reader->position);
}

bool
tf_head_find_line (TfText head, TfText prefix, TfText *rest)
{
  TfLines lines = { .rest = head, .at_end = true };
  TfText line;

  while (lines.number < TF_MAX_HEAD_LINES && tf_lines_next (&lines, &line))
    {
      line = tf_text_trim_start (line);
      if (!tf_text_take_prefix (&line, prefix))
        continue;
      if (rest != NULL)
        *rest = tf_text_between (line.data, tf_text_end (head));
      return true;
    }
  return false;
}
