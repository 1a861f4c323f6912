/* A cursor over little-endian binary data. Reading past the end gives zeros and empty texts, and
 * marks it as overrun, so a parser checks once at its end. */

#pragma once

#include "base/text.h"

typedef struct {
  TfText rest;
  bool is_overrun;
} TfBytes;

static inline TfText
tf_bytes_take (TfBytes *bytes, uint64_t length)
{
  TfText taken = { bytes->rest.data, length };

  if (G_UNLIKELY (length > bytes->rest.length))
    {
      *bytes = (TfBytes){ TF_TEXT (""), true };
      return bytes->rest;
    }
  bytes->rest = tf_text_skip (bytes->rest, length);
  return taken;
}

static inline TfText
tf_bytes_take_array (TfBytes *bytes, uint64_t count, size_t item_size)
{
  return tf_bytes_take (bytes,
                        count <= bytes->rest.length / item_size ? count * item_size : UINT64_MAX);
}

/* @size is at most 8. */
static inline uint64_t
tf_bytes_take_number (TfBytes *bytes, size_t size)
{
  TfText text = tf_bytes_take (bytes, size);
  uint64_t number = 0;

  if (text.length > 0)
    memcpy (&number, text.data, size);
  return GUINT64_FROM_LE (number);
}

static inline uint32_t
tf_bytes_take_32 (TfBytes *bytes)
{
  return (uint32_t) tf_bytes_take_number (bytes, 4);
}

static inline uint64_t
tf_bytes_take_64 (TfBytes *bytes)
{
  return tf_bytes_take_number (bytes, 8);
}

/* Up to a NUL, which is taken too; or to the end. */
static inline TfText
tf_bytes_take_string (TfBytes *bytes)
{
  TfText string = tf_bytes_take (bytes, strnlen (bytes->rest.data, bytes->rest.length));

  tf_bytes_take (bytes, bytes->rest.length > 0);
  return string;
}

/* The number of @size bytes at @offset in @text, or 0 if it is not all there. */
static inline uint64_t
tf_text_get_number (TfText text, size_t offset, size_t size)
{
  TfBytes bytes = { .rest = text };

  tf_bytes_take (&bytes, offset);
  return tf_bytes_take_number (&bytes, size);
}
