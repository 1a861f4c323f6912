#include "model/spans.h"

#define ID_DIGITS 16
#define HEX_DIGITS "0123456789abcdef"
#define BASE64_TRACE_ID_LENGTH 24
#define BASE64_SPAN_ID_LENGTH 12

static const char *const kind_names[TF_N_SPAN_KINDS] = {
  [TF_SPAN_UNSPECIFIED] = "unspecified", [TF_SPAN_INTERNAL] = "internal",
  [TF_SPAN_SERVER] = "server",           [TF_SPAN_CLIENT] = "client",
  [TF_SPAN_PRODUCER] = "producer",       [TF_SPAN_CONSUMER] = "consumer",
};

static const char *const status_names[TF_N_STATUSES] = {
  [TF_STATUS_UNSET] = "UNSET",
  [TF_STATUS_OK] = "OK",
  [TF_STATUS_ERROR] = "ERROR",
};

/* The digits of an id are random, so this has no branch that the processor would have to guess. */
static bool
parse_usual_id (TfText text, TfSpanId *id)
{
  uint64_t number = 0;
  bool is_usual = true;

  if (text.length != ID_DIGITS)
    return false;
  for (size_t i = 0; i < ID_DIGITS; i++)
    {
      uint8_t character = (uint8_t) text.data[i];
      bool is_digit = (uint8_t) (character - '0') < 10;
      bool is_letter = (uint8_t) (character - 'a') < 6;

      is_usual &= is_digit | is_letter;
      number = number << 4 | (uint8_t) ((character & 0xf) + 9 * is_letter);
    }
  *id = number;
  return is_usual && number < TF_FIRST_SPELLED_ID;
}

TfSpanId
tf_span_tables_add_id (TfSpanTables *tables, TfText text)
{
  TfSpanId id;

  if (parse_usual_id (text, &id))
    return id;
  return TF_FIRST_SPELLED_ID + tf_names_add (&tables->spelled_ids, text);
}

char *
tf_span_tables_spell_id (const TfSpanTables *tables, TfSpanId id)
{
  if (id >= TF_FIRST_SPELLED_ID)
    return g_strdup (tables->spelled_ids.texts.items[id - TF_FIRST_SPELLED_ID].data);
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x", id);
}

void
tf_span_tables_append_event (TfSpanTables *tables, TfSpanEvent event)
{
  tf_vector_push (&tables->events, event);
}

void
tf_span_tables_append_link (TfSpanTables *tables, TfLinkKind kind, TfText trace_id, TfText span_id,
                            uint32_t attributes)
{
  TfSpanLink link = {
    .trace_id = tf_names_intern (&tables->linked_trace_ids, trace_id),
    .span_id = tf_span_tables_add_id (tables, span_id),
    .attributes = attributes,
    .kind = kind,
  };

  tf_vector_push (&tables->links, link);
}

uint32_t
tf_span_tables_finish_details (TfSpanTables *tables)
{
  TfSpanDetails details = {
    .end_event = (uint32_t) tables->events.length,
    .end_link = (uint32_t) tables->links.length,
  };

  if (tables->details.length > 0)
    {
      details.first_event = tf_vector_last (&tables->details)->end_event;
      details.first_link = tf_vector_last (&tables->details)->end_link;
    }
  if (details.first_event == details.end_event && details.first_link == details.end_link)
    return TF_NONE;
  tf_vector_push (&tables->details, details);
  return (uint32_t) tables->details.length - 1;
}

TfSpanDetails
tf_span_tables_get_details (const TfSpanTables *tables, const TfSpan *span)
{
  return span->details != TF_NONE ? tables->details.items[span->details] : (TfSpanDetails){ 0 };
}

bool
tf_trace_ids_equal (const char *a, const char *b)
{
  return g_ascii_strcasecmp (a + strspn (a, "0"), b + strspn (b, "0")) == 0;
}

bool
tf_span_link_is_within (const TfSpanLink *link, const TfTrace *trace)
{
  return link->trace_id[0] == '\0' || tf_trace_ids_equal (link->trace_id, trace->id);
}

