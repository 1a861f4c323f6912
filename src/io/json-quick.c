#include "io/json-quick.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define MAX_DEPTH 64

/* An integer of up to 18 digits fits 64 bits. Up to 15 fit a double, and so does their scale, which
 * makes the quotient as exact as strtod() would be. */
#define MAX_INTEGER_DIGITS 18
#define MAX_FRACTION_DIGITS 15

static inline char *
skip_space (char *cursor)
{
  while (*cursor != '\0' && (uint8_t) *cursor <= ' ')
    cursor++;
  return cursor;
}

/* The next quote, backslash or NUL. */
static inline char *
find_special (char *cursor)
{
#ifdef __SSE2__
  for (;; cursor += sizeof (__m128i))
    {
      __m128i bytes = _mm_loadu_si128 ((const void *) cursor);
      int found = _mm_movemask_epi8 (_mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('"')) |
                                     _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\\')) |
                                     _mm_cmpeq_epi8 (bytes, _mm_setzero_si128 ()));

      if (found != 0)
        return cursor + __builtin_ctz ((unsigned) found);
    }
#else
  return cursor + strcspn (cursor, "\"\\");
#endif
}

/* Go writes `<` as \u003c, so those of ASCII are ordinary too. Returns its length, or 0. */
static size_t
read_escape (const char *escape, char *character)
{
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = escape[1] != '\0' ? strchr (letters, escape[1]) : NULL;

  if (letter != NULL)
    {
      *character = meanings[letter - letters];
      return strlen ("\\n");
    }
  if (strncmp (escape, "\\u00", strlen ("\\u00")) != 0 || escape[4] < '0' || escape[4] > '7' ||
      !g_ascii_isxdigit (escape[5]))
    return 0;
  *character = (char) ((escape[4] - '0') * 16 + g_ascii_xdigit_value (escape[5]));
  return *character != '\0' ? strlen ("\\u0000") : 0;
}

static char *
unescape (char *cursor)
{
  char *output = cursor;

  while (*cursor == '\\')
    {
      size_t length = read_escape (cursor, output++);
      char *plain = cursor + length;

      if (length == 0)
        return NULL;
      cursor = find_special (plain);
      memmove (output, plain, (size_t) (cursor - plain));
      output += cursor - plain;
    }
  if (*cursor != '"')
    return NULL;
  *output = '\0';
  return cursor + 1;
}

/* Each of these returns what follows the value, or NULL. */

static inline char *
read_string (char *cursor, char **string)
{
  *string = cursor + 1;
  cursor = find_special (cursor + 1);
  if (G_UNLIKELY (*cursor != '"'))
    return unescape (cursor);
  *cursor = '\0';
  return cursor + 1;
}

/* What follows the number is still to be read, so the string moves back over the character before
 * it to make room for its NUL. */
static void
turn_into_string (char *start, const char *end, cJSON *node)
{
  size_t length = (size_t) (end - start);

  *node = (cJSON){ .type = cJSON_String, .string = node->string, .valuestring = start - 1 };
  memmove (node->valuestring, start, length);
  node->valuestring[length] = '\0';
}

static inline char *
read_number (char *start, bool is_exact, cJSON *node)
{
  char *first = start + (*start == '-');
  char *cursor = first;
  uint64_t digits = 0;
  double scale = 1;
  bool needs_string;

  for (; tf_is_digit (*cursor); cursor++)
    digits = digits * 10 + (uint64_t) (*cursor - '0');
  if (cursor == first)
    return NULL;
  needs_string = is_exact && tf_json_is_too_large (tf_text_between (first, cursor));
  if (*cursor == '.' && tf_is_digit (cursor[1]))
    for (cursor++; tf_is_digit (*cursor); cursor++, scale *= 10)
      digits = digits * 10 + (uint64_t) (*cursor - '0');

  node->type = cJSON_Number;
  if ((*cursor | ('e' ^ 'E')) == 'e' ||
      cursor - first > (scale > 1 ? MAX_FRACTION_DIGITS + 1 : MAX_INTEGER_DIGITS))
    node->valuedouble = g_ascii_strtod (start, &cursor);
  else
    node->valuedouble = (double) (int64_t) digits / (first > start ? -scale : scale);
  if (needs_string)
    turn_into_string (start, cursor, node);
  return cursor;
}

static char *
read_word (char *cursor, cJSON *node)
{
  static const struct {
    const char *word;
    int type;
  } words[] = { { "null", cJSON_NULL }, { "true", cJSON_True }, { "false", cJSON_False } };

  for (size_t i = 0; i < G_N_ELEMENTS (words); i++)
    if (strncmp (cursor, words[i].word, strlen (words[i].word)) == 0)
      {
        node->type = words[i].type;
        return cursor + strlen (words[i].word);
      }
  return NULL;
}

static inline char *
read_scalar (char *cursor, bool is_exact, cJSON *node)
{
  if (*cursor == '"')
    {
      node->type = cJSON_String;
      return read_string (cursor, &node->valuestring);
    }
  return tf_is_digit (*cursor) || *cursor == '-' ? read_number (cursor, is_exact, node)
                                                 : read_word (cursor, node);
}

static inline char *
read_key (char *cursor, cJSON *node)
{
  if (*cursor != '"' || (cursor = read_string (cursor, &node->string)) == NULL)
    return NULL;
  cursor = skip_space (cursor);
  return *cursor == ':' ? skip_space (cursor + 1) : NULL;
}

static inline cJSON *
make_node (TfJsonNodes *nodes)
{
  if (G_UNLIKELY (nodes->free == nodes->end))
    nodes->refill (nodes->data);
  *nodes->free = (cJSON){ 0 };
  return nodes->free++;
}

static inline char
get_closing (const cJSON *node)
{
  return node->type == cJSON_Object ? '}' : ']';
}

/* Reads a member up to the end of its value, or if that has members of its own, up to the first. */
static inline char *
read_member (char *cursor, bool is_exact, const cJSON *parent, cJSON *node, bool *is_open)
{
  if (parent != NULL && parent->type == cJSON_Object && (cursor = read_key (cursor, node)) == NULL)
    return NULL;
  if (*cursor != '{' && *cursor != '[')
    return read_scalar (cursor, is_exact && parent != NULL, node);

  node->type = *cursor == '{' ? cJSON_Object : cJSON_Array;
  cursor = skip_space (cursor + 1);
  *is_open = *cursor != get_closing (node);
  return *is_open ? cursor : cursor + 1;
}

cJSON *
tf_json_parse_quickly (char *text, bool is_exact, TfJsonNodes *nodes)
{
  cJSON *open[MAX_DEPTH + 1];
  cJSON *node = make_node (nodes);
  char *cursor = skip_space (text);
  size_t depth = 0;

  for (open[0] = NULL;;)
    {
      bool is_open = false;

      cursor = read_member (cursor, is_exact, open[depth], node, &is_open);
      if (cursor == NULL || depth == MAX_DEPTH)
        return NULL;
      if (is_open)
        {
          open[++depth] = node;
          node = node->child = make_node (nodes);
          continue;
        }

      for (cursor = skip_space (cursor); depth > 0 && *cursor == get_closing (open[depth]);
           cursor = skip_space (cursor + 1))
        node = open[depth--];
      if (depth == 0 || *cursor != ',')
        return depth == 0 && *cursor == '\0' ? node : NULL;
      cursor = skip_space (cursor + 1);
      node = node->next = make_node (nodes);
    }
}
