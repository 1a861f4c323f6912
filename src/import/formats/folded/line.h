/* One line of folded stacks. Every text points into the line. */

#pragma once

#include "base/decimal.h"

typedef enum {
  TF_FOLDED_MALFORMED,
  TF_FOLDED_NEGATIVE,
  TF_FOLDED_SEPARATED, /* the weight has a comma or a thousands separator */
  TF_FOLDED_PROMPT,
  TF_FOLDED_N_FAULTS,
  TF_FOLDED_IGNORED = TF_FOLDED_N_FAULTS,
  TF_FOLDED_STACK,
} TfFoldedKind;

/* What a line tells of whether its file separates the thousands of its weights. No line can settle
 * that, since `1.234` is also a fraction, and in `f 1 234` the name may be `f 1`. */
typedef enum {
  TF_THOUSANDS_NOT_NEEDED, /* `f 12` */
  TF_THOUSANDS_POSSIBLE,   /* `f 1.234` or `f 1 234` */
  TF_THOUSANDS_RULED_OUT,  /* `f 1234` or `f 1.5` */
  TF_THOUSANDS_N_CASES,
} TfThousands;

typedef struct {
  TfText stack;
  TfDecimal weight;
  TfThousands thousands;
  bool has_call_count;
} TfFoldedLine;

/* @line is complete only for TF_FOLDED_STACK. */
TfFoldedKind tf_folded_parse_line (TfText text, TfFoldedLine *line);

/* Whether @stack is more likely what a line of a log or a table has before its last number. */
bool tf_folded_looks_like_log (TfText stack);

/* Splits the last word off @text, which is trimmed. */
TfText tf_folded_take_last_word (TfText *text);

/* Drops the separators and blanks that would make empty frames at the end. */
TfText tf_folded_trim_stack (TfText stack);
