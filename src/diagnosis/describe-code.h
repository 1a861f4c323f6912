/* Says in words what a request did in the code. */

#pragma once

#include "diagnosis/code-causes.h"

/* A clause such as “GET /cart waits 29 ms in lookup for a mutex that janitor holds in compact”, for
 * the caller to free. @functions are those that @cause refers to. */
char *tf_describe_code_cause (const TfFunctions *functions, const TfCodeCause *cause,
                              const char *operation);

/* The name of the thread that ended the wait of @cause, for the caller to free; or NULL if none
 * did. */
char *tf_code_cause_get_waking_thread (const TfFunctions *functions, const TfCodeCause *cause);
