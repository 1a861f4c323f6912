/* All that one span of a waterfall holds, as keys and values under headings. */

#pragma once

#include "analysis/timeline.h"

typedef struct {
  char *key;
  char *value; /* NULL for a heading */
} TfSpanFact;

typedef TF_VECTOR (TfSpanFact) TfSpanFacts;

TfSpanFacts tf_span_facts_new (const TfTimeline *timeline, uint32_t block);
void tf_span_facts_clear (TfSpanFacts *facts);

/* A line for each, for the caller to free. */
char *tf_span_facts_to_text (const TfSpanFacts *facts);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfSpanFacts, tf_span_facts_clear)
