#include "browse/span-facts.h"

#include "base/i18n.h"
#include "browse/request-facts.h"
#include "model/quantity.h"

/* Takes over @value. */
static void
add (TfSpanFacts *facts, const char *key, char *value)
{
  TfSpanFact fact = { .key = tf_text_repair (tf_text (key)) };

  fact.value = value;
  tf_vector_push (facts, fact);
}

/* Leaves out the key @unwanted, which may be NULL. */
static void
add_set (TfSpanFacts *facts, const TfAttributes *attributes, uint32_t set_id, const char *unwanted)
{
  TfAttributeSet set = tf_attributes_get_set (attributes, set_id);

  for (size_t i = 0; i < set.length; i++)
    if (g_strcmp0 (tf_attributes_get_key (attributes, set.ids[i]), unwanted) != 0)
      add (facts, tf_attributes_get_key (attributes, set.ids[i]),
           tf_value_to_text (tf_attributes_get_value (attributes, set.ids[i])));
}

static void
add_section (TfSpanFacts *facts, const char *heading, const TfAttributes *attributes, uint32_t set)
{
  if (set == TF_NONE)
    return;
  add (facts, heading, NULL);
  add_set (facts, attributes, set, NULL);
}

static void
add_event (TfSpanFacts *facts, const TfRecording *input, const TfSpan *span, TfSpanEvent event)
{
  const TfValue *value = tf_attributes_find (&input->attributes, event.attributes,
                                             TF_KEY_EVENT_NAME);
  g_autofree char *name = value != NULL ? tf_value_to_text (value) : g_strdup (_ ("Event"));
  g_autofree char *offset = tf_format_duration (((double) event.time - (double) span->start) *
                                                TF_NANOSECONDS_PER_MICROSECOND);

  /* Translators: how long after the start of its span an event came, then the event's name. */
  g_autofree char *heading = g_strdup_printf (_ ("After %s: %s"), offset, name);

  add (facts, heading, NULL);
  add_set (facts, &input->attributes, event.attributes, TF_KEY_EVENT_NAME);
}

static void
add_link (TfSpanFacts *facts, const TfRecording *input, const TfSpanLink *link)
{
  const char *const headings[] = {
    [TF_LINK_CHILD_OF] = _ ("Child Of"),
    [TF_LINK_FOLLOWS_FROM] = _ ("Follows From"),
    [TF_LINK_RELATED] = _ ("Linked To"),
  };

  add (facts, headings[link->kind], NULL);
  if (link->trace_id[0] != '\0')
    add (facts, _ ("Trace ID"), g_strdup (link->trace_id));
  add (facts, _ ("Span ID"), tf_span_tables_spell_id (&input->span_tables, link->span_id));
  add_set (facts, &input->attributes, link->attributes, NULL);
}

static void
add_identity (TfSpanFacts *facts, const TfRecording *input, const TfSpan *span)
{
  add (facts, _ ("Span"), NULL);
  add (facts, _ ("Trace ID"), g_strdup (input->traces.items[span->trace].id));
  add (facts, _ ("Span ID"), tf_span_tables_spell_id (&input->span_tables, span->id));
  if (span->has_parent)
    add (facts, _ ("Parent ID"), tf_span_tables_spell_id (&input->span_tables, span->parent));
  add (facts, _ ("Started"), tf_format_moment (span->start));
  if (span->kind != TF_SPAN_UNSPECIFIED)
    add (facts, _ ("Kind"), g_strdup (tf_span_kind_get_name (span->kind)));
}

TfSpanFacts
tf_span_facts_new (const TfTimeline *timeline, uint32_t block)
{
  const TfRecording *input = timeline->span_input;
  const TfSpan *span = timeline->spans.items[block].span;
  TfSpanDetails details = tf_span_tables_get_details (&input->span_tables, span);
  TfSpanFacts facts = { 0 };

  add_section (&facts, _ ("Attributes"), &input->attributes, span->attributes);
  for (uint32_t i = details.first_event; i < details.end_event; i++)
    add_event (&facts, input, span, input->span_tables.events.items[i]);
  add_identity (&facts, input, span);
  for (uint32_t i = details.first_link; i < details.end_link; i++)
    add_link (&facts, input, &input->span_tables.links.items[i]);
  add_section (&facts, _ ("Resource"), &input->attributes, span->resource);
  return facts;
}

void
tf_span_facts_clear (TfSpanFacts *facts)
{
  for (size_t i = 0; i < facts->length; i++)
    {
      g_free (facts->items[i].key);
      g_free (facts->items[i].value);
    }
  tf_vector_clear (facts);
}

char *
tf_span_facts_to_text (const TfSpanFacts *facts)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < facts->length; i++)
    if (facts->items[i].value == NULL)
      g_string_append_printf (text, "\n%s\n", facts->items[i].key);
    else
      g_string_append_printf (text, "%s: %s\n", facts->items[i].key, facts->items[i].value);
  return g_string_free (text, FALSE);
}
