/* Reads the plain values of Python's marshal format: numbers, texts, tuples and dictionaries. Code
 * and all else count as damage. */

#pragma once

#include "base/text.h"
#include "base/vector.h"

typedef enum {
  TF_MARSHAL_NONE,
  TF_MARSHAL_NUMBER,
  TF_MARSHAL_TEXT,
  TF_MARSHAL_TUPLE,
  TF_MARSHAL_DICTIONARY, /* its items are a key, its value, the next key and so on */
} TfMarshalType;

typedef struct {
  TfMarshalType type;
  uint32_t first_item;
  uint32_t n_items;
  double number;
  TfText text; /* it points into the bytes */
} TfMarshalValue;

/* Zeroed memory is empty. */
typedef struct {
  TF_VECTOR (TfMarshalValue) values; /* the outermost is first */
  TfIds items;
} TfMarshal;

/* Returns false if @bytes are damaged or cut off; the containers that were open then end there. */
bool tf_marshal_read (TfMarshal *marshal, TfText bytes);
void tf_marshal_clear (TfMarshal *marshal);

/* The item of @container at @index, or a value of the type TF_MARSHAL_NONE. */
TfMarshalValue tf_marshal_get (const TfMarshal *marshal, TfMarshalValue container, size_t index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfMarshal, tf_marshal_clear)
