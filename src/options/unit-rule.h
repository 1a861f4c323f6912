/* The value of --unit: what the things are that percentiles rank. */

#pragma once

#include "base/error.h"

#include <stdint.h>

typedef enum {
  TF_UNIT_REQUEST,
  TF_UNIT_FILE,
  TF_UNIT_SLICE,
  TF_UNIT_CALL,
} TfUnitKind;

typedef struct {
  TfUnitKind kind;
  int64_t slice_length;  /* nanoseconds */
  const char *call_name; /* points into the text that was parsed */
} TfUnitRule;

/* `request`, `file`, `span:` and a name, or `slice:` and a duration such as `100ms`. */
bool tf_unit_rule_parse (const char *text, TfUnitRule *rule, GError **error);

/* The kind's name in options and JSON. */
const char *tf_unit_kind_get_name (TfUnitKind kind);

/* "160 requests", translated, for the caller to free. */
char *tf_describe_units (TfUnitRule rule, size_t count);

/* Whether such a unit is a stretch of time. */
static inline bool
tf_unit_kind_is_stretch (TfUnitKind kind)
{
  return kind == TF_UNIT_SLICE || kind == TF_UNIT_CALL;
}
