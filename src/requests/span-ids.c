#include "requests/span-ids.h"

/* Real ids are random. Past this many spans with one id, it names none of them. */
#define MAX_NAMESAKES 1000

typedef struct {
  bool is_known;
  bool has_id;
  TfFate fate;
  uint32_t span;
} Answer;

struct TfSpanIds {
  const TfRecording *recording;
  TfKeys numbers;
  TfIds last_span;   /* for each of those */
  uint32_t *earlier; /* for each span: the one before it with the same id, or TF_NONE */
  Answer *answers;   /* for each set of attributes */
};

/* Grafana and Splunk write ids in hexadecimal, and Datadog in decimal. */
static const struct {
  const char *key;
  unsigned base;
} labels[] = {
  { TF_KEY_SPAN_ID, 16 },
  { "profile_id", 16 },
  { "span id", 10 },
  { "local root span id", 10 },
};

static uint64_t
parse_id (const char *text, unsigned base)
{
  guint64 number = TF_INVALID_SPAN_ID;

  g_ascii_string_to_unsigned (text, base, 0, UINT64_MAX, &number, NULL);
  return number;
}

/* An id may be spelled without its leading zeros, or in Base64. */
static uint64_t
get_number (const TfRecording *recording, const TfSpan *span)
{
  g_autofree char *text = NULL;
  TfHexId buffer;

  if (span->id < TF_FIRST_SPELLED_ID)
    return span->id;
  text = tf_span_tables_spell_id (&recording->span_tables, span->id);
  return parse_id (tf_id_to_hex (tf_text (text), &buffer).data, 16);
}

TfSpanIds *
tf_span_ids_new (const TfRecording *recording)
{
  TfSpanIds *ids = g_new0 (TfSpanIds, 1);

  ids->recording = recording;
  ids->earlier = tf_ids_new_unset (recording->spans.length);
  ids->answers = g_new0 (Answer, tf_attributes_count_sets (&recording->attributes) + 1);
  for (uint32_t i = 0; i < recording->spans.length; i++)
    {
      uint32_t index = tf_keys_add (&ids->numbers,
                                    get_number (recording, &recording->spans.items[i]));

      if (index >= ids->last_span.length)
        tf_vector_push (&ids->last_span, TF_NONE);
      ids->earlier[i] = ids->last_span.items[index];
      ids->last_span.items[index] = i;
    }
  return ids;
}

void
tf_span_ids_free (TfSpanIds *ids)
{
  tf_keys_clear (&ids->numbers);
  tf_ids_clear (&ids->last_span);
  g_free (ids->earlier);
  g_free (ids->answers);
  g_free (ids);
}

/* A client may share its id with its server, which is the one that works. @trace_id may be NULL. */
static Answer
find_span (const TfSpanIds *ids, uint64_t number, const char *trace_id)
{
  const TfSpan *spans = ids->recording->spans.items;
  uint32_t index = tf_keys_find (&ids->numbers, number);
  Answer answer = {
    .is_known = true, .has_id = true, .fate = TF_UNPLACED_UNKNOWN_SPAN, .span = TF_NONE
  };
  size_t n_seen = 0;

  for (uint32_t span = index != TF_NONE ? ids->last_span.items[index] : TF_NONE; span != TF_NONE;
       span = ids->earlier[span])
    {
      bool fits = trace_id == NULL ||
                  tf_trace_ids_equal (ids->recording->traces.items[spans[span].trace].id, trace_id);

      if (++n_seen > MAX_NAMESAKES ||
          (fits && answer.span != TF_NONE && spans[answer.span].trace != spans[span].trace))
        {
          answer.fate = TF_UNPLACED_AMBIGUOUS;
          break;
        }
      if (fits && (answer.span == TF_NONE || spans[span].kind == TF_SPAN_SERVER))
        {
          answer.span = span;
          answer.fate = TF_PLACED_BY_ID;
        }
    }
  return answer;
}

static Answer
read_labels (const TfSpanIds *ids, uint32_t set)
{
  const TfAttributes *attributes = &ids->recording->attributes;
  const TfValue *trace = tf_attributes_find (attributes, set, "trace_id");

  for (size_t i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      const TfValue *value = tf_attributes_find (attributes, set, labels[i].key);
      uint64_t number = TF_INVALID_SPAN_ID;

      if (value != NULL)
        number = value->type == TF_VALUE_INTEGER ? (uint64_t) value->integer
                                                 : parse_id (value->text.data, labels[i].base);
      if (number != TF_INVALID_SPAN_ID)
        return find_span (ids, number,
                          trace != NULL && trace->type == TF_VALUE_TEXT ? trace->text.data : NULL);
    }
  return (Answer){ .is_known = true };
}

bool
tf_span_ids_find (TfSpanIds *ids, size_t sample, TfFate *fate, uint32_t *span)
{
  uint32_t set = tf_recording_get_attributes (ids->recording, sample);
  uint32_t call = tf_recording_get_timed_call (ids->recording, sample);
  Answer answer = { 0 };

  if (call != TF_NONE && ids->recording->timed_calls.items[call].span_id != TF_INVALID_SPAN_ID)
    answer = find_span (ids, ids->recording->timed_calls.items[call].span_id, NULL);
  else if (set != TF_NONE)
    {
      if (!ids->answers[set].is_known)
        ids->answers[set] = read_labels (ids, set);
      answer = ids->answers[set];
    }

  *fate = answer.fate;
  *span = answer.span;
  return answer.has_id;
}
