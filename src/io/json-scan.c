#include "io/json-scan.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define BLOCK_SIZE 64

typedef struct {
  size_t depth;
  bool in_string;
  bool is_escaped;
} Nesting;

TfText
tf_json_skip_space (TfText text)
{
  while (text.length > 0 &&
         (tf_is_blank (text.data[0]) || text.data[0] == '\n' || text.data[0] == '\r'))
    text = tf_text_skip (text, 1);
  return text;
}

/* Byte by byte, since a chunk can end inside a mark. */
TfText
tf_json_skip_gap (TfText text)
{
  text = tf_json_skip_space (text);
  while (text.length > 0 &&
         memchr (TF_BYTE_ORDER_MARK.data, text.data[0], TF_BYTE_ORDER_MARK.length) != NULL)
    text = tf_json_skip_space (tf_text_skip (text, 1));
  return text;
}

TfJsonStatus
tf_json_enter (TfText *text, char opening)
{
  TfText rest = tf_json_skip_space (*text);

  if (rest.length == 0)
    return TF_JSON_PARTIAL;
  if (rest.data[0] != opening)
    return TF_JSON_BAD;
  *text = tf_text_skip (rest, 1);
  return TF_JSON_FOUND;
}

/* Returns where the value ends, if that is before @end. */
static const char *
scan_bytes (Nesting *nesting, const char *cursor, const char *end)
{
  while (cursor < end)
    {
      char c = *cursor++;

      if (nesting->is_escaped)
        nesting->is_escaped = false;
      else if (c == '"')
        nesting->in_string = !nesting->in_string;
      else if (nesting->in_string)
        nesting->is_escaped = c == '\\';
      else if (c == '{' || c == '[')
        nesting->depth++;
      else if (c == '}' || c == ']')
        nesting->depth--;

      if (nesting->depth == 0 && !nesting->in_string)
        return cursor;
    }
  return NULL;
}

#ifdef __SSE2__

/* A bit for each byte of @block that is @wanted once the bits of @ignored are set in it. */
static inline uint64_t
find_in_block (const char *block, char wanted, char ignored)
{
  uint64_t bits = 0;

  for (size_t i = 0; i < BLOCK_SIZE; i += sizeof (__m128i))
    {
      __m128i bytes = _mm_or_si128 (_mm_loadu_si128 ((const void *) (block + i)),
                                    _mm_set1_epi8 (ignored));

      bits |= (uint64_t) _mm_movemask_epi8 (_mm_cmpeq_epi8 (bytes, _mm_set1_epi8 (wanted))) << i;
    }
  return bits;
}

static const char *
scan_block (Nesting *nesting, const char *block)
{
  uint64_t quoted = find_in_block (block, '"', 0);
  uint64_t openings;
  uint64_t brackets;

  if (nesting->depth == 0 || nesting->is_escaped || find_in_block (block, '\\', 0) != 0)
    return scan_bytes (nesting, block, block + BLOCK_SIZE);

  /* Each bit becomes the parity of the quotes up to it. */
  for (unsigned shift = 1; shift < BLOCK_SIZE; shift *= 2)
    quoted ^= quoted << shift;
  if (nesting->in_string)
    quoted = ~quoted;
  nesting->in_string = quoted >> (BLOCK_SIZE - 1);

  /* Square and curly brackets differ in one bit. */
  openings = find_in_block (block, '{', '{' ^ '[');
  brackets = (openings | find_in_block (block, '}', '}' ^ ']')) & ~quoted;
  for (; brackets != 0; brackets &= brackets - 1)
    {
      int position = __builtin_ctzll (brackets);

      nesting->depth += (openings >> position & 1) * 2 - 1;
      if (nesting->depth == 0)
        return block + position + 1;
    }
  return NULL;
}

#else

static const char *
scan_block (Nesting *nesting, const char *block)
{
  return scan_bytes (nesting, block, block + BLOCK_SIZE);
}

