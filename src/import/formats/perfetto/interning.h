/* What the packets of a Perfetto trace define once and then refer to by an id: texts, mappings,
 * frames and stacks. An id holds within one generation of one sequence. The names of frames may
 * come only at the end of the trace, so stacks are nodes of a tree of its own until then. */

#pragma once

#include "import/reader.h"

/* The values are the numbers of the fields that list them. */
typedef enum {
  TF_INTERNED_EVENT_NAME = 2,
  TF_INTERNED_ANNOTATION_KEY = 3,
  TF_INTERNED_FUNCTION_NAME = 5,
  TF_INTERNED_FRAME = 6,
  TF_INTERNED_STACK = 7,

  TF_INTERNED_PATH_PART = 17,
  TF_INTERNED_SOURCE_PATH = 18,
  TF_INTERNED_MAPPING = 19,
  TF_INTERNED_ANNOTATION_TEXT = 29,
  TF_INTERNED_TASK = 48,
} TfInternedKind;

typedef struct TfInterning TfInterning;

/* It borrows @reader. */
TfInterning *tf_interning_new (TfReader *reader);
void tf_interning_free (TfInterning *self);

void tf_interning_read (TfInterning *self, uint32_t generation, TfText data);

/* Takes in the names for the addresses of one module. */
void tf_interning_read_symbols (TfInterning *self, TfText symbols);

/* It is empty if there is none. A task is the text of its message. */
TfText tf_interning_get_text (TfInterning *self, uint32_t generation, TfInternedKind kind,
                              uint64_t id);

/* These return a node. The first gives TF_NONE if there is none; the second takes a stack whose
 * frames are written out. */
uint32_t tf_interning_get_stack (TfInterning *self, uint32_t generation, uint64_t id);
uint32_t tf_interning_add_stack (TfInterning *self, TfText stack);

/* Returns the recording's stack for each node, for the caller to free. */
uint32_t *tf_interning_name_stacks (TfInterning *self);
