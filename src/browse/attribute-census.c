#include "browse/attribute-census.h"

#include "browse/request-facts.h"

#include <math.h>

/* Where an attribute is counted. */
typedef struct {
  uint32_t key;
  uint32_t value;
} Counter;

typedef struct {
  TfAttributeCensus *census;

  TfKeys seen;                  /* the addresses of the inputs' attributes */
  TF_VECTOR (Counter) counters; /* for each of those */

  uint32_t request; /* the one at hand, from 1 */
  uint32_t side;
} Taker;

/* Values with the same text are one, whatever their type or input. */
static Counter
find_counter (TfAttributeCensus *census, const char *name, const TfValue *value)
{
  g_autofree char *text = tf_value_to_text (value);
  Counter counter = { .key = tf_names_add (&census->names, tf_text (name)) };
  TfKeyCount *key;

  if (counter.key >= census->keys.length)
    tf_vector_push (&census->keys, (TfKeyCount){ 0 });
  key = &census->keys.items[counter.key];

  counter.value = tf_names_add_verbatim (&key->texts, tf_text (text));
  if (counter.value >= key->values.length)
    tf_vector_push (&key->values, (TfValueCount){ .number = tf_value_get_number (value) });
  key->has_words |= !isfinite (key->values.items[counter.value].number);
  return counter;
}

static void
count (const Taker *taker, Counter counter)
{
  TfKeyCount *key = &taker->census->keys.items[counter.key];
  TfValueCount *value = &key->values.items[counter.value];

  if (value->last_request == taker->request)
    return;
  value->last_request = taker->request;
  value->n_requests[taker->side]++;

  if (key->has_words)
    return;
  if (key->last_request != taker->request)
    tf_vector_push (&key->maxima,
                    (TfRequestMaximum){ .number = value->number, .side = taker->side });
  key->last_request = taker->request;
  tf_vector_last (&key->maxima)->number = MAX (tf_vector_last (&key->maxima)->number,
                                               value->number);
}

static void
count_set (Taker *taker, const TfAttributes *attributes, uint32_t set_id)
{
  TfAttributeSet set = tf_attributes_get_set (attributes, set_id);

  for (size_t i = 0; i < set.length; i++)
    {
      const TfValue *value = tf_attributes_get_value (attributes, set.ids[i]);
      uint32_t index = tf_keys_add (&taker->seen, (uintptr_t) value);

      if (index >= taker->counters.length)
        tf_vector_push (&taker->counters,
                        find_counter (taker->census, tf_attributes_get_key (attributes, set.ids[i]),
                                      value));
      count (taker, taker->counters.items[index]);
    }
}

static void
count_span (Taker *taker, const TfRecording *input, const TfSpan *span)
{
  TfSpanDetails details = tf_span_tables_get_details (&input->span_tables, span);
  TfValue yes = tf_value_from_boolean (true);

  count_set (taker, &input->attributes, span->attributes);
  count_set (taker, &input->attributes, span->resource);
  for (uint32_t i = details.first_event; i < details.end_event; i++)
    count_set (taker, &input->attributes, input->span_tables.events.items[i].attributes);
  if (span->status == TF_STATUS_ERROR)
    count (taker, find_counter (taker->census, TF_KEY_ERROR, &yes));
}

static void
count_side (Taker *taker, const TfProfile *profile, const TfIds *requests, uint32_t side)
{
  taker->side = side;
  taker->census->n_requests[side] = (uint32_t) requests->length;
  for (size_t i = 0; i < requests->length; i++)
    {
      TfTraceSpans spans = tf_request_get_spans (profile, requests->items[i]);

      taker->request++;
      for (size_t j = 0; j < spans.length; j++)
        count_span (taker, spans.input, &spans.input->spans.items[spans.indices[j]]);
    }
}

void
tf_attribute_census_fill (TfAttributeCensus *census, const TfProfile *profile, const TfIds *base,
                          const TfIds *other)
{
  Taker taker = { .census = census };

  count_side (&taker, profile, base, TF_CENSUS_BASE);
  count_side (&taker, profile, other, TF_CENSUS_OTHER);
  tf_keys_clear (&taker.seen);
  tf_vector_clear (&taker.counters);
}

void
tf_attribute_census_clear (TfAttributeCensus *census)
{
  for (size_t i = 0; i < census->keys.length; i++)
    {
      tf_names_clear (&census->keys.items[i].texts);
      tf_vector_clear (&census->keys.items[i].values);
      tf_vector_clear (&census->keys.items[i].maxima);
    }
  tf_vector_clear (&census->keys);
  tf_names_clear (&census->names);
}
