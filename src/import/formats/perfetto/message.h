/* One message of a Perfetto trace, with its fields at hand by number. Of a repeated field, that is
 * the last. */

#pragma once

#include "io/protobuf.h"

/* All fields that the reader wants have lower numbers. */
#define TF_MESSAGE_N_FIELDS 140

typedef struct {
  TfText text;
  bool is_whole;
  uint8_t has[TF_MESSAGE_N_FIELDS];
  TfField fields[TF_MESSAGE_N_FIELDS]; /* only those that it has are set */
} TfMessage;

void tf_message_read (TfMessage *message, TfText text);

static inline bool
tf_message_has (const TfMessage *message, uint32_t number)
{
  return message->has[number];
}

/* These are 0, or empty, if it lacks the field. */
static inline uint64_t
tf_message_get_number (const TfMessage *message, uint32_t number)
{
  return message->has[number] ? message->fields[number].value : 0;
}

static inline TfText
tf_message_get_bytes (const TfMessage *message, uint32_t number)
{
  return message->has[number] && message->fields[number].type != TF_WIRE_VARINT
             ? message->fields[number].bytes
             : TF_TEXT ("");
}

/* Takes the next of the repeated fields with @number. */
static inline bool
tf_protobuf_take_repeated (TfText *text, uint32_t number, TfText *bytes)
{
  TfField field;

  while (text->length > 0 && tf_protobuf_next (text, &field))
    if (field.number == number)
      {
        *bytes = field.bytes;
        return true;
      }
  return false;
}

/* Goes through a repeated number, whether or not it is packed. */
typedef struct {
  TfText message;
  uint32_t number;
  TfText packed;
} TfRepeatedNumber;

static inline bool
tf_repeated_number_next (TfRepeatedNumber *repeated, uint64_t *value)
{
  while (repeated->packed.length == 0)
    if (!tf_protobuf_take_repeated (&repeated->message, repeated->number, &repeated->packed))
      return false;
  return tf_protobuf_take_varint (&repeated->packed, value) == TF_FIELD_FOUND;
}
