/* The recordings that are built into the program. */

#pragma once

#include "gui/model/view-kind.h"
#include "import/input.h"
#include "options/options.h"

typedef struct {
  const char *name;
  const char *file;    /* or a folder */
  const char *title;   /* to be translated */
  const char *summary; /* to be translated */
  const char *unit;    /* or NULL */
} TfExample;

/* Ends with an entry that has no name. */
extern const TfExample tf_examples[];

const TfExample *tf_example_find (const char *name, GError **error);

/* The view that shows what it is about. */
static inline TfViewKind
tf_example_get_view_kind (const TfExample *example)
{
  return example->unit != NULL ? TF_VIEW_KIND_COMPARE : TF_VIEW_KIND_AUTOMATIC;
}

/* Adds its files to @inputs, and to @options the unit that it is about. */
void tf_example_open (const TfExample *example, GPtrArray *inputs, TfOptions *options);
