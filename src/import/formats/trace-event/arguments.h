/* Keeps the `args` of trace events as attributes. */

#pragma once

#include "io/json.h"
#include "model/attributes.h"

/* Returns the set of the texts, numbers and booleans in @arguments, which may be NULL. Those in
 * nested objects get keys such as `data.url`. The one called @skipped_key, if any, is left out. */
uint32_t tf_arguments_read (TfAttributes *attributes, const cJSON *arguments,
                            const char *skipped_key);

/* A call has the arguments of the events that begin and end it. */
uint32_t tf_arguments_join (TfAttributes *attributes, uint32_t of_begin, uint32_t of_end);
