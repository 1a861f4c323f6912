/* Reads and writes the wire format of protocol buffers. */

#pragma once

#include "base/text.h"

typedef enum {
  TF_WIRE_VARINT = 0,
  TF_WIRE_64_BITS = 1,
  TF_WIRE_BYTES = 2,
  TF_WIRE_32_BITS = 5,
} TfWireType;

typedef enum {
  TF_FIELD_FOUND,
  TF_FIELD_PARTIAL, /* the text ran out, or was empty */
  TF_FIELD_BAD,
} TfFieldStatus;

typedef struct {
  uint32_t number;
  TfWireType type;
  uint64_t value; /* of a varint */
  TfText bytes;   /* the content; of a varint, its own bytes, so that it reads like a packed list */
} TfField;

/* These advance @text only if they succeed. A partial field has as much as there is of it. */
TfFieldStatus tf_protobuf_take_varint (TfText *text, uint64_t *value);
TfFieldStatus tf_protobuf_take_field (TfText *text, TfField *field);

/* Sets @values[N] to the varint with the number N, for N under @count. Fails if @message is not
 * whole. */
bool tf_protobuf_read_numbers (TfText message, uint64_t *values, size_t count);

/* The content of the first field with @number, or an empty text. */
TfText tf_protobuf_find_bytes (TfText message, uint32_t number);

/* A number that is 0 is left out. */
void tf_protobuf_add_varint (GString *message, uint64_t value);
void tf_protobuf_add_number (GString *message, uint32_t number, uint64_t value);
void tf_protobuf_add_bytes (GString *message, uint32_t number, TfText bytes);

/* Adds @inner, and empties it. */
void tf_protobuf_add_message (GString *message, uint32_t number, GString *inner);

static inline bool
tf_protobuf_next (TfText *text, TfField *field)
{
  return tf_protobuf_take_field (text, field) == TF_FIELD_FOUND;
}
