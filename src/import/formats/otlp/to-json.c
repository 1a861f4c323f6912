#include "import/formats/otlp/to-json.h"

#include "io/bytes.h"
#include "io/json.h"
#include "io/protobuf.h"

/* Only lists and maps in attributes can nest this deep. Protobuf's own parsers stop here too. */
#define MAX_DEPTH 100

#define TRACE_ID_SIZE 16

enum {
  FIELD_RESOURCE_SPANS = 1,
  FIELD_SCOPE_SPANS = 2,
  FIELD_SPAN = 2,
  FIELD_TRACE_ID = 1,
  FIELD_START_TIME = 7,
};

typedef enum {
  TYPE_TEXT,
  TYPE_ID,
  TYPE_BYTES,
  TYPE_BOOLEAN,
  TYPE_INTEGER,
  TYPE_TIME,
  TYPE_REAL,
  TYPE_MESSAGE,
  TYPE_LIST, /* of messages */
} Type;

/* A message is described by a list of these that ends in an empty one. It has only the fields that
 * the reader uses, and their numbers are below this. */
#define N_NUMBERS 16

typedef struct Member Member;

struct Member {
  uint32_t number;
  const char *key;
  Type type;
  const Member *members; /* of a message */
};

static const Member any_value[8];

static const Member key_value[] = {
  { 1, "key", TYPE_TEXT },
  { 2, "value", TYPE_MESSAGE, any_value },
  { 0 },
};

static const Member array_value[] = { { 1, "values", TYPE_LIST, any_value }, { 0 } };
static const Member map_value[] = { { 1, "values", TYPE_LIST, key_value }, { 0 } };

static const Member any_value[] = {
  { 1, "stringValue", TYPE_TEXT },
  { 2, "boolValue", TYPE_BOOLEAN },
  { 3, "intValue", TYPE_INTEGER },
  { 4, "doubleValue", TYPE_REAL },
  { 5, "arrayValue", TYPE_MESSAGE, array_value },
  { 6, "kvlistValue", TYPE_MESSAGE, map_value },
  { 7, "bytesValue", TYPE_BYTES },
  { 0 },
};

static const Member span_event[] = {
  { 1, "timeUnixNano", TYPE_TIME },
  { 2, "name", TYPE_TEXT },
  { 3, "attributes", TYPE_LIST, key_value },
  { 0 },
};

static const Member span_link[] = {
  { 1, "traceId", TYPE_ID },
  { 2, "spanId", TYPE_ID },
  { 3, "traceState", TYPE_TEXT },
  { 4, "attributes", TYPE_LIST, key_value },
  { 0 },
};

static const Member span_status[] = {
  { 2, "message", TYPE_TEXT },
  { 3, "code", TYPE_INTEGER },
  { 0 },
};

static const Member span[] = {
  { FIELD_TRACE_ID, "traceId", TYPE_ID },
  { 2, "spanId", TYPE_ID },
  { 3, "traceState", TYPE_TEXT },
  { 4, "parentSpanId", TYPE_ID },
  { 5, "name", TYPE_TEXT },
  { 6, "kind", TYPE_INTEGER },
  { FIELD_START_TIME, "startTimeUnixNano", TYPE_TIME },
  { 8, "endTimeUnixNano", TYPE_TIME },
  { 9, "attributes", TYPE_LIST, key_value },
  { 11, "events", TYPE_LIST, span_event },
  { 13, "links", TYPE_LIST, span_link },
  { 15, "status", TYPE_MESSAGE, span_status },
  { 0 },
};

static const Member scope[] = {
  { 1, "name", TYPE_TEXT },
  { 2, "version", TYPE_TEXT },
  { 3, "attributes", TYPE_LIST, key_value },
  { 0 },
};

static const Member scope_spans[] = {
  { 1, "scope", TYPE_MESSAGE, scope },
  { FIELD_SPAN, "spans", TYPE_LIST, span },
  { 0 },
};

