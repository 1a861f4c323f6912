#include "io/json.h"

#include "base/vector.h"
#include "io/json-quick.h"

#include <locale.h>
#include <math.h>

#define BLOCK_SIZE ((size_t) 256 * 1024)
#define ALIGNMENT 8
#define MAX_EXACT_DIGITS 15
#define MAX_INTEGER_DIGITS 19 /* any such number fits 64 bits without a sign */
#define KEPT_BLOCKS 16
#define NODES_AT_ONCE 64

typedef struct {
  char *data;
  size_t size;
} Block;

/* A tree's memory is handed out from blocks and taken back all at once, which is about twice as
 * fast as malloc. */
struct TfJsonParser {
  TF_VECTOR (Block) blocks; /* the first few are kept between elements */
  size_t n_used;
  char *free;
  size_t room;
  TfJsonNodes nodes;
};

/* cJSON's hooks are global, so each thread says here whether it is parsing. */
static __thread TfJsonParser *active_parser;

static locale_t c_locale;

static void
start_block (TfJsonParser *parser, size_t size)
{
  Block *block;

  if (parser->n_used == parser->blocks.length)
    tf_vector_push (&parser->blocks, (Block){ 0 });
  block = &parser->blocks.items[parser->n_used++];
  if (block->size < size)
    {
      g_free (block->data);
      *block = (Block){ g_malloc (MAX (size, BLOCK_SIZE)), MAX (size, BLOCK_SIZE) };
    }
  parser->free = block->data;
  parser->room = block->size;
}

static inline void *
take_memory (TfJsonParser *parser, size_t size)
{
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (G_UNLIKELY (size > parser->room))
    start_block (parser, size);
  parser->room -= size;
  parser->free += size;
  return parser->free - size;
}

static void
refill_nodes (void *data)
{
  TfJsonParser *parser = data;

  parser->nodes.free = take_memory (parser, NODES_AT_ONCE * sizeof (cJSON));
  parser->nodes.end = parser->nodes.free + NODES_AT_ONCE;
}

static void *
allocate (size_t size)
{
  return active_parser != NULL ? take_memory (active_parser, size) : g_malloc (MAX (size, 1));
}

static void
release (void *memory)
{
  if (active_parser == NULL)
    g_free (memory);
}

__attribute__ ((constructor)) static void
set_up_cjson (void)
{
  cJSON_InitHooks (&(cJSON_Hooks){ allocate, release });
  c_locale = newlocale (LC_ALL_MASK, "C", (locale_t) 0);
}

TfJsonParser *
tf_json_parser_new (void)
{
  return g_new0 (TfJsonParser, 1);
}

static void
drop_blocks (TfJsonParser *parser, size_t n_kept)
{
  while (parser->blocks.length > n_kept)
    g_free (tf_vector_pop (&parser->blocks).data);
  parser->n_used = parser->room = 0;
  parser->nodes = (TfJsonNodes){ .refill = refill_nodes, .data = parser };
}

void
tf_json_parser_free (TfJsonParser *parser)
{
  drop_blocks (parser, 0);
  tf_vector_clear (&parser->blocks);
  g_free (parser);
}

bool
tf_json_check_room (TfText text, GError **error)
{
  uint64_t n_nodes = 0;

  if (text.length < TF_JSON_LARGE)
    return true;
  for (size_t i = 0; i < text.length; i++)
    n_nodes += text.data[i] == ',' || text.data[i] == '[' || text.data[i] == '{';
  return tf_memory_has_room (n_nodes * sizeof (cJSON) + text.length * 2) || tf_memory_fail (error);
}

static const cJSON *
parse (TfJsonParser *parser, TfText text)
{
  locale_t locale = uselocale (c_locale);
  const char *end;
  const cJSON *json;

  drop_blocks (parser, KEPT_BLOCKS);
  active_parser = parser;
  json = cJSON_ParseWithLengthOpts (text.data, text.length, &end, false);
  active_parser = NULL;
  uselocale (locale);
  return json;
}

