/* The kinds of span that a recording has. The function of a span is named `[service] operation`,
 * and its module is the service. */

#pragma once

#include "model/recording.h"

/* The operation in the name of a span, `[service] operation`; or NULL if it is no such name. */
const char *tf_function_get_operation (const TfFunction *function);

/* Returns the function with that name. */
uint32_t tf_functions_add_operation (TfFunctions *functions, const char *service,
                                     const char *operation);

/* A kind of span that requests can be rooted at. The texts are the recording's. */
typedef struct {
  const char *service;
  const char *operation;
  uint32_t function;
  size_t n_spans;
  size_t n_roots; /* of those, how many refer to no other span */
} TfOperation;

typedef TF_VECTOR (TfOperation) TfOperations;

/* Roots come first, the commonest leading; then the rest by name. The spans go by their own
 * functions if @name_of_span is NULL, and @names are then those of @input. */
TfOperations tf_operations_list (const TfRecording *input, const TfFunctions *names,
                                 const uint32_t *name_of_span);
void tf_operations_clear (TfOperations *operations);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfOperations, tf_operations_clear)
