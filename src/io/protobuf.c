#include "io/protobuf.h"

#define MAX_VARINT_SIZE 10

TfFieldStatus
tf_protobuf_take_varint (TfText *text, uint64_t *value)
{
  *value = 0;
  for (size_t i = 0; i < MAX_VARINT_SIZE; i++)
    {
      if (i == text->length)
        return TF_FIELD_PARTIAL;
      *value |= (uint64_t) (text->data[i] & 0x7f) << (7 * i);
      if ((text->data[i] & 0x80) == 0)
        {
          *text = tf_text_skip (*text, i + 1);
          return TF_FIELD_FOUND;
        }
    }
  return TF_FIELD_BAD;
}

TfFieldStatus
tf_protobuf_take_field (TfText *text, TfField *field)
{
  TfText rest = *text;
  uint64_t length = 0;
  uint64_t tag;
  TfFieldStatus status = tf_protobuf_take_varint (&rest, &tag);

  *field = (TfField){ .bytes = TF_TEXT ("") };
  if (status != TF_FIELD_FOUND)
    return status;
  if (tag >> 3 == 0 || tag > UINT32_MAX)
    return TF_FIELD_BAD;
  field->number = (uint32_t) (tag >> 3);
  field->type = (TfWireType) (tag & 7);

  if (field->type == TF_WIRE_VARINT)
    {
      TfText after = rest;

      status = tf_protobuf_take_varint (&after, &field->value);
      length = rest.length - after.length;
    }
  else if (field->type == TF_WIRE_BYTES)
    status = tf_protobuf_take_varint (&rest, &length);
  else if (field->type == TF_WIRE_64_BITS || field->type == TF_WIRE_32_BITS)
    length = field->type == TF_WIRE_64_BITS ? 8 : 4;
  else
    status = TF_FIELD_BAD;
  if (status != TF_FIELD_FOUND)
    return status;

  field->bytes = (TfText){ rest.data, MIN (length, rest.length) };
  if (length > rest.length)
    return TF_FIELD_PARTIAL;
  *text = tf_text_skip (rest, length);
  return TF_FIELD_FOUND;
}

bool
tf_protobuf_read_numbers (TfText message, uint64_t *values, size_t count)
{
  TfField field;

  while (tf_protobuf_next (&message, &field))
    if (field.type == TF_WIRE_VARINT && field.number < count)
      values[field.number] = field.value;
  return message.length == 0;
}

TfText
tf_protobuf_find_bytes (TfText message, uint32_t number)
{
  TfField field;

  while (tf_protobuf_next (&message, &field))
    if (field.number == number && field.type == TF_WIRE_BYTES)
      return field.bytes;
  return TF_TEXT ("");
}

void
tf_protobuf_add_varint (GString *message, uint64_t value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (message, (char) (value | 0x80));
  g_string_append_c (message, (char) value);
}

void
tf_protobuf_add_number (GString *message, uint32_t number, uint64_t value)
{
  if (value == 0)
    return;
  tf_protobuf_add_varint (message, number << 3 | TF_WIRE_VARINT);
  tf_protobuf_add_varint (message, value);
}

void
tf_protobuf_add_bytes (GString *message, uint32_t number, TfText bytes)
{
  tf_protobuf_add_varint (message, number << 3 | TF_WIRE_BYTES);
  tf_protobuf_add_varint (message, bytes.length);
  g_string_append_len (message, bytes.data, (gssize) bytes.length);
}

void
tf_protobuf_add_message (GString *message, uint32_t number, GString *inner)
{
  tf_protobuf_add_bytes (message, number, (TfText){ inner->str, inner->len });
  g_string_truncate (inner, 0);
}
