#include "import/formats/pstats/marshal.h"

#include "io/bytes.h"

/* This bit of a type says that the value gets a number, by which it can be referred to later. */
#define IS_NUMBERED 0x80

#define BITS_PER_DIGIT 15
#define MAX_DEPTH 16

typedef struct {
  uint32_t value;
  uint64_t n_left;
  size_t first_pending;
} Container;

typedef struct {
  TfMarshal *marshal;
  TfBytes bytes;
  TfIds numbered;
  TfIds interned; /* Python 2 numbers these texts instead */
  TfIds pending;  /* the items of the containers that are open */
  Container open[MAX_DEPTH];
  size_t depth;
} Parser;

static double
take_long (TfBytes *bytes)
{
  int64_t n_digits = (int32_t) tf_bytes_take_32 (bytes);
  TfText digits = tf_bytes_take_array (bytes, (uint64_t) ABS (n_digits), sizeof (uint16_t));
  double number = 0;

  for (size_t end = digits.length; end > 0; end -= sizeof (uint16_t))
    number = number * (1 << BITS_PER_DIGIT) +
             (double) tf_text_get_number (digits, end - sizeof (uint16_t), sizeof (uint16_t));
  return n_digits < 0 ? -number : number;
}

static double
take_number (TfBytes *bytes, char type)
{
  uint64_t bits;
  double real;

  if (type == 'i')
    return (int32_t) tf_bytes_take_32 (bytes);
  if (type == 'l')
    return take_long (bytes);
  bits = tf_bytes_take_64 (bytes);
  memcpy (&real, &bits, sizeof real);
  return type == 'g' ? real : (double) (int64_t) bits;
}

static bool
is_one_of (char type, const char *types)
{
  return type != '\0' && strchr (types, type) != NULL;
}

/* Of a container, it takes only the number of its items. */
static bool
take_content (TfBytes *bytes, char type, TfMarshalValue *value, uint64_t *n_items)
{
  if (is_one_of (type, "iIlg"))
    *value = (TfMarshalValue){ .type = TF_MARSHAL_NUMBER, .number = take_number (bytes, type) };
  else if (is_one_of (type, "sutaAzZ"))
    {
      uint64_t length = tf_bytes_take_number (bytes, is_one_of (type, "zZ") ? 1 : 4);

      *value = (TfMarshalValue){ .type = TF_MARSHAL_TEXT, .text = tf_bytes_take (bytes, length) };
    }
  else if (type == '(' || type == ')')
    {
      value->type = TF_MARSHAL_TUPLE;
      *n_items = tf_bytes_take_number (bytes, type == ')' ? 1 : 4);
    }
  else if (type == '{')
    {
      value->type = TF_MARSHAL_DICTIONARY;
      *n_items = UINT64_MAX;
    }
  else
    return type == 'N';
  return !bytes->is_overrun;
}

static void
close_container (Parser *parser)
{
  TfMarshal *marshal = parser->marshal;
  Container container = parser->open[--parser->depth];
  TfMarshalValue *value = &marshal->values.items[container.value];

  value->first_item = (uint32_t) marshal->items.length;
  value->n_items = (uint32_t) (parser->pending.length - container.first_pending);
  for (size_t i = container.first_pending; i < parser->pending.length; i++)
    tf_vector_push (&marshal->items, parser->pending.items[i]);
  parser->pending.length = container.first_pending;
}

static void
add_item (Parser *parser, uint32_t value)
{
  if (parser->depth == 0)
    return;
  tf_vector_push (&parser->pending, value);
  parser->open[parser->depth - 1].n_left--;
}

static bool
take_reference (Parser *parser, const TfIds *table)
{
  uint32_t number = tf_bytes_take_32 (&parser->bytes);

  if (parser->bytes.is_overrun || number >= table->length)
    return false;
  add_item (parser, table->items[number]);
  return true;
}

static bool
take_value (Parser *parser)
{
  uint8_t code = (uint8_t) tf_bytes_take_number (&parser->bytes, 1);
  char type = (char) (code & ~IS_NUMBERED);
  uint32_t index = (uint32_t) parser->marshal->values.length;
  TfMarshalValue value = { 0 };
  uint64_t n_items = 0;

  if (type == '0' && parser->depth > 0)
    {
      close_container (parser);
      return true;
    }
  if (type == 'r' || type == 'R')
    return take_reference (parser, type == 'r' ? &parser->numbered : &parser->interned);
  if (!take_content (&parser->bytes, type, &value, &n_items) || parser->depth == MAX_DEPTH)
    return false;

  tf_vector_push (&parser->marshal->values, value);
  add_item (parser, index);
  if ((code & IS_NUMBERED) != 0)
    tf_vector_push (&parser->numbered, index);
  if (type == 't')
    tf_vector_push (&parser->interned, index);
  if (n_items > 0)
    parser->open[parser->depth++] =
        (Container){ .value = index, .n_left = n_items, .first_pending = parser->pending.length };
  return true;
}

bool
tf_marshal_read (TfMarshal *marshal, TfText bytes)
{
  Parser parser = { .marshal = marshal, .bytes = { bytes } };
  bool is_whole;

  do
    {
      is_whole = take_value (&parser);
      while (parser.depth > 0 && (!is_whole || parser.open[parser.depth - 1].n_left == 0))
        close_container (&parser);
    }
  while (parser.depth > 0);

  tf_ids_clear (&parser.numbered);
  tf_ids_clear (&parser.interned);
  tf_ids_clear (&parser.pending);
  return is_whole;
}

void
tf_marshal_clear (TfMarshal *marshal)
{
  tf_vector_clear (&marshal->values);
  tf_ids_clear (&marshal->items);
}

TfMarshalValue
tf_marshal_get (const TfMarshal *marshal, TfMarshalValue container, size_t index)
{
  if (index >= container.n_items)
    return (TfMarshalValue){ 0 };
  return marshal->values.items[marshal->items.items[container.first_item + index]];
}