TfText
tf_id_to_hex (TfText id, TfHexId *buffer)
{
  size_t n_bytes = id.length == BASE64_TRACE_ID_LENGTH ? 16 : 8;
  uint8_t bytes[BASE64_TRACE_ID_LENGTH];
  int state = 0;
  unsigned saved = 0;

  if ((id.length != BASE64_TRACE_ID_LENGTH && id.length != BASE64_SPAN_ID_LENGTH) ||
      id.data[id.length - 1] != '=' ||
      g_base64_decode_step (id.data, id.length, bytes, &state, &saved) != n_bytes)
    return id;

  for (size_t i = 0; i < n_bytes; i++)
    {
      buffer->digits[2 * i] = HEX_DIGITS[bytes[i] >> 4];
      buffer->digits[2 * i + 1] = HEX_DIGITS[bytes[i] & 0xf];
    }
  buffer->digits[2 * n_bytes] = '\0';
  return (TfText){ buffer->digits, 2 * n_bytes };
}

static TfSpanId
adopt_id (TfSpanTables *tables, TfSpanId id, const TfSpanTables *other)
{
  if (id < TF_FIRST_SPELLED_ID)
    return id;
  return tf_span_tables_add_id (tables, other->spelled_ids.texts.items[id - TF_FIRST_SPELLED_ID]);
}

static uint32_t
renumber_set (uint32_t set, const uint32_t *new_sets)
{
  return set != TF_NONE ? new_sets[set] : TF_NONE;
}

static uint32_t
adopt_details (TfSpanTables *tables, TfSpanDetails details, const TfSpanTables *other,
               const uint32_t *new_sets)
{
  for (uint32_t i = details.first_event; i < details.end_event; i++)
    {
      TfSpanEvent event = other->events.items[i];

      event.attributes = renumber_set (event.attributes, new_sets);
      tf_vector_push (&tables->events, event);
    }
  for (uint32_t i = details.first_link; i < details.end_link; i++)
    {
      TfSpanLink link = other->links.items[i];

      link.trace_id = tf_names_intern (&tables->linked_trace_ids, tf_text (link.trace_id));
      link.span_id = adopt_id (tables, link.span_id, other);
      link.attributes = renumber_set (link.attributes, new_sets);
      tf_vector_push (&tables->links, link);
    }
  return tf_span_tables_finish_details (tables);
}

void
tf_span_tables_adopt (TfSpanTables *tables, TfSpan *span, const TfSpanTables *other,
                      const uint32_t *new_sets)
{
  span->id = adopt_id (tables, span->id, other);
  span->parent = adopt_id (tables, span->parent, other);
  span->resource = renumber_set (span->resource, new_sets);
  span->attributes = renumber_set (span->attributes, new_sets);
  if (span->details != TF_NONE)
    span->details = adopt_details (tables, other->details.items[span->details], other, new_sets);
}

void
tf_span_tables_clear (TfSpanTables *tables)
{
  tf_names_clear (&tables->spelled_ids);
  tf_names_clear (&tables->linked_trace_ids);
  tf_vector_clear (&tables->events);
  tf_vector_clear (&tables->links);
  tf_vector_clear (&tables->details);
}

static size_t
find_name (const char *name, const char *const *names, size_t n_names)
{
  for (size_t i = 1; i < n_names && name[0] != '\0'; i++)
    if (g_ascii_strcasecmp (name, names[i]) == 0)
      return i;
  return 0;
}

const char *
tf_span_kind_get_name (TfSpanKind kind)
{
  return kind_names[kind];
}

TfSpanKind
tf_span_kind_find (const char *name)
{
  return (TfSpanKind) find_name (name, kind_names, TF_N_SPAN_KINDS);
}

const char *
tf_span_status_get_name (TfSpanStatus status)
{
  return status_names[status];
}

TfSpanStatus
tf_span_status_find (const char *name)
{
  return (TfSpanStatus) find_name (name, status_names, TF_N_STATUSES);
}

TfSpanStatus
tf_span_status_from_tags (const char *code, bool is_error)
{
  TfSpanStatus status = tf_span_status_find (code);

  if (status == TF_STATUS_UNSET && is_error)
    return TF_STATUS_ERROR;
  return status;
}

TfSpanThread
tf_span_get_thread (const TfSpan *span, const TfAttributes *attributes)
{
  return (TfSpanThread){
    .id = tf_attributes_find (attributes, span->attributes, "thread.id"),
    .name = tf_attributes_find (attributes, span->attributes, "thread.name"),
    .process_id = tf_attributes_find (attributes, span->resource, "process.pid"),
  };
}
