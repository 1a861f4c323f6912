/* Finds the boundaries in JSON text without parsing it. cJSON needs nine times a document's size in
 * memory and loses all of it to one missing byte, so it is handed one element at a time.
 *
 * Each function skips leading white space, and advances @text only if it returns TF_JSON_FOUND or
 * TF_JSON_CLOSED. */

#pragma once

#include "base/text.h"

typedef enum {
  TF_JSON_FOUND,
  TF_JSON_CLOSED,  /* the object or array ended instead */
  TF_JSON_PARTIAL, /* the text ran out */
  TF_JSON_BAD,
} TfJsonStatus;

/* Takes the bracket @opening. */
TfJsonStatus tf_json_enter (TfText *text, char opening);

/* Takes a whole value. Only its brackets and quotes are checked. */
TfJsonStatus tf_json_take_value (TfText *text, TfText *value);

/* In an array: takes the next element. */
TfJsonStatus tf_json_take_element (TfText *text, TfText *element);

/* In an object: takes the next key, as written, and its colon. */
TfJsonStatus tf_json_take_key (TfText *text, TfText *key);

/* In an object: passes over members until one whose key is among @keys, which ends in NULL. Sets
 * @index to its place there, and leaves @text at its value. */
TfJsonStatus tf_json_seek_key (TfText *text, const char *const *keys, size_t *index);

/* Enters an object and does the same. */
TfJsonStatus tf_json_seek_member (TfText *text, const char *const *keys);

TfText tf_json_skip_space (TfText text);

/* Between two documents, which may come from files that were joined: skips byte order marks too. */
TfText tf_json_skip_gap (TfText text);
