/* Builds cJSON's tree for ordinary JSON, four times as fast as cJSON: strings stay where they are,
 * and most numbers need no strtod(). Whatever is unusual or wrong is left to cJSON. */

#pragma once

#include "base/text.h"

#include <cJSON.h>

/* A string is scanned this many bytes at a time. */
#define TF_JSON_PADDING 16

typedef struct {
  cJSON *free;
  cJSON *end;

  /* Sets the two above to room for more nodes. */
  void (*refill) (void *data);
  void *data;
} TfJsonNodes;

/* @text ends in TF_JSON_PADDING NULs. It is changed, and the tree points into it. Returns NULL if
 * it gives up. If it @is_exact, a number that is too large for a double becomes a string. */
cJSON *tf_json_parse_quickly (char *text, bool is_exact, TfJsonNodes *nodes);

/* Whether a double may not hold the whole number @digits exactly, which it does up to 2^53. */
static inline bool
tf_json_is_too_large (TfText digits)
{
  const TfText largest = TF_TEXT ("9007199254740992");

  return digits.length > largest.length || (digits.length == largest.length &&
                                            memcmp (digits.data, largest.data, largest.length) > 0);
}
