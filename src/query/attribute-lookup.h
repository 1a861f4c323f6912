/* Looks up one attribute for every sample of a profile. A request has the attributes of all the
 * spans, resources and events of its trace. A traced call has its own and those of the calls around
 * it. Any other sample has its labels. */

#pragma once

#include "query/profile.h"

/* The argument of a traced call that has become a part of its name. */
#define TF_KEY_DETAIL "detail"

/* Turns a value into a number of the caller's choice, or into TF_NONE to pass it over. It may be
 * called more than once for one value. */
typedef uint32_t (*TfValuePicker) (const TfValue *value, void *data);

/* Returns what @pick made of the value of @key, or TF_NONE, for each sample. The caller frees it.
 *
 * Of several spans, the one that starts first counts. But a service in which the key takes more
 * than one value comes before one in which it never changes. Of nested calls, the innermost counts.
 */
uint32_t *tf_attribute_look_up (const TfProfile *profile, const char *key, TfValuePicker pick,
                                void *data);