/* The code unit of the \uXXXX at the start of @text, or -1. */
static int
read_escape (TfText text)
{
  int unit = 0;

  if (text.length < strlen ("\\uXXXX") || !tf_text_has_prefix (text, TF_TEXT ("\\u")))
    return -1;
  for (size_t i = 2; i < strlen ("\\uXXXX"); i++)
    {
      if (!g_ascii_isxdigit (text.data[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (text.data[i]);
    }
  return unit;
}

/* Copies the escape at the start of @text, and returns its length. */
static size_t
repair_escape (GString *repaired, TfText text)
{
  const size_t length = strlen ("\\uXXXX");
  int unit = read_escape (text);
  size_t copied = unit >= 0 ? length : MIN (text.length, 2);

  if (unit >> 10 == 0xd800 >> 10 && read_escape (tf_text_skip (text, length)) >> 10 == 0xdc00 >> 10)
    copied = 2 * length;
  else if (unit == 0 || unit >> 11 == 0xd800 >> 11)
    {
      g_string_append (repaired, unit == 0 ? " " : "\uFFFD");
      return length;
    }
  g_string_append_len (repaired, text.data, (gssize) copied);
  return copied;
}

/* Copies the number at the start of @text, and returns its length. */
static size_t
repair_number (GString *repaired, TfText text)
{
  size_t length = 0;
  TfText digits = tf_text_skip (text, text.data[0] == '-');
  const char *quote;

  while (length < text.length && (g_ascii_isalnum (text.data[length]) || text.data[length] == '.' ||
                                  text.data[length] == '+' || text.data[length] == '-'))
    length++;
  digits.length = tf_text_count_digits (digits);
  quote = tf_json_is_too_large (digits) ? "\"" : "";
  g_string_append (repaired, quote);
  g_string_append_len (repaired, text.data, (gssize) length);
  g_string_append (repaired, quote);
  return length;
}

static const cJSON *
repair_and_parse (TfJsonParser *parser, TfText text)
{
  g_autoptr (GString) repaired = g_string_sized_new (text.length);
  bool in_string = false;

  while (text.length > 0)
    {
      char c = text.data[0];
      size_t length = 1;

      if (in_string && c == '\\')
        length = repair_escape (repaired, text);
      else if (!in_string && (tf_is_digit (c) || c == '-'))
        length = repair_number (repaired, text);
      else
        g_string_append_c (repaired, c);
      in_string ^= c == '"';
      text = tf_text_skip (text, length);
    }
  return parse (parser, (TfText){ repaired->str, repaired->len });
}

static bool
has_escaped_nul (TfText text)
{
  const char *backslash;

  while ((backslash = memchr (text.data, '\\', text.length)) != NULL)
    {
      text = tf_text_between (backslash + 1, tf_text_end (text));
      if (tf_text_has_prefix (text, TF_TEXT ("u0000")))
        return true;
    }
  return false;
}

static const cJSON *
parse_quickly (TfJsonParser *parser, TfText text, bool is_exact)
{
  char *copy;

  drop_blocks (parser, KEPT_BLOCKS);
  copy = take_memory (parser, text.length + TF_JSON_PADDING);
  memset (mempcpy (copy, text.data, text.length), 0, TF_JSON_PADDING);
  return tf_json_parse_quickly (copy, is_exact, &parser->nodes);
}

const cJSON *
tf_json_parse (TfJsonParser *parser, TfText text)
{
  const cJSON *json = parse_quickly (parser, text, false);

  if (json == NULL && !has_escaped_nul (text))
    json = parse (parser, text);
  return json != NULL ? json : repair_and_parse (parser, text);
}

const cJSON *
tf_json_parse_exactly (TfJsonParser *parser, TfText text)
{
  const cJSON *json = parse_quickly (parser, text, true);

  return json != NULL ? json : repair_and_parse (parser, text);
}

void
tf_json_append (GString *json, const cJSON *value)
{
  char *text = cJSON_PrintUnformatted (value);

  g_string_append (json, text != NULL ? text : "null");
  cJSON_free (text);
}

void
tf_json_append_string (GString *json, const char *text)
{
  tf_json_append (json, &(cJSON){ .type = cJSON_String, .valuestring = (char *) text });
}

static bool
needs_no_escapes (TfText text)
{
  for (size_t i = 0; i < text.length; i++)
    if (!g_ascii_isprint (text.data[i]) || text.data[i] == '"' || text.data[i] == '\\')
      return false;
  return true;
}

void
tf_json_append_text (GString *json, TfText text)
{
  g_autofree char *valid = NULL;

  if (needs_no_escapes (text))
    {
      g_string_append_c (json, '"');
      g_string_append_len (json, text.data, (gssize) text.length);
      g_string_append_c (json, '"');
      return;
    }
  valid = g_utf8_make_valid (text.data, (gssize) text.length);
  tf_json_append_string (json, valid);
}

/* Most integers in strings are plain digits, such as OTLP's times. Returns false for any other. */
static bool
read_plain_integer (const char *digits, int64_t *integer)
{
  const char *cursor = digits;
  uint64_t number = 0;

  for (; tf_is_digit (*cursor); cursor++)
    number = number * 10 + (uint64_t) (*cursor - '0');
  if (*cursor != '\0' || cursor == digits || cursor - digits > MAX_INTEGER_DIGITS ||
      number >= INT64_MAX)
    return false;
  *integer = (int64_t) number;
  return true;
}

bool
tf_json_get_integer (const cJSON *object, const char *key, int64_t *integer)
{
  const cJSON *value = tf_json_get (object, key);
  TfDecimal number;
  bool is_negative;

  if (cJSON_IsNumber (value) && fabs (value->valuedouble) < 9.2e18)
    {
      *integer = (int64_t) floor (value->valuedouble);
      return true;
    }
  if (value == NULL || value->valuestring == NULL)
    return false;
  if (read_plain_integer (value->valuestring, integer))
    return true;

  is_negative = value->valuestring[0] == '-';
  if (!tf_decimal_parse (tf_text (value->valuestring + is_negative), &number) ||
      number.digits == INT64_MAX)
    return false;
  *integer = number.digits / tf_power_of_ten (number.decimals) * (is_negative ? -1 : 1);
  return true;
}

bool
tf_json_read_number (TfText text, double *number)
{
  char copy[G_ASCII_DTOSTR_BUF_SIZE * 2];
  char *end;

  if (text.length >= 2 && text.data[0] == '"')
    text = tf_text_drop (tf_text_skip (text, 1), 1);
  if (text.length == 0 || text.length >= sizeof copy)
    return false;

  if (text.length <= MAX_EXACT_DIGITS && tf_text_is_digits (text))
    {
      *number = 0;
      for (size_t i = 0; i < text.length; i++)
        *number = *number * 10 + (text.data[i] - '0');
      return true;
    }
  *(char *) mempcpy (copy, text.data, text.length) = '\0';
  *number = g_ascii_strtod (copy, &end);
  return *end == '\0' && isfinite (*number);
}

bool
tf_json_to_number (const cJSON *value, double *number)
{
  if (value != NULL && value->valuestring != NULL)
    return tf_json_read_number (tf_text (value->valuestring), number);
  *number = value != NULL ? value->valuedouble : 0;
  return cJSON_IsNumber (value) && isfinite (*number);
}

bool
tf_json_get_number (const cJSON *object, const char *key, double *number)
{
  return tf_json_to_number (tf_json_get (object, key), number);
}

TfText
tf_json_get_id (const cJSON *object, const char *key, TfNumberText *buffer)
{
  const cJSON *value = tf_json_get (object, key);

  if (value == NULL || !cJSON_IsNumber (value))
    return tf_json_get_text (object, key);
  return tf_text (g_ascii_formatd (buffer->text, sizeof buffer->text, "%.17g", value->valuedouble));
}
