/* What a span must have for a store to find its trace, beside a service and an operation. Zeroed
 * memory asks for nothing. */

#pragma once

#include "base/error.h"
#include "base/vector.h"

typedef struct {
  char *key;
  char *value; /* empty for any */
} TfWantedAttribute;

typedef struct {
  TF_VECTOR (TfWantedAttribute) attributes;
  int64_t min_duration; /* in microseconds; 0 for no bound */
  int64_t max_duration;
} TfSpanFilters;

/* Takes in a parameter of an address, in the spelling of any store. It ignores one that is no
 * filter. */
bool tf_span_filters_read_parameter (TfSpanFilters *filters, const char *key, const char *value,
                                     GError **error);

/* Adds attributes that are written as KEY=VALUE between spaces, and quoted as for a shell. */
bool tf_span_filters_read_words (TfSpanFilters *filters, const char *text, GError **error);

/* The caller frees what these return. The first is the reverse of that; the second is an object for
 * Jaeger, or NULL if there are no attributes. */
char *tf_span_filters_write_words (const TfSpanFilters *filters);
char *tf_span_filters_write_json (const TfSpanFilters *filters);

/* Whether it is error=true, which each store spells in its own way. */
static inline bool
tf_wanted_attribute_is_failure (const TfWantedAttribute *attribute)
{
  return g_str_equal (attribute->key, "error") && g_str_equal (attribute->value, "true");
}

/* As Go reads one, for the caller to free; or NULL for 0. */
char *tf_format_go_duration (int64_t microseconds);

void tf_span_filters_clear (TfSpanFilters *filters);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSpanFilters, tf_span_filters_clear)