#endif

/* @text starts with a bracket or a quote. */
static const char *
find_closing (TfText text)
{
  Nesting nesting = { 0 };
  const char *end = scan_bytes (&nesting, text.data, text.data + 1);

  for (text = tf_text_skip (text, 1); end == NULL && text.length >= BLOCK_SIZE;
       text = tf_text_skip (text, BLOCK_SIZE))
    end = scan_block (&nesting, text.data);
  return end != NULL ? end : scan_bytes (&nesting, text.data, tf_text_end (text));
}

static const char *
find_scalar_end (TfText text)
{
  for (size_t i = 0; i < text.length; i++)
    if (!g_ascii_isalnum (text.data[i]) && text.data[i] != '-' && text.data[i] != '+' &&
        text.data[i] != '.')
      return text.data + i;
  return NULL;
}

TfJsonStatus
tf_json_take_value (TfText *text, TfText *value)
{
  TfText rest = tf_json_skip_space (*text);
  const char *end;

  if (rest.length == 0)
    return TF_JSON_PARTIAL;

  end = rest.data[0] == '{' || rest.data[0] == '[' || rest.data[0] == '"' ? find_closing (rest)
                                                                          : find_scalar_end (rest);
  if (end == NULL)
    return TF_JSON_PARTIAL;
  if (end == rest.data)
    return TF_JSON_BAD;

  *value = tf_text_between (rest.data, end);
  *text = tf_text_skip (rest, value->length);
  return TF_JSON_FOUND;
}

/* Takes a comma if there is one, then either @closing or a value. */
static TfJsonStatus
take_item (TfText *text, char closing, TfText *value)
{
  TfText rest = *text;
  TfJsonStatus status;

  tf_json_enter (&rest, ',');
  status = tf_json_enter (&rest, closing) == TF_JSON_FOUND ? TF_JSON_CLOSED
                                                           : tf_json_take_value (&rest, value);
  if (status == TF_JSON_FOUND || status == TF_JSON_CLOSED)
    *text = rest;
  return status;
}

TfJsonStatus
tf_json_take_element (TfText *text, TfText *element)
{
  return take_item (text, ']', element);
}

TfJsonStatus
tf_json_take_key (TfText *text, TfText *key)
{
  TfText rest = *text;
  TfJsonStatus status = take_item (&rest, '}', key);

  if (status == TF_JSON_FOUND)
    status = key->data[0] == '"' ? tf_json_enter (&rest, ':') : TF_JSON_BAD;
  if (status == TF_JSON_FOUND)
    *key = tf_text_drop (tf_text_skip (*key, 1), 1);
  if (status == TF_JSON_FOUND || status == TF_JSON_CLOSED)
    *text = rest;
  return status;
}

TfJsonStatus
tf_json_seek_key (TfText *text, const char *const *keys, size_t *index)
{
  TfText rest = *text;
  TfJsonStatus status;
  TfText item;

  while ((status = tf_json_take_key (&rest, &item)) == TF_JSON_FOUND)
    {
      for (*index = 0; keys[*index] != NULL; ++*index)
        if (tf_text_equal (item, tf_text (keys[*index])))
          {
            *text = rest;
            return TF_JSON_FOUND;
          }
      status = tf_json_take_value (&rest, &item);
      if (status != TF_JSON_FOUND)
        return status;
    }
  if (status == TF_JSON_CLOSED)
    *text = rest;
  return status;
}

TfJsonStatus
tf_json_seek_member (TfText *text, const char *const *keys)
{
  TfText rest = *text;
  TfJsonStatus status = tf_json_enter (&rest, '{');

  if (status == TF_JSON_FOUND)
    status = tf_json_seek_key (&rest, keys, &(size_t){ 0 });
  if (status == TF_JSON_FOUND || status == TF_JSON_CLOSED)
    *text = rest;
  return status;
}