static const Member resource[] = { { 1, "attributes", TYPE_LIST, key_value }, { 0 } };

static const Member resource_spans[] = {
  { 1, "resource", TYPE_MESSAGE, resource },
  { FIELD_SCOPE_SPANS, "scopeSpans", TYPE_LIST, scope_spans },
  { 0 },
};

static const Member whole_export[] = {
  { FIELD_RESOURCE_SPANS, "resourceSpans", TYPE_LIST, resource_spans },
  { 0 },
};

/* A message that is being written. Its fields may come in any order, even those of one list, so
 * they are located first. */
typedef struct {
  uint32_t numbers;         /* a bit for each that it has */
  TfText fields[N_NUMBERS]; /* for each of those: from its first field to its last */
  const Member *member;     /* the one to write next */
  bool is_in_list;          /* of that member */
  TfText rest;              /* what that list has not been searched for yet */
} Level;

typedef struct {
  GString *json;
  Level *levels;
  size_t depth;
} Writer;

static TfWireType
get_wire_type (Type type)
{
  if (type == TYPE_BOOLEAN || type == TYPE_INTEGER)
    return TF_WIRE_VARINT;
  return type == TYPE_TIME || type == TYPE_REAL ? TF_WIRE_64_BITS : TF_WIRE_BYTES;
}

static bool
take_numbered (TfText *text, uint32_t number, TfField *field)
{
  while (text->length > 0 && tf_protobuf_next (text, field))
    if (field->number == number)
      return true;
  return false;
}

static void
add_comma (GString *json)
{
  char last = json->str[json->len - 1];

  if (last != '{' && last != '[')
    g_string_append_c (json, ',');
}

static void
append_id (GString *json, TfText id)
{
  static const char digits[] = "0123456789abcdef";

  g_string_append_c (json, '"');
  for (size_t i = 0; i < id.length; i++)
    {
      g_string_append_c (json, digits[(uint8_t) id.data[i] >> 4]);
      g_string_append_c (json, digits[(uint8_t) id.data[i] & 0xf]);
    }
  g_string_append_c (json, '"');
}

static void
append_bytes (GString *json, TfText bytes)
{
  g_autofree char *text = g_base64_encode ((const uint8_t *) bytes.data, bytes.length);

  g_string_append_printf (json, "\"%s\"", text);
}

/* JSON has no number for infinity, so any real is written as text. */
static void
append_real (GString *json, uint64_t bits)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double real;

  memcpy (&real, &bits, sizeof real);
  g_string_append_printf (json, "\"%s\"", g_ascii_dtostr (text, sizeof text, real));
}

/* A number that fits 32 bits is bare, and a larger one is text, which keeps all its digits. */
static void
append_integer (GString *json, int64_t integer)
{
  if (integer >= INT32_MIN && integer <= INT32_MAX)
    g_string_append_printf (json, "%" G_GINT64_FORMAT, integer);
  else
    g_string_append_printf (json, "\"%" G_GINT64_FORMAT "\"", integer);
}

static void
append_scalar (GString *json, Type type, const TfField *field)
{
  if (type == TYPE_TEXT)
    tf_json_append_text (json, field->bytes);
  else if (type == TYPE_ID)
    append_id (json, field->bytes);
  else if (type == TYPE_BYTES)
    append_bytes (json, field->bytes);
  else if (type == TYPE_BOOLEAN)
    g_string_append (json, field->value != 0 ? "true" : "false");
  else if (type == TYPE_INTEGER)
    append_integer (json, (int64_t) field->value);
  else if (type == TYPE_TIME)
    append_integer (json, (int64_t) tf_text_get_number (field->bytes, 0, sizeof (uint64_t)));
  else
    append_real (json, tf_text_get_number (field->bytes, 0, sizeof (uint64_t)));
}

