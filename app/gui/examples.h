/* The recordings that are built into the program. */

#pragma once

#include "import/input.h"

typedef struct {
  const char *name;
  const char *file;
  const char *title;   /* to be translated */
  const char *summary; /* to be translated */
} TfExample;

/* Ends with an entry that has no name. */
extern const TfExample tf_examples[];

const TfExample *tf_example_find (const char *name, GError **error);
TfInput *tf_example_open (const TfExample *example);
