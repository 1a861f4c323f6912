/* Parsers for the values of options. Each fails with a TF_ERROR_USAGE that shows the right form. */

#pragma once

#include "base/decimal.h"
#include "base/error.h"

/* Nanoseconds since the first sample, from @from up to but not including @to. */
typedef struct {
  int64_t from;
  int64_t to;
} TfTimeRange;

/* Whether @text is one of @choices, which are separated by a comma and a space. */
bool tf_parse_choice (const char *text, const char *choices, GError **error);

bool tf_parse_count (const char *text, uint32_t *count, GError **error);
bool tf_parse_percent (const char *text, TfDecimal *percent, GError **error);

/* A number of seconds above 0. */
bool tf_parse_seconds (const char *text, int64_t *nanoseconds, GError **error);

/* A number of seconds that may have a sign, and be as large as a date. */
bool tf_parse_offset (const char *text, int64_t *nanoseconds, GError **error);

/* FROM-TO in seconds; either may be left out. */
bool tf_parse_time_range (const char *text, TfTimeRange *range, GError **error);

/* The other way round, for the caller to free. A time before the first sample counts as 0. */
char *tf_time_range_format (TfTimeRange range);

GRegex *tf_parse_regex (const char *text, GError **error);

/* Returns the pattern that matches @name and nothing else, for the caller to free. */
char *tf_pattern_new_exact (const char *name);

/* Sets @matches. Fails, rather than taking forever, on a pattern that backtracks without bound. */
bool tf_regex_match (const GRegex *regex, TfText text, bool *matches, GError **error);