static bool
enter_message (Writer *writer, TfText message, const Member *members)
{
  Level *level;
  TfField field;

  if (writer->depth == MAX_DEPTH)
    return false;
  level = &writer->levels[writer->depth++];
  level->numbers = 0;
  level->member = members;
  level->is_in_list = false;

  for (const char *start = message.data; message.length > 0; start = message.data)
    {
      if (!tf_protobuf_next (&message, &field))
        return false;
      if (field.number >= N_NUMBERS)
        continue;
      if ((level->numbers & 1U << field.number) != 0)
        start = level->fields[field.number].data;
      level->fields[field.number] = tf_text_between (start, message.data);
      level->numbers |= 1U << field.number;
    }
  g_string_append_c (writer->json, '{');
  return true;
}

static bool
continue_list (Writer *writer, Level *level)
{
  TfField field;

  if (take_numbered (&level->rest, level->member->number, &field))
    {
      add_comma (writer->json);
      return field.type == TF_WIRE_BYTES &&
             enter_message (writer, field.bytes, level->member->members);
    }
  g_string_append_c (writer->json, ']');
  level->is_in_list = false;
  level->member++;
  return true;
}

/* Of several fields for a member that is no list, the last counts. */
static bool
start_member (Writer *writer, Level *level)
{
  const Member *member = level->member;
  TfField last = { 0 };
  TfField field;

  add_comma (writer->json);
  g_string_append_c (writer->json, '"');
  g_string_append (writer->json, member->key);
  g_string_append (writer->json, "\":");
  level->rest = level->fields[member->number];
  if (member->type == TYPE_LIST)
    {
      g_string_append_c (writer->json, '[');
      level->is_in_list = true;
      return true;
    }

  level->member++;
  while (take_numbered (&level->rest, member->number, &field))
    last = field;
  if (last.type != get_wire_type (member->type))
    return false;
  if (member->type == TYPE_MESSAGE)
    return enter_message (writer, last.bytes, member->members);
  append_scalar (writer->json, member->type, &last);
  return true;
}

bool
tf_otlp_append_as_json (GString *json, TfText export)
{
  g_autofree Level *levels = g_new (Level, MAX_DEPTH);
  Writer writer = { .json = json, .levels = levels };
  bool is_valid = enter_message (&writer, export, whole_export);

  while (is_valid && writer.depth > 0)
    {
      Level *level = &writer.levels[writer.depth - 1];

      if (level->member->key == NULL)
        {
          g_string_append_c (json, '}');
          writer.depth--;
        }
      else if (level->is_in_list)
        is_valid = continue_list (&writer, level);
      else if ((level->numbers & 1U << level->member->number) != 0)
        is_valid = start_member (&writer, level);
      else
        level->member++;
    }
  return is_valid;
}

/* Like take_numbered(), for a message that may be cut off in or after that field. */
static bool
take_partial (TfText *text, uint32_t number, TfWireType type, TfText *content)
{
  TfFieldStatus status;
  TfField field;

  do
    status = tf_protobuf_take_field (text, &field);
  while (status == TF_FIELD_FOUND && field.number != number);

  if (status != TF_FIELD_FOUND)
    *text = TF_TEXT ("");
  *content = field.bytes;
  return status != TF_FIELD_BAD && field.number == number && field.type == type;
}

static bool
is_span (TfText message)
{
  TfText copy = message;
  TfText content;

  return take_partial (&copy, FIELD_TRACE_ID, TF_WIRE_BYTES, &content) &&
         content.length == TRACE_ID_SIZE &&
         take_partial (&message, FIELD_START_TIME, TF_WIRE_64_BITS, &content);
}

bool
tf_otlp_protobuf_has_span (TfText head)
{
  TfText of_resource;
  TfText of_scope;
  TfText first;

  while (take_partial (&head, FIELD_RESOURCE_SPANS, TF_WIRE_BYTES, &of_resource))
    while (take_partial (&of_resource, FIELD_SCOPE_SPANS, TF_WIRE_BYTES, &of_scope))
      if (take_partial (&of_scope, FIELD_SPAN, TF_WIRE_BYTES, &first))
        return is_span (first);
  return false;
}
