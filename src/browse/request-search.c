#include "browse/request-search.h"

#include "browse/request-facts.h"

/* A part of a trace id counts from this length on. Any id has a short text somewhere. */
#define MIN_PART_OF_ID 6

/* What is known of an attribute, or of a set of them. */
enum {
  UNTRIED,
  MATCHES,
  DIFFERS,
};

typedef struct {
  const TfRecording *input;
  const GRegex *regex;

  /* These are NULL where there is too little to try for remembering to pay. */
  uint8_t *of_attribute;
  uint8_t *of_set;
} Matcher;

static bool
text_matches (const GRegex *regex, const char *text)
{
  bool matches = false;

  return tf_regex_match (regex, tf_text (text), &matches, NULL) && matches;
}

static bool
remember (uint8_t *known, uint32_t id, bool matches)
{
  if (known != NULL)
    known[id] = matches ? MATCHES : DIFFERS;
  return matches;
}

static bool
attribute_matches (const Matcher *matcher, uint32_t id)
{
  g_autofree char *text = NULL;

  if (matcher->of_attribute != NULL && matcher->of_attribute[id] != UNTRIED)
    return matcher->of_attribute[id] == MATCHES;
  text = tf_value_to_text (tf_attributes_get_value (&matcher->input->attributes, id));
  return remember (matcher->of_attribute, id, text_matches (matcher->regex, text));
}

static bool
set_matches (const Matcher *matcher, uint32_t id)
{
  TfAttributeSet set = tf_attributes_get_set (&matcher->input->attributes, id);
  bool matches = false;

  if (id == TF_NONE)
    return false;
  if (matcher->of_set != NULL && matcher->of_set[id] != UNTRIED)
    return matcher->of_set[id] == MATCHES;
  for (size_t i = 0; i < set.length && !matches; i++)
    matches = attribute_matches (matcher, set.ids[i]);
  return remember (matcher->of_set, id, matches);
}

static bool
values_match (const Matcher *matcher, const TfSpan *span)
{
  const TfSpanTables *tables = &matcher->input->span_tables;
  TfSpanDetails details = tf_span_tables_get_details (tables, span);

  for (uint32_t i = details.first_event; i < details.end_event; i++)
    if (set_matches (matcher, tables->events.items[i].attributes))
      return true;
  return set_matches (matcher, span->attributes) || set_matches (matcher, span->resource);
}

bool
tf_span_matches (const TfRecording *input, const TfSpan *span, const GRegex *regex)
{
  g_autofree char *id = tf_span_tables_spell_id (&input->span_tables, span->id);

  return (strlen (g_regex_get_pattern (regex)) >= strlen (id) && text_matches (regex, id)) ||
         values_match (&(Matcher){ .input = input, .regex = regex }, span);
}

static bool
id_matches (const Matcher *matcher, const char *wanted, const char *id)
{
  return tf_trace_ids_equal (wanted, id) ||
         (strlen (wanted) >= MIN_PART_OF_ID && text_matches (matcher->regex, id));
}

static bool
spans_match (const Matcher *matcher, TfTraceSpans spans)
{
  for (size_t i = 0; i < spans.length; i++)
    if (values_match (matcher, &spans.input->spans.items[spans.indices[i]]))
      return true;
  return false;
}

TfIds
tf_search_requests (const TfView *view, TfSearchTerm term, GCancellable *cancellable)
{
  const TfProfile *profile = view->profile;
  TfExtent extent = view->other.selection->extent;
  const TfRecording *input = extent.first_file < profile->extent.end_file ? profile->input
                                                                          : profile->base_input;
  g_autofree char *pasted = g_strstrip (g_strdup (term.text));
  g_autofree uint8_t *of_attribute = g_new0 (uint8_t, input->attributes.list.length + 1);
  g_autofree uint8_t *of_set = g_new0 (uint8_t, tf_attributes_count_sets (&input->attributes) + 1);
  g_autoptr (GRegex) regex = tf_search_term_compile (term, NULL);
  Matcher matcher = {
    .input = input, .regex = regex, .of_attribute = of_attribute, .of_set = of_set
  };
  TfHexId buffer;
  const char *wanted_id = tf_id_to_hex (tf_text (pasted), &buffer).data;
  TfIds matches = { 0 };

  for (uint32_t i = 0; regex != NULL && i < view->recording->requests.length &&
                       !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      const TfRequest *request = &view->recording->requests.items[i];

      if (request->file < extent.first_file || request->file >= extent.end_file)
        continue;
      if (id_matches (&matcher, wanted_id, request->id) ||
          spans_match (&matcher, tf_request_get_spans (profile, i)))
        tf_vector_push (&matches, i);
    }
  return matches;
}
