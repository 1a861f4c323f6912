/* Parses one JSON element with cJSON, on any thread, and makes up for its weak spots: the locale's
 * decimal point, \u0000, lone surrogates, and integers too long for a double. */

#pragma once

#include "base/decimal.h"

#include <cJSON.h>

/* Owns the tree of the element parsed last. One thread uses it at a time. */
typedef struct TfJsonParser TfJsonParser;

TfJsonParser *tf_json_parser_new (void);
void tf_json_parser_free (TfJsonParser *parser);

/* From this length on, the tree of one element can exhaust the memory. */
#define TF_JSON_LARGE ((size_t) 4 * 1024 * 1024)

/* Fails if there might be no room for the tree of an element in @text. */
bool tf_json_check_room (TfText text, GError **error);

/* Returns NULL if @text is no JSON. */
const cJSON *tf_json_parse (TfJsonParser *parser, TfText text);

/* The same, but numbers beyond 2^53 become strings, so that they keep all their digits. */
const cJSON *tf_json_parse_exactly (TfJsonParser *parser, TfText text);

/* These write JSON, on one line. */
void tf_json_append (GString *json, const cJSON *value);
void tf_json_append_string (GString *json, const char *text);

/* The same for any bytes. Those that are no UTF-8 become U+FFFD. */
void tf_json_append_text (GString *json, TfText text);

/* These accept NULL and values of any type. */

/* Reads a number, or a string of one, rounded down. Fails if it is neither, or out of range. */
bool tf_json_get_integer (const cJSON *object, const char *key, int64_t *integer);

/* Reads a finite number, or a string of one. */
bool tf_json_get_number (const cJSON *object, const char *key, double *number);
bool tf_json_to_number (const cJSON *value, double *number);

/* The same for the text of a value, which spares long arrays of numbers a tree each. */
bool tf_json_read_number (TfText text, double *number);

/* Ids are numbers in some files and words in others. Returns either as text, using @buffer; empty
 * for anything else. */
TfText tf_json_get_id (const cJSON *object, const char *key, TfNumberText *buffer);

#define tf_json_foreach(item, array) \
  for (const cJSON *(item) = tf_json_get_first (array); (item) != NULL; (item) = (item)->next)

static inline const cJSON *
tf_json_get_first (const cJSON *array)
{
  return array != NULL ? array->child : NULL;
}

/* Keys are short, and mostly differ at once, so a call of strcmp() would cost more than it does. */
static inline bool
tf_json_keys_equal (const char *a, const char *b)
{
  for (; *a == *b; a++, b++)
    if (*a == '\0')
      return true;
  return false;
}

static inline const cJSON *
tf_json_get (const cJSON *object, const char *key)
{
  tf_json_foreach (member, object)
    if (member->string != NULL && tf_json_keys_equal (member->string, key))
      return member;
  return NULL;
}

/* Empty unless it is a string. */
static inline TfText
tf_json_get_text (const cJSON *object, const char *key)
{
  const cJSON *value = tf_json_get (object, key);

  return value != NULL && value->valuestring != NULL ? tf_text (value->valuestring) : TF_TEXT ("");
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfJsonParser, tf_json_parser_free)
