/* Builds cJSON's tree for ordinary JSON, four times as fast as cJSON: strings stay where they are,
 * and most numbers need no strtod(). Whatever is unusual or wrong is left to cJSON. */

#pragma once

#include <cJSON.h>
#include <stddef.h>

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
 * it gives up. */
cJSON *tf_json_parse_quickly (char *text, TfJsonNodes *nodes);
