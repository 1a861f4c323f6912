/* The names in a file of Callgrind's, and the functions that they make up. A name may be given a
 * number, as in `(1) main`, and later be only that, as in `(1)`. */

#pragma once

#include "import/shared/call-graph.h"

/* The id of the empty name, which also stands for Valgrind's `???`. */
#define TF_CALLGRIND_NO_NAME 0

/* Each of these has numbers of its own. */
typedef enum {
  TF_CALLGRIND_MODULE,
  TF_CALLGRIND_FILE,
  TF_CALLGRIND_FUNCTION,
  TF_N_CALLGRIND_KINDS,
} TfCallgrindKind;

typedef struct {
  uint32_t node; /* in the call graph */
  uint32_t file; /* the first that it was said to be in */
} TfCallgrindFunction;

typedef struct {
  TfNames texts;
  TfKeys numbers;                            /* pairs of a number and a kind */
  TfIds numbered;                            /* the name of each of those, or TF_NONE */
  TfKeys pairs;                              /* of a function's name and its module's */
  TF_VECTOR (TfCallgrindFunction) functions; /* for each of those */
} TfCallgrindNames;

void tf_callgrind_names_init (TfCallgrindNames *names);
void tf_callgrind_names_clear (TfCallgrindNames *names);

/* Sets @name to an id. Returns false, and sets no name, for a number that was never explained. */
bool tf_callgrind_names_read (TfCallgrindNames *names, TfCallgrindKind kind, TfText text,
                              uint32_t *name);

/* Adds the function to the recording and to @graph if it is new. */
TfCallgrindFunction tf_callgrind_names_find_function (TfCallgrindNames *names, TfReader *reader,
                                                      TfCallGraph *graph, uint32_t name,
                                                      uint32_t module, uint32_t file);
