/* Tells apart the endpoints behind one root that has neither a telling name nor a route, by the
 * calls that its requests make. A pattern is the set of operations in a request. */

#pragma once

#include "requests/trace-set.h"

typedef struct {
  const uint32_t *names; /* merged names, ascending */
  size_t length;
  size_t n_requests;
  size_t n_in_base; /* of those */

  /* Set by tf_call_patterns_group(): the call that its endpoint is named after, or TF_NONE. */
  uint32_t telling_call;
} TfCallPattern;

/* @patterns are the distinct ones of one root, the commonest first. Unless they are clearly of
 * several endpoints, none gets a telling call: an optional call, such as after a miss in a cache,
 * makes no endpoint. With @has_base, neither does what is too rare on one side to be compared. */
void tf_call_patterns_group (TfCallPattern *const *patterns, size_t n_patterns, bool has_base);
